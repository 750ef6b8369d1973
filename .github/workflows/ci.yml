name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle may need the glibc it was built on, so that is the oldest Qt allows.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/requirements*.txt

      - name: Test, lint, bundle and check
        if: runner.os == 'Linux'
        run: bash .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/dev.py test

      - name: Bundle and check
        # Even after a failed test, so that one run shows every fault.
        if: runner.os != 'Linux' && !cancelled()
        run: |
          python packaging/dev.py bundle
          python packaging/dev.py check bundle
          python packaging/dev.py check wheel

      - uses: actions/upload-artifact@v4
        with:
          name: fragments-desktop-${{ runner.os }}
          path: dist/fragments-desktop-*
          if-no-files-found: error
          compression-level: 0
