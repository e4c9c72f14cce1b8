# Builds the wheels, the binaries and the site, and attaches them to a draft release of the tag.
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
  native:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      NAME: queens-${{ matrix.name }}
      BINARY: queens${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build and try the binary
        run: |
          cargo build --locked --release
          test "$("target/release/$BINARY" cube count 11)" = 264
          mkdir dist "$NAME"
          cp "target/release/$BINARY" README.md LICENSE-* "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      # Zig links against an old glibc, so the wheel does not depend on the builder's.
      - name: Build the wheel for manylinux
        if: runner.os == 'Linux'
        run: |
          pip install 'maturin[zig]'
          maturin build --locked --release --zig --compatibility manylinux2014 --out dist
      - name: Build the wheel
        if: runner.os != 'Linux'
        run: pip wheel --no-deps . --wheel-dir dist
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          test "$(queens cube count 11)" = 264
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Build the site and the source package
        run: |
          rustup target add wasm32-unknown-unknown
          npm --prefix web run build
          pipx run maturin sdist --out dist
          tar -czf dist/queens-site.tar.gz -C web --transform 's/^dist/queens-site/' dist
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist/*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
