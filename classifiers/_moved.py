"""Older import paths, such as `classifiers.metrics`, which give the same module as its present path."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

PACKAGE = __name__.rpartition(".")[0]  # it has a prefix once installed
FOLDER_OF = {
    "base": "core",
    "estimator": "core",
    "inputs": "core",
    "linear": "core",
    "wrapper": "core",
    "cross_entropy": "numerics",
    "lasso": "numerics",
    "moments": "numerics",
    "newton": "numerics",
    "perceptron_trace": "numerics",
    "quadric": "numerics",
    "scaling": "numerics",
    "bayes_error": "analysis",
    "contours": "analysis",
    "descent": "analysis",
    "hyperplane": "analysis",
    "likelihood": "analysis",
    "metrics": "analysis",
    "mixture": "analysis",
    "odds": "analysis",
    "outcomes": "analysis",
    "projection": "analysis",
    "semi_supervised": "analysis",
    "separability": "analysis",
    "softmax": "analysis",
    "validation": "analysis",
}


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        package, _dot, module = name.rpartition(".")
        return ModuleSpec(name, self) if package == PACKAGE and module in FOLDER_OF else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.rpartition(".")[2]
        sys.modules[module.__name__] = import_module(f"{PACKAGE}.{FOLDER_OF[name]}.{name}")


def moved_module(name: str) -> ModuleType:
    """For the package's `__getattr__`, since its modules are also its attributes."""
    if name not in FOLDER_OF:
        raise AttributeError(f"module {PACKAGE!r} has no attribute {name!r}")
    return import_module(f"{PACKAGE}.{name}")


sys.meta_path.append(MovedModules())
