"""zxgold test: finding scenarios, running them side by side, and what it prints and leaves."""

import os
import pty
import re
import signal
import subprocess
import wave
from pathlib import Path

from batch_support import STEPS, BatchCase
from harness import ZXGOLD


class Finding(BatchCase):
    def names(self, *arguments):
        return [name for name, _ in self.statuses("test", *arguments, status=1)]

    def test_bases_are_skipped_and_capitals_count(self):
        self.scenario("_base")
        self.write("scenarios/b/two.JSON", {"extends": "../_base.json"})
        self.write("scenarios/one.json", {"extends": "_base.json"})
        self.assertEqual(self.names(), ["b/two", "one"])
        self.assertEqual(self.names("scenarios/_base.json", "scenarios/one.json"), ["one"])
        self.assertIn("only a base", self.zxgold("test", "scenarios/_base.json", status=2).stderr)

    def test_a_scenario_named_twice_runs_once(self):
        path = self.scenario("a/one")
        self.assertEqual(self.names("scenarios", "./scenarios//a/", str(path),
                                    "scenarios/a/../a/one.json"), ["a/one"])

    def test_links_end_and_a_folder_keeps_its_own_name(self):
        self.scenario("real/one")
        self.write("package.json", "{}")
        for link, target in (("alias", "real"), ("real/loop", ".."), ("up", ".."), ("me", "me")):
            (self.folder / "scenarios" / link).symlink_to(target)
        self.assertEqual(self.names(), ["real/one"])

    def test_nothing_to_run_is_an_error(self):
        self.assertIn("scenarios: No such file", self.zxgold("test", status=2).stderr)
        self.accepted("one")
        (self.folder / "empty").mkdir()
        for words, message in ((["empty"], "no scenarios in empty"),
                               (["scenarios", "empty"], "no scenarios in empty"),
                               (["--filter", "x*"], "matches none"),
                               (["--filter", "one", "--filter", "x"], "matches none"),
                               (["scenarios/game.asm"], "not a .json scenario"),
                               (["--jobs", "0"], "--jobs takes"),
                               (["--out", "scenarios/game.asm"], "--out takes a folder"),
                               (["--junit", "scenarios/one.json"], "--junit takes")):
            with self.subTest(words):
                self.assertIn(message, self.zxgold("test", *words, status=2).stderr)
        self.zxgold("test")

    def test_filters(self):
        for name in ("pong/01", "pong/02", "maze/01"):
            self.scenario(name)
        for pattern, names in (("pong/*", ["pong/01", "pong/02"]), ("maze", ["maze/01"]),
                               ("01", ["maze/01", "pong/01"]), ("*02.json", ["pong/02"])):
            self.assertEqual(self.names("--filter", pattern), names)

    def test_colliding_goldens_are_an_error(self):
        self.scenario("other")
        self.write("scenarios/one.JSON", self.scenario("one").read_text())
        self.assertIn("would collide", self.zxgold("accept", status=2).stderr)
        self.assertEqual({Path(name).parent.name for name in self.goldens()}, {"other"})

    def test_projects_with_the_same_names_stay_apart(self):
        for project in "ab":
            self.game(name=f"{project}/game.asm")
            self.write(f"{project}/one.json", {"program": "game.asm", "steps": STEPS})
        self.assertEqual(self.names("a", "b"), ["a/one", "b/one"])
        self.assertIn("zxgold-out/b/one/shot.actual.png", self.files("zxgold-out"))


class Printing(BatchCase):
    def test_the_table_is_scenario_by_machine(self):
        self.scenario("one", machine=["48k", "128k"])
        self.accepted("second")
        done = self.zxgold("test")
        self.assertEqual(done.stdout, "scenario  48k   128k\none       pass  pass\n"
                                      "second    pass  -\n\n2 scenarios: 2 passed\n")
        self.assertEqual(done.stderr, "")
        self.assertFalse((self.folder / "zxgold-out").exists())

    def test_a_failure_says_what_to_do(self):
        self.accepted("one")
        self.game(step=2)
        lines = self.zxgold("test", status=1).stdout.split("\n\n")[0].splitlines()
        self.assertEqual(lines[0], "FAIL one   the program changed; the emulator did not")
        self.assertRegex("\n".join(lines), r'screen "shot", frame \d+: \d+ pixels differ')
        self.assertEqual(lines[-3], "  look:    zxgold-out/report.html")
        self.assertRegex(lines[-2], r"^  replay:  zxgold debug scenarios/one.json --frame \d+$")
        self.assertEqual(lines[-1], "  intended? zxgold accept scenarios/one.json")

    def test_a_failed_check_is_not_offered_for_accepting(self):
        self.scenario("one", steps=[{"expect": "peek(score) == 9"}])
        self.assertNotIn("intended?", self.zxgold("test", status=1).stdout)

    def test_commands_can_be_pasted(self):
        for name in ("it's $HOME & é", "two\nlines\x1b[31m", "::error ##[x]"):
            with self.subTest(name):
                path = self.scenario(name)
                output = self.zxgold("test", status=1).stdout
                self.assertNotRegex(output, r"\x1b|##\[|(^|\n)\s*::")
                command = re.search(r"intended\? zxgold (.*)", output)[1]
                subprocess.run(["bash", "-c", f'"$0" {command}', ZXGOLD], cwd=self.folder,
                               check=True, capture_output=True)
                self.zxgold("test")
                path.unlink()

    def test_the_same_bytes_at_any_jobs_locale_and_zone(self):
        self.accepted(*(f"s{number:02}" for number in range(24)))
        self.write("scenarios/broken.json", "{")
        self.game(step=2)
        seen = []
        for jobs, locale, zone in ((1, "C", "UTC"), (7, "C.UTF-8", "Asia/Tokyo")):
            done = self.zxgold("test", "--jobs", jobs, "--junit", "zxgold-out/j.xml", status=2,
                               env={"LC_ALL": locale, "TZ": zone})
            files = self.files("zxgold-out")
            del files["zxgold-out/.zxgold-files"]
            seen.append((done.stdout, done.stderr, files))
        self.assertTrue(seen[0] == seen[1])
        self.assertEqual(seen[0][2]["zxgold-out/report.html"].count(b'"film":'), 20)

    def on_terminal(self, **env):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.start("test", stdout=theirs, stderr=theirs,
                   env={"TERM": "xterm", "NO_COLOR": "", **env}).wait()
        os.close(theirs)
        output = b""
        while b"1 passed" not in output:
            output += os.read(ours, 4096)
        return output

    def test_a_terminal_gets_progress_and_colour(self):
        self.accepted("one")
        self.assertRegex(self.on_terminal(), rb"(?s)\r0/1 scenarios.*\x1b\[1;32mpass")
        self.assertNotRegex(self.on_terminal(NO_COLOR="1"), rb"\x1b\[[\d;]*m")
        self.assertNotIn(b"\x1b", self.on_terminal(TERM="dumb"))


class Isolation(BatchCase):
    def test_a_chapter_that_does_not_assemble_fails_alone(self):
        self.accepted("a", "c")
        self.write("scenarios/bad.asm", " org 32768\n jp nowhere\n")
        self.scenario("b", program="bad.asm", machine=["48k", "128k"])
        done = self.zxgold("test", status=2)
        self.assertEqual(done.stderr.count("ERROR b"), 1)
        self.assertIn("nowhere", done.stderr)
        self.assertIn("3 scenarios: 2 passed, 1 error", done.stdout)

    def test_a_runaway_costs_only_itself(self):
        self.accepted("a", "c")
        os.mkfifo(self.folder / "scenarios/b.json")  # reading it never ends
        scenarios = self.results("test", "--jobs", "1", "--timeout", "3", status=2)["scenarios"]
        self.assertEqual([each["status"] for each in scenarios], ["pass", "error", "pass"])
        self.assertIn("limit of 3 seconds", scenarios[1]["runs"][0]["error"])

    def test_a_crash_costs_only_itself(self):
        self.accepted("a", "c")
        os.mkfifo(self.folder / "scenarios/b.json")
        process = self.start("test", "--jobs", "1")
        with open(self.folder / "scenarios/b.json", "w"):  # opens once the worker is there
            for worker in children_of(process.pid):
                os.kill(worker, signal.SIGKILL)
            output, errors = process.communicate()
        self.assertEqual(process.returncode, 2)
        self.assertIn("b.json: its worker was ended by signal 9", errors)
        self.assertIn("2 passed, 1 error", output)


def children_of(parent):
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if f"\nPPid:\t{parent}\n" in status.read_text(errors="replace"):
                yield int(status.parent.name)
        except OSError:
            continue


class OutputFolder(BatchCase):
    def test_a_failure_leaves_pictures_and_sounds(self):
        self.accepted("a/one", steps=[*STEPS, {"sound": "click", "for": 5}])
        self.game(step=2, pause=200)
        self.zxgold("test", "--out", "out", status=1)
        left = {Path(name).name: data for name, data in self.files("out/a/one").items()}
        self.assertEqual(sorted(left), ["click.actual.wav", "click.expected.wav", "shot.actual.png",
                                        "shot.diff.png", "shot.expected.png"])
        self.assertEqual(left["shot.expected.png"], self.goldens()["golden/a/one/shot.png"])
        self.assertNotEqual(left["click.actual.wav"], left["click.expected.wav"])
        with wave.open(str(self.folder / "out/a/one/click.actual.wav")) as sound:
            self.assertAlmostEqual(sound.getnframes() / sound.getframerate(), 0.1, places=2)
        self.zxgold("accept")
        self.assertEqual(left["shot.actual.png"], self.goldens()["golden/a/one/shot.png"])

    def test_stale_files_go_and_the_users_stay(self):
        self.scenario("one")
        self.scenario("two")
        self.zxgold("test", status=1)
        mine = {"zxgold-out/one/mine.actual.png": b"1", "zxgold-out/notes.html": b"2"}
        for name, data in mine.items():
            self.write(name, data)
        self.zxgold("accept", "--out", "elsewhere")
        self.zxgold("test")
        self.assertEqual(self.files("zxgold-out"), mine)
        self.assertFalse((self.folder / "zxgold-out/two").exists())

    def test_nothing_outside_it_is_removed(self):
        self.accepted("one")
        before = self.goldens()
        self.write("zxgold-out/.zxgold-files", "../golden/one/shot.png\0link/shot.png\0")
        (self.folder / "zxgold-out/link").symlink_to("../golden/one")
        self.zxgold("test")
        self.assertEqual(self.goldens(), before)

    def test_writing_among_scenarios_hides_none(self):
        self.scenario("a/one")
        self.scenario("two")
        self.zxgold("test", "--out", "scenarios/a", "--shard", "1/1", status=1)
        self.zxgold("test", "--out", "scenarios/a", status=1)
        self.assertEqual(len(self.statuses("test", status=1)), 2)
