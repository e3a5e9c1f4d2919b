import json
import os
import struct
import unittest
from unittest import mock

from support import LOCKSTEP, PADDLE, PROGRAM, ROOT, Case

from diorama import Closed, Diorama, DioramaError, element


class PythonClient(Case):
    def start(self, *arguments):
        game = Diorama(*arguments, *LOCKSTEP)
        self.addCleanup(game.close)
        return game

    def test_keywords_become_attributes(self):
        game = self.start()
        game.add("group", id="box", x=100)
        game.add("rect", element("move", vx=60), element("var", name="hit_points"),
                 id="a", in_="box", width=4, height=4, scale_x=2)
        game.set("a", flip_x=True, vars={"hit_points": 3})
        game.tween("a", "y", from_=10, to=20, time="2s")
        game.step(60)
        node = game.node("a")
        self.assertEqual([round(node[key]) for key in ("x", "y", "width")], [160, 15, 8])
        self.assertEqual((node["flip-x"], node["vars"]), (True, {"hit_points": 3}))

    def test_each_method_is_its_command(self):
        game = self.start()
        game.load(ROOT / "clients" / "vault.xml")
        game.spawn("hero", x=16, y=16)
        game.place("hero", x=32)
        game.animate("hero", "walk")
        game.sound(ROOT / "assets" / "sounds" / "blip.wav", 0.5)
        game.set(vars={"lives": 7})
        game.camera(x=5, zoom=3)
        game.set_tiles("walls", 1, 1, [[141]])
        game.remove("coin")
        state = game.state()
        self.assertEqual((state["vars"]["lives"], state["camera"]["zoom"]), (7, 3))
        self.assertEqual([game.node("hero")[key] for key in ("x", "animation")], [32, "walk"])
        self.assertEqual(game.tile(20, 20)[0]["tile"], 141)
        self.assertEqual(game.tiles("walls", column=1, rows=2)[1, 1]["tile"], 141)
        self.assertEqual({thing["class"] for thing in game.objects("things")}, {"lair", "start"})
        with self.assertRaisesRegex(DioramaError, "gone"):
            game.node("coin")
        game.restart()
        self.assertEqual(game.state()["vars"]["lives"], 3)
        game.load(element("scene", width=9, height=9))
        game.window(width=30, height=20)
        game.screenshot(self.folder / "a b.png")
        self.assertEqual(struct.unpack(">2I", (self.folder / "a b.png").read_bytes()[16:24]),
                         (30, 20))

    def test_move_takes_numbers_or_bytes(self):
        game = self.start(PADDLE)
        for to in [1.5, 2, -3, 4], struct.pack("<4f", 1.5, 2, -3, 4):
            game.restart()
            game.move(["ball", "paddle"], to)
            self.assertEqual([(node["x"], node["y"]) for node in game.nodes(["ball", "paddle"])],
                             [(1.5, 2), (-3, 4)])

    def test_words_stay_words(self):
        game, words = self.start(), '"{1 + 1}"\n<b>é🙂</b>\u2028$(x)'
        game.show(text=[{"id": "t", "content": words, "location": {"x": 0, "y": 0}}])
        self.assertEqual(game.node("t")["text"], words)

    def test_changes_wait_for_a_step(self):
        game = self.start()
        with mock.patch.object(game, "_stdin", wraps=game._stdin) as pipe:
            pipe.closed = False
            game.window(title="one")
            game.camera(x=2)
            game.step()
        self.assertEqual([bytes(call.args[0]).count(b"\n") for call in pipe.write.mock_calls], [3])

    def test_events_outlast_a_question_and_keys_are_held(self):
        game = self.start("--seed", "5")
        game.step(keys={"A", "Mouse Left", "Pad B"})
        self.assertEqual((game.held, game.seed), ({"A", "Mouse Left", "Pad B"}, 5))
        game.input("key_down", key="Z")
        game.state()
        events = game.step(keys=["A"])
        self.assertEqual([event["action"] for event in events],
                         ["key_down", "pad_button_up", "mouse_button_up"])
        self.assertEqual((game.held, game.step(), game.tick), ({"A", "Z"}, [], 3))

    def test_a_step_ahead_gives_the_one_before(self):
        game = self.start()
        game.step()
        self.assertEqual(game.step(10, ["A"], ahead=True), [])
        self.assertEqual([event["key"] for event in game.step(10, ["A", "B"], ahead=True)], ["A"])
        self.assertEqual(game.tick, 11)
        self.assertEqual(game.state()["tick"], 21)
        self.assertEqual([event["key"] for event in game.step()], ["B"])

    def test_an_error_is_raised_once_and_play_goes_on(self):
        game = self.start(PADDLE)
        with self.assertRaises(DioramaError) as caught:
            game.node("bell")
        self.assertEqual(str(caught.exception).count("there is no node"), 1)
        game.set("ball", x=1)
        game.set("ball", colour="red")
        with self.assertRaisesRegex(DioramaError, 'no key "colour".*"colour":"red"'):
            game.step(0)
        self.assertEqual(game.node("ball")["x"], 1)

    def test_a_lockstep_that_ends_early_is_not_passed_over(self):
        with self.assertRaises(Closed), Diorama("--lockstep", "--headless") as game:
            game.step(keys="Left")
            self.assertEqual(game.held, {"Left"})
            game.quit()
            game.step()

    def test_a_question_past_the_limits_does_not_hang(self):
        game = self.start()
        with self.assertRaisesRegex(DioramaError, "limit of 16 MiB"):
            game.nodes("x" * (16 << 20))
        with self.assertRaisesRegex(DioramaError, "limit"):
            game.nodes(json.loads("[" * 300 + "]" * 300))
        self.assertEqual(game.state()["tick"], 0)

    def test_a_last_error_is_raised_on_closing(self):
        with self.assertRaisesRegex(DioramaError, "nobody"):
            with Diorama(*LOCKSTEP, "--events", "none") as game:
                game.remove("nobody")
        self.assertEqual(game.process.returncode, 0)

    def test_a_fault_in_a_file_is_an_event(self):
        scene = '<scene width="9" height="9"><sprite src="no.png"/></scene>'
        events = self.start(self.write("a.xml", scene)).step()
        self.assertIn("error", [event["action"] for event in events])

    def test_a_large_write_while_events_pile_up(self):
        game = self.start()
        for _ in range(3000):
            game.input("mouse_motion", x=1, y=2)
        for _ in range(24):
            game.show(sprites=[], padding="x" * 500_000)
        self.assertEqual(sum(event["action"] == "mouse_motion" for event in game.step()), 3000)

    def test_the_end_of_the_run_ends_loop_and_block(self):
        with Diorama("--headless") as game:
            for _ in game.frames():
                game.quit()
            self.assertRaises(Closed, game.step)
            game.state()
            self.fail("a question was answered after the end")

    def test_an_exception_ends_the_program(self):
        with self.assertRaises(KeyError), Diorama(*LOCKSTEP) as game:
            game.step()
            raise KeyError
        self.assertIsNotNone(game.process.returncode)

    def test_a_program_that_fails_or_dies(self):
        with self.assertRaisesRegex(DioramaError, "status 1"):
            self.start(self.folder / "none.tmx").step()
        game = self.start()
        game.step()
        game.process.kill()
        game.show(sprites=[], padding="x" * 3_000_000)
        with self.assertRaisesRegex(DioramaError, "status -9"):
            game.step()

    def test_the_program_is_looked_for_on_the_path(self):
        with mock.patch.dict(os.environ, DIORAMA="", PATH=str(self.folder)):
            with self.assertRaisesRegex(DioramaError, r"cannot start diorama.*\$DIORAMA"):
                Diorama()
            (self.folder / "diorama").symlink_to(PROGRAM)
            self.assertEqual(self.start().state()["tick"], 0)


if __name__ == "__main__":
    unittest.main()
