"""Two Gaussians for every conic and every quadric. The names are found by algebra, not taken from here."""

from functools import cache
from typing import Any, NamedTuple

from explorer.scene.sources import Sampled

from .gaussian_view import gaussians

Numbers = tuple[float, ...]


class Exhibit(NamedTuple):
    label: str
    second: Numbers  # the diagonal of Σ₁
    first: Numbers | None = None  # the diagonal of Σ₀, if that is not I
    means: tuple[Numbers, Numbers] | None = None  # if they are not both 0
    prior: float = 0.5

    @property
    def dimensions(self) -> int:
        return len(self.second)


_ALONG_X, _ALONG_Z = ((-1, 0), (1, 0)), ((0, 0, -1), (0, 0, 1))
EXHIBITS = (
    Exhibit("Two points", (9,), means=((0,), (2,))),
    Exhibit("Line", (1, 1), means=_ALONG_X),
    Exhibit("Parallel lines", (4, 1)),
    Exhibit("Crossing lines", (4, 1), (1, 4)),
    Exhibit("Circle", (4, 4)),
    Exhibit("Point", (4, 4), prior=0.8),
    Exhibit("Empty", (4, 4), prior=0.9),
    Exhibit("Ellipse", (9, 2)),
    Exhibit("Parabola", (2, 2), (0.5, 2), ((3, 6), (3, -2))),
    Exhibit("Hyperbola", (4, 1), (1, 4), _ALONG_X),
    Exhibit("Plane", (1, 1, 1), means=((-1, 0, 0), (1, 0, 0))),
    Exhibit("Parallel planes", (4, 1, 1)),
    Exhibit("Crossing planes", (4, 1, 1), (1, 4, 1)),
    Exhibit("Sphere", (4, 4, 4)),
    Exhibit("Ellipsoid", (9, 4, 2)),
    Exhibit("Elliptic paraboloid", (4, 4, 1), means=_ALONG_Z),
    Exhibit("Hyperbolic paraboloid", (4, 1, 1), (1, 4, 1), _ALONG_Z),
    Exhibit("Circular cylinder", (4, 4, 1)),
    Exhibit("Elliptic cylinder", (9, 2, 1)),
    Exhibit("Parabolic cylinder", (4, 1, 1), means=_ALONG_Z),
    Exhibit("Hyperbolic cylinder", (4, 1, 1), (1, 4, 1), prior=0.3),
    Exhibit("Hyperboloid of one sheet", (4, 4, 1), (1, 1, 4)),
    Exhibit("Cone", (4, 4, 1), (1, 1, 4), prior=2 / 3),
    Exhibit("Hyperboloid of two sheets", (4, 4, 1), (1, 1, 4), prior=0.8),
)


@cache
def source_of(exhibit: Exhibit) -> Sampled:
    D = exhibit.dimensions
    means = exhibit.means or ((0,) * D,) * 2
    return gaussians(means, exhibit.first or (1,) * D, exhibit.second, size=100 if D == 2 else 40)


@cache
def changes_for(exhibit: Exhibit) -> dict[str, Any]:
    """What turns any scene of the gallery into this exhibit."""
    model = {"shared": False, "covariance": "full", "shrinkage": 0, "unbiased": False, "prior_class": None}
    return {
        "data": {"kind": "sampled", **source_of(exhibit).model_dump(exclude_defaults=True)},
        "edits": {},
        "window": ((-4.5, 4.5),) * 3 if exhibit.dimensions == 3 else None,
        **{f"model.{name}": value for name, value in model.items()},
        "model.prior": exhibit.prior,
    }
