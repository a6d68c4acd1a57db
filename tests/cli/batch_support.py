"""A tiny game and its scenarios, for the tests of test, accept and merge."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import harness

# Each frame it adds STEP to `score` while P is held, shows the score, and clicks the speaker.
GAME = """\
        org 28000
start:  ei
loop:   halt
        ld a,$df
        in a,($fe)
        rra
        call nc,count
        ld a,(score)
        ld ($4000),a
        ld a,16
        out ($fe),a
        ld b,{pause}
pause:  djnz pause
        xor a
        out ($fe),a
        jr loop
count:  ld a,(score)
        add a,{step}
        ld (score),a
        ret
score:  db 0
"""
STEPS = [{"frame": 5, "press": "P"}, {"wait": 10}, {"screen": "shot"}]


class BatchCase(harness.Case):
    def game(self, step: int = 1, pause: int = 20, name: str = "scenarios/game.asm") -> None:
        self.write(name, GAME.format(step=step, pause=pause))

    def scenario(self, name: str, **keys: Any) -> Path:
        """Writes scenarios/NAME.json, and the game if there is none yet."""
        if not (self.folder / "scenarios/game.asm").exists():
            self.game()
        program = "../" * name.count("/") + "game.asm"
        path: Path = self.write(f"scenarios/{name}.json", {
            "program": program, "watch": ["peek(score)"], "steps": STEPS, **keys})
        return path

    def accepted(self, *names: str, **keys: Any) -> None:
        for name in names:
            self.scenario(name, **keys)
        self.zxgold("accept")

    def files(self, *folders: str) -> dict[str, bytes]:
        """All the files in those folders, hidden ones too."""
        return {str(path.relative_to(self.folder)): path.read_bytes() for folder in folders
                for path in (self.folder / folder).rglob("*") if path.is_file()}

    def goldens(self) -> dict[str, bytes]:
        return self.files("golden", "traces")

    def results(self, *arguments: str, status: int | None = 0) -> Any:
        return json.loads(self.zxgold(*arguments, "--json", status=status).stdout)

    def statuses(self, *arguments: str, status: int | None = 0) -> list[tuple[str, str]]:
        scenarios = self.results(*arguments, status=status)["scenarios"]
        return [(each["name"], each["status"]) for each in scenarios]

    def start(self, *arguments: str, **options: Any) -> "subprocess.Popen[str]":
        """Starts zxgold in the background, with its three streams as pipes unless given."""
        for stream in ("stdin", "stdout", "stderr"):
            options.setdefault(stream, subprocess.PIPE)
        environment = {**os.environ, "GITHUB_ACTIONS": "", **options.pop("env", {})}
        process = subprocess.Popen([harness.ZXGOLD, *arguments], cwd=self.folder, text=True,
                                   env=environment, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process
