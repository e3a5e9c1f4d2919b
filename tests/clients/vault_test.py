"""Plays clients/vault.py by keys."""

import unittest

from support import LOCKSTEP, Case

from diorama import Diorama
from vault import CRATE, SIZE, SLIME_TICKS, WAYS, Vault, cell_of, distances, neighbours

HERO_TICKS = 12  # to cross a cell


class Playing(Case):
    def setUp(self):
        self.game = Diorama(*LOCKSTEP)
        self.addCleanup(self.game.close)
        self.vault = Vault(self.game)

    def hold(self, *keys, ticks=1):
        for _ in range(ticks):
            self.vault.update(self.game.step(keys=keys))

    def verdict(self):
        return self.game.node("banner")["visible"] and self.game.node("verdict")["text"]

    def next_cell(self, here):
        """Toward the nearest coin that the hero can reach before a slime, or else away."""
        vault = self.vault
        open_cells = vault.floor | vault.crates
        threats = [distances(cell, vault.floor) for cell in vault.slimes.values()]
        danger = {cell: min(steps.get(cell, 99) for steps in threats) for cell in open_cells}
        safe = {cell for cell, steps in distances(here, open_cells).items()
                if danger[cell] * SLIME_TICKS > steps * HERO_TICKS + SLIME_TICKS}
        reach = distances(here, safe)
        coins = [cell for cell in map(cell_of, self.game.nodes("coin")) if cell in reach]
        goal = min(coins, key=reach.get) if coins else max(reach, key=danger.get)
        way = distances(goal, set(reach))
        return min([*filter(way.__contains__, neighbours(here)), here], key=way.get)

    def walk_to(self, cell):
        lives = self.vault.lives
        while self.vault.lives == lives and not self.vault.is_over:
            hero = self.game.node("hero")
            gap = cell[0] * SIZE - hero["x"], cell[1] * SIZE - hero["y"]
            key = max(WAYS, key=lambda way: WAYS[way][0] * gap[0] + WAYS[way][1] * gap[1])
            if max(map(abs, gap)) < 1:
                return self.hold()
            self.hold(key)
            if cell in self.vault.crates:
                self.hold("Space")

    def test_taking_every_coin_wins(self):
        while not self.vault.is_over and self.game.tick < 10_000:
            self.walk_to(self.next_cell(cell_of(self.game.node("hero"))))
        self.assertEqual((self.verdict(), self.game.nodes("coin")), ("The vault is yours", []))

    def test_slimes_find_a_hero_who_stands_still_and_return_starts_again(self):
        while not self.vault.is_over and self.game.tick < 5000:
            self.hold()
        self.assertEqual(self.verdict(), "The slimes have you")
        self.assertEqual(self.game.state()["vars"]["lives"], 0)
        self.hold("Return")
        self.assertEqual((self.verdict(), self.game.state()["vars"]["lives"]), (False, 3))

    def test_a_crate_that_is_put_down_keeps_slimes_out(self):
        self.hold("Right", ticks=HERO_TICKS)
        self.hold("Down", ticks=60)
        self.hold("Space")
        self.assertFalse(self.game.tile(16 * SIZE, 11 * SIZE)[0]["solid"])
        self.walk_to((16, 12))
        self.hold("Up")
        self.hold("Space")
        self.assertEqual(self.game.tile(16 * SIZE, 11 * SIZE)[0]["tile"], CRATE)
        self.hold(ticks=600)
        self.assertEqual(self.game.state()["vars"], {"lives": 3, "crates": 0})


if __name__ == "__main__":
    unittest.main()
