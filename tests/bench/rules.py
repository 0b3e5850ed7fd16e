"""Times many gaps, rules and scattering, and prints a Markdown table.

Usage: rules.py SPLINECAST, in an empty folder.
"""

import json
import subprocess
import sys
from pathlib import Path

from timing import HEADING, SAMPLES, Cost, ours, show, write_circuit, write_hills

Keys = dict[str, object]


def build(scene: Keys, layer: Keys, output: str = "out.glb") -> Cost:
    Path("scene.json").write_text(json.dumps({**scene, "layers": [layer]}))
    return ours(f"build scene.json -o {output}")


def pieces() -> int:
    subprocess.run([sys.argv[1], "build", "scene.json", "-q", "-o", "out.glb", "--report", "report.json"], check=True)
    return int(json.loads(Path("report.json").read_text())["layers"][0]["pieces"])


def gaps(count: int) -> Cost:
    layer = {"kind": "fence", "spacing": 2, "gap": [[10 * i + 4, 10 * i + 6] for i in range(count)]}
    return build({"path": [[0, 0, 0], [0, 0, 10 * count]]}, layer, "out.csv")


def stretches(count: int) -> Cost:
    """A slalom with a stretch in each wave."""
    slalom = [[i % 2, 0, 10 * i] for i in range(2 * count + 1)]
    return build({"path": slalom}, {"kind": "fence", "spacing": 2, "where": "x > 0.5"}, "out.csv")


def scatter(metres: int) -> Cost:
    write_circuit("forest", metres)
    trees = {"kind": "scatter", "mesh": str(SAMPLES / "pine.obj"), "band": [2, 62], "spacing": 2, "jitter_yaw": 180}
    return build({"path": "forest.json", "width": 8, "instancing": "gpu"}, trees)


def compare(job: str, cost: Cost, other: Cost, words: str) -> None:
    show(job, cost, f"{cost.seconds / other.seconds:.2f} times as long as {words}")


def main() -> None:
    print(HEADING)
    compare("30,000 gaps", gaps(30_000), gaps(3_000), "3,000")
    compare("30,000 stretches of a rule", stretches(30_000), stretches(3_000), "3,000")
    few, few_count = scatter(4_700), pieces()
    many = scatter(47_000)
    compare(f"{pieces():,} scattered props", many, few, f"{few_count:,}")

    write_circuit("road", 50_000)
    write_circuit("short", 5_000)
    write_hills("hills.png", 1025)
    plain: Keys = {"path": "road.json", "width": 8, "side": "both"}
    hills: Keys = {"terrain": "hills.png", "terrain_size": [2048, 120, 2048], "max_grade": 10, "carve": 1}
    ground: Keys = {**plain, **hills, "path": "short.json"}
    fence: Keys = {"kind": "fence", "panel": str(SAMPLES / "panel.obj"), "post": str(SAMPLES / "post.obj")}
    rail: Keys = {"kind": "sweep", "mesh": str(SAMPLES / "rail.obj")}
    lamps: Keys = {"kind": "place", "mesh": str(SAMPLES / "lamp.obj"), "spacing": 30, "side": None}
    # Each rule holds everywhere, so that it saves no work.
    for job, scene, layer, rule in (
        ("50 km of fence, with a rule on bends", plain, fence, "inside or outside or radius > 0"),
        ("50 km of rail, with a rule on grades", plain, rail, "abs(grade) < 90"),
        ("50 km of lamps, 30 m apart, with a rule on both", plain, lamps, "radius > 0 and abs(grade) < 90"),
        ("5 km of rail on carved ground, with a rule on drops", ground, rail, "drop > -90"),
    ):
        compare(job, build(scene, {**layer, "where": rule}), build(scene, layer), "without")


main()
