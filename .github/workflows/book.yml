# Publishes the site and the notebooks. It waits only for what is true of any book.
# It must have no schedule: GitHub switches off such a workflow in a fork, pushes and all.
name: Book

on:
  push:
  workflow_dispatch:

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: pages
    permissions:
      contents: write # to push the notebooks' branch
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      # If this repository variable is set, it overrides `solutions` in _config.yml.
      SOLUTIONS: ${{ vars.SOLUTIONS }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Find the site's address
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if ! address=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            echo "::error::Under Settings > Pages, set the source to GitHub Actions."
            exit 1
          fi
          echo "SITE_URL=$address" >> "$GITHUB_ENV"
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version-file: package.json
      - run: make check book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - id: deploy
        uses: actions/deploy-pages@v5
      - name: Push the notebooks that Binder, Colab and a hub open
        env:
          # Only a repository other than this one needs the secret.
          GH_TOKEN: ${{ secrets.NOTEBOOKS_TOKEN || github.token }}
        run: |
          gh auth setup-git
          make push-notebooks
