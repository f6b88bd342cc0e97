# Each target sets up .venv first. docs/working-on-the-book.md describes them all.
PYTHON ?= python3
SOLUTIONS ?= yes
OUT = .
PORT = 8000

BIN := .venv/bin
INSTALLED := .venv/installed
NODE_MODULES := node_modules/.package-lock.json
# Without npm, or with `make book NPM=`, the site is built without Python in the page.
NPM := $(shell command -v npm)
RUNTIME = $(if $(NPM),$(OUT)/_build/runtime)
BUILD = SOLUTIONS=$(SOLUTIONS) RUNTIME="$(RUNTIME)" $(BIN)/jupyter-book build .
TEX_PACKAGES := texlive-xetex texlive-latex-extra texlive-fonts-recommended latexmk \
	fonts-texgyre fonts-texgyre-math fonts-dejavu-core fonts-dejavu-extra

.PHONY: bench bench-browser book test style serve lab refresh preview pdf lint test-browser clean runtime lint-js

# From clean, because Sphinx forgets the warnings of pages that it has cached.
book: $(INSTALLED) runtime
	rm -rf "$(OUT)"/_build/html "$(OUT)"/_build/.doctrees "$(OUT)"/_build/jupyter_execute
	$(BUILD) --path-output "$(OUT)" --warningiserror --keep-going

test: $(INSTALLED) $(if $(NPM),$(NODE_MODULES))
	$(BIN)/pytest

style: $(INSTALLED)
	$(BIN)/pytest tests/style

serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory "$(OUT)"/_build/html

lab: $(INSTALLED)
	$(BIN)/jupyter-lab book

refresh: $(INSTALLED)
	$(BIN)/python -m booktools.notebooks.refresh $(PAGES)

preview: OUT = _build/preview
preview: $(INSTALLED) runtime
	$(if $(PAGES),,$(error Name the pages, as in: make preview PAGES=book/02-and-gate.md))
	mkdir -p "$(OUT)"
	$(BIN)/python -m booktools.site.preview $(PAGES) > "$(OUT)"/toc.yml
	$(BUILD) --path-output "$(OUT)" --toc "$$(cd "$(OUT)" && pwd)"/toc.yml --all

pdf: RUNTIME =
pdf: $(INSTALLED)
	@for tool in xelatex latexmk; do command -v $$tool > /dev/null || { \
		echo "make pdf needs TeX, and $$tool is missing. On Debian or Ubuntu, run:"; \
		echo "  sudo apt-get install $(TEX_PACKAGES)"; \
		echo "Elsewhere, install TeX Live or MacTeX."; exit 1; }; done
	rm -rf "$(OUT)"/_build/latex
	LATEXMKOPTS=-silent LATEXOPTS=-halt-on-error \
		$(BUILD) --path-output "$(OUT)" --builder pdflatex --all --warningiserror --keep-going
	cp "$(OUT)"/_build/latex/the-perceptron.pdf "$(OUT)"/_build/

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lint-js: $(NODE_MODULES)
	npm run --silent lint

test-browser: $(INSTALLED)
	SITE="$(OUT)"/_build/html $(BIN)/pytest tests/browser

bench: $(INSTALLED)
	-grep == benchmarks/requirements.txt | xargs -n 1 $(BIN)/pip install --quiet --no-deps
	$(BIN)/python benchmarks/run.py

bench-browser: book
	$(BIN)/python benchmarks/playground.py

runtime: $(INSTALLED) $(if $(NPM),$(NODE_MODULES))
	$(if $(NPM),$(BIN)/python -m booktools.site.runtime "$(RUNTIME)")

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.PHONY: labs marks marks-example exam

labs: $(INSTALLED)
	$(BIN)/python -m booktools.course.copies

marks: $(INSTALLED)
	$(if $(and $(LAB),$(SUBMISSIONS)),,$(error Name the lab and the folder, as in: make marks LAB=real-data SUBMISSIONS=../handed-in))
	$(BIN)/python -m booktools.course.marks "$(LAB)" "$(SUBMISSIONS)"

marks-example: $(INSTALLED)
	$(BIN)/python -m booktools.course.examples _build/example/submissions
	$(BIN)/python -m booktools.course.marks build-a-perceptron _build/example/submissions --out _build/example/marks

exam: $(INSTALLED)
	$(BIN)/python -m booktools.course.exams $(if $(SEED),--seed "$(SEED)") $(if $(VARIANTS),--variants "$(VARIANTS)")

clean:
	rm -rf _build

# Importing pyplot builds its font cache, which a notebook would otherwise announce.
$(INSTALLED): requirements.txt booktools/pyproject.toml
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("The book needs Python 3.11 to 3.13. Name one, as in: make book PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	$(BIN)/python -c 'import matplotlib.pyplot'
	$(BIN)/python postBuild
	touch $@
