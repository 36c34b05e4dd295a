# Builds a wheel for each platform at a version tag, and drafts a release that holds the wheels and their programs.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-26, target: aarch64-apple-darwin }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: calagent${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      # On Linux it builds in a container, so that the program needs glibc 2.28 and not the runner's.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.100"
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out wheels
      - run: python -m pip install --no-index --find-links wheels calagent
      - name: Book, list and undo with the wheel's program
        env:
          CALAGENT_HOME: ${{ runner.temp }}/home
          CALAGENT_TIMEZONE: UTC
        run: |
          "$PROGRAM" "Book lunch with Alex tomorrow at 1"
          "$PROGRAM" agenda --from tomorrow | grep Lunch
          "$PROGRAM" undo
      - name: Pack it
        run: |
          name="calagent-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name"
          cp "$(command -v "$PROGRAM")" README.md CHANGELOG.md LICENSE "$name"
          tar -czf "$name.tar.gz" "$name"
          cp wheels/*.whl .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            *.tar.gz
            *.whl
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz *.whl > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes -- *.tar.gz *.whl SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
