"""The recipe of chapter 13 runs on other files when only FILE and LABEL change."""

import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from booktools.pages import ROOT, code_cells, read_page
from booktools.tailoring.cuts import gives_answer

PAGE = ROOT / "book" / "13-your-data.md"
pytestmark = pytest.mark.skipif(not PAGE.exists(), reason="the chapter was dropped")


def follow_recipe(frame, folder):
    """Run the chapter on a table with a column "kind", and return its variables."""
    frame.to_csv(path := folder / "mine.csv", index=False)
    names = {}
    with plt.rc_context({"backend": "agg"}):
        for cell in code_cells(read_page(PAGE)):
            if not gives_answer(cell):
                exec(cell.source, names)
            if cell.source.startswith("FILE ="):
                names.update(FILE=path, LABEL="kind")
            for number in plt.get_fignums():
                plt.figure(number).canvas.draw()
            plt.close("all")
    return names


def plain_table(labels, n_features):
    """Rows whose first feature gives the class away."""
    X = np.random.RandomState(0).randn(len(labels), n_features).round(4)
    X[:, 0] += 10 * np.unique(labels, return_inverse=True)[1]
    return pd.DataFrame(X).add_prefix("f").assign(kind=labels)


def survey(n_words, n_numbers, n_rows=1500):
    """Noisy labels from words and numbers, with gaps, names and a sparse column."""
    random = np.random.RandomState(1)
    columns, score = {}, random.logistic(size=n_rows)
    for j in range(n_words):
        codes = np.minimum(random.geometric(0.35, n_rows), 2 + 2 * j) - 1
        columns[f"word {j}"] = pd.Series([f"w{code}" for code in codes])
        score += random.randn(codes.max() + 1)[codes]
    for j in range(n_numbers):
        values = random.randn(n_rows)
        columns[f"number {j}"], score = pd.Series(values * 10**j), score + values
    frame = pd.DataFrame(columns).mask(random.rand(n_rows, len(columns)) < 0.03)
    sparse = np.where(random.rand(n_rows) < 0.9, np.nan, 1.5)
    people = [f"Person, {n}" for n in range(n_rows)]
    return frame.assign(name=people, sparse=sparse, kind=score > np.median(score))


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
def test_it_beats_guessing_and_tests_every_class(labels, n_features, tmp_path):
    with warnings.catch_warnings(action="error"):
        names = follow_recipe(plain_table(labels, n_features), tmp_path)
    assert (
        names["model"].score(names["Z_test"], names["y"][names["test_rows"]])
        >= names["baseline"]
    )
    assert list(names["confusion"].index) == sorted(set(labels))
    assert names["confusion"].sum(axis=1).all()


def test_a_class_of_one_row_is_pointed_out_and_stops_nothing(tmp_path, capsys):
    with pytest.warns(UserWarning, match="least populated class"):
        follow_recipe(plain_table(["a", "b"] * 20 + ["c"], 2), tmp_path)
    assert "Only one row has the label 'c'" in capsys.readouterr().out


@pytest.mark.parametrize("n_numbers", [3, 0], ids=["mostly text", "only categories"])
def test_every_row_stays_and_it_is_near_logistic_regression(n_numbers, tmp_path):
    with warnings.catch_warnings(action="error"):
        names = follow_recipe(survey(8, n_numbers), tmp_path)
    assert len(names["y"]) == 1500
    assert set(names["table"].dropped_columns) == {"name", "sparse"}
    peer = make_pipeline(names["prepare"], LogisticRegression())
    theirs = cross_val_score(peer, names["X"], names["y"], cv=names["splits"]).mean()
    assert names["found"].mean() > max(theirs - 0.02, names["baseline"] + 0.1)


def test_the_test_rows_have_no_copy_and_no_say_in_training(tmp_path):
    frame = plain_table(["yes", "no"] * 30, 3)
    frame.loc[::7, "f1"] = np.nan
    names = follow_recipe(pd.concat([frame] * 3), tmp_path)
    X, (imputer, scaler) = names["X"], names["prepare"]
    for train, test in names["splits"]:
        assert not set(X[train, 0]) & set(X[test, 0])
    means = np.nanmean(X[names["train_rows"]], axis=0)
    assert np.allclose([imputer.statistics_, scaler.mean_], means)
    assert not np.allclose(means, np.nanmean(X, axis=0))


def test_a_table_with_few_different_rows_is_dealt_at_random(tmp_path):
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.choice(["yes", "no"], (150, 2)), columns=["a", "b"])
    assert follow_recipe(frame.assign(kind=frame.a), tmp_path)["found"].mean() == 1
