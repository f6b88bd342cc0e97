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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version-file: package.json
      - uses: mamba-org/setup-micromamba@v3 # .ci/run fetches actionlint with it
      - run: bash .ci/run
