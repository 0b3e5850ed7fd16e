#!/usr/bin/env python3
"""Checks that the source keeps to its design, and prints each fault.

- A folder includes only itself and those above it in the table in docs/architecture.md.
- No modules include one another in a circle. A module is a header and the source file of the same name.
- No folder grows past one subject's worth of files.
- Some libraries are used only where the table says.
- No two headers define a type of the same name, which the linker would take to be one type.
"""

import graphlib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
MOST_FILES = 20

# The start of a system header's name, and the folders that may include it.
CONFINED_HEADERS = {
    "assimp/": ("formats/assimp", "formats/trial"),
    "draco/": ("formats/gltf",),
    "tiny_gltf.h": ("formats/gltf",),
    "polyclipping/": ("network",),
    "tbb/": ("core", "cli/commands"),
    "CLI/": ("cli",),
    "httplib.h": ("studio/server",),
    "spdlog/": ("cli",),
    "sys/": ("platform",),
    "unistd.h": ("platform",),
    "fcntl.h": ("platform",),
}


def listed_folders() -> list[str]:
    rows = re.findall(r"^\| (`[a-z_/]+/`[^|]*)\|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    return [folder for row in rows for folder in re.findall(r"`([a-z_/]+)/`", row) if folder != "src"]


def folder_of(module: str) -> str:
    return module.rpartition("/")[0]


def includes_by_module(pattern: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for file in sorted(SOURCE.rglob("*.[ch]pp")):
        module = file.relative_to(SOURCE).with_suffix("").as_posix()
        found.setdefault(module, set()).update(re.findall(pattern, file.read_text(), re.MULTILINE))
        found[module].discard(module)
    return found


def order_faults(graph: dict[str, set[str]]) -> Iterator[str]:
    rank = {folder: place for place, folder in enumerate(listed_folders())}
    sizes = Counter(folder_of(file.relative_to(SOURCE).as_posix()) for file in SOURCE.rglob("*.[ch]pp"))
    for folder in sorted(sizes.keys() ^ rank.keys()):
        yield f"src/{folder} must both exist and be in the table in docs/architecture.md"
    for folder, size in sizes.items():
        if size > MOST_FILES:
            yield f"src/{folder} has {size} files, past {MOST_FILES}; split it by subject"
    for module, includes in graph.items():
        for other in sorted(includes):
            if rank.get(folder_of(other), 0) > rank.get(folder_of(module), len(rank)):
                yield f"src/{module} includes {other}, which is below it in the table; move what both need higher"


def circle_faults(graph: dict[str, set[str]]) -> Iterator[str]:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield f"these include one another: {' < '.join(error.args[1])}; give what they share a header of its own"


def library_faults(graph: dict[str, set[str]]) -> Iterator[str]:
    for module, headers in graph.items():
        for start, folders in CONFINED_HEADERS.items():
            if any(header.startswith(start) for header in headers) and not module.startswith(folders):
                yield f"src/{module} includes <{start}>, which belongs in {' or '.join(folders)}"


def name_faults() -> Iterator[str]:
    homes: dict[tuple[bool, str], Path] = {}
    for file in sorted([*SOURCE.rglob("*.hpp"), *(ROOT / "include").rglob("*.hpp")]):
        text = file.read_text()
        for name in re.findall(r"^(?:struct|class|enum class) (\w+)(?: final)? (?::|\{)", text, re.MULTILINE):
            home = homes.setdefault(("namespace splinecast::studio" in text, name), file)
            if home != file:
                yield f"{home.relative_to(ROOT)} and {file.relative_to(ROOT)} both define {name}; rename one"


def main() -> int:
    own = includes_by_module(r'^#include "(?!splinecast/)(.*)\.hpp"')
    faults = [*order_faults(own), *circle_faults(own), *library_faults(includes_by_module(r"^#include <(.*)>"))]
    faults += name_faults()
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
