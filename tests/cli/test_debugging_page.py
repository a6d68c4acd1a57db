"""Runs the console blocks of docs/debugging.md, and compares what they print."""

import re
import shlex
import shutil
import subprocess

from harness import ROOT, Case

PAGE = (ROOT / "docs" / "debugging.md").read_text(encoding="utf-8")
CONSOLE = "".join(re.findall(r"^```console\n(.*?)^```", PAGE, re.M | re.S))
PROMPT = "(zxgold) "


def pattern(line):
    """Addresses, counts and times move with every edit to the game; a value on its own does not."""
    if re.fullmatch(r"\d+(  \$\w+)?", line):
        return f"^{re.escape(line)}$"
    parts = re.split(r"\.\.\.|\$?\b[\dA-F]*\d[\dA-F]*\b|\bENTER\b|\bSPACE\b|(?<=press)es", line)
    return ".*".join(r"\s*".join(map(re.escape, part.split())) for part in parts)


class DebuggingPage(Case):
    def test_walk_through(self):
        shutil.copytree(ROOT / "scenarios" / "centipede", self.folder / "scenarios" / "centipede")
        sessions = re.split(r"^\$ ", CONSOLE, flags=re.M)[1:]
        self.assertGreaterEqual(len(sessions), 8)
        for session in sessions:
            command, *lines = session.splitlines()
            program, *words = shlex.split(command)
            if program != "zxgold":
                subprocess.run([program, *words], cwd=self.folder, check=True)
                continue
            typed = "".join(line[len(PROMPT):] + "\n" for line in lines if line.startswith(PROMPT))
            text = self.zxgold(*words, input=typed, status=int(words[0] == "explore")).stdout
            for line in lines:
                if line != "..." and not line.startswith(PROMPT):
                    found = re.search(pattern(line), text, re.M)
                    self.assertTrue(found, f"{command}\nlacks: {line}\nin: {text}")
                    text = text[found.end():]

    def test_every_command_and_option_is_described(self):
        self.write("rest.asm", " org $8000\n jr $\n")
        listing = self.zxgold("debug", "rest.asm", input="help").stdout
        commands = re.findall(r"^[a-z? ]{5} ([a-z]+) ", listing, re.M)
        options = re.findall(r"^  (--(?!help)\w+)", self.zxgold("explore", "--help").stdout, re.M)
        self.assertGreater(len(commands), 20)
        for name in commands + options:
            self.assertRegex(PAGE, f"`{name}[ `]")
