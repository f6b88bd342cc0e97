"""Categories, gaps and excluded columns, from a file and from a frame alike."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from perceptron_lib.tables import _features, from_frame

from .test_tables import CLEAN, load, refusal, seeded

NAN = np.nan
TRIPS = """name,port,age,sex,kind
Al,S,22,male,0
Bo,C,,female,1
Cy,,4,Male ,1
Di,S,35,female,0
Ed,None,50,male,0
"""


def test_a_category_becomes_columns_in_its_own_place_and_a_gap_stays():
    table = load(TRIPS, categories=True, keep_missing=True)
    ports, sexes = ["port=C", "port=None", "port=S"], ["sex=female", "sex=male"]
    assert table.feature_names == [*ports, "age", *sexes]
    expected = [
        [0, 0, 1, 22, 0, 1],
        [1, 0, 0, NAN, 1, 0],
        [NAN, NAN, NAN, 4, 0, 1],
        [0, 0, 1, 35, 1, 0],
        [0, 1, 0, 50, 0, 1],
    ]
    assert_array_equal(table.X, expected)
    assert table.dropped_rows == []
    assert table.notes == [
        "Read the 'sex' value 'Male' as 'male'. To keep them apart, pass "
        "keep_labels=['Male'].",
        "Left out the column 'name' (text with many different values, such as 'Bo').",
        "Kept 2 rows with missing values: 1 in 'port', 1 in 'age'.",
        "Made a column of 0s and 1s for each value of 'port' (3), 'sex' (2).",
    ]


def test_without_keep_missing_a_missing_category_drops_its_row():
    assert load(TRIPS, categories=True).dropped_rows == [3, 4]


def test_a_row_with_no_label_goes_even_with_keep_missing():
    assert load(CLEAN + "1,2,\n", keep_missing=True).dropped_rows == [6]


def test_a_refusal_says_how_to_use_text():
    assert "categories=True" in refusal("a,kind\nx,0\ny,1\n")


@pytest.mark.parametrize("header", ["price,doors,kind\n", ""])
def test_a_table_of_nothing_but_categories(header):
    rows = "low,2,ok\nhigh,4,bad\nlow,5more,ok\nhigh,2,ok\nlow,5more,bad\nlow,4,ok\n"
    table = load(header + rows, -1, categories=True)
    assert table.X.sum(axis=0).tolist() == [2, 4, 2, 2, 2]


def test_one_slip_does_not_turn_numbers_into_categories():
    assert "holds '2O'" in refusal(CLEAN + "1,2O,cat\n", categories=True)


def test_na_can_be_a_category():
    text = "land,kind\nNA,0\nEU,1\nNA,1\nEU,0\n"
    table = load(text, categories=True, keep_labels=["NA"])
    assert table.feature_names == ["land=EU", "land=NA"]


def test_exclude():
    assert load(CLEAN, exclude=["MASS"]).feature_names == ["length"]
    assert load(CLEAN + "oops,1,cat\n", exclude=0).feature_names == ["mass"]
    assert "Did you mean 'mass'" in refusal(CLEAN, exclude=["mas"])
    assert "not the label's column" in refusal(CLEAN, exclude=["kind"])
    assert "at least one" in refusal(CLEAN, exclude=[0, 1])


def test_too_many_numbers_are_refused_before_they_are_made(monkeypatch):
    monkeypatch.setattr(_features, "MAX_NUMBERS", 20)
    assert "exclude=" in refusal(TRIPS, categories=True, keep_missing=True)


@seeded
@given(
    rows=st.lists(
        st.tuples(
            st.none() | st.floats(-1, 1),
            st.sampled_from([None, "a", "b", "c d"]),
            st.sampled_from([None, "x", "y"]),
        ),
        max_size=12,
    ),
    categories=st.booleans(),
    keep_missing=st.booleans(),
)
def test_a_frame_gives_what_its_file_gives(rows, categories, keep_missing):
    frame = pd.DataFrame([(0.5, "a", "x"), *rows], columns=["size", "fur", "kind"])
    options = {"categories": categories, "keep_missing": keep_missing}
    file = load(frame.to_csv(index=False), **options)
    table = from_frame(frame, "kind", **options)
    assert_array_equal(table.X, file.X)
    assert (table.y.tolist(), table.feature_names) == (
        file.y.tolist(),
        file.feature_names,
    )
    assert table.dropped_columns == file.dropped_columns


def test_the_kinds_of_column_that_only_a_frame_has():
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2020-01-01", periods=4),
            "count": pd.array([3, None, 1, 7], dtype="Int64"),
            "yes": pd.array([True, False, None, True], dtype="boolean"),
            "grade": pd.Categorical([1, 2, 1, 2]),
            2020: [1.0, 0.0, 1.0, None],
        },
        index=list("abcd"),
    )
    before = frame.copy()
    table = from_frame(frame, 2020, categories=True, keep_missing=True)
    assert_array_equal(table.X, [[3, 1, 1, 0], [NAN, 0, 0, 1], [1, NAN, 1, 0]])
    assert table.y.tolist() == [1, 0, 1] and table.y.dtype == np.int64
    assert table.dropped_columns == {"when": "dates or times"}
    assert table.dropped_rows == ["d"] and "(row d)" in str(table)
    assert frame.equals(before)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        ("pets.csv", "needs a DataFrame"),
        (pd.DataFrame({"x": [], "kind": []}), "no rows"),
        (pd.read_csv(io.StringIO(CLEAN + "1,2O,cat")), "Row 4, column 'mass'"),
    ],
)
def test_a_frames_refusals_name_the_cause(frame, message):
    with pytest.raises(ValueError, match=message):
        from_frame(frame, "kind")


def column_of(cells):
    return "x,z,kind\n" + "".join(f'"{c}",{k * k}.5,a\n' for k, c in enumerate(cells))


def test_a_long_scale_becomes_a_category_when_its_word_is_kept():
    text = column_of([*range(12), "12+"] * 3)
    assert "categories=True, keep_labels=['12+']" in refusal(text)
    assert "x=12+" in load(text, categories=True, keep_labels=["12+"]).feature_names


def test_numbers_that_are_mostly_unknown_are_no_category():
    table = load(column_of([*range(20)] * 2 + ["unknown"] * 60), categories=True)
    assert table.dropped_columns == {"x": "text, such as 'unknown'"}


def test_a_column_of_ticks_says_how_to_keep_its_blanks():
    text = column_of(["x", "", "x", "", "x"])
    assert "keep_labels=['']" in load(text, categories=True).dropped_columns["x"]
    table = load(text, categories=True, keep_labels=[""])
    assert table.X[:, table.feature_names.index("x=x")].tolist() == [1, 0, 1, 0, 1]


def test_lists_in_a_frame_are_text_and_a_column_is_no_name():
    frame = pd.DataFrame({"z": [1, 5, 3], "v": [[1], [], [1]], "kind": list("aba")})
    assert from_frame(frame, "kind").dropped_columns == {"v": "text, such as '[1]'"}
    with pytest.raises(ValueError, match="name or position"):
        from_frame(frame, frame.kind)
