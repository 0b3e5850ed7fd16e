"""Times `info` on a large file of each kind and on one ten times as large, and prints a Markdown table.

Usage: readers.py SPLINECAST, in an empty folder.
"""

import math
import multiprocessing
import os
import statistics
import struct
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

INPUTS = Path(__file__).resolve().parent.parent / "inputs"
RUNS = 3
USUAL_COUNT = 20_000
Point = tuple[float, float]


def wave(count: int) -> list[Point]:
    """A road in UTM, with a point every metre."""
    return [(500_000.001 + i, 4_100_000 + 20 * math.sin(i / 30)) for i in range(count)]


def strip(count: int) -> tuple[list[tuple[float, float, float]], list[tuple[int, ...]]]:
    """The vertices and triangles of a ribbon along that road."""
    vertices = [(x, 100.0, -y - side) for x, y in wave(count // 2 + 1) for side in (0, 4)]
    return vertices, [(i, i + 2 - i % 2, i + 1 + i % 2) for i in range(count)]


def joined(values: Iterable[Iterable[float]], between: str) -> str:
    return between.join(str(number) for value in values for number in value)


def dxf(entities: str, blocks: str = "") -> str:
    return f"0 SECTION 2 BLOCKS {blocks} 0 ENDSEC 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF".replace(" ", "\n")


def dxf_lines(count: int) -> str:
    points = wave(count + 1)
    order = sorted(range(count), key=lambda i: i * 7919 % count)
    return dxf(" ".join("0 LINE 10 {} 20 {} 11 {} 21 {}".format(*points[i], *points[i + 1]) for i in order))


def dxf_spline(count: int) -> str:
    knots = " ".join(f"40 {i}" for i in range(count + 4))
    return dxf(f"0 SPLINE 71 3 {knots} " + " ".join(f"10 {x} 20 {y}" for x, y in wave(count)))


def dxf_blocks(count: int) -> str:
    inserts = " ".join(f"0 INSERT 2 b 10 {x} 20 {y}" for x, y in wave(count))
    return dxf(inserts, "0 BLOCK 2 b 0 LINE 10 0 11 0.5 0 ENDBLK")


def kml(count: int) -> str:
    tuples = " ".join(f"{6 + i * 1e-5:.6f},{50 + 1e-4 * math.sin(i / 30):.7f},9" for i in range(count))
    return f"<kml><LineString><coordinates>{tuples}</coordinates></LineString></kml>"


def table(count: int) -> str:
    rows = (f"{x},{y},9,2024-05-01T{i // 3600 % 24}:{i // 60 % 60}:{i % 60}\n" for i, (x, y) in enumerate(wave(count)))
    return "E (ft),N (ft),Elev (ft),time\n" + "".join(rows)


def svg(count: int) -> str:
    rules = "".join(f"g .c{i}{{transform:translateX({i}px)}}" for i in range(count))
    shapes = "".join(f'<path class="c{i}" d="&d;"/>' for i in range(count))
    return f'<!DOCTYPE svg [<!ENTITY d "M0 0H1">]><svg><style>{rules}</style><g>{shapes}</g></svg>'


def ply(count: int) -> bytes:
    vertices, faces = strip(count)
    head = f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n"
    head += "".join(f"property double {axis}\n" for axis in "xyz")
    head += f"element face {count}\nproperty list uchar int vertex_indices\nend_header\n"
    data = [struct.pack("<3d", *vertex) for vertex in vertices] + [struct.pack("<B3i", 3, *face) for face in faces]
    return head.encode() + b"".join(data)


def stl(count: int) -> str:
    vertices, faces = strip(count)
    loops = ("".join("vertex {} {} {}\n".format(*vertices[i]) for i in face) for face in faces)
    return "solid\n" + "".join(f"facet\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops) + "endsolid\n"


def fbx(count: int) -> str:
    vertices, faces = strip(count)
    text = (INPUTS / "mesh.fbx").read_text().replace("5000.001,0,0,5000.001,0,4,5002.001,0,0", joined(vertices, ","))
    return text.replace("0,1,-3", joined(((a, b, ~c) for a, b, c in faces), ","))


def dae(count: int) -> str:
    vertices, faces = strip(count)
    text = (INPUTS / "mesh.dae").read_text().replace('count="3"', f'count="{len(vertices)}"')
    text = text.replace('9">5000.001 0 0 5000.001 0 4 5002.001 0 0', f'{3 * len(vertices)}">{joined(vertices, " ")}')
    text = text.replace('polylist count="1"', f'polylist count="{count}"')
    return text.replace("3</vcount><p>0 1 2", f"{'3 ' * count}</vcount><p>{joined(faces, ' ')}")


def spiral_face(count: int) -> str:
    """One face with a tenth as many corners, which has ears only at its two ends."""
    side = [(i / 20, 10 + i / 20) for i in range(count // 20)]
    corners = side + [(angle, radius + 2) for angle, radius in reversed(side)]
    vertices = "".join(f"v {radius * math.cos(angle)} 0 {radius * math.sin(angle)}\n" for angle, radius in corners)
    return vertices + "f " + " ".join(str(i + 1) for i in range(len(corners)))


def compressed(command: str) -> Callable[[int], bytes]:
    """Gives a maker of what the command turns in.obj into, as out.glb."""

    def make(count: int) -> bytes:
        vertices, faces = strip(count)
        lines = [f"v {(x - 5e5) % 200} {(x - 5e5) // 200} {z + 4.1e6}" for x, _, z in vertices]
        Path("in.obj").write_text("\n".join(lines + ["f {} {} {}".format(*(i + 1 for i in face)) for face in faces]))
        subprocess.run(command, shell=True, check=True, capture_output=True)
        return Path("out.glb").read_bytes()

    return make


KINDS: dict[str, tuple[str, Callable[[int], str | bytes]]] = {
    "DXF lines, shuffled": ("dxf", dxf_lines),
    "DXF spline": ("dxf", dxf_spline),
    "DXF inserts": ("dxf", dxf_blocks),
    "KML": ("kml", kml),
    "Table with units and times": ("csv", table),
    "SVG with a rule and an entity for each path": ("svg", svg),
    "Binary PLY": ("ply", ply),
    "Text STL": ("stl", stl),
    "FBX in UTM": ("fbx", fbx),
    "DAE in UTM": ("dae", dae),
    "One spiral face, with a tenth as many corners": ("obj", spiral_face),
    "meshopt": ("glb", compressed("gltfpack -cc -vp 16 -i in.obj -o out.glb")),
    "Draco": ("glb", compressed("gltfpack -noq -i in.obj -o in.glb && draco_transcoder -qp 16 -i in.glb -o out.glb")),
}


def write(kind: str, count: int, file: Path) -> None:
    contents = KINDS[kind][1](count)
    file.write_bytes(contents.encode() if isinstance(contents, str) else contents)


def cost(kind: str, count: int) -> tuple[float, float]:
    """Processor seconds, with those of any trial, and peak MiB."""
    file = Path(f"input.{KINDS[kind][0]}")
    # A child's peak memory counts its parent's, so the file is made in another process.
    writer = multiprocessing.Process(target=write, args=(kind, count, file))
    writer.start()
    writer.join()
    usages = []
    for _ in range(RUNS):
        job = subprocess.Popen([sys.argv[1], "info", file, "-q"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(job.pid, 0)
        if status != 0 or writer.exitcode != 0:
            sys.exit(f"{kind} failed")
        usages.append(usage)
    return statistics.median(usage.ru_utime + usage.ru_stime for usage in usages), usages[0].ru_maxrss / 1024


def main() -> None:
    print(f"| File | {USUAL_COUNT:,} | {10 * USUAL_COUNT:,} |\n| --- | --- | --- |")
    for kind in KINDS:
        costs = ("{:.2f} s, {:.0f} MiB".format(*cost(kind, count)) for count in (USUAL_COUNT, 10 * USUAL_COUNT))
        print(f"| {kind} | {' | '.join(costs)} |", flush=True)


if __name__ == "__main__":
    main()
