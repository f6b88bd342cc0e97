"""Turn a page of the site into the Markdown that every notebook viewer can show."""

import base64
import html
import mimetypes
import re
from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter

from booktools.notebooks.edition.links import Site, is_glossary_term

WORKS_CITED = "Works cited"
LANGUAGES = {"default": "python", "ipython3": "python", "myst-ansi": "text"}
PUNCTUATION_IN_FORMULA = re.compile(r"(.*?)(?:\\text\{([.,;:?])\})?")


def classes(element: Tag) -> list[str]:
    """Return an element's classes."""
    return element.get_attribute_list("class")


def latex(element: Tag) -> str:
    """Return a formula on one line, without its delimiters or its number."""
    text = "".join(element.find_all(string=True, recursive=False))
    return " ".join(re.sub(r"(?<!\\)%.*", "", text.strip()[2:-2]).split())


class Prose(MarkdownConverter):
    """markdownify calls ``convert_TAG`` with an element and its converted contents."""

    def __init__(self, site: Site, docname: str) -> None:
        super().__init__(
            heading_style="atx",
            wrap=True,
            wrap_width=None,  # one line to a paragraph
            sub_symbol="<sub>",
            sup_symbol="<sup>",
        )
        self.site, self.docname = site, docname

    def escape(self, text: str, parent_tags: Any) -> str:
        """Keep text from being read as markup, or two dollars as a formula."""
        text = re.sub(r"([\\`*_\[\]|])", r"\\\1", html.escape(text, quote=False))
        return text.replace("$", "<span>&#36;</span>")

    def convert_p(self, element: Tag, text: str, parent_tags: Any) -> str:
        if "admonition-title" in classes(element):
            text = f"**{text.strip()}**"
        # A paragraph that starts like a list or a heading is neither.
        text = re.sub(r"^(\d+(?=[.)] )|(?=[-+#]+ ))", r"\1\\", text)
        return super().convert_p(element, text, parent_tags)

    def convert_em(self, element: Tag, text: str, parent_tags: Any) -> str:
        """Asterisks that touch would be read as bold."""
        if getattr(element.previous_sibling, "name", None) == "em":
            return f"<em>{text}</em>"
        return super().convert_em(element, text, parent_tags)

    def convert_span(self, element: Tag, text: str, parent_tags: Any) -> str:
        if "math" in classes(element):
            formula: Any = PUNCTUATION_IN_FORMULA.fullmatch(latex(element))
            return f"${formula[1]}${formula[2] or ''}"
        if "caption-number" in classes(element) and "figcaption" in parent_tags:
            return f"**{text.strip()}.** "
        return text

    def convert_div(self, element: Tag, text: str, parent_tags: Any) -> str:
        if "math" in classes(element):
            number = element.select_one(".eqno")
            tag = rf" \tag{{{number.text.strip('()')}}}" if number else ""
            return f"\n\n$${latex(element)}{tag}$$\n\n"
        if "cell_output" in classes(element):  # of a solution, which is not a cell here
            text = f"It gives:\n\n{text.strip()}"
        if "admonition" in classes(element):
            return "\n" + self.convert_blockquote(element, text, parent_tags)
        return super().convert_div(element, text, parent_tags)

    def convert_a(self, element: Tag, text: str, parent_tags: Any) -> str:
        address = self.site.link(str(element.get("href", "")), self.docname)
        if element.find_parent(class_="bibtex-citation") and not self.site.address:
            address = "#" + WORKS_CITED.replace(" ", "-")
        if address is None or element.img or "_noformat" in parent_tags:
            return text
        return f"[{text}]({address.replace('(', '%28').replace(')', '%29')})"

    def convert_img(self, element: Tag, text: str, parent_tags: Any) -> str:
        """Put the picture itself in the notebook. Colab shows no attachments."""
        source = str(element["src"])
        if not re.match(r"\w+:", source):
            path = self.site.folder / self.site.locate(source, self.docname)[0]
            data = base64.b64encode(path.read_bytes()).decode()
            source = f"data:{mimetypes.guess_type(path)[0]};base64,{data}"
        width = re.search(r"(?<!-)width: (\d+)px", str(element.get("style", "")))
        size = f' width="{width[1]}"' if width else ""
        alt = html.escape(" ".join(str(element.get("alt", "")).split()))
        return f'<img alt="{alt}"{size} src="{html.escape(source)}">'

    def convert_iframe(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n<{element['src']}>\n\n" if element.get("src") else ""

    def convert_pre(self, element: Tag, text: str, parent_tags: Any) -> str:
        box = element.find_parent(class_=re.compile("^highlight-"))
        names = [name for name in classes(box or element) if "highlight-" in name]
        name = names[0].removeprefix("highlight-") if names else "text"
        fence = max(["``", *re.findall("`+", element.text)], key=len) + "`"
        code = element.text.strip("\n")
        return f"\n\n{fence}{LANGUAGES.get(name, name)}\n{code}\n{fence}\n\n"

    def convert_details(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n<details>\n{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"<summary><b>{html.escape(element.text.strip())}</b></summary>\n\n"

    def convert_dt(self, element: Tag, text: str, parent_tags: Any) -> str:
        """Plain Markdown has no lists of definitions."""
        if is_glossary_term(element):
            return f"\n\n## {text.strip()}\n\n"
        term = f"`{element.text.strip()}`" if "sig" in classes(element) else text
        return f"\n\n**{term.strip()}**\n\n"

    def convert_dd(self, element: Tag, text: str, parent_tags: Any) -> str:
        return "\n" + self.convert_blockquote(element, text, parent_tags)

    def convert_cite(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"`{element.text}`"
