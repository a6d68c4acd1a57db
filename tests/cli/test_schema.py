"""docs/scenario.schema.json and the parser must agree on what a scenario is."""

import json
import re
import subprocess
import sys

from harness import ROOT, Case

SCHEMA = ROOT / "docs" / "scenario.schema.json"

# Runs in whichever Python has jsonschema, which need not be the one that runs the tests.
VALIDATE = """
import json, sys, jsonschema
schema, definition, documents = json.load(sys.stdin)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema).evolve(schema={"$ref": definition})
print(json.dumps([validator.is_valid(document) for document in documents]))
"""

GOOD_STEPS = [
    {"frame": 0}, {"frame": "$10", "note": "why"}, {"wait": 0}, {"wait": 2.0, "description": "x"},
    {"until": "frame > 1"}, {"until": "frame > 1", "within": "5"}, {"reach": "main", "within": 3},
    {"reach": 32768}, {"press": 5}, {"press": ["a", "Joy_Fire", 0], "for": 1}, {"type": "Hi\n"},
    {"type": 12}, {"poke": "lives", "value": -128}, {"poke": 40000, "value": [255, "$10"]},
    {"set": {"r": 0, "HL'": -1, "IXH": "1", "IM": 1, "iff2": 1}}, {"expect": "peek(lives) == 3"},
    {"always": "SP > 0"}, {"always": ["SP > 0", {"expr": "SP > 0", "at": "main"}]},
    {"budget": "main", "tstates": 4294967295}, {"screen": "été 1.a"}, {"screen": 1, "now": False},
    {"screen": "com10", "mask": [[0, 0, 320, 8], ["8", 239, 1, 1]]}, {"screen": "a", "mask": []},
    {"trace": "t"}, {"frame": 1, "sound": "s", "for": 2},
]
BAD_STEPS = [
    {}, "wait", [], None, {"note": "x"}, {"wiat": 1}, {"WAIT": 1}, {"wait": 1, "note": 1},
    {"wait": -1}, {"wait": 1.5}, {"wait": ""}, {"wait": True}, {"wait": None}, {"frame": 4320001},
    {"wait": 1, "press": "a"}, {"wait": 1, "for": 1}, {"frame": 1, "for": 1}, {"for": 1},
    {"press": "a", "within": 1}, {"until": "A", "for": 1}, {"until": "A", "within": 0},
    {"until": 1}, {"expect": ""}, {"expect": ["A"]}, {"reach": -1}, {"reach": [1]}, {"press": []},
    {"press": 10}, {"press": "A+B"}, {"press": "a", "for": 0}, {"press": [["a"]]}, {"type": ""},
    {"poke": 40000}, {"poke": 100, "value": 1}, {"poke": 40000, "value": 256},
    {"poke": 40000, "value": []}, {"wait": 1, "value": 1}, {"set": {}}, {"set": {"Q": 1}},
    {"set": {"A": 256}}, {"set": {"IM": 3}}, {"set": ["A"]}, {"always": []},
    {"always": {"at": 1}}, {"budget": "main"}, {"budget": "main", "tstates": 0},
    {"trace": "t", "now": True}, {"screen": "a", "now": "yes"}, {"screen": "a", "for": 1},
    {"screen": "a", "mask": [0, 0, 8, 8]}, {"screen": "a", "mask": [[0, 0, 0, 8]]},
    {"screen": "a", "mask": [[320, 0, 1, 1]]}, {"screen": "a", "mask": [[0, 0, 8]]},
    *({"screen": name} for name in
      ["", "a/b", "a\\b", "..", ".a", "a ", "a?", "a\tb", "AUX", "lpt1.x", "x" * 101, True]),
]
GOOD_KEYS = [
    {}, {"$schema": "scenario.schema.json", "description": "x"}, {"machine": "128K"},
    {"machine": ["48k"]}, {"machine": "48k-ntsc"}, {"machine": None, "rom": None, "watch": None},
    {"program": ["game.asm"]}, {"program": {"file": ".\\game.asm", "defines": {"A.b": "$10"}}},
    {"org": "$8000", "defines": {"X": True, "_y": -1}}, {"start": "main"}, {"symbols": []},
    {"symbols": "game.sym"}, {"watch": "A"}, {"watch": ["A", {"expr": "A", "at": 32768}]},
    {"always": []}, {"setup": [{"wait": 1}]}, {"extends": "_base.json", "program": ...},
    {"extends": "_base.json", "steps": ...}, {"extends": None},
]
BAD_KEYS = [
    {"program": ...}, {"steps": ...}, {"program": None}, {"steps": None}, {"Steps": []},
    {"step": []}, {"steps": {"wait": 1}}, {"setup": [{}]}, {"description": []}, {"machine": "64k"},
    {"machine": 48}, {"machine": []}, {"machine": ["48k", "48k"]}, {"rom": ""}, {"rom": 1},
    {"program": []}, {"program": {"org": 1}}, {"program": {"file": "game.asm", "start": 1}},
    {"program": [["game.asm"]]}, {"program": "a\tb.asm"}, {"program": "C:\\game.asm"},
    {"org": 65536}, {"defines": ["X"]}, {"defines": {"1X": 1}}, {"defines": {"X": None}},
    {"defines": {"X": 65536}}, {"start": True}, {"symbols": [1]}, {"watch": [1]},
    {"watch": ["A", "A"]}, {"watch": [f"peek({n})" for n in range(65)]},
    {"watch": {"expr": "A", "on": 1}}, {"extends": ["_base.json"]},
]


def scenario(keys):
    """A small scenario with these keys changed; ... removes one."""
    whole = {"program": "game.asm", "steps": [], **keys}
    return {key: value for key, value in whole.items() if value is not ...}


class Schema(Case):
    def schema_accepts(self, documents, definition="#/definitions/complete"):
        job = json.dumps([json.loads(SCHEMA.read_text()), definition, documents])
        for python in ("/usr/bin/python3", sys.executable):
            done = subprocess.run([python, "-c", VALIDATE], input=job, text=True,
                                  capture_output=True)
            if "No module named" not in done.stderr:
                break
        self.assertEqual(done.returncode, 0, done.stderr + "It needs python3-jsonschema.")
        return json.loads(done.stdout)

    def check_corpus(self, keys, steps, good):
        self.write("game.asm", " org $8000\nmain: halt\n jr main\nlives: db 3\n end main\n")
        self.write("game.sym", "other EQU 09000H\n")
        self.write("_base.json", scenario({}))
        documents = [scenario(each) for each in keys + [{"steps": [step]} for step in steps]]
        for document, accepted in zip(documents, self.schema_accepts(documents)):
            with self.subTest(document):
                self.assertEqual(accepted, good)
                self.write("s.json", document)
                done = self.zxgold("run", "s.json", status=0 if good else 2)
                self.assertTrue(good or "s.json:" in done.stderr, done.stderr)

    def test_both_accept_good_scenarios(self):
        self.check_corpus(GOOD_KEYS, GOOD_STEPS, True)

    def test_both_refuse_bad_scenarios(self):
        self.check_corpus(BAD_KEYS, BAD_STEPS, False)

    def test_both_know_the_same_keys_and_machines(self):
        schema = json.loads(SCHEMA.read_text())
        definitions = schema["definitions"]
        self.write("game.asm", " org $8000\n ret\n")
        for keys, known in [
            ({"!" * 20: 1}, schema["properties"]),
            ({"steps": [{"!" * 20: 1}]}, definitions["step"]["properties"]),
            ({"machine": "!" * 20}, definitions["machine"]["anyOf"][0]["enum"]),
        ]:
            error = self.zxgold("run", self.write("s.json", scenario(keys)), status=2).stderr
            listed = re.search("(?:here are|choose from) (.*)", error).group(1)
            self.assertCountEqual(listed.split(", "), known)

    def test_the_projects_own_scenarios_fit(self):
        paths = sorted((ROOT / "scenarios").rglob("*.json"))
        verdicts = self.schema_accepts([json.loads(path.read_bytes()) for path in paths], "#")
        self.assertTrue(paths)
        self.assertEqual([path for path, fits in zip(paths, verdicts) if not fits], [])
