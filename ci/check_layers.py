"""Checks that includes run one way: in the order of the table in docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def faults() -> list[str]:
    table = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    order: list[str] = re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)
    found = []
    for path in sorted((ROOT / "src").glob("*/**/*")):
        if path.suffix not in (".c", ".h", ".inc"):
            continue
        name = path.relative_to(ROOT)
        folder = name.parts[1]
        if folder not in order:
            found.append(f"{name}: docs/architecture.md does not list {folder}")
            continue
        for used in re.findall(r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.M):
            if used not in order[:order.index(folder) + 1]:
                found.append(f"{name}: {folder} may not include {used}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
