"""A failure's report leads to the change that caused it."""

import json
import re
import shutil

import mutations
from harness import ROOT, ZXGOLD, Case

GAME = """\
        org $8000
start:  ei
; top
main:   halt
        call score_right
        call show
        jr main
score_right:
        ld hl,clock
        inc (hl)
        ld a,(hl)
        cp 100
        ret nz
        ld hl,points
        inc (hl)
; scored
        ret
show:   ld a,(points)
        ld hl,shapes
        ld e,a
        ld d,0
        add hl,de
        ld a,(hl)
        ld ($4042),a
        ret
shapes: db 0,$18,$3C
clock:  db 0
points: db 0
        end start
"""


class Explanations(Case):
    def fail_after(self, scenario, *edits, accept=True):
        self.write("game.asm", GAME)
        self.write("a.json", {"program": "game.asm", **scenario})
        if accept:
            self.zxgold("accept", "a.json")
        source = GAME
        for old, new in edits:
            self.assertIn(old, source)
            source = source.replace(old, new)
        self.write("game.asm", source)
        return self.zxgold("test", "a.json", status=1).stdout

    def test_a_screen_leads_back_to_the_bug_and_not_to_a_harmless_edit(self):
        report = self.fail_after({"steps": [{"frame": 300, "screen": "end"}]},
                                 ("; top", " nop\n ld c,9"), ("; scored", " inc (hl)"))
        self.assertIn("visible in frame 100: in cell (2,2), peek($4042) is 60, was 24", report)
        self.assertIn('"ld ($4042),a" at show+11 (game.asm:25), called from main', report)
        self.assertIn("the runs part in frame 100 at score_right+12 (game.asm:17), "
                      "called from main: 1 instruction added", report)
        self.assertRegex(report, r"now  inc \(hl\) +; \(points\)=\$02")
        self.assertNotIn("nop", report)
        self.assertIn("--frame 100", report)

    def test_changed_data_is_named_with_its_line(self):
        report = self.fail_after({"steps": [{"frame": 150, "screen": "end"}]},
                                 ("; top", " nop"), ("0,$18,", "0,$19,"))
        self.assertIn("different data at shapes+1 (game.asm:26)", report)

    def test_data_that_is_read_through_the_stack_pointer_is_named_too(self):
        self.write("a.json", {"program": "a.asm", "steps": [{"frame": 2, "screen": "end"}]})
        source = " org $8000\n di\n{}\n ld sp,art\n pop de\n ld ($4010),de\n jr $\nart: dw {}\n"
        self.write("a.asm", source.format("", 5))
        self.zxgold("accept", "a.json")
        self.write("a.asm", source.format(" nop", 6))
        self.assertIn("different data at art", self.zxgold("test", "a.json", status=1).stdout)

    def test_data_that_no_instruction_has_touched_is_its_own_cause(self):
        report = self.fail_after({"watch": ["peek(shapes + 2)"], "steps": [{"wait": 5}]},
                                 ("; top", " nop"), ("$3C", "$3D"))
        self.assertIn("at shapes+2 (game.asm:26): different data was loaded", report)
        self.assertNotIn("nop", report)

    def test_a_watch_leads_to_the_branch_that_went_the_other_way(self):
        report = self.fail_after({"watch": ["peek(points)"], "steps": [{"wait": 150}]},
                                 ("cp 100", "cp 120"))
        self.assertIn("only the accepted run wrote points 0 -> 1 in frame 100", report)
        self.assertIn("at score_right+5 (game.asm:12)", report)
        self.assertIn('"ret nz" at score_right+7 (game.asm:13) goes the other way', report)

    def test_an_until_that_never_ends_is_compared_where_it_used_to(self):
        report = self.fail_after({"steps": [{"until": "peek(points) == 1"}]},
                                 ("ret nz", "ret"), ("; top", " nop"))
        self.assertRegex(report, r"was  ret nz\s+now  ret\n")

    def test_a_lock_up_is_placed_and_explained(self):
        report = self.fail_after({"steps": [{"wait": 150}, {"expect": "peek(points) == 1"}]},
                                 ("; scored", " di"))
        self.assertIn('last instruction was "halt" at main (game.asm:4)', report)
        self.assertIn("now  di", report)

    def test_a_cause_long_before_its_first_sign_is_found(self):
        report = self.fail_after({"watch": ["peek(points) > 7"], "steps": [{"wait": 2200}]},
                                 ("; top", " ld a,1\n ld (points),a"))
        self.assertIn("the runs part in frame 0 at start+1 (game.asm:3)", report)

    def test_without_a_golden_the_last_writer_is_named(self):
        steps = [{"frame": 150, "expect": "peek(points) == peek(shapes)"}]
        report = self.fail_after({"steps": steps}, accept=False)
        self.assertIn('last change: points 0 -> 1 in frame 100, by "inc (hl)" at score_right+11 '
                      '(game.asm:15), called from main', report)
        self.assertIn("no instruction has changed shapes since frame 0", report)


class Games(Case):
    def define(self, game, name):
        for path in (self.folder / "scenarios" / game).rglob("*.asm"):
            path.write_text(re.sub(rf"DEFINED {name}\b", mutations.TRUE, path.read_text()))

    def test_each_planted_bug_is_caught_and_its_routine_named(self):
        for bug in json.loads((ROOT / "tests/cli/planted_bugs.json").read_text()):
            with self.subTest(bug["define"]):
                shutil.copytree(ROOT / "scenarios", self.folder / "scenarios", dirs_exist_ok=True)
                self.zxgold("accept", bug["scenario"])
                self.define(bug["game"], bug["define"])
                self.define(bug["game"], "HARMLESS_EDIT")
                done = self.zxgold("test", bug["scenario"], "--json", status=1)
                text = mutations.causes_in(json.loads(done.stdout)["scenarios"][0]["runs"][0])
                blamed = re.sub(r", called from [^:]*", "", text.partition("the runs part")[2])
                self.assertRegex(blamed, rf"\b({'|'.join(bug['routines'])})\b", text)
                self.assertLessEqual(len(text.splitlines()), mutations.MOST_LINES, text)

    def test_seeded_mutations_are_named(self):
        tally = mutations.measure(ZXGOLD, range(24))
        self.assertGreaterEqual(tally.failed, 12)
        self.assertLessEqual(len(tally.wrong), 1, "\n".join(tally.wrong))
        self.assertEqual(tally.false_alarms, [])
