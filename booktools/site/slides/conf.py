"""Sphinx's settings for the decks. The book's own build runs this one."""

extensions = [
    "myst_parser",
    "sphinx_revealjs",
    "sphinxcontrib.katex",
    "booktools.site.maths",
    "booktools.site.slides.quotes",
    "booktools.site.slides.tailoring",
]
myst_enable_extensions = ["colon_fence", "dollarmath"]
html_copy_source = False
html_favicon = "../static/logo.svg"

# Most of reveal.js's other themes fetch their fonts from the web.
revealjs_style_theme = "white"
revealjs_html_theme = "revealjs-simple"
revealjs_static_path = ["static", "../static/symbols.js"]
revealjs_js_files = ["symbols.js"]
revealjs_css_files = ["slides.css"]
revealjs_script_plugins = [
    {"name": "RevealNotes", "src": "revealjs/plugin/notes/notes.js"}
]
revealjs_script_conf = {
    "width": 1280,
    "height": 720,
    "hash": True,
    "slideNumber": "c/t",
    "transition": "none",
}
