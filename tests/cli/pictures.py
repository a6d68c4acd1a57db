"""Reads the indexed PNG files that zxgold writes."""

import struct
import zlib


def read(image: bytes) -> list[list[int]]:
    """Rows of palette indices: the colour, plus 8 if it is bright."""
    width, height, depth = struct.unpack_from(">IIB", image, 16)
    data, at = b"", 8
    while at < len(image):
        size, name = struct.unpack_from(">I4s", image, at)
        data += image[at + 8:at + 8 + size] * (name == b"IDAT")
        at += size + 12
    data = zlib.decompress(data)
    stride = len(data) // height
    rows = []
    for at in range(0, len(data), stride):
        if data[at] != 0:
            raise ValueError("the row is filtered")
        bits = int.from_bytes(data[at + 1:at + stride], "big")
        rows.append([bits >> (width - 1 - x) * depth & (1 << depth) - 1 for x in range(width)])
    return rows
