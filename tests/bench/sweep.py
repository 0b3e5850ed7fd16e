"""Times whole processes, beside three.js, Blender and a plain write, and prints a Markdown table.

Usage: sweep.py SPLINECAST, in an empty folder on the disk to be measured.
"""

import json
import math
from pathlib import Path

from timing import HEADING, HERE, measure, ours, show, write_circuit, write_tile


def against_three() -> None:
    theirs = measure(["node", str(HERE / "three_sweep.mjs"), "5.json", "tile.obj", "out.glb"])
    cost = ours("sweep 5.json tile.obj -o out.glb", runs=41)  # Seven would last no longer than one hiccup.
    show("5 km to GLB", cost, f"{theirs.seconds / cost.seconds:.0f} times as fast as three.js's {theirs.seconds:.2f} s")
    for option in ("--collider plain", "--lod 0.02,0.2", "--compress quantize", "--compress meshopt"):
        more = ours(f"sweep 5.json tile.obj {option} -o out.glb")
        megabytes = Path("out.glb").stat().st_size / 1e6
        show(f"The same with `{option}`", more, f"{more.seconds / cost.seconds:.0f} times as long; {megabytes:.1f} MB")


def against_blender() -> None:
    job = ["5.json", "tile.obj", "out.obj"]
    theirs = measure(["blender", "-b", "--python-exit-code", "1", "-P", str(HERE / "blender_sweep.py"), "--", *job], 3)
    cost = ours("sweep 5.json tile.obj -o out.obj")
    show("5 km to OBJ", cost, f"{theirs.seconds / cost.seconds:.0f} times as fast as Blender's {theirs.seconds:.1f} s")


def against_the_disk() -> None:
    cost = ours("sweep 50.json tile.obj -o out.glb")
    plain = measure(["dd", "if=/dev/zero", "of=out.bin", "bs=1M", f"count={Path('out.glb').stat().st_size >> 20}"])
    show("50 km to GLB", cost, f"{cost.seconds / plain.seconds:.2f} times as long as a write of as many bytes")


def overlapping_laps() -> None:
    costs = []
    for laps in (4, 40):
        turns = [step / 12 for step in range(12 * laps + 1)]
        points = [[40 * math.cos(math.tau * turn), turn / 1000, 40 * math.sin(math.tau * turn)] for turn in turns]
        Path("laps.json").write_text(json.dumps(points))
        costs.append(ours("check laps.json --envelope 2,2", status=3))
    show("40 laps on each other in `check`", costs[1], f"{costs[1].seconds / costs[0].seconds:.1f} times as long as 4")


def growth(job: str, words: str) -> None:
    small, large = (ours(words.format(kilometres)) for kilometres in (5, 50))
    show(f"50 km of {job}", large, f"{large.seconds / small.seconds:.1f} times as long as 5 km")


def main() -> None:
    write_tile()
    write_circuit("5", 5_000)
    write_circuit("50", 50_000)
    print(HEADING)
    against_three()
    against_blender()
    against_the_disk()
    growth("`sweep`", "sweep {}.json tile.obj -o out.glb")
    growth("`fence`, offset", "fence {}.json @panel.obj --post @post.obj --offset 6 -o out.glb")
    growth("`extrude`", "extrude {}.json --profile circle:1 -o out.glb")
    growth("`check`", "check {}.json --envelope 4,3")
    overlapping_laps()
    show("`check` of a coaster with an envelope of 8 by 8 m", ours("check @coaster.json --envelope 8,8", status=3))
    shaped = "sweep {}-shaped.json @road.obj --fit-width --keep-edges 0.6 --chunk-length 250 -o out.glb"
    growth("a coarse tile, cut, with widths, roll and chunks", shaped)
    fence = "fence 50.json @panel.obj --post @post.obj --count"
    show("A million GPU instances", ours(f"{fence} 500000 --instancing gpu -o out.glb"))
    show("A million instances as CSV", ours(f"{fence} 500000 -o out.csv"))
    show("100,000 instances as nodes", ours(f"{fence} 50000 -o out.glb"))
    show("The demo's picture", ours("build @race-track.json -o out.png"))


main()
