"""A site starts without most of its library, and fetches that when a module of it is first imported."""

import importlib
import sys
from collections.abc import Callable, Iterable

from datasets import DataError


class _Fetcher:
    def __init__(self, modules: Iterable[str], install: Callable[[], bool]) -> None:
        self._modules, self._install = set(modules), install

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name not in self._modules:
            return
        if not self._install():
            raise DataError("The reader of files could not be loaded. Go online, and open the file again.")
        self._modules.clear()
        importlib.invalidate_caches()


def fetch_on_first_use(modules: Iterable[str], install: Callable[[], bool]) -> None:
    """`install` adds the files of all these modules, and says whether it could."""
    sys.meta_path.insert(0, _Fetcher(modules, install))
