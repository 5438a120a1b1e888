"""Catch what nbdev lets pass: a misspelt directive, a `!command`, whose failure fails no test, and a saved warning."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

DIRECTIVES = {"default_exp", "export", "exporti", "hide", "echo", "output", "benchmark", "fig-alt", "code-fold"}


def find_faults(notebook: Path) -> Iterator[str]:
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    printed = "".join(line for cell in cells for out in cell.get("outputs", []) for line in out.get("text", []))
    if re.search(r":\d+: \w+Warning: ", printed):
        yield f"{notebook}: a saved output has a warning, and with it a path on somebody's machine"
    for source in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
        at_top = True  # nbdev reads directives only before a cell's first line of code
        for line in source:
            directive = re.match(r"#\s*\|\s*([\w-]*)", line)
            at_top = at_top and directive is not None
            if line.lstrip().startswith("!") or (directive and not (at_top and directive[1] in DIRECTIVES)):
                yield f"{notebook}: {line.strip()}"


if __name__ == "__main__":
    notebooks = Path("nbs").rglob("*.ipynb")
    sys.exit("\n".join(fault for notebook in notebooks for fault in find_faults(notebook)) or None)
