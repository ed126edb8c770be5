"""Stopping a long computation from outside it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_callbacks: ContextVar[tuple[Callable[[], object], ...]] = ContextVar("supervisors", default=())


def checkpoint() -> None:
    """A place where the work may be stopped. Every loop that can run long calls this."""
    for callback in _callbacks.get():
        callback()


@contextmanager
def supervised(callback: Callable[[], object]) -> Iterator[None]:
    """Call `callback` at each checkpoint that this thread passes. It stops the work by raising.

    Checkpoints can be microseconds apart, so it should be quick. In nested blocks every callback is called.
    """
    token = _callbacks.set((*_callbacks.get(), callback))
    try:
        yield
    finally:
        _callbacks.reset(token)
