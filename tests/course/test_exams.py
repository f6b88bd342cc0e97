"""Sit each printed paper with plain whole-number arithmetic, and compare the key."""

import re
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import pytest
from bs4 import BeautifulSoup

from booktools.course.exams import write_exams

VARIANTS = 12


def numbers(element):
    text = element if isinstance(element, str) else element.get_text(" ")
    return [int(n) for n in re.findall(r"-?\d+", text.replace("−", "-"))]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def data(box):
    rows, labels = box.select("table.rows tr")
    return list(map(numbers, rows.select("td"))), numbers(labels)


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return write_exams(20270102, VARIANTS, tmp_path_factory.mktemp("exam"))


@pytest.fixture(scope="module")
def key(written):
    return read(written[-1]).select("section")


@pytest.fixture(params=range(VARIANTS))
def pages(request, written, key):
    """A variant's three pages, each beside the same page of the key."""
    paper = read(written[request.param]).select("section")
    return list(zip(paper, key[3 * request.param :], strict=False))


def test_trace(pages):
    paper, key = pages[0]
    rows = [numbers(row)[1:] for row in paper.select(".binary tbody tr")]
    w, b, updates = [0, 0], 0, 0
    for (*x, y), line in zip(rows, key.select(".binary tbody tr"), strict=True):
        s = dot(w, x) + b
        if y * s <= 0:
            w, b, updates = [w[0] + y * x[0], w[1] + y * x[1]], b + y, updates + 1
        assert numbers(line)[1:] == [*x, y, s, *w, b]
        assert ("yes" in line.text) == (y * s <= 0)
        assert abs(s) <= 15
    assert updates == 5

    scores = [dot(w, x) + b for *x, _ in rows[:4]]
    wrong = sum(s * row[2] <= 0 for s, row in zip(scores, rows, strict=False))
    assert numbers(key.select_one(".errors")) == [*scores, wrong]
    assert numbers(key.select(".space")[1]) == [*w, -b]
    x1, down1, x2, down2 = map(
        float, re.split("[ML ]", key.select_one(".drawn")["d"])[1:]
    )
    assert [dot(w, (x1, -down1)), dot(w, (x2, -down2))] == pytest.approx([-b, -b])


def test_separability(pages):
    paper, key = pages[1]
    verdicts = []
    for asked, box in zip(paper.select(".cloud"), key.select(".cloud"), strict=True):
        (X, y), answer = data(asked), box.select_one(".space p")
        verdicts.append(answer.text.startswith("Separable"))
        assert max(abs(value) for x in X for value in x) <= 4
        if verdicts[-1]:
            w1, w2, b, *scores = numbers(answer)
            assert scores == [dot((w1, w2), x) + b for x in X]
            assert all(s * label > 0 for s, label in zip(scores, y, strict=True))
            continue
        point, *ends = map(numbers, re.findall(r"\(.*?\)", answer.text))
        assert [y[X.index(end)] for end in ends] == [1, 1, -1, -1]
        for a, c in (ends[:2], ends[2:]):
            assert [a[0] + c[0], a[1] + c[1]] == [2 * point[0], 2 * point[1]]
    assert sorted(verdicts) == [False, True]


def test_bound(pages):
    paper, key = pages[2]
    X, y = data(paper.select_one(".bound"))
    *u, five = numbers(paper.p)
    signed = [(label * x[0], label * x[1]) for x, label in zip(X, y, strict=True)]
    lengths, leads = [dot(x, x) for x in X], [dot(u, z) for z in signed]
    gamma = Fraction(min(leads), five)
    assert dot(u, u) == five**2

    # No direction has a larger margin if gamma * u lies between two signed rows.
    p = (gamma * u[0] / five, gamma * u[1] / five)
    offsets = [(z[0] - p[0], z[1] - p[1]) for z in signed]
    on_line = [offset for offset in offsets if dot(offset, u) == 0]
    assert any(dot(a, c) < 0 for a, c in combinations(on_line, 2))

    w, updates = (0, 0), 0
    for z in signed * 100:
        if dot(w, z) <= 0:
            w, updates = (w[0] + z[0], w[1] + z[1]), updates + 1
    first, second = map(numbers, key.select(".bound .space"))
    fifths = [n for lead in leads for n in (lead, 5)]
    assert first == [*lengths, 2, max(lengths), *fifths, gamma]
    assert second == [2, 2, max(lengths), gamma**2, max(lengths) // gamma**2, updates]


def test_three_classes(pages):
    paper, key = pages[2]
    start, *asked = paper.select(".multiclass tbody")
    state, mistakes = [numbers(row)[1:] for row in start.select("tr")], 0
    for block, worked in zip(asked, key.select(".multiclass tbody")[1:], strict=True):
        *x, label = numbers(block)[:3]
        scores = [dot(w, x) + w[2] for w in state]
        guess = scores.index(max(scores))
        for k, sign in ((label, 1), (guess, -1)):
            state[k] = [a + sign * c for a, c in zip(state[k], [*x, 1], strict=True)]
        mistakes += guess != label
        lines = [[k, scores[k], *state[k]] for k in range(3)]
        lines[0] = [*x, label, 0, scores[0], guess, *state[0]]
        assert list(map(numbers, worked.select("tr"))) == lines
        assert len(set(scores)) == 3
    assert mistakes == 2


def test_a_paper_gives_nothing_away_and_matches_its_key(pages):
    for paper, key in pages:
        assert not "".join(box.text for box in paper.select(".answer")).strip()
        assert not paper.select("circle, .drawn")
        assert "20270102" not in str(paper.parent)
        assert paper.select("header span")[1].text == key.select("header span")[1].text
    assert sum(numbers(m)[0] for page, _ in pages for m in page.select(".marks")) == 40


def test_a_seed_gives_the_same_papers_and_leaves_no_old_ones(written, tmp_path):
    write_exams(1, 3, tmp_path)
    other_seed = (tmp_path / "papers" / "variant-A.html").read_bytes()
    again = write_exams(20270102, 2, tmp_path)
    assert [p.read_bytes() for p in again[:2]] == [p.read_bytes() for p in written[:2]]
    assert sorted(tmp_path.glob("papers/*")) == again[:2]
    assert other_seed != written[0].read_bytes()
    assert len({read(path).table.text for path in written[:-1]}) == VARIANTS


@pytest.mark.parametrize(
    ("option", "reply"),
    [
        ("--variants=1", "keep it private"),
        ("--variants=27", "Ask for 1 to 26"),
        ("--seed=-1", "must be from 0"),
    ],
)
def test_command(option, reply, tmp_path):
    command = [sys.executable, "-m", "booktools.course.exams", option]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert reply in result.stdout + result.stderr
    assert len(list(tmp_path.rglob("*.html"))) == (0 if result.returncode else 2)
