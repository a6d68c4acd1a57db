"""Input past each limit of src/base/limits.h is refused, under caps on memory and CPU time."""

import os
import re
import resource
import struct
import zlib

from harness import ROOT, Case

LIMITS = {
    name: int(number) << int(shift or 0) for name, number, shift in
    re.findall(r"LIMIT_(\w+) = (\d+)(?: << (\d+))?", (ROOT / "src/base/limits.h").read_text())
}
SANITIZED = os.environ.get("ZXGOLD_SANITIZE") == "1"
MEMORY_CAP = 384 << 20
CPU_SECONDS_CAP = 60 if SANITIZED else 10


def apply_caps():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
    if not SANITIZED:  # the sanitizer reserves terabytes of address space
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


class Limits(Case):
    def setUp(self):
        super().setUp()
        self.write("game.asm", " org $8000\nmain: halt\n jr main\n end main\n")

    def scenario(self, **keys):
        return self.write("s.json", {"program": "game.asm", "steps": [], **keys})

    def accepted(self, *arguments):
        return self.zxgold(*arguments, preexec_fn=apply_caps)

    def refused(self, message, *arguments, **options):
        done = self.zxgold(*arguments, status=2, preexec_fn=apply_caps, **options)
        self.assertRegex(done.stdout + done.stderr, message)

    def check_edge(self, name, keys_for):
        """A scenario at the limit runs, and one just past it is refused with the limit named."""
        limit = LIMITS[name]
        self.accepted("run", self.scenario(**keys_for(limit)), "--frames", 1)
        self.refused(rf"\.json:\d+.*limit.* {limit}\b", "run", self.scenario(**keys_for(limit + 1)))

    def grow(self, name, limit):
        """Makes a file one byte too long, without using the disk."""
        with open(self.folder / name, "ab") as file:
            file.truncate(LIMITS[limit] + 1)
        return f"limit of {LIMITS[limit] >> 10} KB"

    def test_scenario_bytes(self):
        self.refused(self.grow("s.json", "SCENARIO_BYTES"), "run", "s.json")

    def test_program_bytes(self):
        for name in ("big.tap", "big.z80", "big.asm", "big.bas", "big.p"):
            with self.subTest(name):
                self.refused(self.grow(name, "PROGRAM_BYTES"), "run", name)
        self.refused(self.grow("big.sym", "PROGRAM_BYTES"), "run", self.scenario(symbols="big.sym"))

    def test_inflated_bytes(self):
        size = 8 * LIMITS["INFLATED_BYTES"]
        packer = zlib.compressobj(1)
        packed = b"".join(packer.compress(bytes(1 << 20)) for _ in range(size >> 20))
        packed += packer.flush()
        snapshot = struct.pack("<BII4sI", 0x30, 17 + len(packed), 2, b"z80", size) + packed
        self.write("big.rzx", b"RZX!\0\x0d" + bytes(4) + snapshot)
        self.refused("big.rzx.*limit", "run", "big.rzx")

    def test_tape_pulses(self):
        tone = struct.pack("<BHH", 0x12, 2168, 65535)
        self.write("long.tzx", b"ZXTape!\x1a\1\x14" + b"\x24\xff\xff" + tone + b"\x25")
        self.refused(f"limit.* {LIMITS['TAPE_PULSES']}", "run", "long.tzx")

    def test_tape_hours(self):
        ten_minute_pulses = struct.pack("<4sIHHH", b"PULS", 6, 0xFFFF, 0xFFFF, 0xFFFF)
        self.write("slow.pzx", b"PZXT\2\0\0\0\1\0" + ten_minute_pulses)
        self.refused(f"limit.* {LIMITS['TAPE_HOURS']} hours", "run", "slow.pzx")

    def test_folded_steps(self):
        for count in (LIMITS["FOLDED_STEPS"] + 1, 10 ** 30, -1):
            self.write("mame.txt", f"8000: jr $8000\n   (loops for {count} instructions)\n")
            self.refused(f"mame.txt:2: .*limit of {LIMITS['FOLDED_STEPS']}",
                         "trace", "show", "mame.txt")

    def test_source_lines(self):
        self.write("lines.inc", "\n" * 10000)
        self.write("game.asm", ' include "lines.inc"\n' * 10000)
        self.refused(f"limit.* {LIMITS['SOURCE_LINES']}", "run", "game.asm")

    def test_include_depth(self):
        self.write("game.asm", ' include "game.asm"\n')
        self.refused(f"game.asm:1.* {LIMITS['INCLUDE_DEPTH']}", "run", "game.asm")

    def test_picture_bytes(self):
        self.accepted("accept", self.scenario(steps=[{"screen": "a"}]))
        self.refused(self.grow("golden/s/a.png", "PICTURE_BYTES"), "test", "s.json")

    def test_recording_bytes(self):
        self.accepted("accept", self.scenario(steps=[{"wait": 1}]))
        self.refused(self.grow("golden/s/recording.zxr", "RECORDING_BYTES"), "test", "s.json")

    def test_json_depth(self):
        self.write("s.json", '{"steps": ' + "[" * 1000000)
        self.refused(f"s.json:1:26: .*limit of {LIMITS['JSON_DEPTH']}", "run", "s.json")

    def test_json_values(self):
        self.write("s.json", '{"steps": [' + "0," * LIMITS["JSON_VALUES"] + "0]}")
        self.refused(f"limit of {LIMITS['JSON_VALUES']} values", "run", "s.json")

    def test_extends_depth(self):
        self.write("_1.json", {})
        for depth in range(2, LIMITS["EXTENDS_DEPTH"] + 2):
            self.write(f"_{depth}.json", {"extends": f"_{depth - 1}.json"})
        self.check_edge("EXTENDS_DEPTH", lambda depth: {"extends": f"_{depth}.json"})

    def test_steps(self):
        self.check_edge("STEPS", lambda count: {"setup": [{"wait": 2}],
                                                "steps": [{"screen": n} for n in range(1, count)]})

    def test_watches(self):
        self.check_edge("WATCHES", lambda count: {"watch": [f"peek({n})" for n in range(count)]})

    def test_files(self):
        self.write("game.sym", "other EQU 09000H\n")
        self.check_edge("FILES", lambda count: {"symbols": ["game.sym"] * count})
        self.refused("limit", "run", self.scenario(program=["game.asm"] * (LIMITS["FILES"] + 1)))

    def test_defines(self):
        self.check_edge("DEFINES", lambda count: {"defines": {f"n{n}": n for n in range(count)}})

    def test_frames(self):
        self.check_edge("FRAMES", lambda count: {"steps": [{"wait": 2}, {"wait": count - 2}]})
        self.refused(str(LIMITS["FRAMES"]), "run", "game.asm", "--frames", LIMITS["FRAMES"] + 1)

    def test_expression_length(self):
        self.check_edge("EXPRESSION_LENGTH", lambda length: {"watch": "A".ljust(length)})

    def test_expression_depth(self):
        self.check_edge("EXPRESSION_DEPTH", lambda n: {"watch": "(" * n + "A" + ")" * n})

    def test_name_length(self):
        self.check_edge("NAME_LENGTH", lambda length: {"steps": [{"screen": "x" * length}]})

    def test_tool_seconds(self):
        stuck = self.write("bin/pasmo", "#!/bin/sh\nexec sleep 600\n")
        stuck.chmod(0o755)
        self.refused(f"{LIMITS['TOOL_SECONDS']} seconds", "run", "game.asm",
                     env={"PATH": f"{stuck.parent}:{os.environ['PATH']}"})

    def test_explore_frames(self):
        limit = LIMITS["EXPLORE_FRAMES"]
        self.refused(str(limit), "explore", self.scenario(), "--keys", "A", "--frames", limit + 1)

    def test_jobs(self):
        self.refused(str(LIMITS["JOBS"]), "test", self.scenario(), "--jobs", LIMITS["JOBS"] + 1)

    def test_shards(self):
        limit = LIMITS["SHARDS"]
        self.refused(str(limit), "test", self.scenario(), "--shard", f"1/{limit + 1}")

    def test_results_bytes(self):
        self.refused(self.grow("shard.json", "RESULTS_BYTES"), "merge", "shard.json")

    def test_many_checks_beside_many_symbols_fit_the_caps(self):
        self.write("big.sym", "".join(f"name{n} EQU {n:05X}H\n" for n in range(50000)))
        steps = [{"expect": f"A + NAME{n} >= 0"} for n in range(50000)]
        self.accepted("run", self.scenario(symbols="big.sym", steps=steps))

    def test_many_keys_fit_the_caps(self):
        self.refused("unknown key", "run", self.scenario(**{str(n): 0 for n in range(250000)}))
