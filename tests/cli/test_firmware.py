"""The Spectrum's built-in firmware against Sinclair's ROM, entry point by entry point.

rom_calls.txt holds what Sinclair's ROM leaves after each call. With that ROM in ZXGOLD_ROMS the
table itself is checked too, and a failure shows the line that a new call needs.
"""

import zlib
from pathlib import Path

import szx
from harness import Case
from rom_calls import CALLS, TIMED, UNLIKE
from roms import firmwares

OPENING = """
        org $8000
        jp start
fill:   ld bc,$b1c1
        ld de,$d1e1
        ld hl,$8191
        ret
start:  di
"""
SET_REGISTERS = "ld ix,$1234|push ix|pop af|ex af,af'|push ix|pop af|call fill|exx|call fill|"
REGISTERS = ("AF", "BC", "DE", "HL", "AF'", "BC'", "DE'", "HL'", "IX", "IY", "SP", "I", "border")
T_ADDR, MEMBOT, MEMBOT_END, VARIABLES_END, UDG = 23668, 23698, 23728, 23734, 65368
CALCULATOR_PAGE = 0x36  # the calculator leaves the address of one of its routines in DE'


def checksums(memory):
    """T_ADDR points into the ROM, and MEMBOT is the calculator's scratch space."""
    variables = (memory[0x5B00:T_ADDR] + memory[T_ADDR + 2:MEMBOT]
                 + memory[MEMBOT_END:VARIABLES_END] + memory[UDG:])
    return {"screen": zlib.crc32(memory[0x4000:0x5B00]), "variables": zlib.crc32(variables)}


class Firmware(Case):
    def after(self, name, rom):
        call = CALLS[name]
        code, *keys = (call,) if isinstance(call, str) else call
        lines = (SET_REGISTERS + code if code else "").replace("|", "\n ")
        self.write("call.asm", f"{OPENING} {lines}\ndone: jr done\n")
        steps = [{"press": keys, "for": 8}] * bool(keys) + [{"reach": "done"}]
        self.write("call.json", {"program": "call.asm", "rom": rom, "steps": steps})
        frame, = self.values("call.json", "frame", options=("--snapshot", "call.szx"))
        registers, memory = szx.read((self.folder / "call.szx").read_bytes())
        state = {**{key: registers[key] for key in REGISTERS}, **checksums(memory)}
        if state["DE'"] >> 8 == CALCULATOR_PAGE:
            state["DE'"] = 0
        if name in TIMED:
            state.update(frame=frame, tstate=registers["tstate"], R=registers["R"])
        return " ".join("-" if key in UNLIKE.get(name, ()) else f"{value:X}"
                        for key, value in state.items())

    def test_each_call_leaves_what_sinclairs_rom_leaves(self):
        table = Path(__file__).with_name("rom_calls.txt").read_text().splitlines()
        expected = dict(line.split(": ") for line in table if not line.startswith("#"))
        self.assertLessEqual(set(expected), set(CALLS))
        for rom in firmwares():
            for name in CALLS:
                with self.subTest(name, rom=rom):
                    self.assertEqual(self.after(name, rom), expected.get(name))

    def test_state_at_usr_after_a_tape_has_loaded(self):
        self.write("game.bas", '10 CLEAR 32767: LOAD ""CODE: RANDOMIZE USR 32768\n')
        self.write("code.asm", " org $8000\nstart: jr start\n")
        for rom in firmwares():
            self.write("a.json", {"program": ["game.bas", "code.asm"], "rom": rom,
                                  "steps": [{"reach": "start"}]})
            rows = self.zxgold("run", "a.json", "--text", "--snapshot", "a.szx").stdout
            registers, memory = szx.read((self.folder / "a.szx").read_bytes())
            self.assertEqual(rows.strip(), "Bytes: code", rom)
            self.assertEqual([registers[key] for key in ("BC", "HL'", "IY", "SP", "I", "IM")],
                             [0x8000, 0x2758, 0x5C3A, 0x7FE8, 0x3F, 1], rom)
            self.assertEqual(checksums(memory)["variables"], 1314307362, rom)

    def test_interrupts_go_on_with_the_128ks_rom_0_paged_in(self):
        self.write("a.asm", " org $8000\n ld bc,$7ffd\n ld a,3\n out (c),a\nx: halt\n jr x\n")
        self.write("a.json", {"program": "a.asm", "machine": "128k",
                              "steps": [{"frame": 5, "press": "P"}, {"frame": 21}]})
        self.assertEqual(self.values("a.json", "bank", "peek(23560)", "word(23672)"), [3, 112, 120])

    def test_basic_still_runs(self):
        self.write("a.bas", '10 CLS: LET a$=STR$ (6*7): PRINT AT 1,2; INK 2;"N=";a$;TAB 9;SQR 81\n'
                            '20 INPUT b$: PRINT b$;SCREEN$ (1,2)\n30 PAUSE 0\n')
        for rom in firmwares():
            self.write("a.json", {"program": "a.bas", "rom": rom,
                                  "steps": [{"frame": 20, "type": "Hi\n"}, {"wait": 10}]})
            rows = self.zxgold("run", "a.json", "--text").stdout.splitlines()
            self.assertEqual(rows[1], "  N=42   9", rom)
            self.assertEqual(rows[2], "HiN", rom)
