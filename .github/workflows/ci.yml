# Runs .ci/run on GitHub Actions. actionlint accepts this file, but it is untried on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # The tests expect Debian 12's packages, and they need to make namespaces.
    container:
      image: debian:12
      options: --privileged --init
    timeout-minutes: 45
    steps:
      # Without git, the next step would download the files and no repository.
      - name: Install the basic tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates curl git make procps
      - uses: actions/checkout@v4
        with:
          # The tests of upgrades install earlier releases from the history.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Test and lint
        run: |
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
