"""Older import paths, such as `classifiers.metrics`, which give the same module as its present path."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

PACKAGE = __name__.rpartition(".")[0]  # it has a prefix once installed
PRESENT_PATH = {
    "base": "core.base",
    "estimator": "core.estimator",
    "inputs": "core.inputs",
    "linear": "core.linear",
    "wrapper": "core.wrapper",
    "cross_entropy": "logistic",
    "lasso": "numerics.lasso",
    "moments": "numerics.moments",
    "newton": "numerics.newton",
    "perceptron_trace": "numerics.perceptron_trace",
    "quadric": "numerics.quadric",
    "scaling": "numerics.scaling",
    "bayes_error": "analysis.bayes_error",
    "contours": "analysis.contours",
    "descent": "analysis.descent",
    "hyperplane": "analysis.hyperplane",
    "likelihood": "analysis.likelihood",
    "metrics": "analysis.metrics",
    "mixture": "analysis.mixture",
    "odds": "analysis.odds",
    "outcomes": "analysis.outcomes",
    "projection": "analysis.projection",
    "semi_supervised": "analysis.semi_supervised",
    "separability": "analysis.separability",
    "softmax": "analysis.softmax",
    "validation": "analysis.validation",
}


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        package, _dot, module = name.rpartition(".")
        return ModuleSpec(name, self) if package == PACKAGE and module in PRESENT_PATH else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.rpartition(".")[2]
        sys.modules[module.__name__] = import_module(f"{PACKAGE}.{PRESENT_PATH[name]}")


def moved_module(name: str) -> ModuleType:
    """For the package's `__getattr__`, since its modules are also its attributes."""
    if name not in PRESENT_PATH:
        raise AttributeError(f"module {PACKAGE!r} has no attribute {name!r}")
    return import_module(f"{PACKAGE}.{name}")


sys.meta_path.append(MovedModules())
