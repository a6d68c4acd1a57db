"""zxgold accept: all or nothing, reviewing and pruning."""

import os
import resource
import signal
import time

from batch_support import STEPS, BatchCase


class Accepting(BatchCase):
    def test_it_says_what_changed(self):
        self.scenario("one")
        self.assertIn('ACCEPTED one\n  screen "shot": new\n', self.zxgold("accept").stdout)
        self.assertIn("0 accepted, 1 unchanged", self.zxgold("accept").stdout)
        self.game(step=2)
        self.assertRegex(self.zxgold("accept").stdout, r'screen "shot": \d+ pixels changed')
        self.zxgold("test")

    def test_one_machine_failing_its_checks_refuses_all(self):
        self.scenario("good")
        self.scenario("one", machine=["48k", "16k"],
                      steps=[*STEPS, {"expect": "peek($9000) == 0"}])
        done = self.zxgold("accept", status=1)
        self.assertIn("REFUSED one on 16k", done.stdout)
        self.assertRegex(done.stdout, r"one +not written +REFUSED")
        self.assertEqual(os.listdir(self.folder / "golden"), ["good"])

    def test_a_full_disk_leaves_the_goldens_whole(self):
        self.accepted("one", steps=[*STEPS, {"trace": "long", "for": 3000}])
        before = self.goldens()
        limit = len(before["traces/one/long.zxt"]) // 2
        self.game(step=2)
        done = self.zxgold("accept", status=2, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (limit, limit)))
        self.assertIn("long.zxt: cannot write it", done.stderr)
        self.assertEqual(self.goldens(), before)

    def start_and_stall(self, env):
        """Starts accepting a scenario whose second machine waits for a pipe."""
        self.accepted("one", machine=["48k", "128k"])
        self.game(step=2)
        recording = self.folder / "golden/one/recording.128k.zxr"
        before = self.goldens()
        del before["golden/one/recording.128k.zxr"]
        recording.unlink()
        os.mkfifo(recording)
        process = self.start("accept", env=env)
        while not list(recording.parent.glob(".shot.128k.png.*")):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process, before

    def test_an_interrupt_leaves_the_goldens_whole_and_no_drafts(self):
        scratch = self.folder / "scratch"
        scratch.mkdir()
        process, before = self.start_and_stall({"TMPDIR": str(scratch)})
        process.send_signal(signal.SIGTERM if signal.getsignal(signal.SIGINT) == signal.SIG_IGN
                            else signal.SIGINT)
        self.assertIn("interrupted", process.communicate()[1])
        self.assertLess(process.returncode, 0)
        self.assertEqual(self.goldens(), before)
        self.assertEqual(os.listdir(scratch), [])

    def test_drafts_of_a_killed_run_go_with_the_next(self):
        self.accepted("one")
        self.write("golden/one/.notes.99999999", "mine")
        before = self.goldens()
        self.write("golden/one/.shot.png.99999999", "half")
        self.zxgold("accept")
        self.assertEqual(self.goldens(), before)

    def test_a_linked_golden_is_not_written_early(self):
        self.accepted("one")
        shot = self.folder / "golden/one/shot.png"
        shot.symlink_to(shot.rename(self.folder / "golden/kept.png"))
        before = self.goldens()
        self.game(step=2)
        self.zxgold("accept", "--review", input="n\n", status=1)
        self.assertEqual(self.goldens(), before)
        self.zxgold("accept")
        self.zxgold("test")


class Reviewing(BatchCase):
    def setUp(self):
        super().setUp()
        self.accepted("a", "b", "c")
        self.game(step=2)

    def passing(self):
        return [name for name, status in self.statuses("test", status=None) if status == "pass"]

    def test_each_change_is_shown_and_asked_about(self):
        done = self.zxgold("accept", "--review", input="n\nwhat\nY\r\nq\n", status=1)
        self.assertRegex(done.stdout, r'(?s)FAIL a .*would write: screen "shot"')
        self.assertEqual(done.stderr.count("Accept b?"), 2)
        self.assertIn("1 accepted, 0 unchanged, 2 declined", done.stdout)
        self.assertEqual(self.passing(), ["b"])

    def test_all_accepts_the_rest(self):
        self.zxgold("accept", "--review", input="a\n")
        self.assertEqual(self.files("zxgold-out"), {})
        self.assertEqual(self.passing(), ["a", "b", "c"])

    def test_no_answer_accepts_nothing(self):
        before = self.goldens()
        self.zxgold("accept", "--review", status=1)
        self.assertEqual(self.goldens(), before)

    def test_only_what_was_shown_is_written(self):
        before = self.goldens()
        process = self.start("accept", "--review")
        self.assertEqual(process.stderr.read(len("Accept a?")), "Accept a?")
        self.assertTrue((self.folder / "zxgold-out/report.html").exists())
        self.game(step=3)
        self.assertIn("changed during the review", process.communicate("a\n")[1])
        self.assertEqual(self.goldens(), before)


class Pruning(BatchCase):
    UNUSED = ["golden/a/gone/recording.zxr", "golden/a/gone/shot.png", "golden/a/old.png",
              "traces/a/gone/t.zxt"]

    def setUp(self):
        super().setUp()
        self.scenario("a/gone", steps=[*STEPS, {"trace": "t", "for": 1}])
        self.accepted("a", "a/inner", "b/other")
        (self.folder / "scenarios/a/gone.json").unlink()
        self.write("golden/a/old.png", self.goldens()["golden/a/shot.png"])
        for name in ("golden/a/README.md", "golden/a/logo.png", "golden/art/cover.png"):
            self.write(name, "not a golden")
        self.before = self.goldens()

    def removed(self):
        return sorted(self.before.keys() - self.goldens().keys())

    def test_unused_goldens_are_reported_and_then_removed(self):
        self.assertIn("\n  ".join(self.UNUSED), self.zxgold("test").stdout)
        self.zxgold("accept")
        self.assertEqual(self.removed(), [])
        self.assertIn("removed golden/a/old.png", self.zxgold("accept", "--prune").stdout)
        self.assertEqual(self.removed(), self.UNUSED)
        self.assertFalse((self.folder / "golden/a/gone").exists())
        self.assertNotIn("Unused", self.zxgold("test").stdout)

    def test_never_after_a_partial_run(self):
        for words in (["--filter", "*"], ["--shard", "1/1"], ["scenarios/a.json"]):
            done = self.zxgold("accept", "--prune", *words, status=2)
            self.assertIn("--prune needs", done.stderr)
        self.scenario("bad", steps=[{"expect": "peek(score) == 9"}])
        self.assertIn("nothing was pruned", self.zxgold("accept", "--prune", status=1).stderr)
        self.write("scenarios/bad.json", "{")
        self.zxgold("accept", "--prune", status=2)
        self.scenario("bad")
        self.zxgold("accept", "--prune", "--review", input="n\na\n", status=1)
        self.assertEqual(self.removed(), [])

    def test_a_folder_prunes_only_its_own(self):
        self.zxgold("accept", "--prune", "scenarios/b")
        self.assertEqual(self.removed(), [])
        self.zxgold("accept", "--prune", "scenarios/a")
        self.assertEqual(self.removed(), [name for name in self.UNUSED if "gone" in name])

    def test_a_scenario_beside_the_folder_keeps_its_goldens(self):
        self.write("loose.JSON", {"program": "scenarios/game.asm", "steps": STEPS})
        self.zxgold("accept", "loose.JSON")
        self.zxgold("accept", "--prune")
        self.zxgold("test", "loose.JSON")

    def test_a_golden_that_a_link_leads_to_stays(self):
        (self.folder / "golden/a/shot.png").unlink()
        (self.folder / "golden/a/shot.png").symlink_to("gone/shot.png")
        self.zxgold("accept", "--prune")
        self.assertNotIn("golden/a/gone/shot.png", self.removed())
        self.zxgold("test")

    def test_a_review_asks_about_each(self):
        self.zxgold("accept", "--prune", "--review", input="n\ny\nq\n")
        self.assertEqual(self.removed(), [self.UNUSED[1]])
