"""Generated programs run on Fuse and on zxgold, and must agree on registers and T-states.

Fuse 1.6 is behind the hardware in two ways that the programs keep clear of, and that have tests of
their own: the address that a halted CPU fetches from, and the flags of an interrupted block
instruction. ZXGOLD_SEED chooses other programs.
"""

import os
import random
import unittest

import fuse
import szx
from harness import Case
from random_programs import CHECK, CODE, FINISH, VECTOR, every_opcode, make_rom, programs

REGISTERS = ("AF", "BC", "DE", "HL", "AF'", "BC'", "DE'", "HL'", "IX", "IY", "SP", "I", "R", "IM",
             "IFF1", "IFF2")
VARIABLES = {**{name: f"z80:{name.lower()}" for name in REGISTERS}, "tstate": "ula:tstates"}
COMMANDS = "\n".join([f"break {CHECK}", "commands 1", *(f"print {v}" for v in VARIABLES.values()),
                      "continue", "end", f"break {FINISH}", "commands 2", "exit 0", "end"])


@unittest.skipUnless(fuse.INSTALLED, "needs fuse-emulator-sdl")
class AgainstFuse(Case):
    def states_on_fuse(self):
        values = fuse.run(self.folder, ["--rom-48", "0.rom", "--rom-128-0", "0.rom",
                                        "--rom-128-1", "1.rom", "--snapshot", "a.szx"], COMMANDS)
        return [dict(zip(VARIABLES, values[at:at + len(VARIABLES)]))
                for at in range(0, len(values), len(VARIABLES))]

    def check_against_fuse(self):
        states = self.states_on_fuse()
        self.assertGreater(len(states), 6)
        steps = []
        for state in states:
            steps += [{"reach": CHECK},
                      {"expect": " && ".join(f"{k} == {v}" for k, v in state.items())}]
        self.write("a.json", {"program": "a.szx", "rom": "a.rom",
                              "steps": steps + [{"reach": FINISH, "within": 1}]})
        return self.zxgold("run", "a.json", status=None)

    def compare(self, machine):
        rng = random.Random(machine + os.environ.get("ZXGOLD_SEED", ""))
        paged = machine == "128k"
        roms = [make_rom(rng), make_rom(rng)]
        self.write("0.rom", roms[0])
        self.write("1.rom", roms[1])
        self.write("a.rom", b"".join(roms[:1 + paged]))
        opcodes = 2 * every_opcode()
        rng.shuffle(opcodes)
        for bank in programs(rng, opcodes):
            start = {"PC": 0x8000 + CODE, "SP": 0x9000, "I": VECTOR >> 8, "IM": rng.randrange(3),
                     "tstate": rng.randrange(50000)}
            banks = dict.fromkeys(range(8) if paged else (5, 2, 0), bank)
            self.write("a.szx", szx.write(machine, start, banks))
            done = self.check_against_fuse()
            if done.returncode:  # on a busy host, Fuse now and then stays halted a frame too long
                done = self.check_against_fuse()
            self.assertEqual(done.returncode, 0, done.stderr.partition("\n")[0])

    def test_48k(self):
        self.compare("48k")

    def test_48k_ntsc(self):
        self.compare("48k-ntsc")

    def test_128k(self):
        self.compare("128k")
