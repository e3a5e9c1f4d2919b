#!/usr/bin/env python3
"""Vault: take every coin on a Tiled map. The slimes know the shortest way to you, so move the
crates to open a way for yourself and to shut theirs. Arguments are passed on to diorama."""

import sys
from collections import deque
from pathlib import Path

from diorama import Diorama, Json

HERE = Path(__file__).resolve().parent
SOUNDS = HERE.parent / "assets" / "sounds"
SIZE, CRATE, EMPTY = 16, 141, -1
SLIME_TICKS = 30  # to cross a cell
WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}

Cell = tuple[int, int]


def cell_of(node: Json) -> Cell:
    return (int((node["x"] + node["width"] / 2) // SIZE),
            int((node["y"] + node["height"] / 2) // SIZE))


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in WAYS.values()]


def distances(start: Cell, passable: set[Cell]) -> dict[Cell, int]:
    """The steps from `start` to each cell that it can reach, by breadth-first search."""
    steps, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for near in neighbours(cell):
            if near in passable and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


class Vault:
    def __init__(self, game: Diorama) -> None:
        self.game = game
        self.start()

    def start(self) -> None:
        game = self.game
        game.load(HERE / "vault.xml")
        self.lives, self.carried, self.facing, self.is_over = 3, 0, WAYS["Right"], False
        self.places = [(thing["class"], cell_of(thing)) for thing in game.objects()]
        walls = {cell: tile["tile"] for cell, tile in game.tiles("walls").items() if tile["solid"]}
        self.floor = game.tiles("floor").keys() - walls.keys()
        self.crates = {cell for cell, tile in walls.items() if tile == CRATE}
        game.camera(zoom=2)
        self.enter()

    def enter(self) -> None:
        """Puts the hero at the start, and a slime in each lair."""
        self.game.remove(["hero", "slime"])
        self.slimes: dict[int, Cell] = {}  # where each is heading, by its serial number
        self.clock = 0
        for kind, (column, row) in self.places:
            if kind == "start":
                self.game.spawn("hero", x=column * SIZE, y=row * SIZE)
            elif kind == "lair":
                reply = self.game.ask("spawn", template="slime", x=column * SIZE, y=row * SIZE)
                self.slimes[reply["serials"][0]] = column, row

    def update(self, events: list[Json]) -> None:
        for event in events:
            key = event["key"] if event["action"] == "key_down" else None
            self.facing = WAYS.get(key or "", self.facing)
            if key == "Escape":
                self.game.quit()
            elif key == "Return" and self.is_over:
                return self.start()
            elif key == "Space" and not self.is_over:
                self.shift_crate()
            elif event["action"] == "touch" and event["with"] == "coin":
                self.game.remove(event["with_serial"])
                self.game.sound(SOUNDS / "eat.wav")
                if not self.game.nodes("coin"):
                    self.end("The vault is yours", "win.wav")
            elif event["action"] == "touch" and event["with_serial"] in self.slimes:
                self.lose_life()
        self.clock += 1
        if self.clock % SLIME_TICKS == 0 and not self.is_over:
            self.hunt()

    def hunt(self) -> None:
        steps = distances(cell_of(self.game.node("hero")), self.floor)
        for serial, cell in self.slimes.items():
            ways = [near for near in neighbours(cell)
                    if near in steps and near not in self.slimes.values()]
            self.slimes[serial] = goal = min(ways, key=steps.__getitem__, default=cell)
            for field, place in zip("xy", goal):
                self.game.tween(serial, field, to=place * SIZE, time=f"{SLIME_TICKS / 60}s")

    def shift_crate(self) -> None:
        column, row = cell_of(self.game.node("hero"))
        ahead = column + self.facing[0], row + self.facing[1]
        taken = [*self.slimes.values(), *(cell for _, cell in self.places)]
        lifts = ahead in self.crates
        if lifts or (self.carried and ahead in self.floor and ahead not in taken):
            self.crates ^= {ahead}
            self.floor ^= {ahead}
            self.carried += 1 if lifts else -1
            self.game.set_tiles("walls", *ahead, [[EMPTY if lifts else CRATE]])
            self.game.set(vars={"crates": self.carried})
            self.game.sound(SOUNDS / "hit.wav")

    def lose_life(self) -> None:
        self.lives -= 1
        self.game.set(vars={"lives": self.lives})
        if self.lives == 0:
            return self.end("The slimes have you", "lose.wav")
        self.game.sound(SOUNDS / "hurt.wav")
        self.enter()

    def end(self, verdict: str, sound: str) -> None:
        self.is_over, self.slimes = True, {}
        self.game.set("hero", frozen=True)
        self.game.set("verdict", text=verdict)
        self.game.set("banner", visible=True)
        self.game.sound(SOUNDS / sound)


if __name__ == "__main__":
    with Diorama(*sys.argv[1:]) as diorama:
        vault = Vault(diorama)
        for frame in diorama.frames():
            vault.update(frame)
