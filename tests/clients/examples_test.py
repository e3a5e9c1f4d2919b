"""The bot, the one-liner, the games as programs, and each program in docs/driving.md."""

import json
import os
import re
import shutil
import sys
import unittest

from support import CLIENTS, LOCKSTEP, PADDLE, PROGRAM, ROOT, Case, run

GUIDE = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / "driving.md").read_text(), re.M | re.S)


class Examples(Case):
    def test_the_bot_wins_rallies_by_keys_alone(self):
        log, state = self.folder / "bot.jsonl", self.folder / "state.json"
        said = self.output_of(sys.executable, CLIENTS / "paddle_bot.py", "--headless",
                              "--record", log)
        self.assertRegex(said, "^12 returns")
        self.output_of(PROGRAM, "play", PADDLE, "--headless", "--replay", log, "--state", state)
        self.assertEqual(json.loads(state.read_text())["vars"], {"score": 12, "over": 0})

    def test_the_one_liner_grows_a_sunflower(self):
        picture, blank = self.folder / "flower.png", self.folder / "blank.png"
        state = self.folder / "state.json"
        self.output_of(CLIENTS / "sunflower.sh", *LOCKSTEP, "--screenshot", picture,
                       "--state", state)
        run(PROGRAM, "drive", *LOCKSTEP, "--screenshot", blank, input="", check=True)
        self.assertEqual(json.loads(state.read_text())["tick"], 900)
        self.assertGreater(picture.stat().st_size, 3 * blank.stat().st_size)

    def test_vault_runs_as_a_program(self):
        state = self.state_after(sys.executable, CLIENTS / "vault.py", ticks=100,
                                 presses=[(1, "Down"), (13, "Left"), (90, "Space")])
        self.assertEqual(state["vars"], {"lives": 3, "crates": 1})

    def test_hamlet_runs_as_a_program(self):
        state = self.state_after("node", CLIENTS / "hamlet.mjs", ticks=10, presses=[(2, "Space")])
        self.assertEqual(state["nodes"]["score"]["text"], "Score 1")


class Guide(Case):
    def save(self, index):
        language, code = GUIDE[index]
        runner, name = {"python": (sys.executable, "game.py"), "js": ("node", "game.mjs"),
                        "sh": ("sh", "game.sh")}[language]
        for client in "diorama.py", "diorama.mjs":
            shutil.copy(CLIENTS / client, self.folder)
        return runner, self.write(name, code)

    def test_each_program_is_tested_here(self):
        self.assertEqual([language for language, _ in GUIDE], ["python", "js", "sh", "python"])

    def test_the_first_programs_score(self):
        for index in 0, 1:
            state = self.state_after(*self.save(index), ticks=70, presses=[(1, "Right")])
            self.assertEqual(state["nodes"]["score"]["text"], "Score 1")
            self.assertNotEqual(state["nodes"]["coin"]["x"], 400)

    def test_the_shell_finds_the_ball(self):
        path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
        reply = self.output_of(*self.save(2), cwd=ROOT, env={**os.environ, "PATH": path})
        self.assertAlmostEqual(json.loads(reply)["nodes"][0]["x"], 232 + 180)

    def test_the_lockstep_loses(self):
        self.assertEqual(self.output_of(*self.save(3), cwd=ROOT), "over: 1\n")


if __name__ == "__main__":
    unittest.main()
