"""Read a question: a stem, and then a list of choices, each with its explanation."""

import re
from collections.abc import Iterator
from textwrap import shorten

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

TITLE = "Check yourself"
TICK_BOX = re.compile(r"\[([ xX])\]\s+")


def tick_box(item: nodes.Node) -> re.Match[str] | None:
    """Find the ``[ ]`` or ``[x]`` with which a choice starts."""
    text = item.next_node(nodes.Text)
    is_prose = text and isinstance(text.parent, nodes.paragraph)
    return TICK_BOX.match(text) if is_prose else None


def lists_choices(block: nodes.Node) -> bool:
    """Tell the choices from a list in the stem."""
    return isinstance(block, nodes.bullet_list) and any(map(tick_box, block.children))


def shown(parent: nodes.Element) -> list[nodes.Node]:
    """Return the blocks that a reader will see."""
    return [block for block in parent.children if not isinstance(block, nodes.comment)]


def excerpt(node: nodes.Node) -> str:
    """Return enough words to find a passage by, since cells upset the line numbers."""
    return f"“{shorten(node.astext(), 50, placeholder='…')}”"


def read_choice(item: nodes.Element) -> nodes.container:
    """Return a choice without its tick box. ``right`` is None if it had none."""
    choice = nodes.container("", *shown(item), classes=["choice"], right=None)
    if box := tick_box(choice):
        text = choice.next_node(nodes.Text)
        text.parent[0] = nodes.Text(text[box.end() :])
        choice["right"] = box[1] != " "
    return choice


def faults(choices: list[nodes.container]) -> Iterator[str]:
    """Yield whatever would keep a question from marking itself."""
    if len(choices) < 2:
        yield "has fewer than two choices"
    right = [choice for choice in choices if choice["right"]]
    if len(right) != 1:
        yield "has several right choices" if right else "has no right choice"
    for choice in choices:
        if choice["right"] is None:
            yield f"needs [ ] or [x] before the choice {excerpt(choice)}"
        elif len(choice) < 2:
            yield f"has no explanation, after a blank line, of {excerpt(choice)}"


class Question(SphinxDirective):
    """Its argument, if it has one, replaces the title."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        body = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, body)
        stem = shown(body)
        items: list[nodes.Element] = []
        while stem and lists_choices(stem[-1]):  # A comment cuts a list in two.
            items[:0] = stem.pop().children
        choices = list(map(read_choice, items))
        found = list(faults(choices))
        if any(map(lists_choices, stem)):
            found = ["has text after a choice that is not indented under it"]
        elif not stem:
            found.append("has no stem")
        if found:
            raise self.error(f"The question {excerpt(body)} {', and '.join(found)}.")
        words, _ = self.parse_inline(self.arguments[0] if self.arguments else TITLE)
        box = nodes.admonition("", nodes.title("", "", *words), classes=["question"])
        box += [*stem, nodes.container("", *choices, classes=["choices"])]
        return [box]
