"""Model the posterior directly."""

from ...view import View
from .costs import Costs
from .explore import Explore

VIEWS: tuple[type[View], ...] = (Explore, Costs)
