"""---
---"""
# nbdev runs a script that starts like this one, and keeps what it prints as sidebar.yml.

from itertools import accumulate
from pathlib import Path
from posixpath import dirname

import yaml

# Each section's pages in reading order. A name is in the directory of the one before it, unless it gives its own.
# A page goes where it is first named, and `*` takes those that are not. Pages named tests* are left out.
CONTENTS = {
    "Start here": "./index guides/forecast ordering reports weekly",
    "The two posts": {
        "Grupo Bimbo's deliveries": "bimbo/prepare explore contest backoff lags products blend *",
        "A network for a shop's visitors": "visitors/network",
    },
    "Guides": "guides/planning promotion accuracy deliveries kaggle visitors mlforecast models *",
    "Reference": "reference/commands outputs * guides/records files data",
    "Benchmarks": "benchmarks/accuracy speed orders report visitors *",
    "How it is built": {
        "Foundations": "./package errors parallel memory storage estimator datasets *",
        "From files to tables": "tables/columns numbers dates headers_footers sources delimited sheets read write *",
        "From tables to sales": "sales/reading shapes columns periods keys lines cleaning trading records history "
                                "demand plans *",
        "The engine": "engine/hashing records trees network blend *",
        "Forecasts": "forecast/time_index level seasonality events covariates structure features ensemble model "
                     "hierarchy forecaster *",
        "Orders": "orders/timeline stockouts stock paths policy constraints network order_list reorder *",
        "Deliveries": "deliveries/reading kernels statistics features examples model forecaster *",
        "Backtests": "backtest/scores baselines origins result backtest *",
        "Visitors": "visitors/visits features ensemble model assess *",
        "Reports": "report/names page plots forecast reorder *",
        "Clusters": "cluster/executor tables connect deliveries/sharding cluster/*",
        "The command line": "cli/main options forecast reorder *",
    },
}
NBS = Path("nbs")


def list_patterns(contents: dict | str) -> list[str]:
    if isinstance(contents, dict):
        return [pattern for part in contents.values() for pattern in list_patterns(part)]
    return list(accumulate(contents.split(), lambda last, name: name if "/" in name else f"{dirname(last)}/{name}"))


def list_pages(pattern: str) -> list[str]:
    paths = [path for suffix in (".ipynb", ".md") for path in sorted(NBS.glob(pattern + suffix))]
    if not paths and "*" not in pattern:
        raise FileNotFoundError(f"The sidebar names {pattern}, which is not a page.")
    return [path.relative_to(NBS).as_posix() for path in paths if not path.stem.startswith("tests")]


def build_entries(contents: dict | str, first_patterns: dict[str, str]) -> list:
    if isinstance(contents, str):
        return [page for pattern in list_patterns(contents) for page in list_pages(pattern)
                if first_patterns[page] == pattern]
    return [{"section": title, "contents": inside} for title, part in contents.items()
            if (inside := build_entries(part, first_patterns))]


by_precedence = sorted(list_patterns(CONTENTS), key=lambda pattern: "*" in pattern)
first_patterns = {page: pattern for pattern in reversed(by_precedence) for page in list_pages(pattern)}
print(yaml.dump({"website": {"sidebar": {"contents": build_entries(CONTENTS, first_patterns)}}}, sort_keys=False))
