"""Keeps schemas/protocol.schema.json true to the program and to its man page."""

import json
import re
import shutil
import time
import unittest

from jsonschema import Draft202012Validator
from support import CLIENTS, LOCKSTEP, PADDLE, PATIENCE, ROOT, Case, drive

from diorama import Diorama

SCHEMA = json.loads((ROOT / "schemas" / "protocol.schema.json").read_text())
OPS = {name[3:]: part for name, part in SCHEMA["$defs"].items() if name.startswith("op_")}
VALIDATOR = Draft202012Validator(SCHEMA)

# Holds what the man page's examples name.
STAGE = f"""<scene width="99" height="99">
  <var name="score"/>
  <map src="{CLIENTS / "vault.tmx"}"/>
  <sprite id="ball" src="a.png"><animation name="idle"/></sprite>
  <template name="gem"><rect width="1" height="1"/></template>
</scene>"""

# The least that each op needs.
LEAST = {
    "load": {"file": "stage.xml"}, "input": {"action": "key_down", "key": "A"},
    "add": {"kind": "group"},
    "spawn": {"template": "gem"}, "sound": {"src": "blip.wav"}, "place": {"node": "ball"},
    "animate": {"node": "ball", "name": "idle"}, "set": {"node": "ball"},
    "tween": {"node": "ball", "field": "x", "to": 1, "time": "1s"},
    "remove": {"node": []}, "move": {"node": [], "to": []}, "node": {"node": "ball"},
    "set_tiles": {"layer": "walls", "column": 0, "row": 0, "tiles": []},
    "tile": {"x": 0, "y": 0}, "tiles": {"layer": "walls"}, "screenshot": {"file": "shot.png"},
}

HERE = {"x": 0, "y": 0}
WRONG = [
    [], {}, {"fps": 60}, {"op": "jump"}, {"op": 3}, {"sprites": {}}, {"window": {"width": 0}},
    {"sprites": [{"location": HERE}]}, {"sprites": [{"images": "a.png", "location": HERE}]},
    {"sprites": [{"images": ["a.png"], "location": {"x": 0}}]},
    {"text": [{"content": 5, "location": HERE}]},
    {"text": [{"content": "", "location": HERE, "color": {"r": 256, "g": 0, "b": 0}}]},
    {"op": "load", "file": "stage.xml", "scene": {"width": 1, "height": 1}},
    {"op": "load", "scene": {"width": 1}}, {"op": "quit", "now": True},
    {"op": "step", "ticks": -1}, {"op": "step", "ticks": 1.5}, {"op": "step", "keys": "Left"},
    {"op": "input", "action": "key_down"}, {"op": "input", "action": "mouse_motion", "x": 1},
    {"op": "input", "action": "hover"}, {"op": "window", "background": "red"},
    {"op": "add", "kind": "move"}, {"op": "add", "kind": "group", "children": [{}]},
    {"op": "add", "kind": "group", "x": [1]}, {"op": "set", "x": 1},
    {"op": "set", "node": "ball", "x": "1"}, {"op": "set", "node": "ball", "visible": 1},
    {"op": "set", "node": "ball", "frames": "0"}, {"op": "set", "vars": {"score": [1]}},
    {"op": "move", "node": "ball", "to": ["1", 2]}, {"op": "move", "node": "ball", "to": "?"},
    {"op": "remove", "node": 0}, {"op": "remove", "node": [["ball"]]},
    {"op": "tween", "node": "ball", "field": "fill", "to": 1, "time": "1s"},
    {"op": "tween", "node": "ball", "field": "x", "time": "1s"},
    {"op": "set_tiles", **LEAST["set_tiles"], "tiles": [1]},
    {"op": "set_tiles", **LEAST["set_tiles"], "flip": "z"},
    {"op": "camera", "zoom": 0}, {"op": "sound", "src": "blip.wav", "volume": 2},
    {"op": "screenshot", "file": "shot.jpg"},
]


def manual_examples():
    page = (ROOT / "man" / "diorama-protocol.7").read_text().replace("\\-", "-")
    for block in re.findall(r"^\.EX\n(\{.*?)^\.EE", page, re.M | re.S):
        for line in block.replace("\n ", " ").splitlines():
            if "..." not in line:  # a reply, cut short
                yield json.loads(line)


class Schema(Case):
    def setUp(self):
        super().setUp()
        self.write("stage.xml", STAGE)
        for image in "a", "b", "bg", "icon":
            shutil.copy(ROOT / "assets" / "snake" / "food.png", self.folder / f"{image}.png")
        shutil.copy(ROOT / "assets" / "sounds" / "blip.wav", self.folder)
        cave = (CLIENTS / "vault.tmx").read_text()
        self.write("cave.tmx", cave.replace('"../', f'"{ROOT}/'))

    def drive(self, messages):
        return drive(messages, "stage.xml", cwd=self.folder)

    def errors(self, messages):
        """The program's complaints, by the message's index."""
        errors = {}
        for event in self.drive(messages):
            if event["action"] == "error":
                errors[event["line"] - 1] = errors.get(event["line"] - 1, "") + event["message"]
        return errors

    def assert_both_refuse(self, messages):
        errors = self.errors(messages)
        self.assertEqual([each for index, each in enumerate(messages) if index not in errors], [])
        self.assertEqual(list(filter(VALIDATOR.is_valid, messages)), [])

    def test_it_is_a_schema(self):
        Draft202012Validator.check_schema(SCHEMA)

    def test_the_manuals_examples_validate_and_are_accepted(self):
        examples = list(manual_examples())
        self.assertGreater(len(examples), len(OPS))
        for example in examples:
            VALIDATOR.validate(example)
        ending = [example for example in examples if example.get("op") in ("load", "quit")]
        middle = [example for example in examples if example not in ending]
        self.assertEqual(self.errors(middle + ending), {})

    def test_it_has_the_programs_ops(self):
        table = (ROOT / "src" / "drive" / "ops.c").read_text()
        ops = re.findall(r'^ *\{"(\w+)", op_', table, re.M)
        self.assertCountEqual(OPS, ops)
        self.assertCountEqual(SCHEMA["$defs"]["command"]["properties"]["op"]["enum"], ops)

    def test_each_op_needs_the_same_keys(self):
        least = [{"op": op, **LEAST.get(op, {})} for op in OPS if op != "quit"]
        for message in least:
            VALIDATOR.validate(message)
        self.assertEqual(self.errors(least), {})
        self.assert_both_refuse([{key: message[key] for key in message if key != missing}
                                 for message in least for missing in message if missing != "op"])

    def test_each_op_knows_the_same_keys(self):
        sources = [ROOT / "schemas" / "scene.xsd", *(ROOT / "src/drive").glob("*.c")]
        strings = re.findall(r'"([a-z_ -]+)"', "".join(path.read_text() for path in sources))
        keys = {key for part in OPS.values() for key in part["properties"]}
        keys = sorted({*keys, *" ".join(strings).split()} - {"op", "children"})
        # The keys of `add` depend on its kind, and a sound `quit` would end the run.
        for op in sorted(OPS.keys() - {"add", "quit"}):
            errors = self.errors([{"op": op, key: "idle" if key == "name" else "ball",
                                   **LEAST.get(op, {})} for key in keys])
            known = {key for index, key in enumerate(keys) if not re.search(
                f'no (key|attribute) "{key}"|cannot hold text', errors.get(index, ""))}
            with self.subTest(op):
                self.assertEqual(known, OPS[op]["properties"].keys() - {"op"})

    def test_wrong_messages_fail_both(self):
        self.assert_both_refuse(WRONG)

    def test_real_events_and_replies_validate(self):
        inputs = [{"action": action, "x": 1, "y": 1} for action in ("mouse_motion", "mouse_wheel")]
        rule = {"op": "add", "kind": "on", "touch": "puck"}
        lines = self.drive([
            {"op": "spawn", "template": "gem", "id": "puck"},
            {**rule, "with": "ball", "children": [{"kind": "emit", "name": "met"}]},
            {**rule, "with": "solid"}, {**rule, "edges": "left"},
            {"op": "set", "node": "puck", "vx": -60},
            *({"op": "input", **event} for event in inputs),
            {"op": "step", "ticks": 9, "keys": ["A", "Mouse Left", "Pad A"]},
            {"op": "step", "keys": [], "request": [1]}, {"op": "window", "icon": "none.png"},
            {"op": "spawn", "template": "gem", "request": 2}, {"op": "node", "node": "nobody"},
            {"op": "node", "node": "ball"}, {"op": "tile", **HERE},
            {"op": "tiles", "layer": "walls"}, {"op": "restart"},
            *({"op": op, **keys} for level in ("harbour.tmx", "life.xml") for op, keys in (
                ("load", {"file": str(ROOT / "scenes" / level)}), ("state", {}), ("objects", {}))),
            {"op": "add", "kind": "group", "children": [
                {"kind": "on", "start": True, "children": [{"kind": "restart"}]}]}, {"op": "step"},
            {"op": "add", "kind": "on", "after": "10ms",
             "children": [{"kind": "go", "to": str(PADDLE)}]}, {"op": "step", "ticks": 5}])
        for line in lines:
            VALIDATOR.validate(line)
            self.assertFalse(VALIDATOR.is_valid({**line, "surplus": 1}))
        actions = set(SCHEMA["$defs"]["output"]["properties"]["action"]["enum"])
        self.assertEqual(actions - {line["action"] for line in lines},
                         {"dropped", "reloaded", "reload_failed", "walk"})

    def test_the_events_of_a_save_validate(self):
        with Diorama(self.folder / "stage.xml", *LOCKSTEP) as game:
            for text, action in ("<scene", "reload_failed"), (STAGE + "\n", "reloaded"):
                game.step()
                self.write("stage.xml", text)
                deadline = time.monotonic() + PATIENCE
                while not (found := [each for each in game.step() if each["action"] == action]):
                    self.assertLess(time.monotonic(), deadline)
                VALIDATOR.validate(found[0])


if __name__ == "__main__":
    unittest.main()
