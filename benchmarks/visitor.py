"""A visitor without a browser, who speaks Streamlit's websocket protocol as its page does."""

import asyncio
from collections.abc import Iterator
from itertools import cycle
from typing import Any, Self
from urllib.parse import urlsplit

import httpx2 as httpx
import numpy as np
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLs
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.apps import FOLD, OURS, SLIDER, Server

SLOW_SECONDS = 90  # the most that arriving, or an upload, may take
UPLOADER = "A table"


class WrongAnswer(Exception):
    """The server answered, but not with the picture that was asked for."""


class Visitor:
    def __init__(self, server: Server, socket: ClientConnection, seed: int) -> None:
        self.server, self._socket = server, socket
        self._entrance = urlsplit(server.entrance(seed))
        self._widgets: dict[str, tuple[str, str]] = {}  # by label: its id, and its fragment's
        self._states: dict[str, WidgetState] = {}
        self._texts: list[str] = []
        self._session = self._page = self._failure = ""
        self._picture = 0
        self._file: FileURLs | None = None
        # Every value of the slider has its turn before any comes again.
        self._values: Iterator[float] = cycle(np.random.RandomState(seed).permutation(range(1, 101)) / 200)

    @classmethod
    async def arrive(cls, server: Server, seed: int) -> Self:
        async with asyncio.timeout(SLOW_SECONDS):
            address = f"{server.address.replace('http', 'ws', 1)}/_stcore/stream"
            socket = await connect(address, proxy=None, max_size=None, max_queue=None, ping_interval=None)
            visitor = cls(server, socket, seed)
            await visitor._rerun()
            if server.app is OURS:
                await visitor._set(FOLD, bool_value=True)
        return visitor

    def leave(self) -> None:
        self._socket.transport.abort()

    async def change(self) -> None:
        """Moves the slider, and waits until the run has finished with a new picture."""
        before = self._picture
        await self._set(SLIDER, double_array_value={"data": [next(self._values)]})
        if self._picture == before:
            raise WrongAnswer("The picture did not change.")

    async def upload(self, content: bytes) -> None:
        """Replaces the visitor's file, and waits until the page shows it."""
        async with (
            asyncio.timeout(SLOW_SECONDS),
            httpx.AsyncClient(base_url=self.server.address, trust_env=False, timeout=None) as http,
        ):
            await http.get("/_stcore/health")  # sets the cookie that an upload must repeat
            http.headers["X-Xsrftoken"] = http.cookies["_streamlit_xsrf"]
            if self._file:
                (await http.delete(self._file.delete_url)).raise_for_status()
            else:
                await self._set("Data", string_array_value={"data": ["Upload"]})
            file = self._file = await self._place_for("table.csv")
            (await http.put(file.upload_url, files={"file": ("table.csv", content)})).raise_for_status()
            info = {"name": "table.csv", "size": len(content), "file_id": file.file_id, "file_urls": file}
            label, before = (
                next(label for label in self._widgets if label.startswith(UPLOADER)),
                self._picture,
            )
            await self._set(label, file_uploader_state_value={"uploaded_file_info": [info]})
        rows = content.count(b"\n") - 1
        if self._picture == before or not any(f"{rows:,} rows" in text for text in self._texts):
            raise WrongAnswer(f"The page does not show the upload. It says {self._texts}.")

    async def _place_for(self, filename: str) -> FileURLs:
        request = {"request_id": "upload", "file_names": [filename], "session_id": self._session}
        await self._send(file_urls_request=request)
        place: FileURLs = (await self._receive("file_urls_response")).file_urls_response.file_urls[0]
        return place

    async def _set(self, label: str, **value: Any) -> None:
        widget, fragment = self._widgets[label]
        self._states[label] = WidgetState(id=widget, **value)
        await self._rerun(fragment)

    async def _rerun(self, fragment: str = "") -> None:
        self._texts, self._failure = [], ""
        state = {
            "query_string": self._entrance.query,
            "page_name": self._entrance.path.strip("/"),
            "page_script_hash": self._page,
            "fragment_id": fragment,
            "widget_states": {"widgets": self._states.values()},
        }
        await self._send(rerun_script=state)
        while (await self._receive("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        if self._failure:
            raise WrongAnswer(self._failure)

    async def _send(self, **content: Any) -> None:
        await self._socket.send(BackMsg(**content).SerializeToString())

    async def _receive(self, wanted: str) -> ForwardMsg:
        while True:
            message: ForwardMsg = ForwardMsg.FromString(await self._socket.recv(decode=False))
            kind = message.WhichOneof("type")
            if kind == wanted:
                return message
            if kind == "delta":
                self._note(message.delta)
            elif kind == "navigation":
                self._page = message.navigation.page_script_hash
            elif kind == "new_session":
                self._session = message.new_session.initialize.session_id

    def _note(self, delta: Delta) -> None:
        element = delta.new_element
        match kind := element.WhichOneof("type"):
            case "slider" | "button_group" | "file_uploader":
                widget = getattr(element, kind)
                self._widgets[widget.label] = widget.id, delta.fragment_id
            case "bidi_component" if "picture" in element.bidi_component.json:
                self._picture = hash(element.bidi_component.json)
            case "plotly_chart":
                self._picture = hash(element.plotly_chart.spec)
            case "text":
                self._texts.append(element.text.body)
            case "exception":
                self._failure = element.exception.message or "The page failed."
            case "alert" if element.alert.format == Alert.ERROR:
                self._failure = element.alert.body
            case None if delta.add_block.HasField("expandable"):
                fold = delta.add_block.expandable
                self._widgets[fold.label] = fold.id, delta.fragment_id
