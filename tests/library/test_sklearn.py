import pickle

import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import perceptron_lib
from perceptron_lib import sklearn as adapters

pytestmark = [
    pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning"),
    pytest.mark.parametrize(
        "name", [n for n in perceptron_lib.__all__ if n.endswith("Perceptron")]
    ),
]
X, Y = load_iris(return_X_y=True, as_frame=True)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator(name):
    results = check_estimator(getattr(adapters, name)(), on_fail=None)
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []
    assert len(results) > 50


def test_same_scores_as_the_library_after_pickling(name):
    ours = getattr(perceptron_lib, name)(max_iter=9).fit(X, Y)
    adapted = pickle.loads(pickle.dumps(getattr(adapters, name)(max_iter=9).fit(X, Y)))
    assert (adapted.decision_function(X) == ours.decision_function(X)).all()


def test_in_pipelines_searches_and_one_against_the_rest(name):
    model = getattr(adapters, name)(shuffle=True, max_iter=20)
    pipeline = make_pipeline(StandardScaler(), OneVsRestClassifier(model))
    search = GridSearchCV(
        pipeline,
        {"onevsrestclassifier__estimator__margin": [0, 1]},
        error_score="raise",
    )
    assert search.fit(X, Y).best_score_ > 0.75


def test_a_failed_fit_changes_nothing(name):
    model = getattr(adapters, name)(max_iter=3).fit(X, Y)
    expected = model.predict(X)
    with pytest.raises(ValueError, match="one class"):
        model.fit(pd.DataFrame({"other": [1, 2]}), [0, 0])
    assert (model.predict(X) == expected).all()
