"""The peer of the `sprites` benchmark: the same crowd, moved and drawn by pygame.

    pygame_sprites.py ART CROWD WIDTH HEIGHT FRAMES

CROWD has a line for each sprite: x, y, and their changes a second. It prints the frames a second.
"""
import sys
import time
from itertools import repeat

import numpy
import pygame

TICKS_PER_SECOND = 60


def frames_a_second(art_path: str, crowd_path: str, size: tuple[int, int], frames: int) -> float:
    pygame.display.init()
    window = pygame.display.set_mode(size)
    art = pygame.image.load(art_path).convert_alpha()
    crowd = numpy.loadtxt(crowd_path)
    places, steps = crowd[:, :2], crowd[:, 2:] / TICKS_PER_SECOND
    margin = numpy.array(art.get_size())  # a sprite wraps once it has wholly left

    start = time.perf_counter()
    for _ in range(frames):
        pygame.event.pump()
        places = (places + steps + margin) % (margin + size) - margin
        window.fill("black")
        window.blits(list(zip(repeat(art), places.tolist())), False)
        pygame.display.flip()
    return frames / (time.perf_counter() - start)


def main() -> None:
    art_path, crowd_path, width, height, frames = sys.argv[1:]
    print(frames_a_second(art_path, crowd_path, (int(width), int(height)), int(frames)))


if __name__ == "__main__":
    main()
