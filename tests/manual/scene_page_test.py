"""Holds diorama-scene(5) to the schema, and has "check --strict" read each of its examples."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DIORAMA", str(ROOT / "build" / "diorama"))
STAGE = ROOT / "tests" / "manual" / "stage"
PAGE = (ROOT / "man" / "diorama-scene.5").read_text().replace("\\-", "-").replace("\\(aq", "'")
XS = "{http://www.w3.org/2001/XMLSchema}"

# Where a part of a scene may belong: at the top level, in a node, or in a rule.
PLACES = ["{}", '<sprite src="hero.png">{}</sprite>', '<on touch="hero" with="sign">{}</on>']

# For each element, the default of each attribute. It may be "required", or None if there is none.
Defaults = dict[str, dict[str, str | None]]


def schema_defaults() -> Defaults:
    schema = ElementTree.parse(ROOT / "schemas" / "scene.xsd").getroot()
    definitions = {(each.tag, each.get("name")): each for each in schema}

    def attributes_of(definition: ElementTree.Element) -> Iterator[ElementTree.Element]:
        yield from definition.findall(XS + "attribute")
        for group in definition.findall(XS + "attributeGroup"):
            yield from attributes_of(definitions[group.tag, group.get("ref")])

    defaults: Defaults = {}
    for element in schema.iter(XS + "element"):
        own = defaults.setdefault(element.attrib["name"], {})
        for each in attributes_of(definitions[XS + "complexType", element.get("type")]):
            is_required = each.get("use") == "required"
            own[each.attrib["name"]] = "required" if is_required else each.get("default")
    return defaults


def table_rows() -> Iterator[tuple[list[str], str, str]]:
    """The elements that a comment says the table is for, the attribute, and its default."""
    tables = re.findall(r'^\.\\" Attributes of: (.*?)\n(.*?)^\.TE', PAGE, re.M | re.S)
    for elements, table in tables:
        for attribute, default in re.findall(r"^(\S+)\t(.+)\tT\{$", table, re.M):
            yield elements.split(), attribute, default


class Tables(unittest.TestCase):
    def test_each_attribute_of_each_element_has_a_row(self) -> None:
        listed = {(element, name) for elements, name, _ in table_rows() for element in elements}
        # One paragraph lists the fields that these two take.
        fields = re.findall(r"\\fB([\w-]+)=", PAGE.split("Both actions take")[1].split(".PP")[0])
        listed |= {(element, name) for element in ("set", "add") for name in fields}
        wanted = {(element, name) for element, own in schema_defaults().items() for name in own}
        self.assertEqual(wanted - listed, set())

    def test_each_row_has_the_default_of_the_schema(self) -> None:
        schema = schema_defaults()
        for elements, name, default in table_rows():
            with self.subTest(elements=elements, attribute=name):
                wanted = {schema[each][name] for each in elements if name in schema[each]}
                if wanted == {None}:  # the table says in words what happens without it
                    self.assertNotEqual(default, "required")
                else:
                    self.assertEqual(wanted, {default})

    def test_each_element_has_a_heading(self) -> None:
        headings = " ".join(re.findall(r"^\.SS .*", PAGE, re.M))
        self.assertEqual(set(re.findall(r"<(\w+)>", headings)), set(schema_defaults()))


class Examples(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        shutil.copytree(STAGE, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.folder.chmod(0o700)  # the sources may be read-only
        stand_ins = {"png": "arena/arena.png", "wav": "sounds/blip.wav", "ogg": "summit/coin.ogg"}
        for name, ending in {*re.findall(r'"([\w-]+\.(png|wav|ogg))"', PAGE), ("tiles.png", "png")}:
            shutil.copyfile(ROOT / "assets" / stand_ins[ending], self.folder / name)

    def faults_of_file(self, text: str) -> str:
        (self.folder / "example.xml").write_text(text)
        result = subprocess.run([PROGRAM, "check", "--strict", "example.xml"], cwd=self.folder,
                                text=True, capture_output=True, check=False)
        if result.returncode == 0:
            return ""
        return f"status {result.returncode}\n{result.stdout}{result.stderr}"

    def faults_of(self, example: str) -> str:
        """Empty if the example is right as a file, or in some place in the stage's scene."""
        if example.startswith("<scene"):
            return self.faults_of_file(example)
        if example.startswith("<part"):
            (self.folder / "hud.xml").write_text(example)
            example = '<include src="hud.xml"/>'
        # The example's own declarations take the place of the stage's.
        declared = re.findall(r'<(?:var|template) name="[^"]*"|<map ', example)
        stage = "".join(line for line in (STAGE / "stage.xml").read_text().splitlines(True)
                        if not line.lstrip().startswith(tuple(declared)))
        faults = ""
        for place in PLACES:
            scene = stage.replace("</scene>", place.format(example) + "</scene>")
            found = self.faults_of_file(scene)
            if not found:
                return ""
            faults += found
        return faults

    def test_each_example_passes_a_strict_check(self) -> None:
        examples = re.findall(r"^\.EX\n(.*?)\n\.EE", PAGE, re.M | re.S)
        self.assertGreater(len(examples), 100)
        for example in examples:
            with self.subTest(example):
                self.assertEqual(self.faults_of(example), "")

    def test_a_wrong_example_fails(self) -> None:
        for example in ('<move speed="1"/>', '<add var="scor" value="1"/>', '<remove node="hreo"/>',
                        '<sound src="none.wav"/>', '<shape of="terain:12"/>'):
            with self.subTest(example):
                self.assertNotEqual(self.faults_of(example), "")


if __name__ == "__main__":
    unittest.main()
