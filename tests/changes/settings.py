"""Find the settings in a notebook's visible cells, and the changes to try on them."""

import ast
from typing import NamedTuple

from . import bounds, naming
from .cells import Cell
from .kinds import NOT_SETTINGS, kind_of, other_values


class Setting(NamedTuple):
    cell: Cell
    node: ast.expr
    name: str
    kind: str
    others: list[str]  # As they would be typed.

    def __str__(self):
        text = ast.get_source_segment(self.cell.source, self.node)
        return f"{self.cell}, line {self.node.lineno}: {self.name} {text} ({self.kind})"

    def changed_to(self, text):
        """The cell, with this one setting typed over."""
        # The parser counts columns in bytes, and cells hold letters such as γ.
        lines, node = self.cell.source.encode().splitlines(keepends=True), self.node
        before = (
            b"".join(lines[: node.lineno - 1])
            + lines[node.lineno - 1][: node.col_offset]
        )
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(
            lines[node.end_lineno :]
        )
        return self.cell._replace(source=before.decode() + text + after.decode())


def place(cell, node):
    line = cell.source.splitlines()[node.lineno - 1]
    return line, len(line.encode()[: node.col_offset].decode())


def number_setting(cell, node, name, whole=True):
    value = naming.number(node)
    if value is None or name in NOT_SETTINGS or bounds.is_fixed(*place(cell, node)):
        return None
    if name == "slice" and abs(value) < 2:  # As in [1:], which drops the first.
        return None
    kind, value = kind_of(name), value if whole else float(value)
    others = other_values(kind, value)
    return Setting(cell, node, name, kind, list(map(repr, others)))


def length_setting(cell, node, items):
    """A list is itself a size: take a value off either end, or add one."""
    values = [ast.unparse(item) for item in node.elts]
    lists = [values[1:], values[:-1]]
    if items[-1].node is node.elts[-1]:
        lists += [[*values, new] for new in items[-1].others[-1:] if new not in values]
    others = [f"[{', '.join(each)}]" for each in lists if each]
    return Setting(cell, node, "the list", "length", others)


def unsaid_seed_setting(cell, call):
    """The book shows that data sets take a seed, so a learner will give them one."""
    given = [ast.unparse(argument) for argument in call.args + call.keywords]
    others = [
        f"{ast.unparse(call.func)}({', '.join([*given, f'seed={seed}'])})"
        for seed in other_values("seed", None)
    ]
    return Setting(cell, call, "the default seed of", "seed", others)


def find_settings(cells):
    trees = {cell: ast.parse(cell.source) for cell in cells}
    functions = naming.own_functions(trees.values())
    visible = {cell: tree for cell, tree in trees.items() if cell.visible}
    home = {node: cell for cell, tree in visible.items() for node in ast.walk(tree)}
    found = {}  # By node, since a number may have two names. The first one holds.
    for cell, tree in visible.items():
        for name, node in naming.named_values(tree, functions):
            if name and (setting := number_setting(cell, node, name)):
                found.setdefault(node, setting)
        for call in filter(naming.leaves_seed_unsaid, ast.walk(tree)):
            found[call] = unsaid_seed_setting(cell, call)
    for target, values in naming.looped_lists(visible.values()):
        pairs = [pair for item in values.elts for pair in naming.unpacked(target, item)]
        # The 1 in [0.5, 1, 2] may be halved, but not the 1 in [1, 2, 3].
        whole = not any(isinstance(naming.number(node), float) for node in values.elts)
        items = [number_setting(home[node], node, name, whole) for name, node in pairs]
        if items and all(items):
            for setting in *items, length_setting(home[values], values, items):
                found.setdefault(setting.node, setting)
    return sorted(
        found.values(), key=lambda s: (s.cell.number, s.node.lineno, s.node.col_offset)
    )


def other_numbers(cells):
    """Yield (cell, node) for each number in a visible cell that is not a setting."""
    taken = {
        (s.cell, s.node.lineno, s.node.col_offset)
        for s in find_settings(cells)
        if s.kind != "length"
    }
    for cell in cells:
        for node in naming.numbers_in(ast.parse(cell.source)) if cell.visible else []:
            if (cell, node.lineno, node.col_offset) not in taken:
                yield cell, node
