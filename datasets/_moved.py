"""Older import paths, such as `datasets.reader`, which give the same module as its present path."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

PACKAGE = __name__.rpartition(".")[0]  # it has a prefix once installed
PRESENT_PATH = {
    "arff": "files.arff",
    "cells": "files.cells",
    "columns": "files.column_types",
    "delimited": "files.delimited",
    "export": "files.safe_csv",
    "layout": "files.layout",
    "parsing": "files.row_parser",
    "reader": "files.reader",
    "roles": "files.column_roles",
    "splitting": "files.separators",
    "table": "files.table",
    "workbook": "files.workbook",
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
