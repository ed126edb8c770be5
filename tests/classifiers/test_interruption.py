from concurrent.futures import ThreadPoolExecutor

import pytest

from classifiers import checkpoint, supervised


class Stop(BaseException):
    pass


def stop():
    raise Stop


def test_a_callback_holds_only_inside_its_block_and_thread():
    calls = []
    with supervised(lambda: calls.append("outer")):
        with pytest.raises(Stop), supervised(stop):
            checkpoint()
        checkpoint()
        with ThreadPoolExecutor() as pool:
            pool.submit(checkpoint).result()
    checkpoint()
    assert calls == ["outer", "outer"]
