"""Runs the examples of docs/scenarios.md, and checks its limits against the source."""

import re

from harness import ROOT, Case

PAGE = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")

# A complete example is a fenced block straight after its file name.
EXAMPLES = dict(re.findall(r"^`([^`\n]+)`\n```\w+\n(.*?)^```", PAGE, re.M | re.S))


class ScenariosPage(Case):
    def setUp(self):
        super().setUp()
        for name, text in EXAMPLES.items():
            self.write(name, text)

    def test_every_json_block_is_an_example(self):
        self.assertEqual(PAGE.count("```json"), sum(name.endswith(".json") for name in EXAMPLES))

    def test_examples_pass_once_accepted(self):
        scenarios = [name for name in EXAMPLES if re.fullmatch(r"[^_].*\.json", name)]
        self.assertGreaterEqual(len(scenarios), 2)
        for name in scenarios:
            with self.subTest(name):
                self.zxgold("test", name, status=1)
                self.zxgold("accept", name)
                self.zxgold("test", name)

    def test_first_example_catches_a_key_that_repeats(self):
        self.write("counter.asm", EXAMPLES["counter.asm"].replace("ret nc", "and a\n ret nz"))
        done = self.zxgold("accept", "two-presses.json", status=1)
        self.assertIn("peek(count) is 3", done.stdout)

    def test_every_limit_is_stated(self):
        table = PAGE[PAGE.index("## Limits"):]
        header = (ROOT / "src" / "base" / "limits.h").read_text()
        for name, number, shift in re.findall(r"(LIMIT_\w+) = (\d+)(?: << (\d+))?", header):
            limit = int(number) << int(shift or 0)
            stated = f"{limit >> 20} MB" if name.endswith("_BYTES") else f"{limit:,}"
            self.assertRegex(table, rf" {stated}\b", f"the page must state {name}")
