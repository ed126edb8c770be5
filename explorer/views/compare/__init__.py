"""The same data under different assumptions."""

from ..view import View
from .dimensions import Dimensions
from .outliers import Outliers
from .sample_size import SampleSize
from .side_by_side import SideBySide

VIEWS: tuple[type[View], ...] = (SideBySide, Outliers, SampleSize, Dimensions)
