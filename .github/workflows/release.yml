# Builds and tests the packages on each system. A tag such as v1.2.3 also drafts a release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  dictionaries:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: source .ci/apt && install_packages hunspell-en-gb hunspell-en-us
      - run: .ci/package dictionaries
      - uses: actions/upload-artifact@v4
        with:
          name: dictionaries
          path: target/dictionaries

  package:
    needs: dictionaries
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system sets the oldest that the program runs on.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-2025 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: dictionaries
          path: target/dictionaries
      - run: rustup update stable
      - if: matrix.system == 'windows'
        run: |
          rustup target add x86_64-pc-windows-gnu
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - if: matrix.system == 'macos'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: cargo test --locked
      - run: .ci/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.system }}
          path: target/packages

  release:
    needs: package
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
