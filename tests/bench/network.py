"""Times a town with junctions and pavements, and prints a Markdown table.

Usage: network.py SPLINECAST, in an empty folder.
"""

import itertools
import json
import math
import random
from pathlib import Path

from timing import HEADING, HERE, measure, ours, show, write_circuit, write_tile

BLOCK = 80  # Metres between crossings.
METRES_A_DEGREE = (74_500, 111_200)


def write_town(name: str, ways: int) -> None:
    """A crooked grid of streets, each one block long and with a kink in its middle. Every fifth avenue is wider."""
    dice = random.Random(1)
    side = round(math.sqrt(ways / 2)) + 1
    lines = ['<osm version="0.6">']
    ids = itertools.count(1)

    def add_node(east: float, north: float, stray: float) -> tuple[int, float, float]:
        number, east, north = next(ids), east + dice.uniform(-stray, stray), north + dice.uniform(-stray, stray)
        place = f'lon="{10 + east / METRES_A_DEGREE[0]:.7f}" lat="{48 + north / METRES_A_DEGREE[1]:.7f}"'
        lines.append(f'<node id="{number}" {place}/>')
        return number, east, north

    crossings = {(x, y): add_node(BLOCK * x, BLOCK * y, 15) for x in range(side) for y in range(side)}
    pairs = [((x, y), other) for x, y in crossings for other in ((x + 1, y), (x, y + 1)) if other in crossings]
    for first, second in pairs[:ways]:
        start, end = crossings[first], crossings[second]
        middle = add_node((start[1] + end[1]) / 2, (start[2] + end[2]) / 2, 3)
        kind = "primary" if first[0] == second[0] and first[0] % 5 == 0 else "residential"
        nodes = "".join(f'<nd ref="{node[0]}"/>' for node in (start, middle, end))
        lines.append(f'<way id="{next(ids)}">{nodes}<tag k="highway" v="{kind}"/></way>')
    Path(f"{name}.osm").write_text("\n".join([*lines, "</osm>"]))
    road = {"kind": "extrude", "profile": "flat:6", "fit_width": True}
    pavement = {"kind": "extrude", "profile": "rect:2,0.15", "side": "both", "offset": 1}
    scene = {"path": f"{name}.osm", "width_from": "tags", "junctions": True, "layers": [road, pavement]}
    Path(f"{name}.json").write_text(json.dumps(scene))


def main() -> None:
    write_tile()
    write_circuit("road", 5_000)
    write_town("small", 2_000)
    write_town("large", 20_000)
    theirs = measure(["node", str(HERE / "three_sweep.mjs"), "road.json", "tile.obj", "out.glb"], 3)
    small, large = (ours(f"build {name}.json -o out.glb") for name in ("small", "large"))
    print(HEADING)
    ratio = f"{small.seconds / theirs.seconds:.2f} times three.js's {theirs.seconds:.1f} s for a bare road"
    show("2,000 ways, with junctions and pavements", small, ratio)
    show("20,000 ways", large, f"{large.seconds / small.seconds:.1f} times as long as 2,000")


main()
