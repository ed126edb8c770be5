"""The site's HTML. Every address in it is relative, so it works under any sub-path."""

import json
from dataclasses import asdict, dataclass
from html import escape

from explorer.formats.lesson import lessons
from explorer.hosts.web_files import modules_of
from explorer.views.topics import TOPICS

from .home import home

NAME = "Boundary Explorer"
FOOTER = '<p><small><a href="licences.txt">Licences and credits</a></small></p>'
STYLESHEETS = ("hosts/site/page/site.css", "stage/workbench/workbench.css", "stage/contents/contents.css")


@dataclass(frozen=True)
class Addresses:
    app: str  # these two from the site's root
    runtime: str
    openings: dict[str, str]  # from `app`


def pages(addresses: Addresses) -> dict[str, bytes]:
    written = {"index.html": _page(addresses, "", NAME, "home", home() + FOOTER)}
    for topic in TOPICS.values():
        written[f"{topic.name}/index.html"] = _page(addresses, "../", f"{topic.title} · {NAME}", "topic")
    return written


def _page(addresses: Addresses, root: str, title: str, script: str, body: str = "") -> bytes:
    app = root + addresses.app
    site = asdict(addresses) | {"lessons": {name: lesson.topic.name for name, lesson in lessons().items()}}
    links = [f'<link rel="stylesheet" href="{app}{name}">' for name in STYLESHEETS]
    # The engine's first, since its downloads take longest.
    modules = dict.fromkeys(
        name for each in ("engine", script) for name in modules_of(f"hosts/site/page/{each}.js")
    )
    links[:0] = [f'<link rel="modulepreload" href="{app}{name}">' for name in modules]
    topics = [
        f'<a href="{root}{name}/" data-page="{name}">{escape(topic.title)}</a>'
        for name, topic in TOPICS.items()
    ]
    new_line = "\n"
    return f"""<!doctype html>
<html lang="en" data-site="{escape(json.dumps(site))}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="license" href="{root}licences.txt">
<title>{escape(title)}</title>
<link rel="icon" href="{app}logo.svg">
<script type="module" async src="{app}hosts/site/page/engine.js"></script>
{new_line.join(links)}
<script type="module" src="{app}hosts/site/page/{script}.js"></script>
<header>
<a href="{root or "./"}" class="name"><img src="{app}logo.svg" alt=""><span>{NAME}</span></a>
<nav class="scrolls" aria-label="Topics">
{new_line.join(topics)}
</nav>
</header>
<main class="{script}">{body}<noscript>{NAME} needs JavaScript.</noscript></main>
</html>
""".encode()
