"""A file that the engine hands to the stage, for the browser to save."""

from typing import TypedDict


class SavedFile(TypedDict):
    id: str  # the stage saves each once
    name: str
    media_type: str
    text: str
