"""Each guard fails on a small page that deserves it, and only there."""

import os

import pytest

from .trying import outcomes

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs a fork")

FOLDED = ":tags: [hide-input]\n"
UPDATES = "---\ntags: [hide-input]\nmystnb: {figure: {name: fig-and-updates}}\n---\n"
CELLS = [
    "import os\nimport types\n\nimport matplotlib.pyplot as plt\nimport numpy as np",
    "n_raises = 4",
    "unaltered = list('abcd')",  # No change reaches this, but the next cell needs it.
    FOLDED + "unaltered[n_raises - 1]",
    "n_indirect = 4\n\ndef pick():\n    return 'abcd'[n_indirect - 1]",
    FOLDED + "pick()",
    "box = []",
    "n_in_place = 4\nbox.extend([None] * n_in_place)",
    FOLDED + "box[3]",
    "n_undrawable = 4",
    FOLDED + "plt.plot([0])\nplt.title('$' + '{' * n_undrawable + 'x}}}}$');",
    "n_in_stepper = 4",
    FOLDED + "types.SimpleNamespace(_repr_mimebundle_=lambda: 1 / (n_in_stepper - 2))",
    "n_hidden = 4",
    FOLDED + "plt.scatter(range(n_hidden), range(n_hidden))\nplt.xlim(0, 5);",
    "n_empty = 4",
    FOLDED + "for ax in plt.subplots(4)[1][:n_empty]:\n    ax.plot([0, 1])",
    "n_twice = 4",
    FOLDED + "print('same as ours:', n_twice == 4)",
    "n_updates = 8\nmodel = types.SimpleNamespace(history_=[None] * n_updates)",
    UPDATES + "for ax in plt.subplots(8)[1]:\n    ax.plot([0, 1])",
    "n_crashes = 4",
    FOLDED + "if n_crashes == 8:\n    os._exit(3)",
    "n_sound = 4",
    FOLDED + "plt.plot(np.arange(n_sound));",
    ":tags: [solution]\nassert n_sound == 4",
    ":tags: [remove-cell, prose-check]\nassert n_sound == 4",
]
EXPECTED = {
    "n_raises 4 (size) changed to 8": "cell 4 (unaltered[n_raises - 1]) raised Index",
    "n_indirect 4 (size) changed to 8": "cell 6 (pick()) raised IndexError",
    "n_in_place 4 (size) changed to 2": "cell 9 (box[3]) raised IndexError",
    "n_undrawable 4 (size) changed to 2": "raised ValueError",
    "n_undrawable 4 (size) changed to 8": "raised ValueError",
    "n_in_stepper 4 (size) changed to 2": "raised ZeroDivisionError",
    "n_hidden 4 (size) changed to 8": "the limits of panel 1 hide",
    "n_empty 4 (size) changed to 2": "panel 3 is empty",
    "n_twice 4 (size) changed to 2": "no longer prints 'same as ours: True'",
    "n_twice 4 (size) changed to 8": "no longer prints 'same as ours: True'",
    "n_updates 8 (size) changed to 4": "8 panels show 4 updates",
    "n_updates 8 (size) changed to 16": "does not say that there were 16 updates",
    "n_crashes 4 (size) changed to 8": "crashed or never finished (status 3)",
}


def write_page(folder, cells):
    page = folder / "brittle.md"
    blocks = (f"```{{code-cell}} ipython3\n{cell}\n```\n" for cell in cells)
    page.write_text("\n".join(blocks), encoding="utf-8")
    return page


def test_each_fault_is_reported_with_its_page_cell_setting_and_value(tmp_path):
    tried = outcomes(write_page(tmp_path, CELLS))
    assert tried[0][0].startswith("brittle.md, cell 2 (n_raises = 4), line 1: n_raises")
    faults = {change.rpartition(": ")[2]: fault for change, fault in tried if fault}
    assert faults.keys() == EXPECTED.keys()
    for change, words in EXPECTED.items():
        assert words in faults[change]


def test_a_page_that_is_broken_already_does_not_pass(tmp_path):
    with pytest.raises(AssertionError, match="fails unchanged(?s:.*)NameError"):
        outcomes(write_page(tmp_path, ["rate = 0.1", "missing"]))
