"""The recipe of chapter 13 runs on other files when only FILE and LABEL change."""

import re
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from booktools.pages import ROOT, code_cells, read_page, tags

PAGE = ROOT / "book" / "13-your-data.md"
pytestmark = pytest.mark.skipif(not PAGE.exists(), reason="the chapter was dropped")


def follow_recipe(path, labels, n_features):
    """Run the chapter on rows whose first feature gives the class away."""
    numbers = np.unique(labels, return_inverse=True)[1]
    X = np.random.RandomState(0).randn(len(labels), n_features).round(3)
    X[:, 0] += 10 * numbers
    pd.DataFrame(X).add_prefix("f").assign(kind=labels).to_csv(path, index=False)
    names = {}
    with warnings.catch_warnings(action="error"), plt.rc_context({"backend": "agg"}):
        for cell in code_cells(read_page(PAGE)):
            if not tags(cell) & {"solution", "prose-check"}:
                exec(cell.source, names)
            if cell.source.startswith("FILE ="):
                names.update(FILE=path, LABEL="kind")
            for number in plt.get_fignums():
                plt.figure(number).canvas.draw()
            plt.close("all")
    return names


@pytest.mark.parametrize(
    ("labels", "n_features"),
    [
        (["yes", "no"] * 30, 3),
        ([0, 1] * 6, 1),
        (["ok"] * 95 + ["$5 or $6"] * 5, 12),
        ([f"a class with a long name, {k:02}" for k in range(12)] * 20, 2),
    ],
    ids=["two classes", "tiny", "a rare class", "many classes"],
)
def test_it_beats_guessing_and_tests_every_class(labels, n_features, tmp_path, capsys):
    names = follow_recipe(tmp_path / "mine.csv", labels, n_features)
    assert names["model"].score(names["Z_test"], names["y_test"]) >= names["baseline"]
    tested = re.findall(r"^(.*): \d+ right of [1-9]", capsys.readouterr().out, re.M)
    assert tested == sorted(set(map(str, labels)))


def test_a_class_that_is_too_small_is_set_aside_aloud(tmp_path, capsys):
    follow_recipe(tmp_path / "mine.csv", ["a", "b"] * 20 + ["c"], 2)
    assert "classes set aside: ['c']" in capsys.readouterr().out
    with pytest.raises(ValueError, match="two classes with at least 5 rows"):
        follow_recipe(tmp_path / "mine.csv", ["a"] * 20 + ["c"], 2)
