"""Model the posterior directly."""

from ...view import View
from .explore import Explore

VIEWS: tuple[type[View], ...] = (Explore,)
