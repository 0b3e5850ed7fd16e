"""What the benchmarks of whole processes share: their inputs, and timing a command."""

import json
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent.parent / "samples"
RUNS = 7
HEADING = "| Job | Time | Peak memory | For comparison |\n| --- | --- | --- | --- |"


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


def write_hills(file: str, pixels: int) -> None:
    import numpy  # Only some benchmarks need these two.
    import PIL.Image

    z, x = numpy.ogrid[:pixels, :pixels]
    hills = 31000 + 15000 * numpy.sin(x / 140) * numpy.cos(z / 160) + 900 * numpy.sin(x / 18 + z / 24)
    PIL.Image.fromarray(hills.astype(numpy.uint16)).save(file)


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


def seconds_of(command: list[str], expected: int) -> float:
    for old in Path().glob("out.*"):
        old.unlink()
    start = time.perf_counter()
    status = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False).returncode
    seconds = time.perf_counter() - start
    if status != expected:
        sys.exit(f"this failed: {' '.join(command)}")
    return seconds


def mebibytes_of(command: list[str], expected: int) -> float:
    """A child's peak memory is never less than its parent's, so the parent is GNU time, which is small."""
    seconds_of(["time", "--quiet", "--format=%M", "--output=peak.txt", *command], expected)
    return int(Path("peak.txt").read_text()) / 1024


def measure(command: list[str], runs: int = RUNS, status: int = 0) -> Cost:
    mebibytes = mebibytes_of(command, status)
    return Cost(statistics.median(seconds_of(command, status) for _ in range(runs)), mebibytes)


def ours(words: str, status: int = 0, runs: int = RUNS) -> Cost:
    return measure([sys.argv[1], *(word.replace("@", f"{SAMPLES}/") for word in words.split())], runs, status)


def show(job: str, cost: Cost, comparison: str = "") -> None:
    print(f"| {job} | {cost.seconds:.3f} s | {cost.mebibytes:.0f} MiB | {comparison} |", flush=True)
