"""Times whole processes, beside Blender and a plain write, and prints a Markdown table.

Usage: sweep.py SPLINECAST, in an empty folder on the disk to be measured.
"""

import json
from pathlib import Path

from timing import HEADING, HERE, measure, ours, show, write_circuit, write_tile

PLAIN_BYTES_PER_TRIANGLE = 30


def against_blender(extension: str) -> None:
    job = ["5.json", "tile.obj", f"out.{extension}"]
    theirs = measure(["blender", "-b", "--python-exit-code", "1", "-P", str(HERE / "blender_sweep.py"), "--", *job], 3)
    cost = ours(f"sweep 5.json tile.obj -o out.{extension}")
    ratio = f"{theirs.seconds / cost.seconds:.0f} times as fast as Blender's {theirs.seconds:.1f} s"
    show(f"5 km to {extension.upper()}", cost, ratio)


def against_the_disk() -> None:
    cost = ours("sweep 50.json tile.obj -o out.glb --report report.json")
    mebibytes = json.loads(Path("report.json").read_text())["triangles"] * PLAIN_BYTES_PER_TRIANGLE >> 20
    plain = measure(["dd", "if=/dev/zero", "of=out.bin", "bs=1M", f"count={mebibytes}"])
    show("50 km to GLB", cost, f"{cost.seconds / plain.seconds:.2f} times as long as a plain write")


def growth(job: str, words: str) -> None:
    small, large = (ours(words.format(kilometres)) for kilometres in (5, 50))
    show(f"50 km of {job}", large, f"{large.seconds / small.seconds:.1f} times as long as 5 km")


def main() -> None:
    write_tile()
    write_circuit("5", 5_000)
    write_circuit("50", 50_000)
    print(HEADING)
    against_blender("glb")
    against_blender("obj")
    against_the_disk()
    growth("`sweep`", "sweep {}.json tile.obj -o out.glb")
    growth("`fence`, offset", "fence {}.json @panel.obj --post @post.obj --offset 6 -o out.glb")
    growth("`extrude`", "extrude {}.json --profile circle:1 -o out.glb")
    growth("`check`", "check {}.json --envelope 4,3")
    shaped = "sweep {}-shaped.json @road.obj --fit-width --keep-edges 0.6 --chunk-length 250 -o out.glb"
    growth("a coarse tile, cut, with widths, roll and chunks", shaped)
    fence = "fence 50.json @panel.obj --post @post.obj --count"
    show("A million GPU instances", ours(f"{fence} 500000 --instancing gpu -o out.glb"))
    show("A million instances as CSV", ours(f"{fence} 500000 -o out.csv"))
    show("100,000 instances as nodes", ours(f"{fence} 50000 -o out.glb"))
    show("The demo's picture", ours("build @race-track.json -o out.png"))


main()
