"""The `driven` benchmark: one Python program moves a crowd, and shows it in one of three ways.

    driven_sprites.py pygame|states|commands ART CROWD WIDTH HEIGHT FRAMES

CROWD has a line for each sprite: x, y, and their changes a second. It prints the frames a second.
"""
import sys
import time
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

from diorama import Diorama

TICKS_PER_SECOND = 60
UNPACED = "--lockstep", "--benchmark", "--renderer", "cpu"

Size = tuple[int, int]
Frames = Iterator[list[float]]


def move_crowd(crowd_path: str, size: Size, frames: int) -> Frames:
    """Gives x, y, x, y and so on for each frame, and prints the rate once all are taken."""
    rows = [[*map(float, line.split())] for line in Path(crowd_path).read_text().splitlines()]
    places = [number for row in rows for number in row[:2]]
    steps = [number / TICKS_PER_SECOND for row in rows for number in row[2:]]
    sides = [*size] * len(rows)
    yield places  # the first frame opens the window and loads the art
    start = time.perf_counter()
    for _ in range(frames):
        places = [(place + step) % side for place, step, side in zip(places, steps, sides)]
        yield places
    print(frames / (time.perf_counter() - start))


def show_by_pygame(art_path: str, size: Size, frames: Frames) -> None:
    import pygame

    pygame.display.init()
    window = pygame.display.set_mode(size)
    art = pygame.image.load(art_path).convert_alpha()
    for places in frames:
        pygame.event.pump()
        window.fill("black")
        window.blits(list(zip(repeat(art), zip(places[::2], places[1::2]))), False)
        pygame.display.flip()


def show_by_states(art_path: str, size: Size, frames: Frames) -> None:
    locations = [{"x": 0, "y": 0} for _ in next(frames)[::2]]
    sprites = [{"id": f"ball{index}", "images": [art_path], "location": location,
                "size": {"width": 32, "height": 32}} for index, location in enumerate(locations)]
    with Diorama(*UNPACED) as game:
        game.show(window={"width": size[0], "height": size[1]}, sprites=sprites)
        game.step()
        for places in frames:
            for location, x, y in zip(locations, places[::2], places[1::2]):
                location["x"] = int(x)
                location["y"] = int(y)
            game.show(window={"width": size[0], "height": size[1]}, sprites=sprites)
            game.step(ahead=True)


def show_by_commands(art_path: str, size: Size, frames: Frames) -> None:
    with Diorama(*UNPACED) as game:
        game.window(width=size[0], height=size[1])
        for _ in next(frames)[::2]:
            game.add("sprite", src=art_path, tags="ball")
        game.step()
        for places in frames:
            game.move("ball", places)
            game.step(ahead=True)


def main() -> None:
    way, art_path, crowd_path, width, height, frames = sys.argv[1:]
    show = {"pygame": show_by_pygame, "states": show_by_states, "commands": show_by_commands}[way]
    size = int(width), int(height)
    show(art_path, size, move_crowd(crowd_path, size, int(frames)))


if __name__ == "__main__":
    main()
