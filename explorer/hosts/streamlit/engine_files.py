"""The engine's files, for browsers that can answer their own previews. They are there once the runtime is."""

from functools import cache
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from explorer.hosts.runtime.archives import QUICK, archive
from explorer.hosts.runtime.location import runtime_folder, runtime_version
from explorer.hosts.runtime.sources import engine_sources

FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".bin": "application/zstd",
    ".txt": "text/plain",
}


def engine_addresses() -> dict[str, object] | None:
    """Relative to the app's root. They change with the files."""
    if not runtime_folder().exists():
        return None
    return {"runtime": f"engine/{runtime_version()}/", "archives": [f"engine/{_own()[0]}/engine.bin"]}


@cache
def _own() -> tuple[str, bytes]:
    content = archive(engine_sources(), QUICK)
    return sha256(content).hexdigest()[:12], content


def engine_file(request: Request) -> Response:
    name, version = request.path_params["name"], request.path_params["version"]
    paths = {path.name: path for path in (runtime_folder() / "web").glob("*")}
    if paths and name == "engine.bin" and version == _own()[0]:
        return Response(_own()[1], headers=FOR_EVER, media_type=MEDIA_TYPES[".bin"])
    if name in paths and version == runtime_version():
        return FileResponse(paths[name], headers=FOR_EVER, media_type=MEDIA_TYPES[paths[name].suffix])
    return Response(status_code=404)
