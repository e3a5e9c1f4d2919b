#!/usr/bin/env python3
"""Plays scenes/paddle.xml in lockstep, by keys alone, until it has returned the ball 12 times.
Arguments are passed on to diorama: --headless makes it quick, and --record FILE keeps the game."""

import sys
from pathlib import Path

from diorama import Diorama, Json

PADDLE = Path(__file__).resolve().parent.parent / "scenes" / "paddle.xml"
WIDTH, RETURNS = 480, 12


def landing(ball: Json, paddle: Json) -> float:
    """Where the ball's centre will be when it next comes down to the paddle."""
    floor, room = paddle["y"] - ball["height"], WIDTH - ball["width"]
    fall = floor - ball["y"] if ball["vy"] > 0 else floor + ball["y"]
    # Seen in the mirrors of the side walls, the ball flies straight.
    x = (ball["x"] + ball["vx"] * fall / abs(ball["vy"])) % (2 * room)
    return float(min(x, 2 * room - x) + ball["width"] / 2)


def main() -> int:
    score = 0
    with Diorama(PADDLE, "--lockstep", *sys.argv[1:]) as game:
        while True:
            state = game.state()
            score = state["vars"]["score"]
            ball, paddle = state["nodes"]["ball"], state["nodes"]["paddle"]
            if score >= RETURNS or state["vars"]["over"]:
                break
            gap = landing(ball, paddle) - paddle["x"] - paddle["width"] / 2
            game.step(keys=["Right"] if gap > 10 else ["Left"] if gap < -10 else [])
    print(f"{score} returns in {game.tick} ticks")
    return 0 if score >= RETURNS else 1


if __name__ == "__main__":
    sys.exit(main())
