"""Programs written against a release keep working. Add to `released_names.json`, and take nothing out."""

import json
import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import classifiers

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text())


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_path_gives_the_module_itself_with_all_its_names(path):
    module = import_module(path)
    assert module is sys.modules[module.__name__]
    assert [name for name in RELEASED[path].split() if not hasattr(module, name)] == []


def test_moved_modules_are_reached_in_every_way_from_a_fresh_start(request):
    program = """
import classifiers, datasets.limits, datasets.reader
from classifiers import metrics
from classifiers.bayes_error import bayes_error
assert classifiers.base.FitError is classifiers.FitError
assert datasets.reader.read_table is datasets.read_table
print(metrics.__name__, bayes_error.__module__, hasattr(classifiers, "nonsense"))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=request.config.rootpath, text=True)
    assert printed.split() == ["classifiers.analysis.metrics", "classifiers.analysis.bayes_error", "False"]


def test_a_pickle_finds_its_class_by_the_old_path():
    assert pickle.loads(b"cclassifiers.quadric\nQuadricScores\n.") is classifiers.QuadricScores
