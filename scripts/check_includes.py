#!/usr/bin/env python3
"""Check that each folder includes only itself and the folders below it, that only a game's own
files include that game's headers, and that no folder has grown too large."""
import re
import sys
from collections import Counter
from pathlib import Path, PurePosixPath

LAYERS = ["support", "games", "eval", "search", "protocol", "engine"]
GAMES = {"reversi", "dots"}
MOST_FILES = 22


def games_in(path: PurePosixPath) -> set[str]:
    return GAMES.intersection(path.parts[:-1])


def violations(root: Path) -> list[str]:
    found = []
    sizes: Counter[PurePosixPath] = Counter()
    for level, folder in enumerate(LAYERS):
        for file in sorted((root / folder).rglob("*.[ch]")):
            if "node_modules" in file.parts:
                continue
            path = PurePosixPath(file.relative_to(root).as_posix())
            sizes[path.parent] += 1
            for name in re.findall(r'^\s*#\s*include\s+"([^"]+)"', file.read_text(), re.M):
                if name.split("/")[0] not in LAYERS[:level + 1] or ".." in name:
                    found.append(f"{path} may not include {name}")
                elif games_in(PurePosixPath(name)) - games_in(path):
                    found.append(f"{path} may not include {name}, which belongs to one game")
    return found + [f"{folder} has {size} files: split it" for folder, size in sizes.items()
                    if size > MOST_FILES]


if __name__ == "__main__":
    project = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    sys.exit("\n".join(violations(project)) or 0)
