"""What CI systems read: JUnit XML, JSON, annotations, CTest, and shards."""

import json
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from batch_support import STEPS, BatchCase
from harness import ROOT, ZXGOLD

try:
    import junitparser
except ImportError:
    junitparser = None

AWKWARD = "<b>&\"é', 100%: ]]>"
FAILING = [*STEPS, {"expect": "peek(score) == 9"}]


class Formats(BatchCase):
    def setUp(self):
        super().setUp()
        self.accepted("good", machine=["48k", "128k"])
        self.failing = self.scenario(AWKWARD, steps=FAILING, description="\x01 </script>")
        self.write("scenarios/broken\udcff.json", '{\n"programme": 1}')

    @unittest.skipUnless(junitparser, "needs python3-junitparser")
    def test_a_real_consumer_reads_the_junit_file(self):
        self.zxgold("test", "--junit", "out/j.xml", status=2)
        (suite,) = junitparser.JUnitXml.fromfile(str(self.folder / "out/j.xml"))
        self.assertEqual((suite.tests, suite.failures, suite.errors), (4, 1, 1))
        self.assertEqual(
            [(case.name, case.classname, [type(each) for each in case.result]) for case in suite],
            [(AWKWARD, "48k", [junitparser.Failure]),
             ("broken\\xFF", "zxgold", [junitparser.Error]),
             ("good", "48k", []), ("good", "128k", [])])
        self.assertIn("peek(score) is 3", next(iter(suite)).result[0].text)

    def test_a_run_that_cannot_start_replaces_the_junit_file(self):
        self.zxgold("test", "scenarios/good.json", "--junit", "j.xml")
        self.zxgold("test", "--filter", "none", "--junit", "j.xml", status=2)
        self.assertEqual(ElementTree.parse(self.folder / "j.xml").getroot().get("errors"), "1")

    def test_json(self):
        results = self.results("test", status=2)
        self.assertEqual(results["counts"], {"pass": 1, "fail": 1, "error": 1})
        failed, broken, good = results["scenarios"]
        self.assertEqual((failed["name"], failed["description"]), (AWKWARD, "\x01 </script>"))
        (check,) = (each for each in failed["runs"][0]["findings"] if each["kind"] == "expect")
        self.assertEqual((check["file"], check["step"]), (f"scenarios/{AWKWARD}.json", 4))
        self.assertEqual(broken["name"], "broken\ufffd")
        self.assertEqual([run["machine"] for run in good["runs"]], ["48k", "128k"])

    def test_annotations_point_at_the_failing_step(self):
        self.scenario(AWKWARD)
        self.zxgold("accept", self.failing)
        lines = self.scenario(AWKWARD, steps=FAILING).read_text().splitlines()
        step_line = next(number for number, line in enumerate(lines, 1) if "expect" in line)
        self.assertNotIn("::error", self.zxgold("test", status=2).stdout)
        env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(self.folder.parent)}
        output = self.zxgold("test", env=env, status=2).stdout
        failed, broken = re.findall(r"^::error file=([^,]*),line=(\d+),title=[^,:]*::(.*)$",
                                    output, re.MULTILINE)
        self.assertEqual(failed[0], f"{self.folder.name}/scenarios/<b>&\"é'%2C 100%25%3A ]]>.json")
        self.assertIn(int(failed[1]), (step_line - 1, step_line))
        self.assertIn("%0A  expect peek(score) == 9", failed[2])
        self.assertEqual(broken[1], "2")
        json.loads(self.zxgold("test", "--json", env=env, status=2).stdout)


class CTest(BatchCase):
    def test_each_scenario_is_a_test(self):
        self.accepted("a/one", "two words", "_base")
        self.scenario("new")
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.18)
            project(game NONE)
            enable_testing()
            include("{ROOT}/ci/ZxgoldScenarios.cmake")
            zxgold_add_scenarios(scenarios ZXGOLD "{ZXGOLD}")""")
        subprocess.run(["cmake", "-B", "b"], cwd=self.folder, check=True, capture_output=True)
        done = subprocess.run(["ctest", "-j2"], cwd=self.folder / "b", capture_output=True,
                              text=True)
        self.assertEqual(dict(re.findall(r"Test +#\d+: (.*) \.+[ *]+(\w+)", done.stdout)),
                         {"scenarios/a/one": "Passed", "scenarios/new": "Failed",
                          "scenarios/two_words": "Passed"})
        self.assertTrue((self.folder / "b/zxgold-out/scenarios/new/report.html").exists())


class Shards(BatchCase):
    def setUp(self):
        super().setUp()
        self.accepted(*"abcdefg")

    def shard(self, *shards, options=()):
        for shard in shards:
            self.zxgold("test", "--shard", shard, *options)

    def merge_error(self, *paths):
        return self.zxgold("merge", *paths, status=2).stderr

    def test_there_is_no_overlap_or_gap(self):
        for count in (1, 3, 9):
            names = [name for number in range(1, count + 1) for name, _ in
                     self.statuses("test", "--shard", f"{number}/{count}", "--out", f"o{count}")]
            self.assertEqual(sorted(names), list("abcdefg"))
            self.assertIn("7 scenarios: 7 passed", self.zxgold("merge", f"o{count}").stdout)
        for shard in ("0/2", "3/2", "1", "1/0", "a/b"):
            self.assertIn("--shard takes", self.zxgold("test", "--shard", shard, status=2).stderr)

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_gnu_parallel_and_merge_equal_one_run(self):
        self.game(step=2, name="scenarios/other.asm")
        self.scenario("d", program="other.asm")
        self.write("golden/gone/recording.zxr", "")
        whole = self.zxgold("test", "--junit", "whole.xml", status=1)
        expected = self.files("zxgold-out")["zxgold-out/report.html"]
        shards = subprocess.run(
            ["parallel", "--will-cite", "--quote", ZXGOLD, "test", "--jobs", "1", "--shard", "{}/3",
             ":::", "1", "2", "3"], cwd=self.folder, capture_output=True)
        self.assertEqual(shards.returncode, 1, shards.stderr)
        merged = self.zxgold("merge", "--junit", "merged.xml", status=1)
        self.assertEqual(merged.stdout, whole.stdout)
        unshard = re.compile(rb"shard-\d-of-3/").sub
        files = self.files(".")
        self.assertEqual(unshard(b"", files["merged.xml"]), files["whole.xml"])
        self.assertTrue(unshard(b"", files["zxgold-out/report.html"]) == expected)

    def test_printed_json_merges_too(self):
        for number in (1, 2):
            self.write(f"{number}.json", self.results("test", "--shard", f"{number}/2"))
        self.assertEqual(self.results("merge", "2.json", "1.json"), self.results("test"))

    def test_a_missing_or_doubled_shard_fails(self):
        self.shard("1/3", "3/3")
        self.assertIn("shard 2/3 is missing", self.merge_error())
        self.shard("2/3")
        self.zxgold("merge")
        shutil.copytree(self.folder / "zxgold-out/shard-2-of-3", self.folder / "copy")
        self.assertIn("shard 2/3 is given twice", self.merge_error("zxgold-out", "copy"))

    def test_a_shard_of_another_run_fails(self):
        self.shard("1/2")
        self.shard("2/2", options=["--run-id", "tomorrow"])
        self.assertIn("another suite", self.merge_error())
        self.scenario("a", description="edited")
        self.shard("2/2")
        self.assertIn("another suite", self.merge_error())
        self.shard("1/2", "1/3")
        self.assertIn("another run", self.merge_error())
        self.zxgold("test")
        self.assertIn("no shard's results.json", self.merge_error())

    def test_a_damaged_or_failed_shard_fails(self):
        self.shard("1/2", "2/2")
        path = self.folder / "zxgold-out/shard-2-of-2/results.json"
        text = path.read_text()
        short = json.loads(text)
        short["scenarios"].pop()
        for damaged, message in ((text[:-20], "cut short"), ("[]", "not the results"),
                                 (json.dumps(short), "should have 3"),
                                 (text.replace('"runs"', '"ruins"'), "damaged")):
            path.write_text(damaged)
            self.assertIn(message, self.merge_error())
        self.zxgold("test", "nowhere", "--shard", "2/2", status=2)
        self.assertIn("shard 2/2 did not run: nowhere", self.merge_error())
