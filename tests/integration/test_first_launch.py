"""The game as a new player meets it, and on machines that lack something."""

import array
import json
import subprocess
import unittest

from desktop import SMALL, DesktopTest
from programs import ROOT

# With nobody steering, a snake soon reaches an edge.
CLIFF = "name = Cliff\nedges = deadly\n[tiles]\n" + ("." * 12 + "\n") * 12


class FirstLaunch(DesktopTest):
    def launch(self):
        game = self.start("snakefold", *SMALL, "--verbose", "--json")
        game.wait_for("page: Title")
        return game

    def test_menu_match_death_settings_and_a_restart(self):
        self.start_display()
        game = self.launch()
        self.choose(game, "Play", "map: First game")
        game.wait_for("countdown: 3")
        self.press(game, "Escape", "page: Menu")
        self.choose(game, "Skip the lessons", "page: Your snake")
        self.focus(game, "Name")
        self.xdotool("key", "A", "d", "a")
        self.focus(game, "Colour")
        self.xdotool("key", "Right")
        self.choose(game, "Play a real match", "map: Meadow")
        game.wait_for("countdown: 3")
        self.press(game, "Escape", "page: Menu")
        self.choose(game, "Leave", "page: Title")

        maps = self.home / ".local/share/snakefold/maps"
        maps.mkdir()
        (maps / "cliff.map").write_text(CLIFF)
        self.choose(game, "Custom game", "page: Custom game")
        # It starts on Shift, and the player's maps come after the stock ones.
        onwards = sum(path.stem >= "shift" for path in ROOT.glob("maps/arenas/*.map"))
        self.focus(game, "Map")
        self.xdotool("key", *["Right"] * onwards)
        self.focus(game, "Bots")
        self.xdotool("key", *["Left"] * 7)
        self.choose(game, "Start", "map: Cliff")
        game.wait_for("countdown: 0")
        game.wait_for("death: You crashed")

        self.press(game, "Escape", "page: Menu")
        self.choose(game, "Settings", "page: Settings")
        self.focus(game, "Steady camera.*")
        self.press(game, "Return Escape", "page: Menu")
        self.focus(game, "Quit to the desktop")
        self.xdotool("key", "Return")
        game.finish()
        for line in ("steady-camera = yes", 'name = "Ada"', "colour = green"):
            self.assertIn(line, (self.home / ".config/snakefold/settings.ini").read_text())
        self.assertEqual(len(list(self.home.glob(".local/share/snakefold/replays/*.replay"))), 3)

        game = self.launch()
        self.choose(game, "Custom game", "page: Custom game")
        self.choose(game, "Start", "map: Cliff")
        game.wait_for("countdown: 2")
        self.assertTrue(json.loads(game.stop())["steady"])

    def test_the_first_game_is_offered_until_it_is_skipped_and_the_view_is_remembered(self):
        self.start_display()
        self.launch().stop()
        game = self.launch()
        self.choose(game, "Play", "map: First game")
        game.wait_for("countdown: 3")
        self.press(game, "v", "View: unfolded")
        self.press(game, "Escape", "page: Menu")
        self.choose(game, "Skip the lessons", "page: Your snake")
        game.stop()

        game = self.launch()
        self.choose(game, "Play", "map: Meadow")
        game.wait_for("countdown: 3")
        self.assertEqual(json.loads(game.stop())["view"], "unfolded")

    def test_a_field_gets_the_letters_typed_in_the_frame_that_leads_to_it(self):
        self.start_display()
        game = self.launch()
        self.focus(game, "Profile")
        self.press_within_a_frame(game, "Return A d a Escape")
        game.wait_for("page: Profile")
        game.wait_for("page: Title")
        game.stop()
        self.assertIn('name = "Ada"\n', (self.home / ".config/snakefold/settings.ini").read_text())

    def test_ctrl_u_clears_a_field_on_a_russian_layout(self):
        self.start_display()
        subprocess.run(["setxkbmap", "ru"], env=self.environment, check=True)
        game = self.launch()
        self.choose(game, "Profile", "page: Profile")
        # By key code: the places of F, Ctrl+U and Z.
        self.press(game, "41 37+30 52 Escape", "page: Title")
        game.stop()
        self.assertIn('name = "я"\n', (self.home / ".config/snakefold/settings.ini").read_text("utf-8"))

    def test_a_broken_settings_file_and_no_audio_device_still_give_a_game(self):
        self.start_display()
        self.environment["SDL_AUDIODRIVER"] = "absent"
        settings = self.home / ".config/snakefold/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[picture]\ninterface-scale = 0\n")
        game = self.start("snakefold", *SMALL, "--verbose", "--map", "plane", "--bots", 1)
        game.wait_for("settings.ini:2: 'interface-scale'")
        # Each beat asks for a sound.
        game.wait_for("countdown: 2")
        game.stop()

    def test_sound_reaches_the_device(self):
        self.start_display()
        heard = self.home / "sound.raw"
        self.environment.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
        game = self.start("snakefold", *SMALL, "--verbose", "--map", "plane", "--bots", 1)
        game.wait_for("countdown: 1")
        game.stop()
        self.assertGreater(max(array.array("f", heard.read_bytes())), 0.05)

    def test_without_opengl_3_3_it_says_so(self):
        self.start_display()
        self.environment["MESA_GL_VERSION_OVERRIDE"] = "3.1"
        self.assertIn("this game needs OpenGL 3.3", self.run_program("snakefold", *SMALL, status=1)[1])

    def test_with_no_display_it_says_so(self):
        self.assertIn("no display", self.run_program("snakefold", status=1)[1])


if __name__ == "__main__":
    unittest.main()
