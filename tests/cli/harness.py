"""Runs the zxgold binary in a fresh folder, as a user would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Iterable

ROOT = Path(__file__).resolve().parents[2]
ZXGOLD = os.path.abspath(os.environ.get("ZXGOLD", ROOT / "build" / "zxgold"))


class Case(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: Any) -> Path:
        """Writes bytes, text, or anything else as JSON, and returns the path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content, indent=1)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def zxgold(self, *arguments: object, status: int | None = 0, env: dict[str, str] | None = None,
               **options: Any) -> "subprocess.CompletedProcess[str]":
        """Checks the exit status (unless it is None) and returns the finished process."""
        environment = {k: v for k, v in os.environ.items() if k != "GITHUB_ACTIONS"}
        options.setdefault("cwd", self.folder)
        if "stdin" not in options:
            options.setdefault("input", "")
        done = subprocess.run([ZXGOLD, *map(str, arguments)], capture_output=True, timeout=600,
                              encoding="utf-8", errors="replace",
                              env={**environment, **(env or {})}, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def values(self, file: object, *expressions: str, options: Iterable[object] = ()) -> list[int]:
        """The values of expressions at the end of `zxgold run`."""
        prints = [word for expression in expressions for word in ("--print", expression)]
        return [int(line) for line in self.zxgold("run", file, *options, *prints).stdout.split()]
