"""What the clients' tests share. Importing it puts clients/ on the path."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLIENTS = ROOT / "clients"
PADDLE = ROOT / "scenes" / "paddle.xml"
PROGRAM = os.environ.setdefault("DIORAMA", str(ROOT / "build" / "diorama"))
LOCKSTEP = ["--lockstep", "--headless"]
PATIENCE = 600  # seconds after which a run has hung
sys.path.insert(0, str(CLIENTS))
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"


def run(*command, **options):
    return subprocess.run(command, text=True, capture_output=True, timeout=PATIENCE, **options)


def drive(messages, *arguments, **options):
    """All that the program writes in answer to some messages."""
    lines = "".join(json.dumps(message) + "\n" for message in messages)
    result = run(PROGRAM, "drive", *LOCKSTEP, *arguments, input=lines, check=True, **options)
    return [json.loads(line) for line in result.stdout.splitlines()]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text)
        return path

    def output_of(self, *command, **options):
        result = run(*command, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def state_after(self, *command, ticks, presses=()):
        """Runs a game in lockstep, with each key held from its tick until the next's."""
        log, held = "", None
        for tick, key in presses:
            for action, name in ("key_up", held), ("key_down", key):
                if name:
                    log += json.dumps({"tick": tick, "action": action, "key": name}) + "\n"
            held = key
        replay = ["--replay", self.write("keys.jsonl", log)] if log else []
        state = self.folder / "state.json"
        self.output_of(*command, *LOCKSTEP, *replay, "--ticks", str(ticks), "--state", state)
        return json.loads(state.read_text())
