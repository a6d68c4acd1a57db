#!/usr/bin/env python3
"""Plants seeded one-line bugs in the games, and counts how often a report names the right routine.

Every second bug arrives together with harmless edits, which must pass by themselves."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

ROOT = Path(__file__).resolve().parents[2]
MOST_LINES = 8          # of an explanation
SCENARIOS_TRIED = 4     # before a mutation counts as unnoticed
TARGET = 0.95
TRUE = "0FFFFh"        # as pasmo has it

LINE = re.compile(r"^(?P<label>\w+:)?\s+(?P<code>[^;]*?)\s*(;.*)?$")
OPPOSITES = {"inc": "dec", "dec": "inc", "z": "nz", "nz": "z", "c": "nc", "nc": "c",
             "and": "or", "or": "xor", "xor": "or", "set": "res", "res": "set",
             "rra": "rla", "rla": "rra", "rrca": "rlca", "rlca": "rrca", "srl": "sla"}
OTHER_REGISTER = {"a": "b", "b": "c", "c": "b", "d": "e", "e": "d", "h": "l", "l": "h"}
DIRECTIVES = {"if", "else", "endif", "include", "org", "end", "equ", "macro", "endm", "rept",
              "defs", "ds", "defm", "proc", "endp", "local", "incbin"}

Json = dict[str, Any]


@dataclass
class Mutation:
    file: Path          # within the game's folder
    number: int         # of the line, from 1
    routine: str
    before: str
    after: str


@dataclass
class Tally:
    tried: int = 0
    failed: int = 0
    named: int = 0
    wrong: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)


def variants(code: str) -> Iterator[str]:
    """The slips that a programmer might make in one instruction or line of data."""
    word, _, operands = code.partition(" ")
    word = word.lower()
    parts = [part.strip() for part in operands.split(",")]
    if word in ("defb", "db", "defw", "dw"):
        if '"' not in operands and "'" not in operands:
            yield f"{word} {','.join([f'1+({parts[0]})', *parts[1:]])}"
        return
    yield ""
    if word in OPPOSITES:
        yield f"{OPPOSITES[word]} {operands}"
    if word in ("jr", "jp", "call", "ret"):
        if parts[0] in OPPOSITES:
            yield f"{word} {','.join([OPPOSITES[parts[0]], *parts[1:]])}"
    elif parts[-1] in OTHER_REGISTER:
        yield f"{word} {','.join([*parts[:-1], OTHER_REGISTER[parts[-1]]])}"
    elif re.fullmatch(r"\([a-z_]{3,}\)", parts[-1]):
        yield f"{word} {','.join([*parts[:-1], parts[-1][:-1] + '+1)'])}"
    elif word not in ("djnz", "rst", "im") and re.match(r"[\d$%A-Z]|[a-z_]{3}", parts[-1]):
        yield f"{code}+1"
        yield f"{code}-1"


def mutable_lines(path: Path) -> Iterator[tuple[int, str, str]]:
    """Each line's number, routine and code, but for macros and conditional parts."""
    routine, depth = "", 0
    for number, line in enumerate(path.read_text().splitlines(), 1):
        label = re.match(r"(\w+):", line)
        routine = label[1] if label else routine
        words = line.split(";")[0].lower().split()
        depth += bool({"if", "macro", "rept"} & set(words[:2]))
        match = LINE.match(line)
        if match and match["code"] and routine and not depth and not DIRECTIVES & set(words[:2]):
            yield number, routine, match["code"]
        depth -= bool({"endif", "endm"} & set(words[:1]))


def replace_code(path: Path, number: int, before: str, after: str) -> None:
    lines = path.read_text().splitlines()
    label, colon, rest = lines[number - 1].partition(":")
    if not re.fullmatch(r"\w+", label):
        label, colon, rest = "", "", lines[number - 1]
    lines[number - 1] = label + colon + rest.replace(before, after, 1)
    path.write_text("\n".join(lines) + "\n")


def choose_mutation(game: Path, rng: random.Random) -> Mutation:
    file, (number, routine, code) = rng.choice(
        [(path, line) for path in sorted(game.glob("src/*.asm")) for line in mutable_lines(path)
         if any(True for _ in variants(line[2]))])
    return Mutation(file.relative_to(game), number, routine, code, rng.choice([*variants(code)]))


def edit_harmlessly(game: Path, rng: random.Random, spared: Mutation) -> None:
    """Turns on the game's own harmless edit, rewords a test of A, and pads after a return."""
    for path in game.rglob("*.asm"):
        path.write_text(path.read_text().replace("DEFINED HARMLESS_EDIT", TRUE))
    lines = [(path, *line) for path in sorted(game.glob("src/*.asm"))
             for line in mutable_lines(path) if path != game / spared.file]
    for wanted, new in (("or a", "and a"), ("ret", f"ret\n        DEFS {rng.randint(1, 5)}")):
        places = [(path, number) for path, number, _, code in lines if code == wanted]
        if places:
            replace_code(*rng.choice(places), wanted, new)


class Workshop:
    """Copies of the games, accepted as they stand, to be edited and tested."""

    def __init__(self, zxgold: str, folder: Path) -> None:
        self.zxgold, self.folder = zxgold, folder
        self.accepted: set[Path] = set()
        shutil.copytree(ROOT / "scenarios", folder / "scenarios")

    def run(self, *words: object) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([self.zxgold, *map(str, words), "--jobs", "1"], cwd=self.folder,
                              capture_output=True, text=True, check=False)

    def fresh(self, name: str) -> Path:
        game = self.folder / "scenarios" / name
        shutil.rmtree(game)
        shutil.copytree(ROOT / "scenarios" / name, game)
        return game

    def accept(self, scenario: Path) -> None:
        """The game must be fresh."""
        if scenario not in self.accepted:
            done = self.run("accept", scenario)
            if done.returncode:
                raise RuntimeError(done.stdout + done.stderr)
            self.accepted.add(scenario)

    def failures(self, scenario: Path, ignoring: str = "") -> Optional[list[Json]]:
        """The runs that fail on anything but findings of one kind; None if it does not build."""
        done = self.run("test", scenario, "--json")
        if done.returncode not in (0, 1, 2):
            raise RuntimeError(f"{scenario}: status {done.returncode}\n{done.stderr}")
        if done.returncode == 2:
            return None
        return [run for one in json.loads(done.stdout)["scenarios"] for run in one["runs"]
                if any(found["kind"] != ignoring for found in run["findings"])]


def causes_in(run: Json) -> str:
    """What the report blames: its explanation or, if that is empty, its first finding."""
    return str(run.get("explanation") or run["findings"][0]["message"])


def names_routine(text: str, mutation: Mutation) -> bool:
    """Only the place that is blamed counts, and not its callers or the writes that followed."""
    blamed = re.search(r"the runs part in frame \d+ at (.*)", text)
    if not blamed:
        return False
    places = re.sub(r", called from [^:]*", "", blamed[1])
    return bool(re.search(rf"\b{mutation.routine}\b", places)
                or f"{mutation.file.name}:{mutation.number})" in places)


def sources_of(scenario: Path) -> str:
    """The text of the sources that a scenario names, with what they include by name."""
    text = scenario.read_text()
    for name in re.findall(r'"([\w-]+\.(?:json|asm))"', text):
        text += sources_of(scenario.parent / name)
    return text


def try_mutation(shop: Workshop, name: str, seed: int, tally: Tally) -> None:
    rng = random.Random(seed)
    game = shop.fresh(name)
    mutation = choose_mutation(game, rng)
    scenarios = [path for path in sorted(game.glob("[!_]*.json"))
                 if mutation.file.name in sources_of(path) or mutation.file.stem == "start"]
    scenarios = scenarios or sorted(game.glob("[!_]*.json"))
    scenarios = rng.sample(scenarios, min(len(scenarios), SCENARIOS_TRIED))
    for scenario in scenarios:
        shop.accept(scenario)
    title = (f"seed {seed}: {name}/{mutation.file}:{mutation.number} in {mutation.routine}: "
             f"{mutation.before!r} -> {mutation.after!r}")
    if seed % 2:
        edit_harmlessly(game, rng, mutation)
        for run in shop.failures(scenarios[0], ignoring="trace") or []:
            tally.false_alarms.append(f"seed {seed}: {scenarios[0].name}\n{causes_in(run)}")
    replace_code(game / mutation.file, mutation.number, mutation.before, mutation.after)
    for scenario in scenarios:
        runs = shop.failures(scenario, ignoring="trace")
        if runs is None:
            return
        if runs:
            text = causes_in(runs[0])
            named = names_routine(text, mutation) and len(text.splitlines()) <= MOST_LINES
            tally.failed += 1
            tally.named += named
            if not named:
                tally.wrong.append(f"{title}\n{scenario.name}: "
                                   f"{runs[0]['findings'][0]['message']}\n{text}")
            break
    tally.tried += 1


def measure(zxgold: str, seeds: Iterable[int]) -> Tally:
    games = sorted(path.parent.name for path in (ROOT / "scenarios").glob("*/src"))
    tally = Tally()
    with tempfile.TemporaryDirectory() as folder:
        shop = Workshop(zxgold, Path(folder))
        for seed in seeds:
            try_mutation(shop, games[seed // 2 % len(games)], seed, tally)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--zxgold", default=str(ROOT / "build" / "zxgold"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("seeds", type=int, nargs="*", help="just these")
    options = parser.parse_args()
    tally = measure(os.path.abspath(options.zxgold),
                    options.seeds or range(options.first, options.first + options.count))
    for text in tally.wrong:
        print(f"NOT NAMED {text}")
    for text in tally.false_alarms:
        print(f"HARMLESS EDIT FAILED {text}")
    print(f"{tally.tried} mutations built, {tally.failed} failed a scenario, {tally.named} named "
          f"({tally.named / max(tally.failed, 1):.1%}); "
          f"{len(tally.false_alarms)} harmless edits failed")
    return int(tally.named < TARGET * tally.failed or bool(tally.false_alarms))


if __name__ == "__main__":
    sys.exit(main())
