"""Model each class, then apply Bayes' rule."""

from ..view import View
from .bayes import Bayes
from .beyond import BeyondLabels
from .costs import Costs
from .covariance import Covariance
from .explore import Explore
from .gallery import Gallery
from .many_gaussians import Softmax
from .naive_bayes import Evidence
from .parameters import Parameters

VIEWS: tuple[type[View], ...] = (
    Explore,
    Bayes,
    Parameters,
    Covariance,
    Gallery,
    Evidence,
    Softmax,
    BeyondLabels,
    Costs,
)
