"""zxgold debug, from a pipe and from a terminal."""

import os
import pty
import random
import re
import select
import subprocess

from harness import ZXGOLD
from lock import CODE, MACHINES, SOURCE, LockCase

OPENING = [{"frame": 20 + 10 * index, "press": key} for index, key in enumerate(CODE)]
STORE_LINE = SOURCE.splitlines().index("store:  ld (stage),a") + 1
PAINT = """\
        org $8000
start:  call paint
rest:   halt
        jr rest
paint:  ld a,$80
dot:    ld ($4841),a
        ld a,$0e
colour: ld ($5941),a
        ret
        end start
"""


class DebugCase(LockCase):
    def debug(self, name, *lines, options=(), status=0):
        return self.zxgold("debug", name, *options, input="\n".join(lines), status=status)

    def printed(self, name, *lines, options=()):
        """The values that the `print` commands gave."""
        text = self.debug(name, *lines, options=options).stdout
        return [int(value) for value in re.findall(r"^(-?\d+)(?:  \$\w+)?$", text, re.M)]


class Moving(DebugCase):
    def test_by_frames(self):
        for machine in MACHINES:
            with self.subTest(machine):
                moves = ("next", "next 10", "back 12", "goto 500", "back", "back 9999", "goto end")
                lines = [f"{move}\nprint frame * 10 + peek(stage)" for move in moves]
                self.assertEqual(self.printed(self.lock(machine, steps=OPENING), *lines,
                                              options=["--frame", 24]),
                                 [251, 352, 231, 5005, 4995, 0, 635])

    def test_by_instructions(self):
        lines = ("break start", "goto 5:1000", "c", "delete 1", "step", "print pc - read_row",
                 "finish", "print pc - start", "rstep 6", "print pc - start", "over",
                 "print pc - start", "history 2")
        self.assertEqual(self.printed(self.lock(), *lines), [0, 3, 0, 3])
        self.assertRegex(self.debug("lock.json", *lines).stdout, r"and \$1F.*\n.*ret.*\n$")

    def test_over_leaves_out_a_zx81s_interrupts(self):
        lines = ["over", "print pc - start"] * 100
        places = self.printed(self.lock("zx81"), "break start", "goto 5", "c", *lines)
        self.assertEqual(places, [3, 6, 7, 8, 0] * 20)

    def test_breakpoints_and_watches_both_ways(self):
        for machine in MACHINES:
            with self.subTest(machine):
                stage = "print peek(stage)"
                self.assertEqual(
                    self.printed(self.lock(machine, steps=OPENING),
                                 f"break lock.asm:{STORE_LINE} if a % 2 == 0", "c", stage, "c",
                                 stage, "rc", stage, "delete all",
                                 "watch peek(stage) if peek(stage) > 2", "c", stage, "c", stage,
                                 "rc", stage, "print pc - store", "rc", "rc", "print frame"),
                    [1, 3, 1, 3, 4, 3, 0, 0])

    def test_continue_stops_at_failures(self):
        name = self.lock(always=["peek(stage) < 2"],
                         steps=[*OPENING, {"wait": 15}, {"expect": "peek(stage) == 0"}])
        text = self.debug(name, "c", "c", "rc").stdout
        self.assertIn("it fails in frame 30", text)
        self.assertEqual(re.findall(r"^FAIL (\w+)", text, re.M), ["always", "expect", "always"])

    def test_a_locked_machine_ends_a_step(self):
        name = self.lock(defines=["LOCK_UP"], steps=OPENING)
        text = self.debug(name, "break opened", "c", "step 50", "rstep", "print pc - opened").stdout
        self.assertIn("The machine is locked up", text)
        self.assertTrue(text.endswith("\n1\n"), text)


class Looking(DebugCase):
    def test_who_names_the_instruction_the_frame_and_the_calls(self):
        for machine in MACHINES:
            with self.subTest(machine):
                text = self.debug(self.lock(machine, steps=OPENING), "goto 45", "who stage",
                                  "who code").stdout
                self.assertRegex(text, rf"stage 2 -> 3 in frame 40:\d+, by store\n"
                                       rf".*lock.asm:{STORE_LINE}: store: ld \(stage\),a\n"
                                       r"   called from start\+11 \(lock.asm:8\)\n")
                self.assertIn("nothing has written it", text)

    def test_who_knows_a_poke(self):
        name = self.lock(steps=[{"frame": 7, "poke": "stage", "value": 2}, {"wait": 100}])
        self.assertIn('stage 0 -> 2 in frame 7:0, by a "poke" step',
                      self.debug(name, "goto end", "who stage").stdout)

    def test_who_knows_tape_blocks_and_banks(self):
        self.write("load.asm", " org $8000\nstart: ld ix,$9000\n ld de,2\n ld a,255\n scf\n"
                               " call $556\n ld bc,$7ffd\n ld a,$13\n out (c),a\n"
                               "third: ld ($c000),a\n inc a\n out (c),a\n"
                               "fourth: ld ($c000),a\n jr $\n end start\n")
        subprocess.run(["pasmo", "--tapbas", "load.asm", "load.tap", "load.sym"], check=True,
                       cwd=self.folder)
        with open(self.folder / "load.tap", "ab") as tape:
            tape.write(bytes([4, 0, 255, 1, 2, 255 ^ 3]))
        text = self.debug("load.tap", "goto 100", "who $9001", "who $03c000", "who $c000",
                          options=["--machine", "128k", "--symbols", "load.sym"]).stdout
        self.assertEqual(re.findall(r"-> (\d+) in .*, by (.*)", text),
                         [("2", "a block from the tape"), ("19", "third"), ("20", "fourth")])
        self.assertRegex(text, r"\$03C000 0 -> 19(.|\n)*\$04C000 0 -> 20")

    def test_who_drew_it(self):
        self.write("paint.asm", PAINT)
        text = self.debug("paint.asm", "next 3", "who pixel 8 80", "who attr(10, 1)").stdout
        self.assertRegex(text, r"(?s)pixel\(8, 80\) is 1.*by dot\n.*attr\(10, 1\) is 14.*by colour")

    def test_who_drew_it_on_a_zx81(self):
        self.write("mark.asm", " org 16514\nstart: ld hl,(16396)\n ld de,1+33*2+5\n add hl,de\n"
                               "mark: ld (hl),$80\nrest: jr rest\n")
        done = self.debug("mark.asm", "next 20", "who pixel 41 17", "who attr 2 5",
                          options=["--machine", "zx81"], status=2)
        self.assertRegex(done.stdout, r"0 -> 128 in frame \d+:\d+, by mark\n")
        self.assertIn("attr", done.stderr)

    def test_registers_memory_code_and_stack(self):
        text = self.debug(self.lock(steps=OPENING), "b store", "c", "registers", "memory code 6",
                          "x code + 1 for 2", "disassemble try_key 2", "source", "stack").stdout
        for part in ("af=01", " 10 02 08 01 04 00 ", "  02 08    ", "try_key:\n", "ld de,(stage)",
                     f"=>  {STORE_LINE}  store:", "called from start+11"):
            self.assertIn(part, text)

    def test_screen(self):
        self.write("paint.asm", PAINT)
        self.zxgold("run", "paint.asm", "--frames", 5, "--png", "run.png")
        text = self.debug("paint.asm", "next 4", "screen now.png", 'screen beam "a b.png"',
                          "screen").stdout
        for name in ("now.png", "a b.png"):
            self.assertEqual((self.folder / name).read_bytes(),
                             (self.folder / "run.png").read_bytes())
        self.assertEqual(text.splitlines()[-24:][10].rstrip(), "  ⣿⣿")


class Changing(DebugCase):
    def test_press_replaces_what_follows_and_checks_go_on(self):
        name = self.lock(always=["peek(stage) != 4"], steps=OPENING[:2] + [{"wait": 200}])
        text = self.debug(name, "goto 35", "press u", "next 10", "press P for 2", "c", "back 5",
                          "press none", "c", "next 50", "print peek(stage)").stdout
        self.assertEqual(re.findall(r"^FAIL.*frame (\d+)", text, re.M), ["45"])
        self.assertTrue(text.endswith("\n3\n"), text)

    def test_a_saved_scenario_ends_as_the_debugger_did(self):
        chance = random.Random(6)
        state = ("frame", "tstate", "r", "pc", "peek(stage)", "peek(held)")
        for machine in MACHINES * 3:
            name = self.lock(machine, setup=[{"frame": 8, "press": "Y", "for": 9}, {"wait": 12}],
                             steps=[{"reach": "read_row"}, {"poke": "stage", "value": 1},
                                    {"type": "oup"}, {"frame": 70, "press": ["I", "Q"], "for": 9}])
            lines = []
            for _ in range(chance.randrange(4)):
                lines += [f"goto {chance.randrange(80)}:{chance.choice([0, 30000])}",
                          f"press {chance.choice(CODE + ['none', 'O+P'])} for 7"]
            lines += [f"goto {chance.randrange(90)}", "save out/saved.json"]
            with self.subTest(machine=machine, lines=lines):
                end = re.search(r"runs to frame (\d+)", self.debug(name, *lines).stdout)[1]
                prints = [f"print {each}" for each in state]
                self.assertEqual(self.values("out/saved.json", *state, options=["--frames", end]),
                                 self.printed(name, *lines, f"goto {end}", *prints))

    def test_a_snapshot_goes_on_from_here(self):
        stage, = self.printed(self.lock(steps=OPENING), "goto 45", "save here.szx", "print stage")
        self.assertEqual(self.values("here.szx", f"peek({stage})", options=["--frames", 1]), [3])

    def test_switch_between_builds(self):
        name = self.lock(steps=OPENING)
        self.assertIn("no build has been accepted", self.debug(name, "switch", status=2).stderr)
        self.zxgold("accept", name)
        self.write("lock.asm", SOURCE.replace("        inc a", "        add a,2"))
        stage = "print peek(stage)"
        self.assertEqual(self.printed(name, "break store", "goto 25", stage, "switch", stage, "c",
                                      "print pc - store", "switch current", "print frame"),
                         [2, 1, 0, 30])


class Typing(DebugCase):
    def test_mistakes_are_explained_and_lose_nothing(self):
        mistakes = {"nxet": 'did you mean "next"', "print peek(stag)": 'did you mean "stage"',
                    "next 0": "outside 1 to", "goto": "usage: goto FRAME", "finish 2": "usage",
                    "break store if": "break:", "watch 5": "not in RAM", "delete 9": "no number 9",
                    "press SPCE": '"SPACE"', "press O for -1": "outside", "who pixel 3": "usage",
                    "who pixel 300 3": "outside", "save lock.json": "extends it",
                    "save x.txt": ".szx", "break lock.asm:999": "no code", "print 1/0": "zero"}
        name = self.lock(steps=OPENING)
        done = self.debug(name, "b store", "c", *mistakes, "c", "print a", status=2)
        for line, words in zip(done.stderr.splitlines(), mistakes.values(), strict=True):
            self.assertIn(words, line)
        self.assertTrue(done.stdout.endswith("\n2\n"), done.stdout)

    def test_a_script_as_an_editor_saves_it(self):
        self.assertEqual(self.printed(self.lock(), "\ufeffNEXT 2\r", "# note\r", "\r",
                                      "  print frame \r", "quit", "print 7"), [2])

    def test_terminal(self):
        name = self.lock()
        leaks = self.write("leaks", "# libedit never frees a key function's name.\nleak:wcsdup\n")
        child, terminal = pty.fork()
        if not child:
            os.chdir(self.folder)
            os.execve(ZXGOLD, [ZXGOLD, "debug", name],
                      {**os.environ, "TERM": "xterm", "LSAN_OPTIONS": f"suppressions={leaks}"})
        self.addCleanup(os.close, terminal)

        def answer(keys, ending=rb"(?s)\n.*\(zxgold\) $"):
            os.write(terminal, keys)
            text = b""
            while not re.search(ending, text):
                self.assertTrue(select.select([terminal], [], [], 60)[0], text)
                text += os.read(terminal, 4096)
            return text

        answer(b"")
        self.assertIn(b"frame 5:", answer(b"nex\t5\n"))
        self.assertIn(b"frame 10:", answer(b"\n"))
        self.assertIn(b"frame 17:", answer(b"\x1b[A\x7f7\n"))
        answer(b"goto 4000000\n", rb"\n")
        while not select.select([terminal], [], [], 0.2)[0]:
            os.write(terminal, b"\x03")
        self.assertIn(b"frame 17:", answer(b"", rb"(?s)Interrupted.*\(zxgold\) $"))
        os.write(terminal, b"quit\n")
        self.assertEqual(os.waitpid(child, 0)[1], 0)
