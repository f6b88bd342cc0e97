"""Find the text of a page in which a link would be welcome."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx_exercise.nodes import solution_node

SET_APART = nodes.block_quote | nodes.table | nodes.figure | solution_node
SET_APART_CLASSES = {"cell", "choice", "dropdown", "site-only"}
# Quotations and raw HTML have no node of their own around their words.
ENCLOSED = re.compile(r"“.*?”|<(a|code|kbd)\b.*?</\1>", re.DOTALL)


def is_running(node: nodes.Element | None) -> bool:
    """Say whether a block is in the main line of the text, and always on show."""
    return node is None or (
        not isinstance(node, SET_APART)
        and SET_APART_CLASSES.isdisjoint(node["classes"])
        and "explorable" not in node
        and is_running(node.parent)
    )


def is_plain(node: nodes.Node) -> bool:
    """Say whether nothing but bold or italics lies between some text and its block."""
    if isinstance(node.parent, nodes.strong | nodes.emphasis):
        return is_plain(node.parent)
    return isinstance(node.parent, nodes.paragraph)


def join_lines(paragraph: nodes.paragraph) -> None:
    """MyST makes a node of each line, and a term may run over two."""
    for element in list(paragraph.findall(nodes.Element)):
        for k in reversed(range(1, len(element))):
            pair = element[k - 1 : k + 1]
            if all(isinstance(part, nodes.Text) for part in pair):
                element[k - 1 : k + 1] = [nodes.Text("".join(pair))]


def running_prose(doctree: nodes.document) -> Iterator[tuple[nodes.Text, str]]:
    """Yield each stretch of text in order, and a copy with what is enclosed blanked."""
    for paragraph in list(filter(is_running, doctree.findall(nodes.paragraph))):
        join_lines(paragraph)
        texts = list(paragraph.findall(nodes.Text))
        rest = ENCLOSED.sub(lambda part: "#" * len(part[0]), "".join(texts))
        for text in texts:
            words, rest = rest[: len(text)], rest[len(text) :]
            if is_plain(text):
                yield text, words
