# A tag such as v0.1.0 gives a GitHub release with the wheel and the sdist. Nothing is sent to PyPI.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  platforms:
    uses: ./.github/workflows/platforms.yml
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Check that the tag is the version in settings.ini, and take its notes from the changelog
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -Fx "version = $version" settings.ini
          awk -v version="$version" '/^## /{ inside = ($2 == version); next } inside' CHANGELOG.md > notes.md
          test -s notes.md
      - run: python -m pip install build && python -m build
      - name: Run the demo from the wheel, outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          python -m venv fresh
          fresh/bin/pip install "$GITHUB_WORKSPACE"/dist/*.whl
          fresh/bin/ecomdemand demo
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            dist
            notes.md
  publish:
    needs: [platforms, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" dist/* --notes-file notes.md --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
