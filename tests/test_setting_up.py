"""What a newcomer's first command does."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.browser.driver import serve

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these tests use shell scripts")


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def make(folder, *arguments):
    for name in ("Makefile", "requirements.txt"):
        shutil.copy2(ROOT / name, folder)
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))
    }
    return subprocess.run(["make", *arguments], cwd=folder, env=environment, capture_output=True, text=True)


def old_python(path):
    """Runs `-c CODE` as Python 3.9 would."""
    return program(path, f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9); $2"')


def test_an_old_python_is_refused_before_anything_is_made(tmp_path):
    result = make(tmp_path, "run", f"PYTHON={old_python(tmp_path / 'python3')}")
    assert result.returncode and "needs Python 3.11 or later" in result.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("is_old", [True, False])
def test_only_an_unusable_environment_is_made_anew(tmp_path, is_old):
    python = tmp_path / ".venv/bin/python"
    old_python(python) if is_old else program(python, f'exec "{sys.executable}" "$@"')
    program(tmp_path / ".venv/bin/pip", "")
    (tmp_path / ".venv/run-ready").touch()
    planned = make(tmp_path, "--dry-run", "run").stdout
    assert ("venv --clear" in planned, "pip install" in planned) == (is_old, is_old)


def test_the_command_opens_a_browser_at_its_own_address(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    for name in ("xdg-open", "open"):
        program(tmp_path / name, f'echo "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"')
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    command = [sys.executable, "-c", "import launch; launch.main()"]
    with serve("--server.headless", "false", command=command, base="course") as (address, _):
        deadline = time.monotonic() + 30
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    assert opened.read_text().strip() == address
