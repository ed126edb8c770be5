"""All the files of a site. Whatever may be cached for good lies in a folder named after its content."""

import json
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from explorer.formats.contents import contents
from explorer.formats.lesson import MENU, lesson_menu, lessons
from explorer.hosts.plotly_js import plotly_files
from explorer.hosts.runtime.archives import QUICK, archive, files_in
from explorer.hosts.runtime.location import runtime_version
from explorer.hosts.web_files import EXPLORER, own_web_files
from explorer.picture.wire import dumps
from explorer.session.addresses import OWN_DATA, arrive
from explorer.session.home import teaser_visit
from explorer.session.screen import screen_of
from explorer.session.visit import Visit
from explorer.views.topics import TOPICS

from .course import Course
from .engine import engine_archive
from .licences import licences
from .pages import Addresses, pages

PAGE_FILES = "hosts/site/page"


def site_files(course: Course, runtime: Path) -> dict[str, bytes]:
    openings, menu = _openings(), {f"course/lessons/{MENU}": dumps(lesson_menu()).encode()}
    app = {name: path.read_bytes() for name, path in own_web_files("hosts/runtime", PAGE_FILES).items()}
    app |= {f"openings/{index}.json": screen for index, screen in enumerate(openings.values())}
    app |= _within("katex", files_in(runtime / "katex"))
    app |= {
        "contents.json": dumps(contents()).encode(),
        **plotly_files(),
        "logo.svg": (EXPLORER / "hosts" / "streamlit" / "logo.svg").read_bytes(),
        "engine.bin": engine_archive(runtime),
        "course.bin": archive(course.files | menu, QUICK),
    }
    addresses = Addresses(
        app=f"app-{_digest(app)}/",
        runtime=f"runtime-{runtime_version()}/",
        openings={key: f"openings/{index}.json" for index, key in enumerate(openings)},
    )
    files = _within(addresses.app, app) | _within(addresses.runtime, files_in(runtime / "web"))
    files["licences.txt"] = licences(runtime)
    files |= pages(addresses)
    # GitHub Pages would otherwise pass the files through Jekyll.
    return files | {"offline.js": _service_worker(files), ".nojekyll": b""}


def _openings() -> dict[str, bytes]:
    """The pictures that show while the engine loads, by their page and query."""
    arrivals: dict[str, tuple[str, dict[str, str]]] = {name: (name, {}) for name in TOPICS}
    arrivals[f"generative?{urlencode(OWN_DATA)}"] = ("generative", OWN_DATA)
    for name, lesson in lessons().items():
        arrivals[f"{lesson.topic.name}?lesson={name}"] = (lesson.topic.name, {"lesson": name})
    teaser = teaser_visit()
    teaser.token = ""
    screens = {"home": dumps(screen_of(teaser)).encode()}
    for key, (page, query) in arrivals.items():
        visit = Visit()
        visit.token = ""  # each page chooses its own
        arrive(visit, TOPICS[page], query)
        screens[key] = dumps(screen_of(visit)).encode()
    return screens


def _service_worker(files: dict[str, bytes]) -> bytes:
    build = {
        "name": _digest(files),
        "files": [name.removesuffix("index.html") or "./" for name in sorted(files)],
    }
    source = (EXPLORER / "hosts" / "site" / "offline.js").read_text("utf-8")
    return f"self.build = {json.dumps(build)};\n{source}".encode()


def _within(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder.rstrip('/')}/{name}": content for name, content in files.items()}


def _digest(files: dict[str, bytes]) -> str:
    return sha256(b"".join(name.encode() + files[name] for name in sorted(files))).hexdigest()[:12]
