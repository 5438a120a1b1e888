name: Platforms
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  notebooks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        versions: [highest]
        include:
          # The oldest versions that settings.ini allows.
          - {os: ubuntu-latest, versions: lowest-direct}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Install OpenMP, which XGBoost needs
        if: runner.os == 'macOS'
        run: brew install libomp
      - run: python -m pip install uv
      - run: uv pip install --system --resolution ${{ matrix.versions }} -e .
      - run: uv pip install --system -e ".[dev]"
      - run: python .ci/test.py
