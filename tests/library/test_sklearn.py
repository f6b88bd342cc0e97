import pickle

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.feature_selection import RFE
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import perceptron_lib
from perceptron_lib import sklearn as adapters
from perceptron_lib.stepper import stepper

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
every_name = pytest.mark.parametrize(
    "name", [n for n in perceptron_lib.__all__ if n.endswith("Perceptron")]
)
X, Y = load_iris(return_X_y=True, as_frame=True)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@every_name
def test_check_estimator(name):
    results = check_estimator(getattr(adapters, name)(), on_fail=None)
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []
    assert len(results) > 50


@every_name
def test_same_scores_as_the_library_after_pickling(name):
    ours = getattr(perceptron_lib, name)(max_iter=9).fit(X, Y)
    adapted = pickle.loads(pickle.dumps(getattr(adapters, name)(max_iter=9).fit(X, Y)))
    assert (adapted.decision_function(X) == ours.decision_function(X)).all()


@every_name
def test_in_pipelines_searches_and_one_against_the_rest(name):
    model = getattr(adapters, name)(shuffle=True, max_iter=20)
    pipeline = make_pipeline(StandardScaler(), OneVsRestClassifier(model))
    search = GridSearchCV(
        pipeline,
        {"onevsrestclassifier__estimator__margin": [0, 1]},
        error_score="raise",
    )
    assert search.fit(X, Y).best_score_ > 0.75


@every_name
def test_a_failed_fit_changes_nothing(name):
    model = getattr(adapters, name)(max_iter=3).fit(X, Y)
    expected = model.predict(X)
    with pytest.raises(ValueError, match="one class"):
        model.fit(pd.DataFrame({"other": [1, 2]}), [0, 0])
    assert (model.predict(X) == expected).all()


@every_name
@pytest.mark.parametrize(
    "use",
    [
        clone,
        lambda model: cross_val_score(model, X, Y),
        lambda model: make_pipeline(StandardScaler(), model).fit(X, Y).predict(X),
    ],
)
def test_the_plain_classes_point_to_their_adapters(name, use):
    with pytest.raises(TypeError, match=f"from perceptron_lib.sklearn import {name}"):
        use(getattr(perceptron_lib, name)(max_iter=3))


@pytest.mark.parametrize(
    "name", ["Perceptron", "AveragedPerceptron", "PocketPerceptron"]
)
@pytest.mark.parametrize(("y", "n_vectors"), [(Y == 0, 1), (Y, 3)])
def test_coefficients_have_scikit_learns_shapes(name, y, n_vectors):
    model = getattr(adapters, name)(max_iter=20, shuffle=True)
    assert not hasattr(model, "coef_")
    scores = X.to_numpy() @ model.fit(X, y).coef_.T + model.intercept_
    assert (model.coef_.shape, model.intercept_.shape) == ((n_vectors, 4), (n_vectors,))
    assert scores.squeeze() == pytest.approx(model.decision_function(X))
    kept = RFE(model, n_features_to_select=4).fit(X.assign(blank=0.0), y).support_
    assert kept.tolist() == [True] * 4 + [False]


def test_the_stepper_keeps_an_adapters_column_names():
    model = adapters.Perceptron(keep_history=True).fit(X.iloc[:, :2], Y == 0)
    assert "sepal width (cm)" in stepper(model)._repr_mimebundle_()["text/html"]


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(perceptron_lib.ConvergenceWarning) as caught:
        adapters.Perceptron(max_iter=1).fit(X, Y)
    assert caught[0].filename == __file__
