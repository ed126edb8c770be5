"""Streamlit's page is blank until its scripts have loaded and the app has run. This puts a line in it, and
has the browser fetch the stage meanwhile."""

import re
from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.hosts.web_files import modules_of, streamlit_files

from .routes import ADAPTER, stage_address

ROOT = b'<div id="root"></div>'
# page.css takes it away again.
NOTICE = """<style>#root::after {
  content: "Loading Boundary Explorer…"; position: fixed; inset: 40% 0 auto; z-index: 1;
  color: #767b88; font: 1.2rem system-ui, sans-serif; text-align: center; pointer-events: none;
}</style>""".encode()
# Streamlit would try a page's own address as the app's root first.
AT_THE_ROOT = b"""<script>window.__streamlit ??= { BACKEND_BASE_URL: new URL(".", location).href }</script>"""
# Those of Streamlit's elements that a page starts with. It fetches each only when it first draws one.
ELEMENTS = ("BidiComponent", "Html", "ButtonGroup", "Button", "Selectbox", "NumberInput")
COMPONENTS = ("stage", "katex", "search", "choices", "work_buttons")
STYLESHEETS = ("stage.css", "my_work.css", "lessons/lessons.css", "contents/contents.css")
_CHUNK = re.compile(r'(?:from|import)"\./([^"]+\.js)"')


@cache
def _preloads() -> bytes:
    own = [name for each in COMPONENTS for name in modules_of(f"{ADAPTER}/{each}.js")]
    modules = [f"static/js/{name}" for name in _chunks()]
    modules += [stage_address() + name for name in dict.fromkeys([*own, "katex.js", "plotly-flat.js"])]
    links = [f'<link rel="modulepreload" href="./{name}" fetchpriority="low">' for name in modules]
    links += [
        f'<link rel="preload" as="style" href="./{stage_address()}stage/{name}" fetchpriority="low">'
        for name in STYLESHEETS
    ]
    return "".join(links).encode()


def _chunks() -> list[str]:
    """The files of `ELEMENTS`, and all that they import."""
    found = [path for name in ELEMENTS for path in streamlit_files(f"js/{name}.*.js")]
    for path in found:
        imported = {path.with_name(name) for name in _CHUNK.findall(path.read_text("utf-8"))}
        found += sorted(each for each in imported.difference(found) if not each.name.startswith("index."))
    return [path.name for path in found]


def with_loading_notice(app: ASGIApp) -> ASGIApp:
    async def noticing(scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["type"] == "http" and scope["method"] == "GET"
        if not (is_page and "text/html" in Headers(scope=scope).get("accept", "")):
            return await app(scope, receive, send)
        for name in ("accept-encoding", "if-none-match", "if-modified-since"):  # we need the whole text
            del MutableHeaders(scope=scope)[name]
        held: list[Message] = []

        async def amend(message: Message) -> None:
            if not held and not Headers(raw=message.get("headers", [])).get("content-type", "").startswith(
                "text/html"
            ):
                await send(message)
                return
            held.append(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                body = b"".join(part["body"] for part in held[1:]).replace(
                    ROOT, NOTICE + ROOT + AT_THE_ROOT + _preloads()
                )
                MutableHeaders(scope=held[0])["content-length"] = str(len(body))
                await send(held[0])
                await send({**message, "body": body})

        return await app(scope, receive, amend)

    return noticing
