"""Model each class, then apply Bayes' rule."""

from ...view import View
from .explore import Explore

VIEWS: tuple[type[View], ...] = (Explore,)
