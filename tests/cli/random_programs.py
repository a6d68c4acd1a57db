"""Seeded programs that put every Z80 opcode through every kind of Spectrum memory and port.

Every RAM bank holds the same code, so that it can run at $4000, $8000 or $C000 whatever is paged
in. It comes in chunks, each of which ends by calling CHECK in a ROM that is also made here.
Pointers are aimed at the data before each instruction that writes, so the code stays whole.
"""

import random
import struct
from collections.abc import Iterator

DATA, DATA_END, CODE, CODE_END, VECTOR, BANK = 0x0100, 0x1A00, 0x1C00, 0x3E00, 0x3EFF, 0x4000
CHECK, FINISH, SUM_MEMORY, HANDLER = 0x0100, 0x0101, 0x0110, 0x0130
CB, DD, ED, FD = 0xCB, 0xDD, 0xED, 0xFD
PREFIXES = (CB, DD, ED, FD)
LD_BC, LD_DE, LD_HL, LD_SP, LD_A, PUSH_HL, EI = 0x01, 0x11, 0x21, 0x31, 0x3E, 0xE5, 0xFB
JP, CALL, RET, RST_0, HALT = 0xC3, 0xCD, 0xC9, 0xC7, 0x76
USING_HL = {0x34, 0x35, 0x36, *range(0x70, 0x78), *range(0x46, 0xC0, 8)} - {HALT}
PASSES = 6

Opcode = tuple[int, ...]


def every_opcode() -> list[Opcode]:
    """Without RST 0, which is a reset, and prefixes that another prefix cancels."""
    plain = [code for code in range(256) if code not in (*PREFIXES, RST_0)]
    return ([(*prefix, code) for prefix in ((), (DD,), (FD,)) for code in plain]
            + [(*prefix, code) for prefix in ((CB,), (ED,), (DD, CB), (FD, CB))
               for code in range(256)])


def op(code: int, word: int) -> bytes:
    return struct.pack("<BH", code, word)


def make_rom(rng: random.Random) -> bytes:
    rom = bytearray(rng.randbytes(BANK))
    pieces = {address: bytes([RET]) for address in (*range(8, 0x38, 8), CHECK)}
    pieces[0x38] = bytes([EI, RET])  # so short that it can be interrupted again
    pieces[FINISH] = b"\x18\xfe"
    # ld hl,$4000; loop: ld a,(hl); xor e; rlca; ld e,a; add a,d; ld d,a; inc hl; ld a,h; or l
    pieces[SUM_MEMORY] = bytes.fromhex("210040 7e ab 07 5f 82 57 23 7c b5 20f5") + op(JP, CHECK)
    pieces[HANDLER] = bytes.fromhex("e5 2a0080 23 220080 e1 fb ed4d")  # counts at $8000
    pieces[VECTOR] = struct.pack("<H", HANDLER)
    for address, piece in pieces.items():
        rom[address:address + len(piece)] = piece
    return bytes(rom)


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.code = bytearray()
        self.base = 0x8000

    def after(self, length: int) -> int:
        return self.base + CODE + len(self.code) + length

    def pointer(self) -> int:
        return self.rng.randrange(4) * BANK + self.rng.randrange(DATA, DATA_END)

    def stack(self) -> int:
        return self.rng.randrange(1, 4) * BANK + self.rng.randrange(DATA, DATA_END)

    def port(self) -> int:
        """Not the paging port, which a stray byte would lock, nor one that two devices answer."""
        low = self.rng.choice((0xFE, 0xFF, 0xFF, 0x1F, 0xFD, self.rng.randrange(256)))
        if low < 0x20:  # the joystick, and neither the ULA nor the sound chip
            low |= 3
        elif not low & 1:  # the ULA, and not the sound chip
            low |= 2
        return self.rng.randrange(0 if low & 2 else 0x80, 0x100) << 8 | low

    def add(self, *parts: bytes | int) -> None:
        for part in parts:
            self.code += bytes([part]) if isinstance(part, int) else part

    def extended(self, code: int) -> None:
        operand = b""
        if code & 0xC6 == 0x40:  # IN r,(C) and OUT (C),r
            self.add(op(LD_BC, self.port()))
        elif code & 0xC7 == 0x43:  # LD (nn),rr and LD rr,(nn)
            operand = struct.pack("<H", self.stack())
            if code == 0x7B:
                self.add(ED, 0x73, operand)
        elif code & 0xC7 == 0x45:  # RETN and RETI
            self.add(op(LD_HL, self.after(6)), PUSH_HL)
        elif code == 0x47:  # LD I,A
            self.add(LD_A, self.rng.randrange(4) * 0x40 + (VECTOR >> 8))
        elif code in (0x67, 0x6F):  # RRD and RLD
            self.add(op(LD_HL, self.pointer()))
        elif code & 0xE4 == 0xA0:  # the block instructions
            count, is_io = self.rng.randrange(1, 100), code & 2
            self.add(op(LD_HL, self.pointer()), op(LD_DE, self.pointer()),
                     op(LD_BC, count << 8 | self.port() & 0xFF | 2 if is_io else count))
        self.add(ED, code, operand)

    def main(self, prefix: bytes, code: int) -> None:
        byte = self.rng.randbytes(1)
        size = len(prefix) + 1
        operand = b""
        if code in USING_HL:
            self.add(prefix, op(LD_HL, self.pointer()))
            operand = byte * len(prefix) + byte * (code == 0x36)
        elif code in (0x02, 0x12):
            self.add(op(code - 1, self.pointer()))
        elif code in (0x22, 0x2A, 0x32, 0x3A, LD_SP):
            operand = struct.pack("<H", self.stack() if code == LD_SP else self.pointer())
        elif code in (LD_BC, LD_DE, LD_HL):
            operand = self.rng.randbytes(2)
        elif code & 0xC7 in (0x06, 0xC6):
            operand = byte
        elif code & 0xC7 == 0 and code >= 0x10:  # JR and DJNZ
            operand = b"\0"
        elif code & 0xC7 in (0xC2, 0xC4) or code in (JP, CALL):
            operand = struct.pack("<H", self.after(size + 2))
        elif code & 0xC7 == 0xC0 or code == RET:
            self.add(op(LD_HL, self.after(4 + size)), PUSH_HL)
        elif code in (0xE9, 0xF9):  # JP (HL) and LD SP,HL
            self.add(prefix, op(LD_HL, self.after(2 * size + 2) if code == 0xE9 else self.stack()))
        elif code in (0xD3, 0xDB):  # OUT (n),A and IN A,(n)
            port = self.port()
            self.add(LD_A, port >> 8)
            operand = bytes([port & 0xFF])
        elif code == HALT:
            self.add(EI)
        self.add(prefix, code, operand)

    def instruction(self, opcode: Opcode) -> None:
        prefix, code = bytes(opcode[:-1]), opcode[-1]
        if prefix == bytes([ED]):
            self.extended(code)
        elif CB not in prefix:
            self.main(prefix, code)
        else:
            if len(prefix) == 2 or code & 7 == 6:
                self.add(prefix[:-1], op(LD_HL, self.pointer()))
            self.add(prefix, self.rng.randbytes(len(prefix) - 1), code)

    def chunk(self, opcodes: list[Opcode]) -> None:
        self.add(op(LD_SP, self.stack()))
        if self.rng.random() < 0.2:
            self.add(op(LD_BC, 0x7FFD), LD_A, self.rng.randrange(0x20), ED, 0x79)
        if self.rng.random() < 0.5:
            self.add(EI)
        # I/O has too few opcodes to meet every phase of the ULA without help.
        for opcode in (*opcodes, self.rng.choice(((0xDB,), (0xD3,), (ED, 0x78), (ED, 0x59)))):
            self.instruction(opcode)
        self.base = self.rng.randrange(1, 4) * BANK
        self.add(op(CALL, CHECK))
        self.add(op(JP, self.after(3)))

    def bank(self) -> bytes:
        """Ends the code, which runs PASSES times, and sets it among random data."""
        counter = 0x8000 + DATA_END + 0x100
        self.add(op(LD_HL, counter), 0x35, op(0xC2, 0x8000 + CODE))  # dec (hl); jp nz
        self.add(0xF3, op(CALL, SUM_MEMORY), op(JP, FINISH))
        bank = bytearray(self.rng.randbytes(BANK))
        bank[counter % BANK] = PASSES
        bank[CODE:CODE + len(self.code)] = self.code
        bank[VECTOR:VECTOR + 2] = struct.pack("<H", HANDLER)
        return bytes(bank)


def programs(rng: random.Random, opcodes: list[Opcode]) -> Iterator[bytes]:
    """As many banks as it takes to hold the opcodes. Each starts at $8000 + CODE."""
    writer = Writer(rng)
    for at in range(0, len(opcodes), 5):
        if CODE + len(writer.code) > CODE_END - 100:
            yield writer.bank()
            writer = Writer(rng)
        writer.chunk(opcodes[at:at + 5])
    yield writer.bank()
