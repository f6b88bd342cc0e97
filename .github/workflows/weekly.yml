# Notices when an unpinned dependency breaks the book. It is a file of its own, since
# GitHub switches off a scheduled workflow in forks, and after 60 idle days.
name: Weekly

on:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml
