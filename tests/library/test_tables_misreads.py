"""Files that could be misread in silence, and ordinary ones that must be read."""

import ast
import io
import re

import numpy as np
import pandas as pd
import pytest

from perceptron_lib.tables import _file, from_frame, load_csv

from .test_tables import CLEAN, HEADER, ROWS, X, assert_clean, load, refusal


def remedy(message, name):
    """The argument that a message advises, just as it is written there."""
    return {name: ast.literal_eval(re.search(rf"{name}=(\[.*?\])", message)[1])}


@pytest.mark.parametrize("separator", "\t,;|")
def test_a_point_among_whole_numbers_may_group_thousands(separator):
    text = "p k\n1.200 a\n950 b\n12.500 a\n".replace(" ", separator)
    assert "Line 2 holds '1.200'" in refusal(text, "k")
    assert load(text, "k", decimal=",").X.ravel().tolist() == [1200, 950, 12500]


def test_three_decimals_throughout_are_decimals():
    assert load("p,kind\n1.200,a\n950.000,b\n").X.ravel().tolist() == [1.2, 950]
    assert load("p,kind\n1.234,a\n950,b\n0.5,a\n").X[0] == 1.234


def test_a_decimal_comma_is_found_far_down():
    assert load("p;kind\n" + "7;b\n" * 500 + "1,5;a\n").X[-1] == 1.5


@pytest.mark.parametrize(
    "text",
    ["0,1\n0.5,1\n1.5,0\n", ",0,1\n0,0.5,1\n1,1.5,0\n", "400,410,class\n" + ROWS],
)
def test_a_header_of_numbers_is_never_taken_for_data(text):
    assert "header=True" in refusal(text, -1)
    assert len(load(text, -1, header=True).y) == text.count("\n") - 1


def test_a_first_row_that_counts_is_data_if_its_class_comes_again():
    assert len(load("0,1,cat\n" + ROWS, -1).y) == 5


@pytest.mark.parametrize("names", [["1", "2", "3", "4"], ["Tom", "Rex", "Al B", "Bo"]])
@pytest.mark.parametrize("label", ["kind", -1])
def test_the_row_names_that_r_writes_are_left_out(names, label):
    rows = zip(names, ROWS.replace(",", " ").splitlines(), strict=True)
    text = '"length" "mass" "kind"\n' + "".join(f'"{n}" {row}\n' for n, row in rows)
    table = load(text, label)
    assert_clean(table)
    assert (table.feature_names, [*table.dropped_columns]) == (
        ["length", "mass"],
        ["column 0"],
    )


def test_a_header_that_is_one_short_is_no_title():
    assert "Line 1 has 2 cells" in refusal("mass,kind\n" + ROWS, -1)


def test_labels_that_are_one_number_are_merged_aloud():
    text = "x,kind\n5,01\n1,1\n2,001\n3,1\n9,2\n"
    (note,) = load(text).notes
    assert "'01' as '1', '001' as '1'" in note
    assert load(text, **remedy(note, "keep_labels")).y.tolist() == [
        "01",
        "1",
        "001",
        "1",
        "2",
    ]


@pytest.mark.parametrize("last", ["9,9,Total", "9,9,average", "7.25,114,Summe"])
def test_a_line_of_totals_is_left_out(last):
    table = load(CLEAN + last)
    assert_clean(table)
    assert table.dropped_rows == [6]
    assert len(load(CLEAN + last, **remedy(table.notes[0], "keep_labels")).y) == 5


def test_any_other_class_of_one_row_stays_with_a_remark():
    table = load(HEADER + ROWS * 3 + "9,9,cow")
    assert "Only one row has the label 'cow' (line 14)" in table.notes[0]


@pytest.mark.parametrize("quirk", ["", "\n,,\n"], ids=["quick path", "careful path"])
def test_floats_come_back_exactly_as_written(quirk):
    numbers = np.random.RandomState(0).randn(500) * 10.0 ** np.linspace(-30, 30, 500)
    cells = [*map(repr, numbers.tolist()), "0.000000000000000000123"]
    table = load("x,z,kind\n" + "".join(f"{cell},1,a\n" for cell in cells) + quirk)
    assert table.X[:, 0].tolist() == list(map(float, cells))


def test_a_column_of_codes_is_left_out():
    codes = ["AB 12", "4471", "9902", "CD 77", "3150"]
    text = "code,x,kind\n" + "".join(f"{code},1.5,a\n" for code in codes)
    assert load(text).dropped_columns == {"code": "text, such as 'AB 12'"}
    many = [f"A{n}" if n % 20 == 0 else str(n * 7) for n in range(300)]
    text = "code,x,kind\n" + "".join(f"{code},1.5,a\n" for code in many)
    assert load(text, categories=True).feature_names == ["x"]


@pytest.mark.parametrize("name", ["missing", "skip_lines", "exclude"])
def test_each_remedy_for_faulty_cells_works_the_first_time(name):
    rows = [f"{n}.5,{n * n},{n % 7},{n % 2}\n" for n in range(100)]
    rows[3], rows[50], rows[70] = "n.a.,1,1,0\n", "2,inf,1,0\n", "unknown,1,1,0\n"
    text = "a,b,c,kind\n" + "".join(rows)
    assert len(load(text, **remedy(refusal(text), name)).y) >= 97


def test_the_remedy_for_a_footnote_of_several_lines_works_the_first_time():
    text = CLEAN + "\nSource: the vet\nWeighed in May\n"
    assert_clean(load(text, **remedy(refusal(text), "skip_lines")))


def test_a_short_row_is_found_among_rows_that_end_in_a_gap():
    assert "Line 4 has 2 cells" in refusal('kind,a,b\nx,1,\n"y,y",2,3\nx,3\n')


def test_doubled_tabs_are_one():
    assert_clean(load(CLEAN.replace(",", "\t").replace("31\t", "31\t\t")))


@pytest.mark.parametrize("separator", "\t,")
def test_sentences_are_not_split_at_their_spaces(separator):
    text = f"yes{separator}see you at 6\nno{separator}win 2 prizes now\n"
    assert "'column 1' (text" in refusal(text, 0, header=False)


@pytest.mark.parametrize("name", ["rownames", "RowNumber", "Serial No.", "row_num"])
def test_an_id_is_left_out_in_any_order(name):
    frame = pd.read_csv(io.StringIO(CLEAN)).set_axis([7, 2, 9, 4])
    assert_clean(load(frame.to_csv(index_label=name)))


def gappy(**shares):
    """100 rows, of which the first 40 are the class a. Each column has its own gaps."""
    random = np.random.RandomState(0)
    columns = {
        name: np.where(random.permutation(100) < 100 * share, np.nan, random.randn(100))
        for name, share in shares.items()
    }
    return pd.DataFrame(columns).assign(kind=["a"] * 40 + ["b"] * 60)


def test_sparse_columns_never_cost_most_of_the_rows():
    table = load(gappy(full=0, sparse=0.9, few=0.02).to_csv(index=False))
    assert (table.feature_names, len(table.y)) == (["full", "few"], 98)
    assert table.dropped_columns["sparse"].startswith("90% empty")
    # No one of these is sparse, but together they are.
    frame = gappy(a=0.3, b=0.35, c=0.4, d=0.45)
    assert len(from_frame(frame, "kind").y) > 50
    assert from_frame(frame, "kind", keep_missing=True).X.shape == (100, 4)


def test_a_class_never_vanishes_without_a_word():
    frame = gappy(x=0, z=0)
    frame.loc[:39, "z"] = np.nan
    assert "No row is left of the class 'a'" in from_frame(frame, "kind").notes[-1]


def test_repeated_rows_get_a_remark_and_share_a_group():
    table = load(HEADER + ROWS * 3 + "4,45,cat\n")
    assert table.groups.tolist() == [0, 1, 2, 3] * 3 + [3]
    assert "Found 8 rows with the same features and label" in table.notes[-1]
    assert load(CLEAN).groups.tolist() == [0, 1, 2, 3]


ARFF = "@relation pets\n@attribute length numeric\n@attribute mass numeric\n"
WRITERS = {
    "arff": lambda frame, path: path.write_text(
        ARFF + "@attribute kind {cat,dog}\n@data\n" + ROWS
    ),
    "json": pd.DataFrame.to_json,
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "csv.gz": pd.DataFrame.to_csv,
    "dta": pd.DataFrame.to_stata,
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_for_another_format_the_error_gives_a_line_that_works(tmp_path, suffix):
    import scipy

    WRITERS[suffix](pd.read_csv(io.StringIO(CLEAN)), path := tmp_path / f"a.{suffix}")
    with pytest.raises(ValueError, match="from_frame") as error:
        load_csv(path, "kind")
    line = re.search(r"from_frame\(.*\)", str(error.value))[0].replace("...", "'kind'")
    assert_clean(eval(line, {"pandas": pd, "scipy": scipy, "from_frame": from_frame}))


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls"])
def test_for_a_spreadsheet_it_gives_read_excel(tmp_path, name):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0\0")
    with pytest.raises(ValueError, match=r"from_frame\(pandas.read_excel\(.*a.xls"):
        load_csv(tmp_path / name, "kind")


def test_a_csv_file_that_is_misnamed_as_a_spreadsheet_is_read(tmp_path):
    (tmp_path / "a.xls").write_text(CLEAN)
    assert_clean(load_csv(tmp_path / "a.xls", "kind"))


def test_a_clean_file_is_not_gone_through_line_by_line(monkeypatch):
    monkeypatch.setattr(_file, "records", None)
    assert load("kind,a,b\n" + 'x,"1",\ny,2,3\n' * 300, keep_missing=True).X.shape == (
        600,
        2,
    )
    assert load(CLEAN + "\n\n").X.tolist() == X
    assert "label 'NA' (line 6)" in load(CLEAN + "1,2,NA\n3,4,\n").notes[1]


def test_a_mark_far_down_a_long_column_changes_none_of_its_numbers():
    table = load("x;z;kind\n" + "1,5;1;a\n" * 300_000 + "-;2;b\n2,5;3;b\n")
    assert np.unique(table.X[:, 0]).tolist() == [1.5, 2.5]


def test_columns_that_are_lined_up_with_spaces_and_a_tab():
    text = (
        '18.0   8   1\t"ford torino"\n15.5   6   2\t"amc"\n16.0   4   1\t"fiat 128"\n'
    )
    table = load(text, 2)
    assert (table.X[:, 1].tolist(), table.y.tolist()) == ([8, 6, 4], [1, 2, 1])


def test_the_header_that_numpy_writes():
    np.savetxt(file := io.StringIO(), [[1.5, 2, 0], [3, 5, 1]], header="a b kind")
    assert load(file.getvalue()).feature_names == ["a", "b"]


def test_a_row_of_units_is_offered_for_skipping_and_not_as_missing():
    text = HEADER + "cm,kg,\n" + ROWS
    assert "missing=" not in refusal(text)
    assert_clean(load(text, **remedy(refusal(text), "skip_lines")))


def test_rows_that_must_repeat_are_not_copies():
    text = "sex,deck,kind\n" + "m,1,a\nf,1,b\nm,2,a\nf,2,b\n" * 5
    table = load(text, categories=True)
    assert table.groups.tolist() == list(range(20))
    assert "alike by chance" in str(table)


def test_calling_infinity_missing_excuses_no_other_cell():
    assert "holds '2O'" in refusal(HEADER + ROWS * 9 + "1,2O,cat\n", missing=["inf"])


def test_a_word_on_a_row_that_is_left_out_leaves_the_labels_numbers():
    assert load("x,kind\n-,-\n5,1\n3,0\n").y.tolist() == [1, 0]


def test_the_lines_to_skip_may_come_as_an_array():
    assert_clean(load(CLEAN + "Source: the vet\n", skip_lines=np.array([6])))
