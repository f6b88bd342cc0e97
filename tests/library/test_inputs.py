"""What every classifier accepts, and what it says about the rest."""

import copy
import pickle
import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from perceptron_lib import (
    AveragedPerceptron,
    KernelPerceptron,
    Perceptron,
    PocketPerceptron,
    VotedPerceptron,
    datasets,
)

X, Y = datasets.logic_gate("AND")
FRAME = pd.DataFrame(X, columns=["a", "b"])
pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
every_classifier = pytest.mark.parametrize(
    "kind",
    [
        Perceptron,
        AveragedPerceptron,
        PocketPerceptron,
        VotedPerceptron,
        KernelPerceptron,
    ],
)


@pytest.mark.parametrize(
    "rows",
    [
        X.tolist(),
        tuple(map(tuple, X)),
        FRAME,
        FRAME.astype({"a": bool, "b": "Int64"}),
        [[Decimal(int(v)) for v in row] for row in X],
        *(X.astype(t) for t in (bool, "uint8", "int16", "float16", "float32", object)),
    ],
)
def test_kinds_of_table(rows):
    assert Perceptron().fit(rows, Y).weights_.tolist() == [3, 2]


@pytest.mark.parametrize(
    "labels",
    [
        [-1, -1, -1, 1],
        [False, False, False, True],
        [2.0, 2.0, 2.0, 7.0],
        ["no", "no", "no", "yes"],
        pd.Series(["no", "no", "no", "yes"], index=[9, 8, 7, 6]),
        pd.Categorical(list("aaab")),
        pd.Series([0, 0, 0, 1], dtype="Int64"),
        np.array([[0], [0], [0], [1]]),
    ],
)
def test_kinds_of_label(labels):
    model = Perceptron().fit(X, labels)
    assert model.weights_.tolist() == [3, 2]
    assert model.predict(X).tolist() == np.ravel(labels).tolist()


@pytest.mark.parametrize(
    "names", [[3, 0, 7], [-5, 10**12, 1], ["b", "c", "a"], [2.0, 0.0, 1.0]]
)
def test_several_classes_keep_their_own_labels(names):
    rows, numbers = datasets.three_clouds()
    labels = np.array(names)[numbers]
    model = Perceptron().fit(rows, labels)
    assert model.classes_.tolist() == sorted(names)
    assert (model.predict(rows) == labels).all()


BAD_DATA = [
    ([[0, 1], [2, np.nan]], [0, 1], r"missing value \(NaN\) in row 1, column 1"),
    ([[0, 1], [None, 2]], [0, 1], "missing value"),
    (pd.DataFrame({"a": [1, pd.NA]}, dtype="Int64"), [0, 1], "missing value"),
    (np.ma.masked_equal([[1], [2]], 2), [0, 1], "missing value"),
    ([[np.inf] * 20, [0] * 20], [0, 1], "infinity in row 0"),
    ([[0] * 20, [0] * 20, [0] * 19 + [np.nan]], [0, 1, 2], "row 2, column 19"),
    ([[10**400], [1]], [0, 1], "infinity"),
    ([[0, 1], [2, "3"]], [0, 1], "the text '3' in row 1, column 1"),
    (pd.DataFrame({"a": [1, 2], "sex": ["f", "m"]}), [0, 1], "column 'sex'"),
    ([[1j], [2]], [0, 1], "real numbers"),
    ([[0, 1], [2]], [0, 1], "different lengths"),
    ([], [], "empty"),
    ([[], []], [0, 1], "empty"),
    ([1, 2], [0, 1], "must be a table"),
    (sparse.eye(2), [0, 1], "toarray"),
    (X, [0, 1], "4 rows but y has 2"),
    (X, None, "flat list"),
    (X, X, "flat list"),
    (X, [1, 1, 1, 1], "only one class, 1"),
    (X, [0, 1, np.nan, 1], "label of row 2.*missing"),
    (X, ["a", "b", None, "a"], "label of row 2.*missing"),
    (X, ["a", "b", np.nan, "a"], "label of row 2.*missing"),
    (X, [0.1, 0.5, 0.7, 2], "continuous"),
    (X, [0, "a", 0, "a"], "int and str"),
    ([[1e200] * 20, [1e200] * 20], [1, 0], "overflow"),
    ([[1e200], [1e200], [1]], [1, 0, 2], "overflow"),
]


@every_classifier
@pytest.mark.parametrize(("rows", "labels", "message"), BAD_DATA)
def test_bad_data_is_named_and_changes_nothing(engine, kind, rows, labels, message):
    # By default the kernel standardises, and then no size of feature overflows.
    model = kind(**{"gamma": 1} if kind is KernelPerceptron else {}).fit(FRAME, Y)
    before = pickle.dumps(model)
    with (
        warnings.catch_warnings(action="error"),
        pytest.raises(ValueError, match=message),
    ):
        model.fit(rows, labels)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("learning_rate", 0),
        ("learning_rate", np.nan),
        ("learning_rate", "1"),
        ("margin", -1),
        ("fit_bias", "no"),
        ("shuffle", None),
        ("keep_history", "yes"),
        ("verbose", "loud"),
        ("tie", "zero"),
        ("tie", []),
        ("max_iter", 0),
        ("max_iter", None),
        ("max_iter", 2.5),
        ("max_iter", True),
        ("random_state", -1),
        ("initial_weights", [1]),
        ("initial_weights", [1, np.nan]),
        ("initial_weights", "random"),
        ("kernel", "sigmoid"),
        ("degree", 0),
        ("gamma", 0),
        ("coef0", -1),
        ("average", "mean"),
    ],
)
def test_bad_parameter_is_named(name, value):
    kind = Perceptron if hasattr(Perceptron, name) else KernelPerceptron
    with pytest.raises(ValueError, match=f"^{name} must"):
        kind(**{name: value}).fit(X, Y)


@every_classifier
@pytest.mark.parametrize("method", ["predict", "decision_function"])
def test_bad_rows_at_prediction(kind, method):
    with pytest.raises(ValueError, match="not been fitted"):
        getattr(kind(), method)(X)
    ask = getattr(kind().fit(FRAME, Y), method)
    for rows, message in [
        ([[1, 2, 3]], "3 features.*trained on 2"),
        ([1, 2], "must be a table"),
        (FRAME[["b", "a"]], "same order"),
        ([[1, 1], [1, np.nan]], "missing value.*row 1"),
        ([[1e308, 1e308]], "overflow"),
    ]:
        with pytest.raises(ValueError, match=message):
            ask(rows)


def test_score_refuses_labels_of_another_kind():
    with pytest.raises(ValueError, match="same labels"):
        Perceptron().fit(X, Y).score(X, list("0001"))


def test_partial_fit_guards_its_classes():
    with pytest.raises(ValueError, match="classes=\\[0, 1\\]"):
        Perceptron().partial_fit([[1, 1]], [1])
    model = Perceptron().partial_fit(X, Y)
    with pytest.raises(ValueError, match="label 2, which is not among"):
        model.partial_fit([[1, 1]], [2])
    with pytest.raises(ValueError, match="start again"):
        model.partial_fit(X, Y, classes=[0, 1, 2])


@every_classifier
def test_a_model_shares_nothing_with_the_callers_arrays(kind):
    rows, labels = datasets.three_clouds()
    given = rows.copy()
    model = kind().fit(given, labels)
    assert (given == rows).all()
    expected = model.decision_function(rows)
    given[:] = 0
    assert (model.decision_function(rows) == expected).all()


def test_score_refuses_labels_that_the_model_never_saw():
    model = Perceptron().fit([[0], [1]], ["f", "p"])
    assert model.score([[0], [1]], ["p", "f"]) == 0
    for labels in ["F", "P"], [0, 1]:
        with pytest.raises(ValueError, match="Use the same labels"):
            model.score([[0], [1]], labels)


@every_classifier
def test_a_misspelt_parameter_names_the_class(kind):
    with pytest.raises(TypeError, match=f"^{kind.__name__}.*learning_rat"):
        kind(learning_rat=1)


def arrays_handed_out(model):
    """Every array that can be reached by public names."""
    holders = [model]
    if model.history_ is not None:
        holders += [model.history_, model.history_[0], model.history_[-1]]
        for batch in [*model.history_.states(), model.history_.state(0)]:
            yield from batch
    for holder in holders:
        for name in dir(holder):
            value = None if name.startswith("_") else getattr(holder, name, None)
            parts = value if isinstance(value, tuple) else [value]
            yield from (part for part in parts if isinstance(part, np.ndarray))


@every_classifier
@pytest.mark.parametrize("data", [datasets.offset_clouds(), datasets.three_clouds()])
@pytest.mark.parametrize(
    "passed_on", [lambda m: m, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_nothing_handed_out_can_spoil_a_model(kind, data, passed_on):
    options = {} if kind is KernelPerceptron else {"keep_history": True}
    model = passed_on(kind(max_iter=5, **options).fit(*data))
    expected = [a.tolist() for a in arrays_handed_out(model)], model.predict(data[0])
    for array in [*arrays_handed_out(model), model.decision_function(data[0])]:
        if array.flags.writeable:
            array[...] = 7
    assert [a.tolist() for a in arrays_handed_out(model)] == expected[0]
    assert (model.predict(data[0]) == expected[1]).all()


def test_an_updates_row_is_the_readers_own():
    model = VotedPerceptron().fit(*datasets.two_clouds())
    for update in model.history_:
        x = update.x
        x *= update.label
    assert model.score(*datasets.two_clouds()) == 1


@every_classifier
def test_fitting_leaves_the_callers_arrays_writable(kind):
    rows, labels, start = X.astype(float), Y.astype(np.uint8), np.zeros(2)
    options = {} if kind is KernelPerceptron else {"initial_weights": start}
    copy.copy(kind(**options).fit(rows, labels))
    assert all(array.flags.writeable for array in (rows, labels, start))


@pytest.mark.parametrize("kind", [PocketPerceptron, VotedPerceptron, KernelPerceptron])
def test_only_online_models_have_partial_fit(kind):
    assert not hasattr(kind(), "partial_fit")
