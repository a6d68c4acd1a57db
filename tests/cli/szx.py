"""Reads and writes just enough of the SZX snapshot format to pass machine states around."""

import struct
import zlib

PAIRS = ("AF", "BC", "DE", "HL", "AF'", "BC'", "DE'", "HL'", "IX", "IY", "SP", "PC")
MACHINE_IDS = {"16k": 0, "48k": 1, "128k": 2, "48k-ntsc": 15}
CPU_LAYOUT = "<12H5BIBBH"
BANK_SIZE = 0x4000
KEMPSTON, NO_JOYSTICK = 0, 8


def chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body


def write(machine: str, registers: dict[str, int], banks: dict[int, bytes]) -> bytes:
    """`registers` may also hold I, R, IFF, IM, tstate and paging; what it lacks is 0."""
    cpu = [registers.get(name, 0) for name in (*PAIRS, "I", "R", "IFF", "IFF", "IM", "tstate")]
    image = b"ZXST" + bytes([1, 4, MACHINE_IDS[machine], 0])
    image += chunk(b"Z80R", struct.pack(CPU_LAYOUT, *cpu, 0, 0, 0))
    image += chunk(b"SPCR", bytes([7, registers.get("paging", 0), 0, 7, 0, 0, 0, 0]))
    image += chunk(b"JOY\0", bytes([0, 0, 0, 0, KEMPSTON, NO_JOYSTICK]))
    for number, content in banks.items():
        image += chunk(b"RAMP", bytes([0, 0, number]) + content)
    return image


def read(image: bytes) -> tuple[dict[str, int], bytes]:
    """The registers, and 64K of memory as a 48K has it, with zeros for the ROM."""
    registers: dict[str, int] = {}
    banks = {}
    at = 8
    while at < len(image):
        name, size = struct.unpack_from("<4sI", image, at)
        body = image[at + 8:at + 8 + size]
        at += 8 + size
        if name == b"Z80R":
            names = (*PAIRS, "I", "R", "IFF", "IFF2", "IM", "tstate")
            registers.update(zip(names, struct.unpack_from(CPU_LAYOUT, body)))
        elif name == b"SPCR":
            registers["border"] = body[0]
        elif name == b"RAMP":
            banks[body[2]] = zlib.decompress(body[3:]) if body[0] & 1 else body[3:]
    return registers, b"".join(banks.get(n, bytes(BANK_SIZE)) for n in (-1, 5, 2, 0))
