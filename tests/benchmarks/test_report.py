from benchmarks.report import RESULTS, with_results
from tests.browser.driver import ROOT

METHOD = "# Performance\n\n### Load\n\nHow it is measured.\n" + RESULTS
TITLES = ["Drag", "Load", "Memory"]


def test_writing_replaces_only_the_results_that_were_measured():
    first = with_results(METHOD, {"Memory": "old memory", "Load": "old load"}, TITLES)
    second = with_results(first, {"Load": "new load", "Drag": "new drag"}, TITLES)
    assert second == METHOD + "\n### Drag\n\nnew drag\n\n### Load\n\nnew load\n\n### Memory\n\nold memory\n"
    assert with_results(second, {}, TITLES) == second


def test_the_manual_has_one_place_for_results():
    assert (ROOT / "docs" / "performance.md").read_text("utf-8").count(RESULTS) == 1
