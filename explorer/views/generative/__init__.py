"""Model each class, then apply Bayes' rule."""

from ...view import View
from .beyond import BeyondLabels
from .costs import Costs
from .explore import Explore
from .many_gaussians import Softmax
from .naive_bayes import Evidence

VIEWS: tuple[type[View], ...] = (Explore, Evidence, Softmax, BeyondLabels, Costs)
