import math

from benchmarks.crowd import Change, errors, percentile


def test_failed_changes_count_as_the_slowest():
    answered = [Change(0, seconds) for seconds in range(1, 20)]
    failed = Change(0, math.inf)
    assert percentile([failed, *answered], 0.5) == 10
    assert percentile([failed, *answered], 0.95) == 19
    assert percentile([failed, failed, *answered], 0.95) == math.inf
    assert errors([failed, failed, *answered]) == 2
