"""Times whole processes, beside Blender and a plain write, and prints a Markdown table.

Usage: sweep.py SPLINECAST, in an empty folder on the disk to be measured.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent.parent / "samples"
RUNS = 7
PLAIN_BYTES_PER_TRIANGLE = 30


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def write_circuit(name: str, metres: float) -> None:
    """A hilly ring of about that length with a point every 10 m, and the same with widths and roll."""
    bends = round(metres / 400)

    def place(angle: float) -> list[float]:
        radius = metres / 6.8 + 35 * math.sin(bends * angle)
        return [radius * math.cos(angle), 9 * math.sin((bends + 1) * angle), radius * math.sin(angle)]

    count = round(metres / 10)
    step = math.tau / count
    plain: list[dict[str, object]] = []
    shaped: list[dict[str, object]] = []
    for angle in (i * step for i in range(count)):
        out = [(b - a) * 1000 / 6 for a, b in zip(place(angle - step / 1000), place(angle + step / 1000))]
        point: dict[str, object] = {"position": place(angle), "in": [-x for x in out], "out": out}
        plain.append(point)
        shaped.append(dict(point, roll=8 * math.sin(bends * angle), width=10 + 2 * math.cos(3 * bends * angle)))
    Path(f"{name}.json").write_text(json.dumps({"closed": True, "points": plain}))
    Path(f"{name}-shaped.json").write_text(json.dumps({"closed": True, "points": shaped}))


def write_tile() -> None:
    """2 m of bumpy road, 8 m wide, in 1,024 triangles."""
    columns, rows = 33, 17
    lines = ["vn 0 1 0"]
    for row in range(rows):
        for column in range(columns):
            x, z = column / 4 - 4, row / 8
            lines += [f"v {x} {0.05 * math.cos(3 * x) * math.cos(math.pi * z):.6f} {z}", f"vt {x / 8} {z / 2}"]
            if row > 0 and column > 0:
                last = row * columns + column + 1
                for face in ((last, last - columns, last - 1), (last - 1, last - columns, last - columns - 1)):
                    lines.append("f " + " ".join(f"{vertex}/{vertex}/1" for vertex in face))
    Path("tile.obj").write_text("\n".join(lines) + "\n")


def run_once(command: list[str]) -> Cost:
    for old in Path().glob("out.*"):
        old.unlink()
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"this failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def measure(command: list[str], runs: int = RUNS) -> Cost:
    costs = [run_once(command) for _ in range(runs)]
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))


def ours(words: str) -> Cost:
    return measure([sys.argv[1], *(word.replace("@", f"{SAMPLES}/") for word in words.split())])


def show(job: str, cost: Cost, comparison: str = "") -> None:
    print(f"| {job} | {cost.seconds:.3f} s | {cost.mebibytes:.0f} MiB | {comparison} |", flush=True)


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
    print("| Job | Time | Peak memory | For comparison |\n| --- | --- | --- | --- |")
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
