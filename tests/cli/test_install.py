"""Installs the build in a temporary prefix, and uses what is there."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ZXGOLD, Case

BUILD = Path(ZXGOLD).parent
GAME = " org $8000\n ld a,2\n out ($fe),a\n jr $\n"


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Installed(Case):
    @classmethod
    def setUpClass(cls):
        prefix = tempfile.TemporaryDirectory(prefix="zxgold prefix ")
        cls.addClassCleanup(prefix.cleanup)
        cls.prefix = Path(prefix.name)
        cls.program = cls.prefix / "bin/zxgold"
        output("cmake", "--install", BUILD, "--prefix", cls.prefix)
        listed = output(cls.program, "--help").split("Commands:\n")[1].split("\n\n")[0]
        names = [line[2:14].strip() for line in listed.splitlines()]
        cls.helps = {name: output(cls.program, *name.split(), "--help") for name in names}

    def options_of(self, command):
        return re.findall(r"^  (--[\w-]+)", self.helps[command], re.M)

    def accept_a_game(self):
        self.write("game.asm", GAME)
        for words in (["init", "game.asm"], ["accept"]):
            output(self.program, *words, cwd=self.folder)

    def test_init_accept_and_test_in_an_empty_folder(self):
        self.accept_a_game()
        self.assertIn("1 passed", output(self.program, "test", cwd=self.folder))

    def test_the_schema_the_manual_and_the_licences_are_there(self):
        schema = json.loads((self.prefix / "share/zxgold/scenario.schema.json").read_bytes())
        self.assertIn("steps", schema["properties"])
        docs = self.prefix / "share/doc/zxgold"
        self.assertIn("OpenSE BASIC 3.2.1", (docs / "copyright").read_text())
        self.assertIn("GENERAL PUBLIC LICENSE", (docs / "LICENSE").read_text())
        self.assertTrue((docs / "docs/goldens.md").exists())

    def test_each_help_has_an_example_with_its_own_options(self):
        self.assertGreaterEqual(len(self.helps), 9)
        for command, text in self.helps.items():
            example = text.split("\nExample:\n")[1]
            self.assertIn(f"zxgold {command} ", example)
            used = {word for word in shlex.split(example) if word.startswith("--")}
            self.assertLessEqual(used, set(self.options_of(command)))

    def test_the_man_page_is_sound_and_has_all_of_each_help(self):
        page = self.prefix / "share/man/man1/zxgold.1.gz"
        output("mandoc", "-Tlint", "-Werror", page)
        text = re.sub(r".\x08", "", output("mandoc", "-Tascii", "-Owidth=200", page))
        for help_text in self.helps.values():
            words = re.sub("Usage:|Options:", "", help_text)
            self.assertIn(re.sub(r"[\s.]", "", words), re.sub(r"[\s.]", "", text))

    def completions(self, *words):
        script = ('. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_zxgold zxgold "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        path = self.prefix / "share/bash-completion/completions/zxgold"
        return set(output("bash", "-c", script, "bash", path, "zxgold", *words).split())

    def test_completion_of_commands_options_and_values(self):
        self.assertEqual(self.completions(""),
                         {name.split()[0] for name in self.helps} | {"--help", "--version"})
        self.assertEqual(self.completions("t"), {"test", "trace"})
        self.assertEqual(self.completions("trace", ""), {"show", "diff"})
        for command in self.helps:
            self.assertEqual(self.completions(*command.split(), "x", "--"),
                             set(self.options_of(command)))
        self.assertEqual(self.completions("run", "--machine", "zx"), {"zx81", "zx81-1k"})
        self.assertEqual(self.completions("run", "--machine", "=", "1"), {"16k", "128k"})
        self.assertEqual(self.completions("run", "--rom", "s"), {"sinclair"})
        self.assertEqual(self.completions("run", "--png", ""), set())

    def test_a_cmake_project_finds_the_function_and_the_program(self):
        self.accept_a_game()
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(game NONE)\n"
                   "enable_testing()\nfind_package(Zxgold REQUIRED)\n"
                   "zxgold_add_scenarios(scenarios)\n")
        output("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.folder)
        self.assertRegex(output("ctest", cwd=self.folder / "build"), "scenarios/game .*Passed")


@unittest.skipUnless(shutil.which("dpkg-shlibdeps") and os.environ.get("ZXGOLD_SANITIZE") != "1",
                     "needs Debian's packaging tools and a build for release")
class Package(Case):
    def test_it_names_its_dependencies_and_its_program_runs(self):
        output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, cwd=self.folder)
        package, = self.folder.glob("zxgold_*.deb")
        depends = output("dpkg-deb", "--field", package, "Depends")
        for name in ("pasmo", "zmakebas", "libspectrum", "libcjson", "libpng", "libedit"):
            self.assertIn(name, depends)
        output("dpkg-deb", "--extract", package, self.folder / "root")
        self.assertEqual(output(self.folder / "root/usr/bin/zxgold", "--version"),
                         self.zxgold("--version").stdout)
