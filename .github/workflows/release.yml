# A tag such as v0.2.0 publishes a release. Run by hand, it builds and tries everything, and publishes nothing.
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
  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Run every check
        run: CHROMIUM=google-chrome make test
      - name: Build the wheel and the Foundry module
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: |
          .venv/bin/python -m build --wheel
          .venv/bin/python -m release.module ${TAG:+--tag "$TAG"}
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: dist/
          if-no-files-found: error

  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A download loses its right to run, which an archive keeps.
          - os: windows-2025
            built: melee-sidecar.exe
            pack: mv melee-sidecar.exe melee-sidecar-windows.exe
          - os: macos-15
            built: melee-sidecar
            pack: zip melee-sidecar-macos.zip melee-sidecar
          # In an old system, since the file needs a C library at least as new as its builder's.
          - os: ubuntu-24.04
            container: python:3.12-bullseye
            built: melee-sidecar
            pack: tar czf melee-sidecar-linux.tar.gz melee-sidecar
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - run: python -m pip install -e '.[dev]'
      - run: python -m release.app
      - name: Try it with no Python on the path
        env:
          MELEE_SIDECAR_APP: dist/${{ matrix.built }}
        run: python -m pytest tests/app
      - run: ${{ matrix.pack }}
        working-directory: dist
      - uses: actions/upload-artifact@v7
        with:
          name: app-${{ matrix.os }}
          path: dist/melee-sidecar-*
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [package, app]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          (cd dist && sha256sum -- * > ../SHA256SUMS)
          cat > notes.md <<END
          Download the file for your computer, and follow [the start guide]($home/blob/$GITHUB_REF_NAME/docs/start.md).
          The files are unsigned, so Windows and macOS warn before the first run.

          For a hosted Foundry, the module's manifest is $home/releases/latest/download/module.json
          END
          gh release create "$GITHUB_REF_NAME" dist/* SHA256SUMS \
            --repo "$GITHUB_REPOSITORY" --verify-tag --latest --notes-file notes.md
