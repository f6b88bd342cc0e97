"""Lay out a question's choices so that no answer shows before it is wanted."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from booktools.site.folding import details, html
from booktools.site.plain_text import plain_text


def explained(choice: nodes.Element, letter: str) -> list[nodes.Node]:
    """Return a choice's explanation, led by its letter and the verdict."""
    _, *blocks = choice.children
    if not isinstance(blocks[0], nodes.paragraph):
        blocks.insert(0, nodes.paragraph())
    words = "Right." if choice["right"] else "Not quite."
    name = nodes.inline("", f"{letter}. ", classes=["answer-to"])
    verdict = nodes.strong("", "", name, nodes.Text(words), classes=["verdict"])
    blocks[0][:0] = [verdict, nodes.Text(" ")]
    return blocks


def as_button(paragraph: nodes.Element) -> nodes.inline:
    """Return a choice's words, fit to be pressed and to be read aloud."""
    words = nodes.inline("", "", *paragraph.children, classes=["words"])
    for link in list(words.findall(nodes.reference)):  # A tap must choose, not leave.
        link.parent.replace(link, link.children)
    for formula in list(words.findall(nodes.math)):  # Chrome omits MathML from a name.
        opening = html(f'<span role="math" aria-label="{escape(plain_text(formula))}">')
        formula.parent.replace(formula, [opening, formula, html("</span>")])
    return words


def for_screen(choices: dict[str, nodes.Element]) -> list[nodes.Node]:
    """Make each choice a fold that holds its own answer."""
    folds = []
    for letter, choice in choices.items():
        name = nodes.inline("", letter, classes=["letter"])
        title = [name, nodes.Text(" "), as_button(choice[0])]
        fold = details(title, explained(choice, letter))
        fold["classes"] = ["choice", "right" if choice["right"] else "wrong"]
        folds.append(fold)
    opening = '<div class="choices" role="group" aria-label="Choose an answer">'
    return [html(opening), *folds, html("</div>")]


def for_paper(choices: dict[str, nodes.Element]) -> list[nodes.Node]:
    """List the choices, and then the answers. latex/perceptron.sty sets those apart."""
    items = (nodes.list_item("", choice[0]) for choice in choices.values())
    listed = nodes.enumerated_list("", *items, enumtype="upperalpha", suffix=".")
    answers = nodes.container(classes=["answers"])
    for letter, choice in choices.items():
        answers += explained(choice, letter)
    return [listed, answers]


def lay_out(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Letter each question's choices, and arrange them for this builder."""
    arrange = for_screen if app.builder.format == "html" else for_paper
    for box in list(doctree.findall(nodes.container)):
        if "choices" in box["classes"]:
            lettered = {chr(ord("A") + k): choice for k, choice in enumerate(box)}
            box.parent += arrange(lettered)
            box.parent.remove(box)
