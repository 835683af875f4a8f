"""What each release stored opens whole, and what it told scripts and bots is still told."""

import configparser
import contextlib
import json
import re
import shutil
import unittest

from desktop import SMALL, DesktopTest
from released import RELEASES, ReleasedFilesTest
from wire_client import WANT_MAP, WELCOME, Client


def read_settings(folder):
    settings = configparser.ConfigParser(interpolation=None)
    settings.read_string((folder / "config/snakefold/settings.ini").read_text())
    return {section: dict(settings[section]) for section in settings.sections()}


class Released(ReleasedFilesTest, DesktopTest):
    def assert_holds(self, now, then, where):
        """Later releases may add fields, and nothing else."""
        if isinstance(then, dict):
            for field, value in then.items():
                self.assertIn(field, now, where)
                self.assert_holds(now[field], value, f"{where}.{field}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), where)
            for index, value in enumerate(then):
                self.assert_holds(now[index], value, f"{where}[{index}]")
        else:
            self.assertEqual(now, then, where)

    def test_databases_keys_maps_replays_and_duels_give_the_same_answers(self):
        self.assertTrue(RELEASES)
        for release in RELEASES:
            self.assert_holds(self.ask(release), json.loads((release / "answers.json").read_text()), release.name)

    def test_the_server_config_is_accepted(self):
        for release in RELEASES:
            self.run_program("snakefold-server", "--config", release / "snakefold.conf", "--check-config")

    def test_a_map_is_sent_as_it_was_and_so_keeps_its_hash(self):
        for release in RELEASES:
            server = self.start_server("--state-dir", self.home / release.name, "--map", release / "maps/every-key.map")
            with contextlib.closing(Client(server.address)) as client:
                client.shake_hands().hello("Reader").expect(WELCOME)
                client.say(WANT_MAP)
                self.assertEqual(client.document(), (release / "maps/as-sent.map").read_bytes())
            server.stop()

    def move_in(self, release):
        for folder in "config", "data":
            shutil.copytree(release / folder, self.home / release.name / folder)
            self.environment[f"XDG_{folder.upper()}_HOME"] = str(self.home / release.name / folder)

    def test_a_player_keeps_their_identity_settings_and_checkpoint(self):
        self.start_display()
        for release in RELEASES:
            self.move_in(release)
            self.run_program("snakefold", "--export-identity", f"{release.name}.identity")
            identity, _, belongings = (self.home / f"{release.name}.identity").read_text().partition("belongings ")
            self.assertEqual(identity, (release / "identity").read_text())
            self.assertIn("second-thoughts", [quest[0] for quest in json.loads(belongings)["progress"]["quests"]])

            game = self.start("snakefold", *SMALL, "--quest", "second-thoughts", "--verbose", "--json")
            game.wait_for("map: ")
            # The checkpoint is four moves from the goal.
            self.keep_pressing("Right")
            game.wait_for("saved: Quest")
            self.assertTrue(json.loads(game.stop())["steady"])
            self.assertNotIn("settings.ini", "".join(game.log))

    def test_saving_one_setting_keeps_every_other(self):
        self.start_display()
        for release in RELEASES:
            self.move_in(release)
            game = self.start("snakefold", *SMALL, "--map", "plane", "--autopilot", "--verbose")
            game.wait_for("map: ")
            self.press(game, "c", "Camera: ")
            game.stop()
            expected = read_settings(release)
            expected["picture"]["steady-camera"] = "no"
            self.assert_holds(read_settings(self.home / release.name), expected, release.name)

    def test_a_pinned_key_still_turns_away_another_server(self):
        self.start_display()
        impostor = self.start_server()
        for release in RELEASES:
            self.move_in(release)
            known = self.home / release.name / "data/snakefold/known-servers"
            known.write_text(re.sub(r"127.0.0.1:\d+", impostor.address, known.read_text()))
            game = self.start("snakefold", *SMALL, "--connect", impostor.address, "--seconds", 1)
            game.wait_for("has changed")
            game.finish(status=1)


if __name__ == "__main__":
    unittest.main()
