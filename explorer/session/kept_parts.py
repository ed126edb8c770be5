"""Which parts of a visit the browser has been sent."""

from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.scene.settings import Settings


class Part(NamedTuple):
    value: Settings
    id: str
    size: int


@dataclass
class KeptParts:
    parts: dict[int, Part] = field(default_factory=dict)  # by the identity of their values
    sent: set[str] = field(default_factory=set)
    wants_table: bool = False
    is_restored: bool = False
