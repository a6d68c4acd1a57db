"""Keys, and the ways in which a Spectrum program can stop, on each firmware."""

from pathlib import Path

from harness import ROOT, Case
from roms import firmwares
from tapes import code_with_basic, tap

IDLE = "idle: halt|jr idle|never: ret"
COUNT_SPACE = ("again: halt|ld a,$7f|in a,($fe)|rra|jr c,again|ld hl,count|inc (hl)|jr again|"
               "count: db 0")
COLLECT_KEYS = ("ld hl,text|again: res 5,(iy+1)|wait: bit 5,(iy+1)|jr z,wait|ld a,(23560)|"
                "ld (hl),a|inc hl|jr again|text: ds 40")


def each_firmware():
    return [{"machine": machine, "rom": rom} for machine in ("16k", "48k", "48k-ntsc", "128k")
            for rom in firmwares(machine)]


class Running(Case):
    def scenario(self, source, steps, **keys):
        self.write("a.asm", " org $6000\n" + source.replace("|", "\n ") + "\n")
        self.write("a.json", {"program": "a.asm", "steps": steps, **keys})

    def failure(self):
        return self.zxgold("run", "a.json", status=1).stderr


class Keys(Running):
    def test_a_press_lasts_as_many_frames_as_it_says(self):
        for frames in (1, 5):
            self.scenario(COUNT_SPACE, [{"frame": 3, "press": "SPACE", "for": frames}, {"wait": 9}])
            self.assertEqual(self.values("a.json", "peek(count)"), [frames])

    def test_every_typed_character_arrives(self):
        text = 'LLOO""aAa 11!;\n\nz'
        for keys in each_firmware():
            self.scenario(COLLECT_KEYS, [{"frame": 1, "type": text}, {"wait": 2}], **keys)
            typed = self.values("a.json", *(f"peek(text + {i})" for i in range(len(text) + 1)))
            self.assertEqual(bytes(typed), text.replace("\n", "\r").encode() + b"\0", keys)

    def test_a_press_that_is_never_read_is_reported(self):
        self.scenario(" di|again: ld a,$fb|in a,($fe)|jr again",
                      [{"press": "SPACE"}, {"press": "Q"}])
        notes = self.zxgold("run", "a.json").stderr
        self.assertRegex(notes, "SPACE.*never read")
        self.assertNotIn(" Q ", notes)

    def test_last_k_is_the_same_from_a_bin_and_a_tape(self):
        code = bytes.fromhex("76 3a085c 18fa")  # halt; ld a,(LAST_K); jr
        self.write("a.bin", code)
        self.write("a.tap", tap(*code_with_basic(code, 0x6000)))
        for keys in each_firmware():
            for program in ({"file": "a.bin", "org": 0x6000}, "a.tap"):
                self.write("a.json", {"program": program, **keys,
                                      "steps": [{"frame": 20, "press": "P"}]})
                self.assertEqual(self.values("a.json", "A"), [112], (keys, program))


class Choices(Running):
    def test_run_says_which_of_several_machines_it_took(self):
        self.scenario(IDLE, [{"wait": 1}], machine=["128k", "48k"])
        self.assertIn("ran on the 128k only", self.zxgold("run", "a.json").stderr)
        self.assertEqual(self.zxgold("run", "a.json", "--machine", "48k").stderr, "")

    def test_an_output_cannot_have_a_misleading_name_or_the_programs(self):
        self.scenario(IDLE, [])
        for option, name in (("--snapshot", "a.z80"), ("--png", "a.asm"), ("--trace", "a.asm")):
            self.assertIn(option, self.zxgold("run", "a.asm", option, name, status=2).stderr)
        self.zxgold("run", "a.asm", "--frames", 1, "--png", "/dev/stdout")

    def test_the_last_picture_is_the_same_whether_or_not_the_end_is_known(self):
        program = str(ROOT / "tests/bench/game.asm"), str(ROOT / "tests/bench/zx81.asm")
        for source, machine in zip(program, ("48k", "zx81")):
            seen = set()
            for frames in range(30, 38):
                self.write("a.json", {"program": source, "machine": machine,
                                      "steps": [{"wait": frames}]})
                self.zxgold("run", "a.json", "--png", "unknown.png")
                self.zxgold("run", "a.json", "--frames", frames, "--png", "known.png")
                known = (self.folder / "known.png").read_bytes()
                self.assertEqual(known, (self.folder / "unknown.png").read_bytes())
                seen.add(known)
            self.assertGreater(len(seen), 1)

    def test_trace_alone_names_its_commands(self):
        self.assertIn('"trace show FILE"', self.zxgold("trace", "a.zxt", status=2).stderr)

    def test_a_procedures_own_labels_have_its_name(self):
        procedure = "{0} proc|local count|ret|count: db {1}|endp|"
        self.scenario(procedure.format("one", 5) + procedure.format("two", 7), [{"wait": 1}])
        self.assertEqual(self.values("a.json", "peek(one.count)", "peek(two.count)"), [5, 7])


class Endings(Running):
    def test_what_never_comes_fails_and_says_where_the_program_is(self):
        for step in ({"reach": "never"}, {"until": "peek(never) == 0"}):
            self.scenario(IDLE, [{**step, "within": 20}])
            self.assertRegex(self.failure(), "(?s)not reached.*idle")

    def test_each_fault_fails_by_name_unless_it_is_awaited(self):
        faults = {"locked": (" di|halt", "frame 0: locked up"), "reset": (" rst 0", "reset"),
                  "basic_error": (" rst 8|db 10", "BASIC error B Integer out of range")}
        for keys in each_firmware():
            for name, (source, message) in faults.items():
                with self.subTest(name, **keys):
                    self.scenario(source, [{"wait": 50}], **keys)
                    self.assertIn(message, self.failure())
                    self.scenario(source, [{"until": name, "within": 2}], **keys)
                    self.assertEqual(self.values("a.json", *faults), [n == name for n in faults])

    def test_a_fault_that_the_last_typed_key_sets_off_can_be_awaited(self):
        source = "wait: ld a,(23560)|cp 'p'|jr nz,wait|rst 8|db 10"
        self.scenario(source, [{"type": "op"}, {"until": "basic_error", "within": 1}])
        self.zxgold("run", "a.json")
        self.scenario(source, [{"type": "po"}, {"until": "basic_error"}])
        self.assertIn("BASIC error B", self.failure())

    def test_returning_from_usr_is_no_failure(self):
        self.write("a.tap", tap(*code_with_basic(b"\xc9", 0x6000)))
        for keys in each_firmware():
            for program in ("a.asm", "a.tap"):
                self.scenario(" ret", [{"wait": 60}], program=program, **keys)
                self.assertEqual(self.values("a.json", "returned", "basic_error", "shows('OK')"),
                                 [1, 0, 1], (keys, program))

    def test_calling_stack_bc_is_not_returning(self):
        self.scenario(" call $2d2b|" + IDLE, [{"wait": 2}])
        self.assertEqual(self.values("a.json", "returned"), [0])

    def test_an_error_in_basic_gives_its_line(self):
        self.write("a.bas", "10 PRINT 1\n20 PRINT 2: PRINT nothing\n")
        for keys in each_firmware():
            self.scenario("", [{"wait": 50}], program="a.bas", **keys)
            self.assertIn("BASIC error 2 Variable not found, 20:2", self.failure(), keys)

    def test_code_over_the_rom_is_refused(self):
        self.write("a.bin", b"\xc9")
        self.write("a.json", {"program": "a.bin", "org": 0, "steps": [{"wait": 1}]})
        self.assertIn("ROM", self.zxgold("run", "a.json", status=2).stderr)

    def test_one_changed_rom_byte_is_named_as_the_firmware(self):
        rom = bytearray(Path("/usr/share/spectrum-roms/opense.rom").read_bytes())
        self.write("a.rom", bytes(rom))
        self.scenario(" ld a,'A'|rst $10|" + IDLE, [{"frame": 5, "screen": "a"}], rom="a.rom")
        self.zxgold("accept", "a.json")
        rom[0x3D00 + 8 * (ord("A") - 32)] ^= 1
        self.write("a.rom", bytes(rom))
        self.assertRegex(self.zxgold("test", "a.json", status=1).stdout, "(?i)firmware differs")
