#!/usr/bin/env python3
"""Check that each folder includes only itself and the folders below it."""
import re
import sys
from pathlib import Path

LAYERS = ["support", "games", "eval", "search", "protocol", "engine"]


def violations(root: Path) -> list[str]:
    found = []
    for level, folder in enumerate(LAYERS):
        for path in sorted((root / folder).rglob("*.[ch]")):
            for name in re.findall(r'^\s*#\s*include\s+"([^"]+)"', path.read_text(), re.M):
                if name.split("/")[0] not in LAYERS[:level + 1] or ".." in name:
                    found.append(f"{path.relative_to(root)} may not include {name}")
    return found


if __name__ == "__main__":
    project = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    sys.exit("\n".join(violations(project)) or 0)
