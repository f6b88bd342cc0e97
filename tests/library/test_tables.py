import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_lib import Perceptron
from perceptron_lib.tables import _file, _layout, load_csv

HEADER = "length,mass,kind\n"
ROWS = "1.5,20,cat\n2.25,31,dog\n-0.5,18,cat\n4,45,dog\n"
CLEAN = HEADER + ROWS
X = [[1.5, 20], [2.25, 31], [-0.5, 18], [4, 45]]
Y = ["cat", "dog", "cat", "dog"]
seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def load(text, label="kind", *args, **options):
    return load_csv(io.StringIO(text), label, *args, **options)


def assert_clean(table):
    assert table.X.tolist() == X
    assert table.y.tolist() == Y


def refusal(*args, **options):
    with pytest.raises(ValueError) as error:
        load(*args, **options)
    return str(error.value)


def each_line(pattern):
    return lambda text: "".join(pattern.format(line) for line in text.splitlines())


FORMS = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "runs of spaces": lambda text: each_line("  {} \n")(text.replace(",", "   ")),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: each_line('"{}"\n')(
        text.replace(",", '","').replace(".", ",")
    ),
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": each_line("{}\r\n"),
    "CR": each_line("{}\r"),
    "blank rows": each_line("\n{}\n,,\n  \n"),
    "trailing separator": each_line("{},\n"),
    "trailing separator on some rows": lambda text: text.replace("dog", "dog,"),
    "trailing separator on other rows": lambda text: text.replace("cat", "cat,"),
    "padded cells": lambda text: each_line(" {} \n")(text.replace(",", " , ")),
    "padded with tabs": lambda text: text.replace(",", ",\t"),
    "no-break spaces": lambda text: text.replace(",", "\xa0,"),
    "title": lambda text: "Pets, weighed in 2024\n\n" + text,
    "padded title": lambda text: "Pets,,\n,,\n" + text,
    "separator hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "minus sign": lambda text: text.replace("-", "\u2212"),
    "exponents": lambda text: text.replace("1.5", "15E-1"),
    "no final newline": str.strip,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("text", "label"), [(CLEAN, "kind"), (CLEAN, " KIND"), (CLEAN, -1), (ROWS, -1)]
)
def test_every_form_gives_the_clean_result(form, text, label):
    table = load(FORMS[form](text), label)
    assert_clean(table)
    names = ["length", "mass"] if text == CLEAN else ["column 0", "column 1"]
    assert table.feature_names == names
    assert table.dropped_rows == []
    assert table.dropped_columns == {}


@seeded
@given(
    rows=st.lists(
        st.tuples(
            st.none() | st.floats(allow_nan=False, allow_infinity=False),
            st.text('ab ,;|"\t\n', max_size=6).map("x{}x".format),
        ),
        max_size=8,
    ),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_reads_back_what_was_written(rows, separator, decimal, quoting):
    rows = [(0.5, "first"), *rows]
    file, gaps = io.StringIO(), []
    writer = csv.writer(file, delimiter=separator, quoting=quoting)
    writer.writerow(["size", "remark", "kind"])
    for number, word in rows:
        if number is None:
            gaps.append(file.getvalue().count("\n") + 1)
        cell = "" if number is None else repr(number).replace(".", decimal)
        writer.writerow([cell, word, word])
    table = load(file.getvalue(), keep_labels=[word for _, word in rows])
    complete = [row for row in rows if row[0] is not None]
    assert list(zip(table.X[:, 0], table.y, strict=True)) == complete
    assert table.dropped_rows == gaps


@seeded
@given(st.integers(0, len(CLEAN)), st.text('1.,;"\n\t xe-', max_size=4), st.booleans())
def test_a_damaged_file_is_read_or_explained(at, damage, by_name):
    try:
        table = load(CLEAN[:at] + damage + CLEAN[at + 1 :], "kind" if by_name else -1)
    except ValueError as error:
        assert type(error) is ValueError
        assert str(error).startswith(("Line", "There is no", "Features", "No row"))
    else:
        assert np.isfinite(table.X).all()
        assert table.X.shape == (len(table.y), len(table.feature_names))
        assert len(table.y) >= 4 or table.notes


def test_a_path_gives_a_table_that_trains(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text(CLEAN, encoding="utf-8-sig")
    table = load_csv(path, "kind")
    assert_clean(table)
    assert Perceptron(max_iter=10**4).fit(table.X, table.y).score(X, Y) == 1


def test_what_was_left_out_is_reported_by_default(tmp_path, capsys):
    path = tmp_path / "pets.csv"
    path.write_text(
        "Pets\nname,mass,kind\nTom,20,cat\n\nRex,NA,dog\nBo,31,dog\nAl,9,\n"
    )
    table = load_csv(str(path), "kind")
    notes = (
        "Left out line 1, above the table, starting 'Pets'.\n"
        "Left out the column 'name' (text, such as 'Tom').\n"
        "Left out 1 row with missing values (line 5): 1 in 'mass'.\n"
        "Left out 1 row with no label (line 7)."
    )
    assert capsys.readouterr().out == notes + "\n"
    assert str(table) == (
        "2 rows with 1 feature: 'mass'.\nClasses in 'kind': 'cat' (1), 'dog' (1).\n"
        + notes
    )
    assert table.dropped_rows == [5, 7]
    assert table.dropped_columns == {"name": "text, such as 'Tom'"}
    load_csv(path, "kind", verbose=False)
    load(CLEAN)
    assert capsys.readouterr().out == ""


def test_features_come_in_the_order_asked_for_and_only_their_gaps_count():
    table = load("a,b,c,kind\n1,,3,x\n4,5,6,y\n", "kind", ["C", 0])
    assert table.X.tolist() == [[3, 1], [6, 4]]
    assert table.feature_names == ["c", "a"]


@pytest.mark.parametrize("mark", ["", "NA", " ? ", "nan", "None", "-", "#N/A"])
@pytest.mark.parametrize("header", [HEADER, ""])
def test_a_missing_number_drops_its_row_even_the_first(mark, header):
    table = load(f"{header}{mark},7,cat\n{ROWS}", -1)
    assert_clean(table)
    assert table.dropped_rows == [2 if header else 1]


def test_more_marks_for_missing_values():
    text = CLEAN + "-999,1,cat\nunknown,1,cat\n1,-999.0,dog\n1,1,unknown\n"
    assert_clean(load(text, missing=[-999, "unknown"]))
    assert_clean(load(CLEAN + "-999.0 ,1,cat\nNA ,1,cat", missing=[-999]))


@pytest.mark.parametrize("cell", ["2O", "12 kg", "#DIV/0!", "inf", "1e999", "1_0"])
def test_one_bad_cell_is_named_and_its_column_is_not_dropped(cell):
    text = f"Pets\n\n{CLEAN}3,{cell},cat\n"
    assert "Line 8, column 'mass'" in refusal(text)
    assert_clean(load(text, skip_lines=[8]))


@pytest.mark.parametrize("line", ["3,cat", "3,5,20,cat", "Source: the vet"])
@pytest.mark.parametrize("at", [1, 3, 5])
def test_a_row_of_the_wrong_length_is_named(line, at):
    lines = CLEAN.splitlines()
    text = "\n".join([*lines[:at], line, *lines[at:]])
    assert f"skip_lines=[{at + 1}]" in refusal(text)
    assert_clean(load(text, skip_lines=[at + 1]))


def test_a_short_first_row_is_not_taken_for_a_title():
    assert "Line 1 has 2 cells" in refusal("3,4\n" + ROWS, -1)


def test_a_header_that_is_too_short_is_not_shifted():
    assert "Line 1 has 2 cells" in refusal("mass,kind\n" + ROWS)


def test_stray_quotation_marks():
    assert "Line 6 has a cell that does not end" in refusal(CLEAN + '1,2,"cat\n3,4,dog')
    assert "Line 6 has a cell that" in refusal(CLEAN + '1,2,"cat\n' + ROWS * 5000)
    table = load(CLEAN + '1,2,"cat\n3,4,"dog\n')
    assert "past the end of line 6" in table.notes[-1]


@pytest.mark.parametrize("label", ["kind", -1])
def test_facts_above_the_table_are_not_its_header(label):
    text = "Vet,Jo,,\nYear,2024,,\na,b,c,kind\n1,5,3,x\n4,5,6,y\n"
    table = load(text, label)
    assert table.feature_names == ["a", "b", "c"]
    assert "lines 1, 2" in table.notes[0]


def test_a_file_of_only_numbers_keeps_its_first_row():
    table = load("0,0,0\n0,1,0\n1,0,0\n1,1,1\n", -1)
    assert table.X.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert table.y.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("first", ["0,1,2", "400,450,kind", "length,2024,kind"])
def test_a_first_row_that_could_be_either_is_asked_about(first):
    text = f"{first}\n{ROWS * 2}"
    assert "header=True" in refusal(text, -1)
    assert load(text, -1, header=True).X.tolist() == X * 2


def test_header_false_keeps_the_first_row():
    assert len(load("0,1,2\n" + ROWS, -1, header=False).X) == 5


def test_naming_the_label_settles_a_header_of_numbers():
    assert load("400,450,kind\n" + ROWS).feature_names == ["400", "450"]


@pytest.mark.parametrize("label", ["kind", "cat", "dog"])
def test_a_name_never_turns_a_row_into_a_header(label):
    assert "label=-1" in refusal(ROWS, label)


@pytest.mark.parametrize("name", [None, "Unnamed: 0", "index", "Id", "pet_id", "PetID"])
def test_a_saved_index_is_not_learned_from(name):
    frame = pd.read_csv(io.StringIO(CLEAN)).set_axis([7, 2, 9, 4])
    table = load(frame.to_csv(index_label=name))
    assert_clean(table)
    assert "row numbers" in table.dropped_columns[name or "column 0"]
    assert load(frame.to_csv(index_label=name), "kind", [0]).X[0] == 7


def test_a_column_that_counts_the_rows_is_not_learned_from():
    assert_clean(load(pd.read_csv(io.StringIO(CLEAN)).to_csv(header=False), -1))
    frame = pd.read_csv(io.StringIO(HEADER + ROWS * 3))
    assert load(frame.to_csv(index_label="pet")).feature_names == ["length", "mass"]


def test_columns_that_only_resemble_an_index_are_kept():
    text = "hours,acid,index,kind\n1,3,0.5,a\n2,9,0.7,a\n3,4,0.1,b\n4,5,0.2,b\n"
    assert load(text).feature_names == ["hours", "acid", "index"]


@pytest.mark.parametrize(("cell", "as_point"), [("1,234", 1234), ("1.234", 1.234)])
@pytest.mark.parametrize("rows_before", [0, 300])
def test_a_mark_that_could_group_thousands_is_asked_about(cell, as_point, rows_before):
    text = "size;kind\n" + "7;b\n" * rows_before + f"{cell};a\n7;b\n"
    assert "decimal=" in refusal(text)
    assert load(text, decimal=".").X[-2] == as_point
    assert load(text, decimal=",").X[-2] == {1234: 1.234, 1.234: 1234}[as_point]


def test_mixed_decimal_marks_are_refused():
    assert "Line 4, column 'size'" in refusal("size;kind\n1,5;a\n2,5;b\n1.234;a\n")
    assert "Line 2, column 'b'" in refusal("a;b;kind\n1,5;1.234;a\n2,5;2.345;b\n")
    assert "Line 3" in refusal("size;kind\n1,5;a\n2.5;b\n", decimal=",")


def test_grouped_thousands():
    text = 'size,kind\n"1,234.5",a\n"2,000,000",b\n3 000,a\n'
    assert load(text, decimal=".").X[:, 0].tolist() == [1234.5, 2e6, 3000]


def test_true_and_false_are_numbers_as_features_and_words_as_labels():
    table = load("a,b,kind\nTrue,FALSE,True\nFalse,,False\nFalse,TRUE,False\n")
    assert table.X.tolist() == [[1, 0], [0, 1]]
    assert table.y.tolist() == ["True", "False"]


def test_spellings_of_one_label_are_joined_and_reported():
    text = "x,kind\n5,yes \n1,Yes\n2,Yes\n3,No\n"
    table = load(text)
    assert table.y.tolist() == ["Yes", "Yes", "Yes", "No"]
    assert "'yes' as 'Yes'" in table.notes[0]
    assert load(text, keep_labels="yes").y.tolist() == ["yes", "Yes", "Yes", "No"]


def test_an_accent_is_the_same_however_it_was_typed():
    assert load("x,kind\n5,Ade\u0301lie\n1,Gentoo\n").y[0] == "Ad\xe9lie"


def test_none_is_a_class_and_na_is_reported():
    text = "x,kind\n5,None\n1,NA\n2,Mild\n"
    table = load(text)
    assert table.y.tolist() == ["None", "Mild"]
    assert "label 'NA' (line 3)" in table.notes[0]
    assert load(text, keep_labels=["NA"]).y.tolist() == ["None", "NA", "Mild"]


def test_numeric_labels():
    whole = load("x,kind\n5,+1\n1,-1\n2,1.0\n3,\n").y
    assert whole.dtype == np.int64 and whole.tolist() == [1, -1, 1]
    assert "measurements" in load(CLEAN, "length").notes[-1]
    prices = "size,price\n" + "".join(f"{k % 7}.5,{900 + 3 * k}\n" for k in range(40))
    assert "take 40 values" in load(prices, "price").notes[-1]
    assert len(set(load(f"x,kind\n5,{2**53}\n1,{2**53 + 1}\n").y)) == 2


def test_columns_with_the_same_name_stay_apart():
    text = "x,x,kind\n1,2,a\n5,7,b\n"
    assert load(text).feature_names == ["x column 0", "x column 1"]
    assert "Columns 0, 1 are all called 'x'" in refusal(text, "x")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        (HEADER, {}, "no rows of data"),
        (CLEAN.replace(",", ":"), {}, "separator="),
        ("name,kind\nTom,cat\n", {}, "'name' (text, such as 'Tom')"),
        ("a,b,kind\n1,,x\n,2,y\n", {}, "No row has"),
        (CLEAN, {"label": "knid"}, "Did you mean 'kind'?"),
        (CLEAN, {"label": 3}, "no column 3"),
        (CLEAN, {"label": None}, "name or position"),
        (CLEAN, {"label": 0, "features": ["mass", "kind"]}, "'kind' (text"),
        (CLEAN, {"features": ["mass", "kind"]}, "not the label's column"),
        (CLEAN, {"features": ["mass", 1]}, "only once"),
        (CLEAN, {"features": []}, "at least one"),
        (CLEAN, {"header": 0}, "True or False"),
        (CLEAN, {"separator": "::"}, "one plain character"),
        (CLEAN, {"decimal": ";"}, "decimal must"),
        (CLEAN, {"skip_lines": 2}, "must list"),
        (CLEAN, {"skip_lines": [0]}, "1 or more"),
        (CLEAN, {"skip_lines": [99]}, "past the end"),
    ],
)
def test_refusals_name_the_cause(text, options, message):
    assert message in refusal(text, **options)


def test_another_separator():
    assert_clean(load(CLEAN.replace(",", ":"), separator=":"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = tmp_path / "pets.csv"
    path.write_text(CLEAN.replace("mass", "größe"), encoding=encoding)
    with pytest.raises(ValueError, match="encoding="):
        load_csv(path, "kind")
    assert load_csv(path, "kind", encoding=encoding).feature_names[1] == "größe"


def test_things_that_are_not_text_files(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file"):
        load_csv(tmp_path / "absent.csv", "kind")
    for source in (io.BytesIO(CLEAN.encode()), pd.DataFrame()):
        with pytest.raises(ValueError, match="opened as text"):
            load_csv(source, "kind")
    assert "cannot be read as text" in refusal("a\0,\0b\0")


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (_file, "MAX_BYTES"),
        (_file, "MAX_LINES"),
        (_file, "MAX_LINE_LENGTH"),
        (_layout, "MAX_COLUMNS"),
    ],
)
def test_each_limit_is_enforced(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    assert "more than 2 " in refusal(CLEAN)


def test_a_large_file_is_refused_before_it_is_read(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.write(b"\xff")  # Reading would stop here, with another error.
        file.truncate(150_000_001)
    with pytest.raises(ValueError, match="more than 150,000,000 bytes"):
        load_csv(path, -1)
