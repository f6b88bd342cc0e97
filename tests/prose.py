"""Compare the numbers in a page's prose with those in its cells."""

import re

from bs4 import BeautifulSoup

from booktools.pages import code_cells, figure_options, tags

WRITTEN = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")
IN_CODE = re.compile(r"(?<![\w.])(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?")
CITED = re.compile(r"^ *% cited:(.*)$", re.MULTILINE)
COMMENT = re.compile(r"^ *%.*$", re.MULTILINE)
EXEMPT = re.compile(
    r"""
      (?<![\w.,])(?:18|19|20)\d\d(?![.,]?\d)              # a year
    | \b[Cc]hapters?\s\d+(?:(?:,\ |\ and\ |\ to\ |\ or\ |–)\d+)*
    | \]\([^)]*\) | https?://\S+                          # a link's target
    | \{(?:cite[:\w]*|ref|numref|eq|doc)\}`[^`]*` # a reference to a label
    | \{(?:solution|literalinclude|include)\}\ \S+
    | (?<!\S):[\w-]+:\ \S+ | \([\w-]+\)=(?!\S)            # an option, a label
    | \$\$\ \([\w-]+\)                                    # an equation's label
    """,
    re.VERBOSE,
)
PER_CENT = re.compile(r"\$? ?(\\?%|per ?cent)")
ROUGHLY = re.compile(r"(about|around|roughly|nearly|almost|some) \$?$", re.IGNORECASE)


def fold(text):
    """Write white space, minus signs and LaTeX's thousands in one way."""
    return " ".join(text.replace("−", "-").replace("{,}", ",").split())


def markdown_of(notebook):
    return "\n".join(
        cell.source
        if cell.cell_type == "markdown"
        else figure_options(cell).get("caption", "")
        for cell in notebook.cells
    )


def prose_of(notebook):
    return fold(COMMENT.sub("", markdown_of(notebook)))


def printed_by(cell):
    """The text of a cell's outputs, without the sizes that figures report."""
    texts = []
    for output in cell.outputs:
        data = output.get("data", {})
        texts += [output.get("text", ""), data.get("text/plain", "")]
        texts.append(data.get("text/markdown", ""))
        texts.append(
            BeautifulSoup(data.get("text/html", ""), "html.parser").get_text(" ")
        )
    return re.sub(r"<Figure size .*>", "", "\n".join(texts))


def occurs(phrase, prose):
    """Whole numbers only: "6 updates" is not in "16 updates" or "-6 updates"."""
    before = r"(?<![\d.])(?<![ ($]-)(?<!\d,)" if phrase[0].isdigit() else ""
    after = r"(?![.,]?\d)" if phrase[-1].isdigit() else ""
    return re.search(before + re.escape(phrase) + after, prose)


def missing_phrases(notebook):
    """The lines that prose-check cells print and the prose does not hold."""
    prose = prose_of(notebook)
    checks = [cell for cell in code_cells(notebook) if "prose-check" in tags(cell)]
    lines = [fold(line) for cell in checks for line in printed_by(cell).splitlines()]
    return [line for line in lines if line and not occurs(line, prose)]


def value(written):
    return float(written.replace(",", "").replace("_", ""))


def known_numbers(notebook):
    texts = CITED.findall(markdown_of(notebook))
    for cell in code_cells(notebook):
        texts += [cell.source, printed_by(cell)]
    text = "\n".join(texts)
    return {value(found) for found in WRITTEN.findall(text) + IN_CODE.findall(text)}


def unsupported_numbers(notebook):
    """Each number in the prose that no cell accounts for, with the words around it."""
    known = known_numbers(notebook)
    prose = EXEMPT.sub(" ", prose_of(notebook))
    unsupported = []
    for match in WRITTEN.finditer(prose):
        whole, _, decimals = match[0].replace(",", "").partition(".")
        if int(whole) < 10 and not decimals:
            continue
        last_place = 10.0 ** -len(decimals)
        before = prose[max(0, match.start() - 30) : match.start()]
        if not decimals and ROUGHLY.search(before):
            last_place = 10.0 ** (len(whole) - len(whole.rstrip("0")))
        scales = (1, 100) if PER_CENT.match(prose, match.end()) else (1,)
        gaps = (abs(n * scale - value(match[0])) for n in known for scale in scales)
        if min(gaps, default=float("inf")) > last_place * 0.500001:
            after = prose[match.end() : match.end() + 30]
            unsupported.append(f"{before}>>{match[0]}<<{after}")
    return unsupported
