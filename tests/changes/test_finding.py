"""The search finds each kind of setting, and leaves other numbers alone."""

import pytest

from .cells import Cell
from .settings import find_settings
from .truth import retyped_in_text


def settings_in(*sources):
    return find_settings([Cell(n, source) for n, source in enumerate(sources, 1)])


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ("fit(learning_rate=0.1)", ["rate"]),
        ("def fit(X, max_iter=10**5): ...", ["limit"]),
        ("def fit(X, *, tol=1e-3): ...", ["tolerance"]),
        ("def wire(n_units, seed): ...\nwire(512, 0)", ["size", "seed"]),
        ("rate, n_iter = 1, 20", ["rate", "limit"]),
        ("options = {'degree': 4, 'gamma': 1}", ["degree", "gamma"]),
        ("np.random.RandomState(3).randn(60, 50)", ["seed", "size", "size"]),
        ("np.random.default_rng(3).uniform(-1, 1, (500, d))", ["seed", "size"]),
        ("for seed in range(1, 20): ...", ["size"]),
        ("for rate in 0.1, 1: ...", ["rate", "length", "rate"]),
        ("for n, m in [(4, 1), (6, 2)]: ...", ["length", *["size", "margin"] * 2]),
        ("late = accuracy[-100:]", ["size"]),
        ("kept = sizes >= 5", ["size"]),
        ("datasets.clouds(centres, spread=0.4, seed=s)", ["spread"]),
        ("datasets.two_clouds()", ["seed"]),
        ("split(X, test_size=0.3, cv=5)", ["fraction", "folds"]),
        ("a_name_never_seen_before = 7", ["other"]),
        ("X = np.array([[0, 1], [1, 1]])\nfor x in X: print(x[1:].round(2))", []),
        ("count = 0\ncount += X.sum(axis=0) > 0", []),
    ],
)
def test_it_finds(source, kinds):
    assert [setting.kind for setting in settings_in(source)] == kinds


def test_it_follows_a_list_from_one_cell_to_the_loop_in_another():
    found = settings_in("sizes = [8, 16]", "errors = [run(n) for n in sizes]")
    assert {setting.cell.number for setting in found} == {1}
    assert found[0].others == ["[16]", "[8]", "[8, 16, 32]"]


def test_a_folded_cell_has_no_settings():
    assert find_settings([Cell(1, "rate = 0.1", visible=False)]) == []


def test_a_change_types_over_one_number_and_nothing_else():
    _, second = settings_in("import x\nshow('γ', size=10, n=10)\n# size=10")
    changed = second.changed_to("5").source
    assert changed == "import x\nshow('γ', size=10, n=5)\n# size=10"


def test_it_notices_a_setting_that_a_label_spells_out():
    (stale,) = settings_in("print('the last 1,000:', scores[-1000:])")
    (sound,) = settings_in("n = 10\nprint(f'the last {n:10}, of 100')")
    assert retyped_in_text(stale) == ["the last 1,000:"]
    assert retyped_in_text(sound) == []
