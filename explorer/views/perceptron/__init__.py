"""Hard decisions."""

from ..view import View
from .basis import Basis
from .explore import Explore
from .hyperplane import Hyperplane
from .learning import Learning
from .luck import Luck
from .many_classes import ManyClasses
from .margin import Margin

VIEWS: tuple[type[View], ...] = (Explore, Hyperplane, Learning, Margin, Luck, ManyClasses, Basis)
