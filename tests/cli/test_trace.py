"""zxgold trace show and zxgold trace diff."""

import json
import re
from itertools import product

from harness import ROOT, Case

GAME = """\
        org $8000
start:  di
        ld a,3
        ld b,2
turn:   call mark
        djnz turn
        cp l
idle:   jr idle
mark:   ld ($4000),a
        ret
"""

MAME = """\
AF=0044 SP=FF00 8000: di
AF=0044 SP=FF00 8001: ld   a,$03
AF=0344 SP=FF00 8003: ld   b,$02
"""


class Traces(Case):
    def record(self, name, source=GAME, *options, frames=2):
        self.write(f"{name}.asm", source)
        self.zxgold("run", f"{name}.asm", "--frames", frames, "--trace", f"{name}.zxt", *options)
        return f"{name}.zxt"

    def show(self, *arguments, **options):
        return self.zxgold("trace", "show", *arguments, **options).stdout.splitlines()

    def steps(self, *arguments):
        return [json.loads(line) for line in self.show(*arguments, "--json")]

    def diff(self, *arguments, status, **options):
        return self.zxgold("trace", "diff", *arguments, status=status, **options).stdout


class Show(Traces):
    def test_a_line_has_the_time_the_place_the_instruction_and_its_results(self):
        lines = self.show(self.record("a"))
        self.assertRegex(lines[1],
                         r"^ +0 +\d+  8001 3E03 +start\+1 \(a.asm:3\) +ld a,\$03 +af=03..$")
        self.assertRegex(lines[3], r" call mark +sp=\w+ \(\w+\)=80 \(\w+\)=08$")
        self.assertRegex(lines[4], r" mark \(a.asm:9\) +ld \(\$4000\),a +\(4000\)=03$")

    def test_json_lines_have_every_field(self):
        step = self.steps(self.record("a"))[4]
        self.assertEqual([step[key] for key in ("pc", "at", "bytes", "op", "writes", "iff1")],
                         [0x800D, "mark", "320040", "ld ($4000),a", [[0x4000, 3]], 0])
        self.assertEqual(step["bc"] >> 8, 2)
        self.assertEqual((step["file"], step["line"]), ("a.asm", 9))

    def test_filters(self):
        trace = self.record("a", frames=4)
        self.assertEqual({step["frame"] for step in self.steps(trace, "--frames", "1-2")}, {1, 2})
        self.assertEqual([step["at"] for step in self.steps(trace, "--symbol", "mark")],
                         ["mark", "mark+3"] * 2)
        self.assertEqual([step["pc"] for step in self.steps(trace, "--address", "$8001-$8003")],
                         [0x8001, 0x8003])
        self.assertIn('did you mean "mark"',
                      self.zxgold("trace", "show", trace, "--symbol", "mrak", status=2).stderr)

    def test_the_zx81_display_driver_is_folded_away(self):
        trace = self.record("a", " org 16514\nidle: jr idle\n", "--machine", "zx81", frames=4)
        self.assertEqual({step["op"] for step in self.steps(trace, "--frames", "1-")}, {"jr idle"})
        self.assertLessEqual({"nmi", "interrupt", "halt"},
                             {step["op"] for step in self.steps(trace, "--display")})

    def test_bad_files_are_named(self):
        whole = (ROOT / "tests/fixtures/format-1.zxt").read_bytes()
        for content, cause in ((whole[:-20], "cut off"), (whole + b"x", "damaged"),
                               (whole.replace(b"\r\n", b"\n", 1), "line endings"),
                               (b"", "no instructions"), (b"hello\n", "bad.zxt:1: not a line"),
                               (MAME.encode("utf-16"), "UTF-16")):
            self.write("bad.zxt", content)
            self.assertIn(cause, self.zxgold("trace", "show", "bad.zxt", status=2).stderr)
        self.assertIn("no.zxt: No such", self.zxgold("trace", "show", "no.zxt", status=2).stderr)


class Diff(Traces):
    def test_a_rebuild_that_only_moves_code_differs_only_exactly(self):
        was, now = self.record("a"), self.record("b", GAME.replace("mark: ", " ds 9\nmark: "))
        self.assertIn("steps are the same", self.diff(was, now, status=0))
        report = self.diff(was, now, "--exact", status=1)
        self.assertRegex(report, r"part at step 4, frame 0, T-state \d+, at turn \(b.asm:5\)")
        self.assertRegex(report, r"was .* CD0D80 .*\nnow .* CD1680 .*\nthe instruction differs")

    def test_one_added_instruction(self):
        report = self.diff(self.record("a"), self.record("b", GAME.replace(" ret", " nop\n ret")),
                           status=1)
        self.assertEqual(report, "the runs part in frame 0 at mark+3 (b.asm:10), called from turn: "
                                 "1 instruction added, met 2 times\n  now  nop\n")

    def test_a_changed_value_does_not_hide_behind_a_moved_address_in_its_table(self):
        copy = " ld de,$9000\n ld bc,6\n ldir\n"
        read = (" ld b,3\nnext: ld e,(hl)\n inc hl\n ld d,(hl)\n inc hl\n ld ($9000),de\n"
                " djnz next\n")
        back = " ld hl,table+5\n" + copy.replace("ldir", "lddr")
        for code, pad, words in product((copy, back, read), (3, 256), ("V,var,0", "var,V,var")):
            with self.subTest(code=code, pad=pad, words=words):
                source = (f" org $8000\n di\n ld hl,table\n{code} jr $\ntable: dw {words}\n"
                          "gap: ds PAD\nvar: db 0\n")
                was, moved, changed = (
                    self.record(name, source, "--define", f"PAD={gap}", "--define", f"V={value}")
                    for name, gap, value in (("a", 1, 5), ("b", 1 + pad, 5), ("c", 1 + pad, 9)))
                self.diff(was, moved, status=0)
                report = self.diff(was, changed, status=1)
                self.assertEqual(re.findall(r"different data at (\S+)", report),
                                 ["table" if words[0] == "V" else "table+2"])

    def test_a_changed_sprite_differs_when_the_stack_draws_it(self):
        source = " org $8000\n di\n ld sp,art\n pop de\n ld sp,$4010\n push de\n jr $\nart: dw "
        self.diff(self.record("a", source + "5"), self.record("b", source + "6"), status=1)

    def test_a_shorter_trace_differs(self):
        was, now = self.record("a"), self.record("b", frames=1)
        self.assertIn("instructions run: 1, was 2", self.diff(was, now, status=1))
        self.assertIn("now  (the end)", self.diff(was, now, "--exact", status=1))

    def test_a_damaged_ending_is_no_pass(self):
        trace = self.record("a")
        self.write("cut.zxt", (self.folder / trace).read_bytes()[:-1])
        for options in ((), ("--exact",)):
            self.diff(trace, "cut.zxt", *options, status=2)
            self.diff("cut.zxt", trace, *options, status=2)


class OtherEmulators(Traces):
    """The texts are laid out as MAME 0.251 and SkoolKit's trace.py write them."""

    HALTING = " org $8000\n im 1\n ld b,9\nwait: djnz wait\n ei\nidle: halt\n jr idle\n"

    def as_mame(self, steps):
        lines = []
        for before, step in zip([steps[0], *steps], steps):
            logged = f"AF={before['af']:04X} SP={before['sp']:04X} "
            if step["op"] == "interrupt" and before["op"] == "halt":
                lines += [f"{logged}{step['pc']:04X}: nop"] * 3
            elif step["op"] != "interrupt":
                lines.append(f"{logged}{step['pc']:04X}: {step['op'].replace(' ', '   ')}")
        return "\n".join(lines) + "\n"

    def as_skoolkit(self, steps):
        return "".join(
            f"${step['pc']:04X} {step['op'].upper():15}  A={step['af'] >> 8:02X}  "
            f"F={step['af'] & 255:08b}  BC={step['bc']:04X}\n{'':23}SP={step['sp']:04X}\n"
            * (3 if step["op"] == "halt" else 1)
            for step in steps if step["op"] != "interrupt") + "Stopped at $8000: 9 operations\n"

    def unnamed(self, source, frames=3):
        """A trace without symbols, so that its operands are numbers."""
        self.write("a.asm", source)
        self.zxgold("run", "a.asm", "--frames", 0, "--snapshot", "a.szx")
        self.zxgold("run", "a.szx", "--frames", frames, "--trace", "a.zxt")
        return "a.zxt"

    def test_interrupts_and_halts_are_no_difference(self):
        for source in (self.HALTING, self.HALTING.replace("halt", "inc a")):
            trace = self.unnamed(source)
            for text in (self.as_mame(self.steps(trace)), self.as_skoolkit(self.steps(trace))):
                self.assertIn("in all that both", self.diff(trace, "-", input=text, status=0))
                self.write("saved.txt", "\ufeff" + text.replace("\n", "\r\n"))
                self.diff("saved.txt", trace, status=0)

    def test_only_the_fields_that_both_have_are_compared(self):
        trace = self.unnamed(GAME, frames=1)
        text = self.as_skoolkit(self.steps(trace))
        self.assertRegex(self.diff(trace, "-", input=text.replace("BC=02", "BC=07"), status=1),
                         r"at step 3,(.*\n)+bc is \$07.., was \$02..\n$")
        self.assertIn("the instruction differs",
                      self.diff(trace, "-", input=text.replace("CP L", "CPL"), status=1))

    def test_mame_logs_registers_from_before_the_instruction(self):
        self.assertRegex(self.show("-", input=MAME)[1], r"^8001 3E03 +ld a,\$03 +af=0344$")

    def test_a_folded_loop_stands_for_its_instructions(self):
        self.write("a.txt", "8000: ld   b,$04\n" + "8002: djnz $8002\n" * 4 + "8004: ret\n")
        folded = "8000: ld b,$04\n8002: djnz $8002\n\n   (loops for 3 instructions)\n\n8004: ret\n"
        self.diff("a.txt", "-", input=folded, status=0)
        self.diff("a.txt", "-", input=folded.replace("for 3", "for 2"), status=1)

    def test_skoolkit_in_decimal_and_with_an_idle_prefix(self):
        self.write("a.txt", "8000: db   $dd\n8002: ld   (ix-$02),$10\n")
        self.diff("a.txt", "-", input="32768 DEFB 221\n32769 NOP\n32770 LD (IX-2),16\n", status=0)

    def test_traces_that_begin_apart_can_be_started_together(self):
        self.write("a.txt", MAME)
        booted = "0000: di\n0001: jp   $8000\n" + MAME
        self.assertIn("--from ADDR", self.diff("a.txt", "-", input=booted, status=1))
        self.diff("a.txt", "-", "--from", "$8000", input=booted, status=0)
        self.assertIn("a.txt never reaches $9000", self.zxgold(
            "trace", "diff", "a.txt", "a.txt", "--from", "$9000", status=2).stderr)
