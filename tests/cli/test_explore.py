"""zxgold explore: what it finds, how small it makes it, and what it saves."""

import json
import re

from harness import ROOT
from lock import CODE, MACHINES, LockCase

HUNT = ROOT / "scenarios" / "centipede" / "hunt.json"
SHUT = ["peek(stage) < 5"]


class Explore(LockCase):
    def lock(self, machine="48k", defines=(), **keys):
        """A Spectrum that halts between readings is ten times as quick to search."""
        pace = [] if machine.startswith("zx81") else ["PACED"]
        return super().lock(machine, defines=[*defines, *pace], **keys)

    def presses(self, name, skip=0):
        steps = json.loads((self.folder / name).read_text())["steps"][skip:]
        return [step["press"] for step in steps if "press" in step]

    def assert_reproduces(self, found, name):
        message = re.search(r"^FOUND (.*)", found.stdout, re.M)[1]
        self.assertIn(message, self.zxgold("run", name, status=1).stderr)

    def test_opens_the_lock_on_every_machine_with_no_hint_of_the_keys(self):
        for machine in MACHINES:
            with self.subTest(machine):
                done = self.zxgold("explore", self.lock(machine, always=SHUT), "--frames", 100,
                                   "--save", "found.json", status=1)
                self.assertEqual(self.presses("found.json"), CODE)
                self.assert_reproduces(done, "found.json")
                self.assertEqual(done.stderr, "")

    def test_finds_lock_ups_and_resets(self):
        for machine, define, words in (("48k", "LOCK_UP", "locked up"), ("48k", "RESET", "reset"),
                                       ("zx81", "LOCK_UP", "locked up")):
            with self.subTest(machine=machine, define=define):
                name = self.lock(machine, defines=[define], watch=["peek(stage)"])
                done = self.zxgold("explore", name, "--keys", "p,o,i,u,y", "--frames", 100,
                                   "--save", "found.json", status=1)
                self.assertIn(words, done.stdout)
                self.assert_reproduces(done, "found.json")

    def test_finds_a_broken_budget(self):
        name = self.lock(steps=[{"reach": "read_row"}, {"budget": "try_key", "tstates": 30}])
        done = self.zxgold("explore", name, "--keys", "O", "--save", "found.json", status=1)
        self.assertIn("FOUND budget of try_key", done.stdout)
        self.assert_reproduces(done, "found.json")

    def test_a_goal_is_saved_as_a_scenario_that_passes(self):
        self.zxgold("explore", self.lock(), "--goal", "peek(stage) == 3", "--save", "goal.json",
                    status=1)
        self.assertEqual(self.presses("goal.json"), CODE[:3])
        self.assertEqual(self.values("goal.json", "peek(stage)"), [3])

    def test_a_fault_that_is_the_goal_is_no_failure(self):
        name = self.lock(defines=["LOCK_UP"], watch=["peek(stage)"])
        done = self.zxgold("explore", name, "--goal", "locked", "--save", "goal.json", status=1)
        self.assertIn("FOUND goal locked", done.stdout)
        self.assertEqual(self.values("goal.json", "locked"), [1])

    def test_jobs_change_nothing_and_seeds_and_shards_do(self):
        name = self.lock(always=SHUT)

        def search(*options):
            return self.zxgold("explore", name, "--frames", 100, *options, status=1).stdout

        self.assertEqual(len({search("--jobs", jobs) for jobs in (1, 2, 7)}), 1)
        self.assertEqual(len({search(), search("--seed", 2), search("--shard", "2/2")}), 3)

    def test_shards_share_the_tries(self):
        name = self.lock(always=SHUT)
        outputs = [self.zxgold("explore", name, "--keys", "O,P", "--frames", 20, "--tries", 200,
                               "--shard", f"{part}/3", "--save", "none.json").stdout
                   for part in (1, 2, 3)]
        self.assertEqual([re.search(r"(\d+) tries", text)[1] for text in outputs],
                         ["67", "67", "66"])
        self.assertFalse((self.folder / "none.json").exists())

    def test_what_is_saved_works_from_any_folder(self):
        name = self.lock(name="a b/é.json", always=["peek(stage) < 2"])
        (self.folder / "deep/er").mkdir(parents=True)
        (self.folder / "link").symlink_to("deep/er")
        for path in ("a b/found.json", "new/folder/found.json", "link/found.json"):
            with self.subTest(path):
                self.assert_reproduces(self.zxgold("explore", name, "--save", path, status=1), path)

    def test_a_bare_program_and_its_options_are_saved_too(self):
        self.lock()
        self.zxgold("explore", "lock.asm", "--define", "ORIGIN=$8000", "--machine", "128k",
                    "--goal", "peek(stage) == 2", "--save", "out/goal.json", status=1)
        self.assertEqual(self.values("out/goal.json", "peek(stage)", "start"), [2, 0x8000])

    def test_a_scenario_that_fails_by_itself_is_not_searched(self):
        done = self.zxgold("explore", self.lock(always=["peek(stage) == 1"]), status=1)
        self.assertIn("fails by itself", done.stdout)

    def test_break_counts_only_if_its_keys_were_chosen(self):
        self.write("loop.bas", "10 GO TO 10\n")
        self.write("loop.json", {"program": "loop.bas", "steps": [{"wait": 10}]})
        options = ("loop.json", "--tries", 300, "--frames", 20)
        self.zxgold("explore", *options)
        self.assertIn("BREAK", self.zxgold("explore", *options, "--keys", "CAPS+SPACE",
                                           status=1).stdout)

    def test_bad_input(self):
        name = self.lock(always=SHUT)
        before = (self.folder / name).read_bytes()
        for options, words in ((["--keys", "O,SPCE"], '"SPACE"'), (["--keys", "O,,P"], "missing"),
                               (["--goal", "stage == 1"], "peek"), (["--shard", "3/2"], "K/N"),
                               (["--frames", "0"], "--frames"), (["--save", name], "extends it"),
                               (["--save", "found.txt"], ".json"), (["--save", "."], "folder")):
            with self.subTest(options):
                self.assertIn(words, self.zxgold("explore", name, *options, status=2).stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_centipede(self):
        own_steps = len(json.loads(HUNT.read_text())["steps"])
        for seed in (1, 2, 3):
            done = self.zxgold("explore", HUNT, "--define", "BUG_PASS_THROUGH", "--seed", seed,
                               "--save", "found.json", status=1)
            self.assertLessEqual(len(self.presses("found.json", own_steps)), 5)
            self.assert_reproduces(done, "found.json")
        done = self.zxgold("explore", HUNT, "--tries", 2000)
        self.assertEqual(set(re.search("answers to: (.*)", done.stdout)[1].split()),
                         set("Q A O P SPACE H J K L ENTER".split()))
