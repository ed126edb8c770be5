"""The app's own routes: the stage's files, previews, and those of a live class."""

import gzip
import hashlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from explorer.editing.preview import MAX_BYTES, TooMuchWork, preview
from explorer.evaluation.budget import OutOfTime
from explorer.formats.contents import contents
from explorer.hosts.live.routes import live_routes
from explorer.hosts.plotly_js import plotly_files
from explorer.hosts.web_files import MEDIA_TYPES, own_web_files, streamlit_files
from explorer.picture.wire import dumps
from explorer.scene.complaints import reason

from .engine_files import engine_file

MOST_PREVIEWS = 2  # at once: the process has one core's worth of Python
PAGE_PRECEDENCE = 0.5  # seconds
LARGE_FILE = 100_000
RUNTIME = "hosts/runtime"
ADAPTER = "hosts/streamlit/adapter"
LIVE = "hosts/live/page"

_previews: set[object] = set()
_page_runs: dict[object, float] = {}  # when each began


@contextmanager
def _counted_in(running: set[object]) -> Iterator[None]:
    running.add(ticket := object())
    try:
        yield
    finally:
        running.discard(ticket)


@contextmanager
def page_run() -> Iterator[None]:
    """Marks a page as being drawn, so that previews give way to it."""
    _page_runs[ticket := object()] = time.monotonic()
    try:
        yield
    finally:
        del _page_runs[ticket]


def _is_busy() -> bool:
    # A page that takes seconds must not turn off everybody's previews meanwhile.
    pages = sum(time.monotonic() - start < PAGE_PRECEDENCE for start in list(_page_runs.values()))
    return len(_previews) >= MOST_PREVIEWS or len(_previews) + pages > MOST_PREVIEWS


@cache
def _files() -> dict[str, bytes]:
    """Plotly and KaTeX come from the installed packages, so nothing is fetched from another host."""
    paths = {"katex.js": streamlit_files("js/katex.*.js")[0], **own_web_files(RUNTIME, ADAPTER, LIVE)}
    return {name: path.read_bytes() for name, path in paths.items()} | plotly_files()


@cache
def stage_address() -> str:
    """Relative to the app's root. It changes with the files, so browsers may keep them for ever."""
    digest = hashlib.sha256(b"".join(_files().values()))
    return f"stage/{digest.hexdigest()[:12]}/"


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], compresslevel=6)


@cache
def _contents() -> str:
    return dumps(contents())


async def _stage_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        return _refusal(404, "There is no such file.")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    media_type = MEDIA_TYPES[Path(name).suffix]
    if not _takes_gzip(request):
        return Response(_files()[name], headers=headers, media_type=media_type)
    # A thread costs more than most of these files do.
    content = (
        await run_in_threadpool(_compressed, name) if len(_files()[name]) > LARGE_FILE else _compressed(name)
    )
    return Response(content, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)


async def _preview(request: Request) -> Response:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BYTES:
                return _refusal(413, f"A preview may hold {MAX_BYTES:,} bytes at most.")
    except ClientDisconnect:
        return _refusal(400, "The request was cut short.")
    if _is_busy():
        return _refusal(429, "The server is busy. The picture will follow on release.")
    with _counted_in(_previews):
        try:
            return await run_in_threadpool(_previewed, request, bytes(body))
        except (TooMuchWork, OutOfTime) as error:
            return _refusal(413, str(error) or "This takes too long for a preview.")
        except ValueError as error:
            return _refusal(422, reason(error))
        except Exception:
            logging.getLogger(__name__).exception("A preview failed")
            return _refusal(422, "This scene cannot be drawn.")


def _previewed(request: Request, body: bytes) -> Response:
    picture = preview(body).encode()
    if not _takes_gzip(request):
        return Response(picture, media_type="application/json")
    if request.url.hostname in ("localhost", "127.0.0.1"):  # there is no network to spare
        return Response(picture, headers={"Content-Encoding": "identity"}, media_type="application/json")
    # Here, and lightly: Streamlit would compress it harder, on the event loop.
    return Response(
        gzip.compress(picture, 1), headers={"Content-Encoding": "gzip"}, media_type="application/json"
    )


def _takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def _refusal(status: int, why: str) -> Response:
    return JSONResponse({"reason": why}, status)


def routes() -> list[Route]:
    # Streamlit puts its base path in front of its own routes only.
    base = "".join(f"/{part}" for part in str(st.get_option("server.baseUrlPath")).split("/") if part)
    return [
        Route(base + "/stage/{version}/{name:path}", _stage_file),
        Route(base + "/engine/{version}/{name}", engine_file),
        Route(base + "/contents.json", lambda _: Response(_contents(), media_type="application/json")),
        Route(base + "/preview", _preview, methods=["POST"]),
        *live_routes(base, stage_address),
    ]
