# Builds the deltadoc site and publishes it on GitHub Pages.
# In the repository's Settings > Pages, set the source to "GitHub Actions".
name: Publish the site

on:
  push:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions: {}

jobs:
  # Pages refuses a deployment from a tag, so a new tag starts a run on the default branch.
  tag:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh workflow run "$GITHUB_WORKFLOW" --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ github.event.repository.default_branch }}

  build:
    if: github.event_name == 'schedule' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: read
    concurrency: deltadoc-build
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # all tags
          persist-credentials: false
[[- if .Action]]
      # The action caches the downloads and the previous site.
      - uses: [[.Action]]
[[- else]]
      - if: vars.DELTADOC_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable DELTADOC_REPOSITORY to the OWNER/REPO that holds deltadoc."
          exit 1
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.DELTADOC_REPOSITORY }}
          ref: ${{ vars.DELTADOC_REF }}
          path: .deltadoc
          persist-credentials: false
      # The action caches the downloads and the previous site.
      - uses: ./.deltadoc
[[- end]]
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
