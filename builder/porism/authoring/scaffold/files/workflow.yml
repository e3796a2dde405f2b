# Checks every change, and publishes the default branch.
# Once, in the repository's settings: Pages > Source > GitHub Actions.
name: Library

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  PORISM: __REQUIREMENT__

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # For TikZ figures, install LaTeX and dvisvgm here too.
      - name: Install Porism
        run: pip install "${PORISM:?Fill in PORISM at the top of this workflow}"
      - run: porism check --format github
      - run: mkdocs build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
