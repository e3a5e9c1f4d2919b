"""However a driver ends, in either language, Diorama ends with it."""

import os
import select
import signal
import subprocess
import sys
import unittest

from support import CLIENTS, LOCKSTEP, PADDLE, PATIENCE, Case

PYTHON = f"""
import signal, sys
sys.path.insert(0, {str(CLIENTS)!r})
from diorama import Diorama
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without
with Diorama(*sys.argv[1:]) as game:
    game.step()
    print(game.process.pid, flush=True)
    for events in game.frames(2_000_000_000):
        pass
"""
NODE = f"""
import {{ drive }} from "{(CLIENTS / "diorama.mjs").as_uri()}";
await drive(process.argv.slice(2), async (game) => {{
  await game.step();
  console.log(game.process.pid.toString());
  for await (const events of game.frames(2_000_000_000));
}});
"""


class Endings(Case):
    def end_each_driver(self, end):
        """Gives the drivers' statuses, once no process holds their stderr."""
        statuses = []
        for command in ([sys.executable, self.write("driver.py", PYTHON)],
                        ["node", self.write("driver.mjs", NODE)]):
            with subprocess.Popen([*command, PADDLE, *LOCKSTEP], start_new_session=True, bufsize=0,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE) as driver:
                end(driver.pid, int(driver.stdout.readline()))
                hang_up = select.poll()
                hang_up.register(driver.stderr, select.POLLHUP)
                if not hang_up.poll(PATIENCE * 1000):
                    os.killpg(driver.pid, signal.SIGKILL)
                    self.fail(f"{command[0]} left a process behind")
            statuses.append(driver.returncode)
        return statuses

    def test_the_driver_is_killed(self):
        self.assertEqual(self.end_each_driver(lambda driver, _: os.kill(driver, signal.SIGKILL)),
                         [-signal.SIGKILL] * 2)

    def test_ctrl_c(self):
        self.assertEqual(self.end_each_driver(lambda driver, _: os.killpg(driver, signal.SIGINT)),
                         [-signal.SIGINT] * 2)

    def test_diorama_quits(self):
        self.assertEqual(self.end_each_driver(lambda _, player: os.kill(player, signal.SIGTERM)),
                         [0, 0])


if __name__ == "__main__":
    unittest.main()
