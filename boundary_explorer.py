"""See how classifiers decide. `explore` is the notebook widget; `classifiers` and `datasets` are libraries.

In the wheel this is the package's `__init__`. In a clone it makes the project's folder that package.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

__all__ = ["explore"]
__path__ = [str(Path(__file__).parent)]

_OURS = ("explorer", "classifiers", "datasets")


def explore(X: Any = None, y: Any = None, model: Any = None) -> Any:
    """A notebook widget with the points X (n, D) and labels y (n,), or a blank sheet without them.

    X is an array or a DataFrame, and y may name one of its columns. `model` is anything with `fit` and
    `predict`, the name of a classifier in the app, or a list of those to compare.
    The widget's `X`, `y` and `model` follow the picture. What is passed in is never changed.
    """
    try:
        import_module("anywidget")
    except ImportError:
        raise ImportError('The widget needs its extra: run `pip install ".[notebook]"` in a clone.') from None
    return import_module(f"{__name__}.explorer.hosts.notebook.widget").Explorer(X, y, model)


def _import_ours(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    top = name.partition(".")[0]
    if level or top not in _OURS:
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(f"{__name__}.{name}", globals, locals, fromlist)
    return module if fromlist else sys.modules[f"{__name__}.{top}"]


class _EngineLoader(SourceFileLoader):
    """The engine says `import datasets`, as the app needs. In a notebook that name is somebody else's."""

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{__name__}.explorer.") else None
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_ours}
        super().exec_module(module)


sys.meta_path.insert(0, _EngineLoader)
