"""Files as people really save them give the clean result, or a message that names the cause."""

import json

from harness import Case

SOURCE = """ org $8000
main: halt
 ld hl,ticks ; déjà vu
 inc (hl)
 jr main
 include "data.inc"
 end main
"""
DATA = "ticks: db 40\n"
SYMBOLS = "counter EQU 08007H\n"
SCENARIO = {
    "program": "game.asm",
    "symbols": "game.sym",
    "watch": ["peek(ticks)"],
    "steps": [{"frame": 2, "poke": 32775, "value": 100}, {"press": "enter", "for": 2}, {"wait": 5}],
}
TEXT = json.dumps(SCENARIO, indent=1)
FILES = {"game.asm": SOURCE, "data.inc": DATA, "game.sym": SYMBOLS, "s.json": TEXT}

RESAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "both": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no final line end": str.rstrip,
    "tabs": lambda text: text.replace(" ", "\t"),
    "blank lines and trailing spaces": lambda text: "\n" + text.replace("\n", "  \n\n"),
}


class SavedFiles(Case):
    def setUp(self):
        super().setUp()
        for name, text in FILES.items():
            self.write(name, text)
        self.clean = self.result("s.json")

    def result(self, name):
        return self.values(name, "peek(ticks)", "peek(counter)", "frame")

    def test_the_clean_files_count_frames(self):
        ticks, counter, _ = self.clean
        self.assertIn(ticks, (105, 106))
        self.assertEqual(counter, ticks)

    def test_each_file_resaved_passes_the_same_goldens(self):
        self.zxgold("accept", "s.json")
        for name, text in FILES.items():
            for way, resave in RESAVED.items():
                with self.subTest(name=name, way=way):
                    self.write(name, resave(text))
                    self.assertEqual(self.result("s.json"), self.clean)
                    self.zxgold("test", "s.json")
            self.write(name, text)

    def test_basic_resaved(self):
        text = "10 REM one\n20 POKE 40000,7\n30 GO TO 30\n"
        forms = [resave(text) for way, resave in RESAVED.items() if way != "tabs"]
        for form in forms + [text.replace("\n", "\n \t\n") + " ", text.replace(" ", "\xa0")]:
            with self.subTest(form):
                self.write("game.bas", form)
                self.assertEqual(self.values("game.bas", "peek(40000)", options=("--frames", 50)),
                                 [7])

    def test_non_breaking_spaces_are_named(self):
        self.assertIn("non-breaking space",
                      self.zxgold("run", "s.json", "--print", "1\xa0+ 1", status=2).stderr)
        self.write("game.asm", SOURCE.replace("inc (hl)", "inc\xa0(hl)"))
        self.assertRegex(self.zxgold("run", "s.json", status=2).stderr,
                         "game.asm:4: .*non-breaking space")

    def test_utf16_is_named(self):
        for name, text in FILES.items():
            for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
                with self.subTest(name=name, encoding=encoding):
                    self.write(name, text.encode(encoding))
                    self.assertRegex(self.zxgold("run", "s.json", status=2).stderr,
                                     name + r":1:\d+: .*UTF-16")
            self.write(name, text)

    def test_upper_case_extensions(self):
        self.write("GAME.ASM", SOURCE)
        self.write("GAME.SYM", SYMBOLS)
        self.write("scenarios/S.JSON",
                   {**SCENARIO, "program": "../GAME.ASM", "symbols": "../GAME.SYM"})
        self.assertEqual(self.result("scenarios/S.JSON"), self.clean)
        self.zxgold("accept")
        self.zxgold("test")

    def test_backslashes_spaces_and_accents_in_paths(self):
        folder = "Mes jeux (été) & co"
        source = SOURCE.replace("data.inc", "más datos\\data.inc")
        self.write(f"{folder}/código/game.asm", source)
        self.write(f"{folder}/código/más datos/data.inc", DATA)
        self.write(f"{folder}/código/game.sym", SYMBOLS)
        self.write(f"{folder}/código/_base.json", TEXT)
        path = self.write(f"{folder}/scenarios/niño 1.json", {"extends": "..\\código\\_base.json"})
        self.assertEqual(self.result(path), self.clean)
        self.zxgold("accept", path)
        self.zxgold("test", f"{folder}/scenarios")

    def test_numbers_as_strings_and_upper_case_key_names(self):
        self.zxgold("accept", "s.json")
        for address in ("32775", "$8007", "0x8007", "8007H", " 32775 ", "main + 7", 32775.0):
            with self.subTest(address):
                steps = [{"frame": "2", "poke": address, "value": "%1100100"},
                         {"press": "ENTER", "for": "02"}, {"wait": "5"}]
                self.write("s.json", {**SCENARIO, "steps": steps, "watch": "PEEK( ticks )"})
                self.assertEqual(self.result("s.json"), self.clean)
                self.zxgold("test", "s.json")

    def test_mistakes_are_named_with_their_place(self):
        for old, new, message in [
            ('"symbols"', '"SYMBOLS"', "s.json:3: .*lower case"),
            ('"wait"', '"Wait"', "s.json:18: step 3: .*lower case"),
            ("game.asm", "Game.asm", 's.json:2: .*case differ.*"game.asm"'),
            ("game.asm", "src\\game.asm", "s.json:2:17: an unescaped backslash"),
            ("game.asm", "src\\test.asm", "s.json:2:17: an unescaped backslash"),
            ('"watch"', '// why\n "watch"', "s.json:4:2: a comment"),
            ('"watch"', "“watch”", "s.json:4:2: a curly quote"),
            ('"watch"', '"symbols"', "s.json:4:2: duplicate key"),
            (')"', ')",', "s.json:5:16: a trailing comma"),
        ]:
            for way in ("byte-order mark", "CRLF"):
                with self.subTest(new=new, way=way):
                    self.write("s.json", RESAVED[way](TEXT.replace(old, new)))
                    self.assertRegex(self.zxgold("run", "s.json", status=2).stderr, message)
