"""Draws icon.svg as the PNG files that an installed app needs. Usage: draw_icons.py ICON.svg FOLDER"""

import math
import pathlib
import re
import struct
import sys
import zlib

# Each has its side, and how much of that the mark takes. A system cuts its own shape out of the last two, so
# the mark's background fills them.
ICONS = {"icon-192.png": (192, 1), "icon-512.png": (512, 1), "icon-maskable.png": (512, 0.66), "icon-apple.png": (180, 0.86)}
SVG_SIDE = 32
SAMPLES = 4


def read_polygons(svg):
    return [(bytes.fromhex(colour + "ff"), [tuple(map(float, point.split(","))) for point in points.split()])
            for colour, points in re.findall(r'<polygon fill="#(\w{6})" points="([^"]+)"', svg)]


def sample_line(polygons, y, background, width):
    line = bytearray(background * width)
    for colour, points in polygons:
        crossings = sorted(math.ceil(x1 + (y - y1) * (x2 - x1) / (y2 - y1) - 0.5)
                           for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1]) if (y1 <= y) != (y2 <= y))
        for left, right in zip(crossings[::2], crossings[1::2]):
            line[4 * left:4 * right] = colour * (right - left)
    return line


def draw(polygons, side, share):
    """Returns the rows, with four bytes for each pixel."""
    width = side * SAMPLES
    scale, margin = width * share / SVG_SIDE, width * (1 - share) / 2
    placed = [(colour, [(margin + x * scale, margin + y * scale) for x, y in points]) for colour, points in polygons]
    background = polygons[0][0][:3] + (b"\0" if share == 1 else b"\xff")
    rows = []
    for y in range(side):
        lines = [sample_line(placed, y * SAMPLES + i + 0.5, background, width) for i in range(SAMPLES)]
        row = bytearray(4 * side)
        for channel in range(4):
            samples = [line[4 * i + channel::4 * SAMPLES] for line in lines for i in range(SAMPLES)]
            row[channel::4] = (total // len(samples) for total in map(sum, zip(*samples)))
        rows.append(row)
    return rows


def png_of(rows):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", len(rows), len(rows), 8, 6, 0, 0, 0),
              b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
                                           for chunk in chunks)


def main():
    icon, folder = map(pathlib.Path, sys.argv[1:])
    polygons = read_polygons(icon.read_text())
    for name, (side, share) in ICONS.items():
        (folder / name).write_bytes(png_of(draw(polygons, side, share)))


if __name__ == "__main__":
    main()
