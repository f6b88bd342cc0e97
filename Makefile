# Each target sets up .venv first. docs/working-on-the-book.md describes them all.
PYTHON ?= python3
# yes or no. Left empty, _config.yml decides.
SOLUTIONS ?=
OUT = .
PORT = 8000

BIN := .venv/bin
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 15))'
# --no-compile saves over 100 MB. Python compiles what is used, if it may.
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE
export SOLUTIONS
# Three sets of packages, each installed only by the targets that need it.
INSTALLED := .venv/installed
FOR_MARKING := .venv/installed-for-marking
FOR_CHECKS := .venv/installed-for-checks
NODE_MODULES := node_modules/.package-lock.json
# Without npm, or with `make book NPM=`, the site is built without Python in the page.
NPM := $(shell command -v npm)
RUNTIME = $(if $(NPM),$(OUT)/_build/runtime)
BUILD = RUNTIME="$(RUNTIME)" $(BIN)/jupyter-book build .
TEX_PACKAGES := texlive-xetex texlive-latex-extra texlive-fonts-recommended latexmk \
	fonts-texgyre fonts-texgyre-math fonts-dejavu-core fonts-dejavu-extra

SIDE_BY_SIDE := --numprocesses=auto --maxprocesses=4
# A notebook's cells must stay together, and the slow files are listed first.
BY_FILE := $(SIDE_BY_SIDE) --dist=loadfile --no-loadscope-reorder

.PHONY: book check serve notebooks lab students push-notebooks refresh preview pdf clean runtime
.PHONY: test style test-browser test-changes test-fork lint lint-js bench bench-browser

book: $(INSTALLED) runtime
	$(BUILD) --path-output "$(OUT)"

# What publishing waits for, together with `book`.
check: $(INSTALLED)
	$(BIN)/pytest tests/publishing book

serve: book
	$(BIN)/python -m booktools.site.serve "$(OUT)"/_build/html --port $(PORT)

notebooks: $(INSTALLED)
	$(BIN)/python -m booktools.notebooks.local

notebooks/.written: _config.yml _toc.yml $(wildcard book/*.* book/labs/student/*) | $(INSTALLED)
	$(BIN)/python -m booktools.notebooks.local

lab: $(if $(SOLUTIONS),notebooks,notebooks/.written)
	$(BIN)/jupyter-lab notebooks

students: $(INSTALLED)
	SOLUTIONS=no $(BIN)/python -m booktools.notebooks.tree

push-notebooks: $(INSTALLED)
	$(BIN)/python -m booktools.notebooks.tree --push

refresh: $(INSTALLED)
	$(BIN)/python -m booktools.notebooks.refresh $(PAGES)

preview: OUT = _build/preview
preview: $(INSTALLED) runtime
	$(if $(PAGES),,$(error Name the pages, as in: make preview PAGES=book/02-and-gate.md))
	mkdir -p "$(OUT)"
	$(BIN)/python -m booktools.site.preview $(PAGES) > "$(OUT)"/toc.yml
	$(BUILD) --path-output "$(OUT)" --toc "$$(cd "$(OUT)" && pwd)"/toc.yml

pdf: RUNTIME =
pdf: $(INSTALLED)
	@for tool in xelatex latexmk; do command -v $$tool > /dev/null || { \
		echo "make pdf needs TeX, and $$tool is missing. On Debian or Ubuntu, run:"; \
		echo "  sudo apt-get install $(TEX_PACKAGES)"; \
		echo "Elsewhere, install TeX Live or MacTeX."; exit 1; }; done
	rm -rf "$(OUT)"/_build/latex
	LATEXMKOPTS=-silent LATEXOPTS=-halt-on-error \
		$(BUILD) --path-output "$(OUT)" --builder pdflatex
	cp "$(OUT)"/_build/latex/the-perceptron.pdf "$(OUT)"/_build/

test: $(FOR_CHECKS) $(if $(NPM),$(NODE_MODULES))
	$(BIN)/pytest $(BY_FILE)

style: $(FOR_CHECKS)
	$(BIN)/pytest tests/style

test-changes: $(FOR_CHECKS)
	$(BIN)/pytest $(SIDE_BY_SIDE) tests/changes

test-fork: $(FOR_CHECKS)
	$(BIN)/pytest --capture=no tests/fork

lint: $(FOR_CHECKS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lint-js: $(NODE_MODULES)
	npm run --silent lint

# nbval runs the site's own notebooks too, apart from the labs, which are not filled in.
test-browser: $(FOR_CHECKS)
	SITE="$(OUT)"/_build/html $(BIN)/pytest tests/browser
	$(BIN)/pytest $(BY_FILE) "$(OUT)"/_build/html/notebooks --ignore-glob="*/lab-*"

bench: $(FOR_CHECKS)
	-grep == benchmarks/requirements.txt | xargs -n 1 $(BIN)/pip install --quiet --no-deps
	$(BIN)/python benchmarks/run.py

bench-browser: $(FOR_CHECKS) book
	$(BIN)/python benchmarks/browser.py

runtime: $(INSTALLED) $(if $(NPM),$(NODE_MODULES))
	$(if $(NPM),$(BIN)/python -m booktools.site.runtime "$(RUNTIME)")

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.PHONY: labs marks marks-example exam

labs: $(FOR_MARKING)
	$(BIN)/python -m booktools.course.copies

marks: $(FOR_MARKING)
	$(if $(and $(LAB),$(SUBMISSIONS)),,$(error Name the lab and the folder, as in: make marks LAB=real-data SUBMISSIONS=../handed-in))
	$(BIN)/python -m booktools.course.marks "$(LAB)" "$(SUBMISSIONS)"

marks-example: $(FOR_MARKING)
	$(BIN)/python -m booktools.course.examples _build/example/submissions
	$(BIN)/python -m booktools.course.marks build-a-perceptron _build/example/submissions --out _build/example/marks

exam: $(INSTALLED)
	$(BIN)/python -m booktools.course.exams $(if $(SEED),--seed "$(SEED)") $(if $(VARIANTS),--variants "$(VARIANTS)")

clean:
	rm -rf _build

# Importing pyplot builds its font cache, which a notebook would otherwise announce.
$(INSTALLED): requirements.txt booktools/pyproject.toml
	@$(BIN)/python $(IS_NEW_ENOUGH) 2> /dev/null && test -x $(BIN)/pip || { \
		$(PYTHON) $(IS_NEW_ENOUGH) || { \
			echo "The book needs Python 3.15. Name it, as in: make book PYTHON=python3.15"; \
			exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }
	$(PIP) -r requirements.txt
	$(BIN)/python -c 'import matplotlib.pyplot'
	$(BIN)/python -m booktools.notebooks.plain_lab
	touch $@

$(FOR_MARKING): $(INSTALLED) booktools/course/requirements.txt
	$(PIP) -r booktools/course/requirements.txt
	touch $@

# Numba has no wheel for some machines. There, the tests of compiled code are skipped.
$(FOR_CHECKS): $(FOR_MARKING) tests/requirements.txt tests/requirements-numba.txt
	$(PIP) -r tests/requirements.txt
	-$(PIP) --only-binary=:all: -r tests/requirements-numba.txt
	touch $@
