"""A view is one named picture of a topic: its settings, its examples, and how it is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from explorer.scene.models import CATALOGUE
from explorer.scene.settings import Position, Settings

if TYPE_CHECKING:
    from explorer.evaluation.work import Work
    from explorer.picture.picture import Picture
    from explorer.scene.scene import Scene


class View(Settings):
    """Subclasses fix `name` with a Literal. Names of views, settings and examples are stored in links."""

    name: str

    title: ClassVar[str]
    # Entries of the catalogue on offer. With one there is no choice; with none, no model settings either.
    classifiers: ClassVar[tuple[str, ...]] = tuple(CATALOGUE)
    takes_basis: ClassVar[bool] = False
    takes_rule: ClassVar[bool] = False
    # Paths of the model's settings that this view does not heed, and so does not offer.
    fixed: ClassVar[tuple[str, ...]] = ()
    # Settings tied to the data's units or dimensions. Other data puts them back to their defaults.
    spatial: ClassVar[tuple[str, ...]] = ()
    # Whether a gesture refits as it goes. Views that fit hundreds of times wait for the release.
    live: ClassVar[bool] = True

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        """Scenes that make this view's points, by short names. The view opens on the first."""
        raise NotImplementedError

    def controls(self, scene: Scene) -> tuple[str, ...]:
        """Paths of the settings to keep in sight beside the picture, as ordinary widgets."""
        return ()

    def draw(self, work: Work) -> Picture:
        """May raise `Needs`, `FitError` or `DataError`: the points are then shown with the message."""
        raise NotImplementedError

    def dragged(self, work: Work, path: str, to: Position) -> Scene:
        """The scene once the handle for `path` is at `to`. Override where the setting is no position."""
        return work.scene.set(path, to)
