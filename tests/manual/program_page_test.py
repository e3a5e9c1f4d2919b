"""Runs each example of diorama(1) that starts with a prompt, and compares what it prints."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DIORAMA", str(ROOT / "build" / "diorama"))
PAGE = (ROOT / "man" / "diorama.1").read_text()

# An example that would open a window plays two ticks without one.
PRELUDE = """set -o pipefail
diorama() {
    case "$1 $*" in
    *--headless*) "$DIORAMA" "$@" ;;
    play* | drive*) "$DIORAMA" "$@" --headless --ticks 2 --events none ;;
    *) "$DIORAMA" "$@" ;;
    esac
}
"""

DOOR = """<object id="99" type="door" x="100" y="96" width="16" height="16"><properties>
<property name="to" value="{}"/></properties></object></objectgroup>"""


def set_up(folder: Path) -> None:
    """Makes the files that the page's examples take as given."""
    maps = folder / "maps"
    subprocess.run([PROGRAM, "new", str(maps)], check=True, stdout=subprocess.DEVNULL)
    level = (maps / "level.tmx").read_text()
    tileset = next(maps.rglob("arena.tsx"))
    level = re.sub(r'source="[^"]*"', 'source="tiles.tsx"', level, count=1)
    level = re.sub(r'nextobjectid="\d+"', 'nextobjectid="100"', level)
    files = {
        "cave.tmx": level.replace("</objectgroup>", DOOR.format("town.tmx"), 1).encode(),
        "town.tmx": level.replace("</objectgroup>", DOOR.format("shop.tmx"), 1).encode(),
        "tiles.tsx": tileset.read_bytes().replace(b"arena.png", b"tiles.png"),
        "tiles.png": tileset.with_suffix(".png").read_bytes(),
    }
    shutil.rmtree(maps)
    maps.mkdir()
    for name, content in files.items():
        (maps / name).write_bytes(content)
    shutil.copyfile(ROOT / "tests" / "manual" / "stage" / "world.ldtk", folder / "world.ldtk")
    (folder / "package.json").write_text("{}")
    (folder / "game.xml").write_text("""<scene version="1" width="64" height="16">
<var name="score" value="0"/>
<rect id="hero" width="16" height="16"><steer speed="60"/></rect>
<rect id="coin" x="40" width="16" height="16"/>
<on touch="hero" with="coin"><add var="score" value="1"/></on></scene>""")


def examples() -> list[tuple[str, str]]:
    """Each command, with the output that the page shows for it."""
    found = []
    for block in re.findall(r"^\.EX\n(.*?\n)\.EE", PAGE, re.M | re.S):
        for escape, plain in (("\\-", "-"), ("\\(aq", "'"), ("\\&", ""), ("\\e", "\\")):
            block = block.replace(escape, plain)
        found += re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:[^$].*\n)*)", block, re.M)
    return found


class Examples(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        set_up(self.folder)

    def fault_of(self, command: str, shown: str) -> str:
        """Empty if it prints what is shown, where ... is any text, or succeeds if nothing is."""
        result = subprocess.run(["bash", "-c", PRELUDE + command], cwd=self.folder, text=True,
                                env={**os.environ, "DIORAMA": PROGRAM}, check=False,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT)
        pattern = ".*".join(re.escape(part) for part in shown.split("..."))
        is_right = re.fullmatch(pattern, result.stdout, re.S) if shown else result.returncode == 0
        return "" if is_right else f"status {result.returncode}\n{result.stdout}"

    def test_each_example_does_what_the_page_shows(self) -> None:
        self.assertGreater(len(examples()), 30)
        for command, shown in examples():
            with self.subTest(command):
                self.assertEqual(self.fault_of(command, shown), "")

    def test_a_wrong_example_fails(self) -> None:
        self.assertNotEqual(self.fault_of("diorama play maps/cave.tmx --wlak", ""), "")
        self.assertNotEqual(self.fault_of("diorama files maps", "maps/cave.tmx\n"), "")


if __name__ == "__main__":
    unittest.main()
