"""Model each class, then apply Bayes' rule."""

from ...view import View
from .costs import Costs
from .explore import Explore

VIEWS: tuple[type[View], ...] = (Explore, Costs)
