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

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # A bundle may need the glibc that it was built on, and the runners' own grows ever newer.
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Test, lint, bundle and check
        run: bash .ci/run

      - uses: actions/upload-artifact@v7
        with:
          name: bundle-linux
          path: dist/fragments-desktop-*
          if-no-files-found: error
          compression-level: 0

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/requirements*.txt

      - name: Test
        run: python packaging/dev.py test

      # The rest run even after a failure, so that one run shows every fault.
      - name: Bundle
        id: bundle
        if: ${{ !cancelled() }}
        run: python packaging/dev.py bundle

      - name: Check the bundle
        if: ${{ !cancelled() && steps.bundle.outcome == 'success' }}
        run: python packaging/dev.py check bundle

      - name: Check the wheel
        if: ${{ !cancelled() }}
        run: python packaging/dev.py check wheel

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.bundle.outcome == 'success' }}
        with:
          name: bundle-${{ matrix.os }}
          path: dist/fragments-desktop-*
          if-no-files-found: error
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: bundle-*
          merge-multiple: true

      - name: Attach the bundles to the tag's release
        run: |
          # Fails if the tag is not the version that the bundles are named for.
          ls "fragments-desktop-${TAG#v}"-*
          gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" fragments-desktop-* --clobber
