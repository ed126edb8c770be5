"""Fills in the nginx configuration, and says how to run it."""

import os
import re
import shutil
import tomllib
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
LOOPBACK = "127.0.0.1"


def site(listen: str, ports: Sequence[int], base: str, embed: bool) -> str:
    """The text of site.conf for processes on these loopback ports. `base` is empty, or like `/course`."""
    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    reach = "SameSite=None; Secure; Partitioned" if embed else "SameSite=Lax"
    blanks = {
        "listen": listen,
        "base": base,
        # A process that was down is tried again at once: a refusal on loopback costs nothing.
        "servers": "\n    ".join(f"server {LOOPBACK}:{port} max_fails=0;" for port in ports),
        "processes": "\n    ".join(f"{port} {LOOPBACK}:{port};" for port in ports),
        "cookie_attributes": f"Path={base}/; HttpOnly; {reach}",
        "upload_megabytes": str(settings["server"]["maxUploadSize"] + 1),  # with room for the form around it
        "elsewhere": f"\n    location / {{\n        return 302 {base}/$is_args$args;\n    }}" if base else "",
    }
    template = (HERE / "site.conf").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: blanks[blank[1]], template)


def find_nginx() -> str | None:
    """Debian keeps it in /usr/sbin, which is not on an ordinary user's PATH."""
    return shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def prepare(program: str, folder: Path, site_text: str) -> list[str]:
    """Writes the configuration into `folder`, and returns the command that serves it."""
    folder.chmod(0o711)  # started by root, nginx's workers run as nobody
    shutil.copy(HERE / "nginx.conf", folder)
    (folder / "site.conf").write_text(site_text, encoding="utf-8")
    return [program, "-p", str(folder), "-c", "nginx.conf"]  # no -e, which came after Ubuntu 22.04's 1.18
