"""Writes the heightmap of the mountain road sample: a hillside with a spur and a ravine, roughened by noise.

Usage: make_mountain.py samples/mountain.png
"""

import math
import random
import struct
import sys
import zlib

PIXELS = 161
METRES = 320
WHITE = 120


def value_noise(x: float, z: float, wavelength: int) -> float:
    def corner(column: int, row: int) -> float:
        return random.Random(f"{wavelength} {column} {row}").random() * 2 - 1

    def blend(first: float, second: float, share: float) -> float:
        return first + (second - first) * share * share * (3 - 2 * share)

    (column, across), (row, down) = divmod(x / wavelength, 1), divmod(z / wavelength, 1)
    rows = [blend(corner(int(column), own), corner(int(column) + 1, own), across) for own in (int(row), int(row) + 1)]
    return blend(rows[0], rows[1], down)


def bump(distance: float, radius: float) -> float:
    return math.exp(-((distance / radius) ** 2))


def height(x: float, z: float) -> float:
    hillside = 26 + 0.17 * (METRES / 2 - z) + 38 * bump(math.hypot(x + 70, z + 150), 55)
    spur = 12 * bump(x + 25, 20) * bump(z - 28, 40)
    ravine = 24 * bump(x - 8 - 9 * math.sin(z / 37), 17) * bump(max(0, 115 - z), 38)
    noise = sum(value_noise(x, z, wavelength) * wavelength / 32 for wavelength in (64, 32, 16, 8))
    return hillside + spur - ravine + noise


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def main() -> None:
    places = [METRES * (i / (PIXELS - 1) - 0.5) for i in range(PIXELS)]
    rows = [struct.pack(f">x{PIXELS}H", *(round(height(x, z) / WHITE * 0xFFFF) for x in places)) for z in places]
    header = struct.pack(">IIBBBBB", PIXELS, PIXELS, 16, 0, 0, 0, 0)
    with open(sys.argv[1], "wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header))
        file.write(chunk(b"IDAT", zlib.compress(b"".join(rows), 9)) + chunk(b"IEND", b""))


main()
