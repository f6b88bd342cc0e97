# The site, the slides, the notebooks, the PDF and the exams all take these two.
title: "The Perceptron"
author: "The Perceptron Book authors"

# With "no", nothing that is built holds a solution. The variable SOLUTIONS overrides it.
solutions: yes

copyright: "2027"
logo: booktools/site/static/logo.svg

only_build_toc_files: true
exclude_patterns:
  [".*", booktools, build, dist, docs, node_modules, notebooks, tests, book/outputs, book/slides]

execute:
  # "cache" would publish stale numbers after a change to the library.
  execute_notebooks: force
  # A student's copy of a lab fails until it is filled in.
  exclude_patterns: [book/labs/student/*]
  # A failing cell is a warning, which fails the build. Raising would hide its
  # traceback, since pages run in other processes.
  show_tb: true
  timeout: 300

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

# The public repository that holds the notebooks, for the buttons below to open.
# Left empty, it comes from GitHub Actions or from the git remote "origin".
repository:
  url: ""

launch_buttons:
  binderhub_url: https://mybinder.org
  colab_url: https://colab.research.google.com
  jupyterhub_url: ""

html:
  # The site's own address, which the workflow finds by itself. Notebooks link to it.
  baseurl: ""
  favicon: booktools/site/static/logo.svg
  extra_footer: Text and figures are licensed under CC BY 4.0, and code under the MIT licence.

latex:
  latex_engine: xelatex
  latex_documents:
    targetname: the-perceptron.tex

bibtex_bibfiles: [book/references.bib]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
    - sphinxcontrib.katex
    - booktools.notebooks.edition
    - booktools.site.buttons
    - booktools.site.citations
    - booktools.site.execution
    - booktools.site.exercises
    - booktools.site.explorables
    - booktools.site.figure_sizes
    - booktools.site.folding
    - booktools.site.glossary
    - booktools.site.live
    - booktools.site.labs
    - booktools.site.maths
    - booktools.site.printing
    - booktools.site.questions
    - booktools.site.search
    - booktools.site.slides.build
    - booktools.site.tailoring
    - booktools.site.theme
    - booktools.site.typeface
  recursive_update: true
  config:
    language: en
    # Matters of style, which must not keep a page from being published.
    suppress_warnings: [myst.domains, myst.header, misc.highlighting_failure]
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    strip_signature_backslash: true # keeps the underscore of weights_
    bibtex_reference_style: round
    bibtex_default_style: plain
    exercise_style: solution_follow_exercise
    myst_dmath_allow_digits: false # so that "$5 or $6" is not a formula
    myst_heading_anchors: 3
    nb_code_prompt_show: Show the code
    numfig_format:
      figure: Figure %s
    jblatex_load_imgconverter: false
    latex_additional_files:
      - booktools/site/latex/bbm.sty
      - booktools/site/latex/perceptron.sty
    latex_domain_indices: false
    latex_use_xindy: false
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: oneside
      fncychap: ""
      figure_align: H # keep each figure beside the text that it belongs to
      makeindex: ""
      printindex: ""
      maketitle: \date{}\sphinxmaketitle
      fontpkg: ""
      preamble: \usepackage{perceptron}
      sphinxsetup: hmargin=2.5cm, vmargin=2.5cm
    toc_object_entries_show_parents: hide
    html_use_index: false
    html_domain_indices: false
    html_context:
      default_mode: auto
    html_static_path: [booktools/site/static]
    html_css_files: [book.css]
    html_js_files: [book.js, symbols.js]
    html_theme_options:
      logo:
        alt_text: ""
      # Without this the theme's menu button is dead on a phone.
      navbar_persistent: []
      footer_content_items: [author.html, extra-footer.html]
      toc_title: On this page
      back_to_top_button: false
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: github-dark-high-contrast
