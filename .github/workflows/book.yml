name: Book

on:
  push:
  schedule:
    - cron: "17 5 * * 1" # weekly, to notice when an unpinned dependency breaks the book
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: mamba-org/setup-micromamba@v2 # .ci/run fetches actionlint with it
      - run: bash .ci/run

  publish:
    if: github.event_name != 'schedule' && github.ref_name == github.event.repository.default_branch
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - run: make book
        env:
          # Set the repository variable SOLUTIONS to "no" to publish without them.
          SOLUTIONS: ${{ vars.SOLUTIONS || 'yes' }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _build/html
      - id: deploy
        uses: actions/deploy-pages@v4
