"""Decide by the training points themselves: the few on the margin, or the few that are nearest."""

from ..view import View
from .explore import Explore
from .kernels import Kernels
from .neighbours import NearestNeighbours
from .widest import WidestMargin

VIEWS: tuple[type[View], ...] = (Explore, WidestMargin, Kernels, NearestNeighbours)
