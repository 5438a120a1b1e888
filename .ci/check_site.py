"""Check the built site for broken links, missing pictures, raw directives, broken tables and overlong outputs."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

SITE = Path("_docs").resolve()
MAX_OUTPUT_LINES = 60  # lines, or rows of a table


@cache
def read_anchors(page: Path) -> set[str]:
    return set(re.findall(r' id="([^"]+)"', page.read_text(encoding="utf-8")))


def find_faults(page: Path) -> Iterator[str]:
    html = page.read_text(encoding="utf-8")
    if "sidebar-link active" not in html and not page.stem.startswith("tests"):
        yield "not in the sidebar"
    soup = BeautifulSoup(html[html.find("<main"):], "html.parser")  # Quarto itself vouches for what comes before
    for tag in soup.select("a[href], img[src]"):
        address = urlsplit(link := str(tag.get("href") or tag.get("src") or ""))
        if address.scheme or address.netloc:
            continue
        target = (page.parent / unquote(address.path)).resolve() if address.path else page
        target = target / "index.html" if target.is_dir() else target
        if not (target.exists() and target.is_relative_to(SITE)) or target.suffix in (".ipynb", ".md"):
            yield f"broken link or picture: {link}"
        elif address.fragment and target.suffix == ".html" and unquote(address.fragment) not in read_anchors(target):
            yield f"no such heading: {link}"
    for image in soup.select("main img"):
        if not image.get("alt"):
            yield f"picture without alt text: {image['src']}"
    for block in soup.select("main .cell-code, main p"):
        if any(line.startswith(("#|", ":::")) for line in block.get_text().splitlines()):
            yield f"raw directive: {block.get_text()[:60]!r}"
    for table in soup.select("main table:not(.dataframe)"):
        # An unclosed code span swallows the rows that follow it, with their separators.
        if any(" | | " in " ".join(cell.get_text().split()) for cell in table.select("td")):
            yield f"broken table: {table.get_text().strip()[:60]!r}"
    for paragraph in soup.select("main p"):
        if "|---" in paragraph.get_text() or "|—" in paragraph.get_text():
            yield f"unparsed table: {paragraph.get_text()[:60]!r}"
    for output in soup.select(".cell-output"):
        lines = sum(1 + len(line) // 120 for text in output.select("pre") for line in text.get_text().splitlines())
        if lines + len(output.select("tr")) > MAX_OUTPUT_LINES:
            yield f"overlong output: {output.get_text().strip()[:60]!r}"


if __name__ == "__main__":
    pages = sorted(SITE.rglob("*.html"))
    faults = [f"{page.relative_to(SITE)}: {fault}" for page in pages for fault in find_faults(page)]
    print("\n".join([*faults, f"Checked {len(pages)} pages of the site: {len(faults)} faults"]))
    sys.exit(bool(faults) or not pages)
