"""Does what the README says, and expects what it shows; and checks the manual's links."""

import re
import shutil
import subprocess

from harness import ROOT, Case

README = (ROOT / "README.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", README, re.M | re.S)


def block_with(words):
    return next(text for _, text in BLOCKS if words in text)


class Readme(Case):
    def test_first_steps(self):
        subprocess.run(["pasmo", "--tapbas", "04-match.asm", self.folder / "game.tap"],
                       cwd=ROOT / "scenarios" / "pong", check=True)
        for line in block_with("zxgold init").splitlines():
            done = self.zxgold(*line.split("#")[0].split()[1:])
        self.assertIn("1 passed", done.stdout)
        self.assertTrue((self.folder / "golden" / "game" / "start.png").exists())

    def test_the_failure_reads_as_shown(self):
        shutil.copytree(ROOT / "scenarios" / "pong", self.folder / "scenarios" / "pong")
        self.write("scenarios/score.json", block_with('"program"'))
        self.zxgold("accept", "scenarios/score.json")
        source = self.folder / "scenarios" / "pong" / "src" / "match.asm"
        source.write_text(re.sub(r"(left_points\s+)inc", r"\1dec", source.read_text()))
        done = self.zxgold("test", "scenarios/score.json", status=1)
        self.assertIn(block_with("FAIL"), done.stdout)

    def test_links_lead_somewhere(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            text = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
            for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", text):
                with self.subTest(f"{page.name}: {name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                               .lower() for heading in headings])
