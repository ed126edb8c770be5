"""A short Python script that reproduces a scene's fit with the installed package.

Names from the user's file enter it only through `repr`, so they stay text.
"""

import re
from pprint import pformat
from typing import Any

import numpy as np

import classifiers
from explorer.evaluation.sample import sampler_arguments
from explorer.evaluation.upload import Upload
from explorer.evaluation.work import Work
from explorer.scene.models import Gaussian, NaiveBayes
from explorer.scene.sources import BuiltIn, Columns, Sampled

HEADER = '''"""Reproduces a fit from Boundary Explorer.

Install the package first: run `pip install .` in a clone of its repository.
"""
'''


def script(work: Work, upload: Upload | None) -> str:
    """Raises `FitError` if the scene's model cannot be fitted."""
    fitted = work.fit()
    is_given = isinstance(fitted.spec, Gaussian) and fitted.spec.given and work.truth is not None
    if is_given and fitted.spec.is_plain:
        body = _given(fitted.model)
    else:
        with_text = isinstance(fitted.spec, NaiveBayes) and fitted.whole is not None
        body = [*_data(work, upload, with_text), *_edits(work, with_text), ""]
        body.append(f"model = {fitted.whole or fitted.model!r}")
        if fitted.rule is not fitted.model:
            body.append(f"model = WithDecision(model, {fitted.rule.loss!r}, {fitted.rule.reject_below!r})")
        body += ["model.fit(X, y)", 'print(f"Training error: {1 - model.score(X, y):.1%}")']
        if hasattr(fitted.rule, "coef_") and not with_text:
            body.append('print("w =", model.coef_, " w0 =", model.intercept_)')
    code = "\n".join(body)
    return "\n".join([HEADER, *_imports(code), "", code, ""])


def _imports(code: str) -> list[str]:
    names = set(re.findall(r"\w+", code))
    offered = {"classifiers": classifiers.__all__, "datasets": ["BUILT_IN", "read_table", "sample", "split"]}
    lines = ["import numpy as np"] * ("np" in names)
    for package, exported in offered.items():
        if used := sorted(names.intersection(exported)):
            lines.append(f"from boundary_explorer.{package} import {', '.join(used)}")
    return lines


def _given(model: Any) -> list[str]:
    parameters = {name: getattr(model, f"{name}_").tolist() for name in ("means", "covariances", "priors")}
    return [
        f"model = {_call('GaussianClassifier.from_parameters', parameters)}",
        'print("Boundary:", boundary_shape(model))',
    ]


def _data(work: Work, upload: Upload | None, with_text: bool) -> list[str]:
    """Lines that leave the training points in X and y, and their row numbers in `rows`."""
    source = work.scene.data
    if isinstance(source, Sampled) and source.size:
        return [
            f"data = {_call('sample', sampler_arguments(source)[0])}",
            "X, y = data.X, data.y",
            *["rows = range(len(y))"] * bool(work.scene.edits),
        ]
    if not isinstance(source, Columns):
        return ["X, y, rows = [], [], []"]
    if isinstance(source, BuiltIn):
        lines = [f"table = BUILT_IN[{source.name!r}].table()"]
    else:
        assert upload is not None
        options = "".join(f", {name}={value!r}" for name, value in upload.reading if value is not None)
        lines = [
            "# Save your table beside this script, under this name.",
            f'with open({upload.filename!r}, "rb") as file:',
            f"    table = read_table(file.read(), file.name{options})",
        ]
    features, numeric = [*work.rows.features, *work.rows.categories], work.rows.dimensions
    lines += [
        f"data = table.dataset({features!r}, {source.label!r}, {list(source.classes) or None!r})",
        "class_names, labels = data.encoded()",
        f"rows = np.flatnonzero(~split(labels, {source.test_share}, {source.seed}))",
        "X, y = data.X[rows], labels[rows]",
    ]
    axes = f"X[:, :{work.dimensions}].astype(float)"
    if source.projection and numeric:
        axes = f"FisherDiscriminant().fit_transform(X[:, :{numeric}].astype(float), y)[:, :{work.dimensions}]"
    if with_text:
        return [*lines, f"X = np.column_stack([{axes}, X[:, {numeric}:]])"]
    return [*lines, f"X = {axes}"] if source.projection or len(features) > work.dimensions else lines


def _edits(work: Work, with_text: bool) -> list[str]:
    edits, train = work.scene.edits, work.train
    if not edits:
        return []
    own = work.unedited.ids[~work.unedited.is_test]
    touched = train.take(np.isin(train.ids, [row[0] for row in edits.placed]) | ~np.isin(train.ids, own))
    categories = list(train.categories.values()) if with_text else []
    placed = {
        row: (
            train.styles[label],
            [*position, *(names[code] for names, code in zip(categories, codes, strict=False))],
        )
        for row, label, position, codes in zip(
            *(part.tolist() for part in (touched.ids, touched.y, touched.X, touched.codes)), strict=True
        )
    }
    return [
        "",
        "# The edits, as row: (class, position). Added points have negative rows.",
        f"placed = {pformat(placed, width=100, sort_dicts=False)}",
        f"removed = {pformat(list(edits.removed), width=100, compact=True)}",
        "points = dict(zip(rows, zip(y, X))) | placed",
        "y, X = zip(*(point for row, point in points.items() if row not in removed))",
    ]


def _call(function: str, arguments: dict[str, Any]) -> str:
    given = (f"    {name}={value!r},\n" for name, value in arguments.items() if value is not None)
    return f"{function}(\n{''.join(given)})"
