"""Drives Diorama from Python 3.9 or later. Copy this file beside your game.

    with Diorama("level.tmx") as game:
        for events in game.frames():
            ...

Each method is the command of its name in diorama-protocol(7). Keyword arguments are attributes:
flip_x stands for flip-x, and in_, with_, if_ and from_ for Python's own words.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import select
import struct
import subprocess
from base64 import b64encode
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Optional, Union

Json = dict[str, Any]
File = Union[str, "os.PathLike[str]"]
Nodes = Union[str, int, Sequence[Union[str, int]]]

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False,
                           default=os.fspath).encode
_PREFIXES = {"key": "", "mouse_button": "Mouse ", "pad_button": "Pad "}
_F_SETPIPE_SZ = 1031  # which fcntl names only from Python 3.10


class DioramaError(Exception):
    """Diorama refused a message, could not start, or failed."""


class Closed(Exception):
    """The run is over, as when the window is closed. Outside lockstep, `with` swallows it."""


def _attributes(keywords: Json) -> Json:
    return {key.rstrip("_").replace("_", "-"): value for key, value in keywords.items()
            if value is not None}


def element(kind: str, /, *children: Json, **attributes: Any) -> Json:
    """An element of diorama-scene(5), such as element("move", vx=60)."""
    return {"kind": kind, "children": children, **_attributes(attributes)}


class Diorama:
    """A run of `diorama drive` with these arguments. The program is $DIORAMA, or is on PATH.

    Changes wait, and are written together at the next step or question. That call also raises
    the error of any change that was refused.
    """

    def __init__(self, *arguments: File) -> None:
        self.held: set[str] = set()  # named as in scenes: "Left", "Mouse Left", "Pad A"
        self.tick = 0
        self._is_lockstep = "--lockstep" in arguments
        self.seed = 0  # the run's own, known after the first step or question
        self._events: list[Json] = []
        self._errors: dict[int, str] = {}  # by line, since a reply repeats its error event
        self._lines: list[str] = []  # those after the last that was answered
        self._answered = self._written = self._last_step = 0  # line numbers
        self._received: deque[bytes] = deque()
        self._partial = bytearray()
        program = os.environ.get("DIORAMA") or "diorama"
        try:
            self.process = subprocess.Popen([program, "drive", *arguments, "--events", "json"],
                                            stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                            bufsize=0)
        except OSError as error:
            raise DioramaError(f"cannot start {program}: {error.strerror}. "
                               "Put diorama on PATH, or its path in $DIORAMA.") from None
        assert self.process.stdin and self.process.stdout
        self._stdin, self._stdout = self.process.stdin, self.process.stdout
        os.set_blocking(self._stdin.fileno(), False)
        with contextlib.suppress(OSError):  # a large state then takes one write
            fcntl.fcntl(self._stdin, _F_SETPIPE_SZ, 1 << 20)

    # Time

    def frames(self, ticks: int = 1, *, ahead: bool = False) -> Iterator[list[Json]]:
        """Steps until the run is over, and gives the events of each step."""
        with contextlib.suppress(Closed):
            while True:
                yield self.step(ticks, ahead=ahead)

    def step(self, ticks: int = 1, keys: Optional[Iterable[str]] = None, *,
             ahead: bool = False) -> list[Json]:
        """Lets ticks pass, with any `keys` held, and gives the events since the last step.

        With `ahead` it waits only for the step before, so that Diorama draws one frame while the
        game works out the next. Events then come a step later.
        """
        before = self._last_step
        keys = [keys] if isinstance(keys, str) else keys
        self._last_step = self._request("step", ticks=ticks, keys=None if keys is None else [*keys])
        self._await(before if ahead else self._last_step)
        events, self._events = self._events, []
        return events

    # Changes

    def send(self, op: str, /, **keys: Any) -> None:
        """Any command."""
        self._lines.append(_encode({"op": op, **_attributes(keys)}))

    def show(self, *, sprites: Sequence[Json] = (), **state: Any) -> None:
        """A whole state: window, sprites, text, default_font and fps."""
        # In slices, the encoder's scraps stay in the processor's cache: a quarter faster.
        slices = [_encode(sprites[at:at + 200])[1:-1] for at in range(0, len(sprites), 200)]
        self._lines.append(f'{_encode({**state, "sprites": []})[:-2]}{",".join(slices)}]}}')

    def load(self, level: Union[File, Json], name: Optional[str] = None) -> None:
        """A file, with the `name` of one of its levels, or an element("scene", ...)."""
        self.send("load", level=name, **{"scene" if isinstance(level, dict) else "file": level})

    def restart(self) -> None:
        self.send("restart")

    def quit(self) -> None:
        self.send("quit")

    def input(self, action: str, **fields: Any) -> None:
        self.send("input", action=action, **fields)

    def window(self, **settings: Any) -> None:
        self.send("window", **settings)

    def add(self, kind: str, /, *children: Json, **attributes: Any) -> None:
        self.send("add", **element(kind, *children, **attributes))

    def spawn(self, template: str, **attributes: Any) -> None:
        self.send("spawn", template=template, **attributes)

    def set(self, node: Optional[Nodes] = None, **fields: Any) -> None:
        self.send("set", node=node, **fields)

    def move(self, node: Nodes, to: Union[Sequence[float], bytes]) -> None:
        """`to` is x, y, x, y and so on, or the bytes of those as little-endian float32s."""
        packed = to if isinstance(to, bytes) else struct.pack(f"<{len(to)}f", *to)
        self.send("move", node=node, to=b64encode(packed).decode())

    def place(self, node: Nodes, **attributes: Any) -> None:
        self.send("place", node=node, **attributes)

    def tween(self, node: Nodes, field: str, **attributes: Any) -> None:
        self.send("tween", node=node, field=field.replace("_", "-"), **attributes)

    def animate(self, node: Nodes, name: str) -> None:
        self.send("animate", node=node, name=name)

    def remove(self, node: Nodes) -> None:
        self.send("remove", node=node)

    def set_tiles(self, layer: Nodes, column: int, row: int,
                  tiles: Sequence[Sequence[Optional[int]]], **options: str) -> None:
        self.send("set_tiles", layer=layer, column=column, row=row, tiles=tiles, **options)

    def camera(self, **view: float) -> None:
        self.send("camera", **view)

    def sound(self, src: File, volume: float = 1) -> None:
        self.send("sound", src=src, volume=volume)

    # Questions

    def ask(self, op: str, /, **keys: Any) -> Json:
        """Any command, and its reply: ask("spawn", template="coin")["serials"]."""
        return self._await(self._request(op, **keys))

    def state(self) -> Json:
        return self.ask("state")

    def nodes(self, node: Nodes) -> list[Json]:
        return list(self.ask("node", node=node)["nodes"])

    def node(self, node: Nodes) -> Json:
        """The first of nodes(), which must not be gone."""
        for first in self.nodes(node):
            return first
        raise DioramaError(f"the node {node!r} is gone")

    def tile(self, x: float, y: float) -> list[Json]:
        return list(self.ask("tile", x=x, y=y)["tiles"])

    def tiles(self, layer: Nodes, **block: int) -> dict[tuple[int, int], Json]:
        """The layer's tiles by column and row."""
        reply = self.ask("tiles", layer=layer, **block)
        return {(x, y): reply["legend"][cell] for y, row in enumerate(reply["cells"], reply["row"])
                for x, cell in enumerate(row, reply["column"]) if cell}

    def objects(self, in_: Optional[Nodes] = None) -> list[Json]:
        return list(self.ask("objects", in_=in_)["objects"])

    def screenshot(self, file: File) -> None:
        self.ask("screenshot", file=file)

    # The end

    def close(self) -> None:
        """Writes what waits, and lets Diorama finish it."""
        if self._stdout.closed:
            return
        try:
            with contextlib.suppress(Closed):
                self._write()
                self._stdin.close()
                while True:
                    self._take()
        finally:
            self._stop()

    def __enter__(self) -> Diorama:
        return self

    def __exit__(self, kind: object, error: Optional[BaseException], trace: object) -> bool:
        if error is None:
            self.close()
        self._stop()
        return isinstance(error, Closed) and not self._is_lockstep  # where it would hide a test

    def _stop(self) -> None:
        self._stdin.close()
        self._stdout.close()
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    # The pipes. A message's line number serves as its request.

    def _request(self, op: str, /, **keys: Any) -> int:
        line = self._answered + len(self._lines) + 1
        self.send(op, request=line, **keys)  # first, so that it is read even if the rest is not
        return line

    def _await(self, line: int) -> Json:
        self._write()
        reply: Json = {}
        while self._answered < line:
            reply = self._take()
        self._raise_errors()
        return reply

    def _raise_errors(self) -> None:
        errors, self._errors = self._errors, {}
        if errors:
            raise DioramaError("\n".join(errors.values()))

    def _write(self) -> None:
        if self._stdin.closed:
            raise Closed
        lines = self._lines[self._written - self._answered:]
        self._written += len(lines)
        rest = memoryview("\n".join([*lines, ""]).encode())
        with contextlib.suppress(BrokenPipeError):  # reading will tell why
            while rest := rest[self._stdin.write(rest) or 0:]:
                # Events are read meanwhile, since Diorama drops those that pile up.
                pipes = select.poll()
                pipes.register(self._stdin, select.POLLOUT)
                pipes.register(self._stdout, select.POLLIN)
                if self._stdout.fileno() in dict(pipes.poll()):
                    self._read()

    def _read(self) -> bool:
        chunk = self._stdout.read(1 << 16)
        self._partial += chunk
        if b"\n" in chunk:
            *lines, self._partial = self._partial.split(b"\n")
            self._received.extend(lines)
        return bool(chunk)

    def _take(self) -> Json:
        while not self._received:
            if not self._read():
                status = self.process.wait()
                self._stop()
                self._raise_errors()
                raise DioramaError(f"diorama ended with status {status}") if status else Closed()
        event: Json = json.loads(self._received.popleft())
        self.tick, self.seed = event["tick"], event.get("seed", self.seed)
        if "request" in event:
            if "error" in event:
                self._note_error(event["request"], event["error"])
            del self._lines[:event["request"] - self._answered]
            self._answered = event["request"]
        elif event["action"] == "error" and event["file"] == "stdin":
            self._note_error(event["line"], event["message"])
        else:
            self._events.append(event)
            device, _, way = event["action"].rpartition("_")
            if device in _PREFIXES:
                name = _PREFIXES[device] + (event.get("key") or event["button"])
                (self.held.add if way == "down" else self.held.discard)(name)
        return event

    def _note_error(self, line: int, message: str) -> None:
        index = line - self._answered - 1
        where = self._lines[index][:200] if index >= 0 else f"message {line}"
        self._errors.setdefault(line, f"{message}, in {where}")
