"""The Share dialog: a link with its QR code, and scene files."""

import html
import ipaddress
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from explorer.formats.links import MAX_FILE_BYTES, MAX_QR_LENGTH, write_scene_file
from explorer.session.addresses import address_of
from explorer.session.visit import Visit

from .files import file_picker
from .stage_mount import page_address
from .widgets import problem

QR_ROOM = 620  # pixels
WITHOUT_LINK = {
    "upload": "Uploaded data does not go into links. Save a scene file: it holds the table too.",
    "drawing": "This drawing is over 6 kB, too large for a link. Save a scene file: it holds every point.",
}


@st.dialog("Share this picture", width="medium")
def share_dialog(visit: Visit) -> None:
    query = address_of(visit)
    if "without" in query:
        st.info(WITHOUT_LINK[query["without"]])
    else:
        _link(f"{page_address()}?{urlencode(query)}")
        if (embedding := st.expander("Put it in a course page", key="embedding", on_change="rerun")).open:
            embedding.code(frame_code(page_address(), query, visit.scene.view.title), "html", wrap_lines=True)
    scene, upload, camera = visit.scene, visit.upload, visit.camera
    st.download_button(
        "Save a scene file",
        lambda: write_scene_file(scene, upload, camera),
        "scene.json",
        "application/json",
        on_click="ignore",
        icon=":material/download:",
    )
    file_picker("Open a scene file", "scene-file", _keep_scene_file, MAX_FILE_BYTES)
    if (content := st.session_state.pop("waiting scene file", None)) is not None:
        try:
            visit.open_scene_file(content)
        except ValueError as error:
            problem(str(error), "scene-file")
        else:
            st.rerun()


def _keep_scene_file(_: str, content: bytes) -> None:
    st.session_state["waiting scene file"] = content


def _link(address: str) -> None:
    st.code(address, language=None, wrap_lines=len(address) < 400)
    if is_private(address):
        st.warning(
            "Only this computer can open this address. To share it, open the app by its network address "
            "or host it, and come back here."
        )
    if len(address) <= MAX_QR_LENGTH:
        code = segno.make(address, error="l", micro=False)
        width = qr_width(int(code.symbol_size()[0]))
        st.image(code.png_data_uri(scale=8), "Scan to open this picture", width=width)
    else:
        st.info("This link is over 2 kB, too long for a QR code. Send the link or a scene file.")


def qr_width(modules: int) -> int:
    """Whole pixels for each module: seven, or as many as let the code fit a projector's 720 lines."""
    return modules * min(max(QR_ROOM // modules, 4), 7)


def frame_code(page: str, query: dict[str, str], title: str) -> str:
    """In presenter mode, which gives the plot most of the frame."""
    address = f"{page}?{urlencode(query | {'present': '1', 'embed': 'true'})}"
    return (
        f'<iframe src="{html.escape(address)}" title="{html.escape(title)}" '
        'width="800" height="600" style="max-width: 100%; border: 0"></iframe>'
    )


def is_private(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return number.is_loopback or number.is_unspecified
