# Every check of the project's own, house style included. Publishing never waits for it.
name: Checks

on:
  push:
  pull_request:
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    # In a fork or a private copy it runs only when asked to.
    if: >-
      github.event_name == 'workflow_dispatch'
      || !(github.event.repository.fork || github.event.repository.private)
    runs-on: ubuntu-latest
    timeout-minutes: 60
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
      - uses: mamba-org/setup-micromamba@v3 # .ci/run fetches actionlint with it
      - run: bash .ci/run
