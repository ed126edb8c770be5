"""Model the posterior directly."""

from ..view import View
from .costs import Costs
from .explore import Explore
from .likelihood import Likelihood
from .masking import Masking
from .penalty import Penalty
from .softmax import Softmax
from .steps import Steps

VIEWS: tuple[type[View], ...] = (Explore, Likelihood, Steps, Penalty, Softmax, Masking, Costs)
