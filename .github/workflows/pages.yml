# Publishes the static site. Choose "GitHub Actions" under Settings > Pages, then run this from Actions.
name: Publish the site

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build, with any lessons and tables in course/
        run: |
          mkdir -p course/lessons course/tables
          make site ARGS="--lessons course/lessons --tables course/tables"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
