"""The address of a visit's picture, and what happens on arriving at one."""

from collections.abc import Mapping
from contextlib import suppress

from pydantic import TypeAdapter

from explorer.formats.lesson import lessons
from explorer.formats.links import Camera, LinkError, pack, unpack
from explorer.scene.sources import Uploaded
from explorer.views.topics import VIEWS, Topic, topic_of
from explorer.views.view import View, view_of

from .visit import FIRST_MOMENT, Visit

CAMERA: TypeAdapter[Camera] = TypeAdapter(Camera)
NOT_IN_LINKS = {
    "upload": "This picture was of an uploaded file, which links do not carry. Please upload it again.",
    "drawing": "This link was of a drawing too large for a link. Open its scene file from Share.",
}


def address_of(visit: Visit) -> dict[str, str]:
    """The query of a link to this very picture. An upload or a large drawing is only named."""
    packed = pack(visit.scene)
    missing = "upload" if isinstance(visit.scene.data, Uploaded) else "drawing"
    query = {"scene": packed} if packed else {"without": missing, "view": visit.scene.view.name}
    if visit.camera:
        query["camera"] = "_".join(f"{x:g}" for x in visit.camera)
    if name := visit.lesson_name:
        query |= {"lesson": name, "step": lessons()[name].stop_names[visit.stop]}
    return query | ({"present": "1"} if visit.presenting else {})


def arrive(
    visit: Visit, topic: Topic | None, query: Mapping[str, str], is_return: bool | None = None
) -> None:
    """Come to a topic's page, or to the home page.

    Back and Forward bring an address that the app wrote earlier. Only its view counts, so the work stays.
    Unless `is_return` says otherwise, any but the visit's first such address is taken for one.
    """
    is_first, visit.page = not visit.page, topic.name if topic else "home"
    is_return = not is_first if is_return is None else is_return
    is_untouched = is_first and visit.history.present == FIRST_MOMENT
    if is_first:
        visit.first_query = dict(query)
    if is_return and topic and (view := _view_in(query)) in topic.views:
        if view is not type(visit.scene.view):
            visit.open_view(view)
        return
    if topic and not ("scene" in query and _view_in(query) is not View):
        visit.open_page(topic)
    if query:
        follow(visit, query)
    if is_untouched:  # the pictures on the way here were never on screen
        visit.forget_the_past()


def follow(visit: Visit, query: Mapping[str, str]) -> None:
    """Open what an address asks for. A fault in it leaves the page's own picture, with a message."""
    visit.presenting = query.get("present") == "1"
    with suppress(ValueError):
        visit.camera = CAMERA.validate_python(query.get("camera", "").split("_"))
    own = address_of(visit)
    if all(query.get(name) == own.get(name) for name in ("scene", "without", "view", "lesson", "step")):
        return
    try:
        if name := query.get("lesson"):
            if name not in lessons():
                raise LinkError("This link names a lesson that is not on this server.")
            names, step = lessons()[name].stop_names, query.get("step", "")
            visit.start_lesson(lessons()[name], names.index(step) if step in names else 0)
        if "scene" in query and query["scene"] != pack(visit.scene):
            visit.show(unpack(query["scene"]))
    except LinkError as error:
        visit.message = f"{error} Here is the page's own picture instead."
    if "without" in query:
        is_missing = own.get("without") != query["without"]
        if (view := _view_in(query)) in topic_of(visit.scene).views:
            visit.open_view(view)
        if is_missing:
            visit.message = NOT_IN_LINKS.get(query["without"], NOT_IN_LINKS["drawing"])


def _view_in(query: Mapping[str, str]) -> type[View]:
    """`View` itself if the address names none."""
    with suppress(LinkError):
        return type(view_of(unpack(query.get("scene", ""))))
    return VIEWS.get(query.get("view", ""), View)
