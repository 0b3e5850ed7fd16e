"""Times a road that is graded, carved, dressed and written with its terrain, and prints a Markdown table.

Usage: ground.py SPLINECAST, in an empty folder.
"""

import json
from pathlib import Path

from timing import HEADING, HERE, SAMPLES, measure, ours, show, write_circuit, write_hills, write_tile


def write_level(name: str, metres: int, pixels: int, across: int) -> None:
    write_circuit(f"{name}-road", metres)
    write_hills(f"{name}.png", pixels)
    road = {"kind": "sweep", "mesh": str(SAMPLES / "road.obj"), "fit_width": True}
    fence = {"kind": "fence", "panel": str(SAMPLES / "panel.obj"), "side": "both", "offset": 0.5, "where": "drop > 1"}
    trees = {"kind": "scatter", "mesh": str(SAMPLES / "pine.obj"), "band": [5, 60], "spacing": 8}
    ground = {"terrain": f"{name}.png", "terrain_size": [across, 120, across], "max_grade": 10, "carve": 1}
    scene = {"path": f"{name}-road.json", "width": 8, **ground, "layers": [road, fence, trees, {"kind": "terrain"}]}
    Path(f"{name}.json").write_text(json.dumps(scene))


def main() -> None:
    write_tile()
    write_level("small", 5_000, 2049, 2048)
    write_level("large", 50_000, 4097, 16384)
    theirs = measure(["node", str(HERE / "three_sweep.mjs"), "small-road.json", "tile.obj", "out.glb"], 3)
    small, large = (ours(f"build {name}.json -o out.glb") for name in ("small", "large"))
    print(HEADING)
    ratio = f"{small.seconds / theirs.seconds:.2f} times three.js's {theirs.seconds:.1f} s for a bare road"
    show("5 km on 2049² heights, with its terrain", small, ratio)
    show("50 km on 4097² heights", large, f"{large.seconds / small.seconds:.1f} times as long as 5 km")


main()
