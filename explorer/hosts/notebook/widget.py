"""The widget: it carries messages between a session and the page, and keeps a still picture."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import DisplayHandle, display
from numpy.typing import NDArray

from explorer.formats.contents import contents
from explorer.hosts.plotly_js import plotly_script
from explorer.hosts.web_files import own_web_files, streamlit_files
from explorer.picture.wire import dumps
from explorer.views.topics import TOPICS

from .session import Session

_KATEX_RULE = re.compile(r"@font-face\{[^}]*KaTeX_[^}]*\}|(?<=[{}])[^{}@]*\.katex[^{}]*\{[^}]*\}")


class Explorer(AnyWidget):
    """`X` and `y` are the training points as they now stand, and `model` is fitted to them, or None."""

    _esm = (Path(__file__).parent / "loader.js").read_text("utf-8")

    def __init__(self, X: Any, y: Any, model: Any) -> None:
        self._session = Session(X, y, model)
        self._stills: list[DisplayHandle] = []
        super().__init__()
        self.on_msg(self._answer)

    @property
    def X(self) -> Any:
        return self._session.X

    @property
    def y(self) -> NDArray[Any]:
        return self._session.y

    @property
    def model(self) -> Any:
        return self._session.model

    def _ipython_display_(self) -> None:
        """The still picture is a second output, since a widget shows nothing once its kernel is gone."""
        live, metadata = self._repr_mimebundle_() or ({}, {})
        display(live, raw=True, metadata=metadata)  # in which Colab finds its manager of widgets
        still = display({"text/plain": ""}, raw=True, metadata=self._mark, display_id=True)
        self._stills += filter(None, [still])

    @property
    def _mark(self) -> dict[str, str]:
        """By which the page finds the still picture among a notebook's outputs."""
        return {"boundary-explorer": self._session.visit.token}

    def _answer(self, _: object, call: Mapping[str, str], buffers: object) -> None:
        name, body = call["name"], call["body"]
        reply = {"id": call["id"], "name": name}
        try:
            if name == "files":
                topics = {name: topic.title for name, topic in TOPICS.items()}
                answer = dumps({"names": list(_files()), "topics": topics})
                self.send(reply | {"answer": answer}, list(_files().values()))
            elif name == "contents":
                self.send(reply | {"answer": dumps(contents())})
            else:
                methods = {"obey": self._session.obey, "preview": self._session.preview, "still": self._keep}
                self.send(reply | {"answer": methods[name](body)})
        except BaseException as error:  # an interrupt too must not leave the page waiting
            self.send(reply | {"failure": f"{type(error).__name__}: {error}"})
            raise

    def _keep(self, png: str) -> str:
        source = f"data:image/png;base64,{png}"
        image = (
            f'<img class="still-{self._session.visit.token}" alt="The classifier\'s picture" src="{source}">'
        )
        output = {"text/html": image, "image/png": png}
        for still in self._stills:
            still.update(output, raw=True, metadata=self._mark)
        return dumps({"output_type": "display_data", "data": output, "metadata": self._mark})


@cache
def _files() -> dict[str, bytes]:
    """All that the page needs comes through the kernel, so nothing loads from any host."""
    paths = own_web_files("hosts/notebook", "hosts/site/page") | {
        "katex.js": streamlit_files("js/katex.*.js")[0],
        **{f"media/{path.name}": path for path in streamlit_files("media/KaTeX_*.woff2")},
    }
    rules = (
        rule for path in streamlit_files("css/*.css") for rule in _KATEX_RULE.findall(path.read_text("utf-8"))
    )
    return {name: path.read_bytes() for name, path in paths.items()} | {
        "plotly.min.js": plotly_script(),
        "css/katex.css": "".join(rules).encode(),
    }
