"""Has the programs in SNAKEFOLD_BIN write a release's stored data in the folder PINNED. tests/pin_release.sh runs it."""

import json
import os
import pathlib
import re
import shutil
import unittest

from desktop import SMALL, DesktopTest
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from failures import TO_THE_FLAG
from programs import BIN, ROOT
from released import ReleasedFilesTest
from wire_client import QUEST_MODE, SAVED_CHECKPOINT, SAVED_RATING, SAVED_ROUND, SURVIVAL_MODE, WANT_MAP, WELCOME

OUT = pathlib.Path(os.environ["PINNED"])
TERRITORY_MODE, TRAILS_MODE = 4, 5
NEWEST_PROTOCOL = max(map(int, re.findall(r"PROTOCOL\w*_VERSION = (\d+)", (ROOT / "common/protocol/limits.h").read_text())))
EVERY_KEY = """version = 1
name = Zoë's "yard"
kind = arena
topology = torus
edges = slide
length = 4
pull = no
hint = Mind the door
grey = 20
view = unfolded
portal = 2,1 W  9,3 N  2 mirror
screen = 5,8 N 2
arch = 7,7 E
[tiles]
............
..*....xx...
.....K......
.@.......__.
............
..S...==..P.
............
....*....T..
.F...xx.....
............
"""
FORMAT_2 = "version = 2\nname = Never folds\ntopology = torus\nfolds = no\n[tiles]\n" + ("." * 12 + "\n") * 8
# None of these is a default. The game reads them, and writes the file in its own way.
SETTINGS = """
[player]
colour = violet
mouse-steers = yes
[picture]
magnification = 60
camera-distance = 120
start-view = retro
[local]
cutting = yes
handed-fruit = yes
teams = 2
speed = fast
[keys]
fire = G
fire-2 = B
hint = J
hint-2 = K
[buttons]
boost = leftstick
"""
SERVER_CONFIG = """
[territory]
round-seconds = 6
handed-fruit = yes
teams = 2
[trails]
round-seconds = 6
"""
SHORT = ["--round-seconds", 6, "--seed", 1, "--record"]


class Pin(ReleasedFilesTest, DesktopTest):
    def write_maps(self):
        (OUT / "maps").mkdir(parents=True)
        (OUT / "maps/every-key.map").write_text(EVERY_KEY)
        (OUT / "maps/format-2.map").write_text(FORMAT_2)
        for name, command in {"arena": ["new"], "quest": ["new", "--kind", "quest"],
                              "cube": ["generate", "cube", "--room", 4]}.items():
            (OUT / f"maps/{name}.map").write_text(self.run_program("snakefold-map", *command)[0])
        shutil.copy(BIN.parent / "share/snakefold/maps/arenas/cavern.map", OUT / "maps")

    def write_server_state(self):
        server = self.start_server("--config", self.write("server.conf", SERVER_CONFIG), "--map", OUT / "maps/every-key.map",
                                   "--bots", 3, *SHORT)
        self.enter(server, "Resident")
        reader = self.connect(server)
        reader.shake_hands().hello("Reader").expect(WELCOME)
        reader.say(WANT_MAP)
        (OUT / "maps/as-sent.map").write_bytes(reader.document())
        self.run_program("snakefold", *SMALL, "--connect", server.address, "--name", "Zoë", "--autopilot", "--seconds", 9)
        for rival in [self.enter(server, name, mode=SURVIVAL_MODE) for name in ("North", "South")]:
            rival.wait_until_saved(SAVED_RATING)
        for name, mode in ("Settler", TERRITORY_MODE), ("Rider", TRAILS_MODE):
            self.enter(server, name, mode=mode, version=NEWEST_PROTOCOL).wait_until_saved(SAVED_ROUND)
        self.win_a_quest(server, "Solver")
        self.admin("ban", "192.0.2.0/24", "--reason", "flooding")
        self.admin("mute", "South", "--reason", "shouting")
        modes = {f"arena{arena['arena']}": arena["mode"] for arena in self.admin("arenas")}
        server.stop()
        self.keep_a_replay_of_each_mode(modes)
        shutil.move(self.home / "state", OUT / "server")

    def keep_a_replay_of_each_mode(self, modes):
        (OUT / "replays").mkdir()
        # The earliest of a mode is moved last, so it is the one that stays.
        for replay in sorted((self.home / "state/replays").iterdir(), reverse=True):
            mode = modes[replay.name.split("-")[1]]
            shutil.move(replay, OUT / f"replays/{mode}.replay")
        (self.home / "state/replays").rmdir()

    def write_player_state(self):
        game = self.start("snakefold", *SMALL, "--verbose", "--quest", "first-steps", "--record",
                          OUT / "replays/quest.replay")
        game.wait_for("map: ")
        self.xdotool("key", "--delay", 400, "Right", "Down", "Right", "z", "Right")
        game.stop()
        game = self.start("snakefold", *SMALL, "--verbose", "--map", "plane", "--autopilot")
        game.wait_for("map: ")
        self.press(game, "c", "Camera: steady")
        game.stop()
        self.run_program("snakefold", "--export-identity", OUT / "identity")

        secret = bytes.fromhex((OUT / "data/snakefold/player.key").read_text().split()[-1])
        solo = self.start_server("--solo", "--state-dir", OUT / "data/snakefold/solo")
        player = self.enter(solo, "Zoë", X25519DH().generate_keypair(PrivateKey(secret)), mode=QUEST_MODE,
                            quest="second-thoughts")
        player.press(TO_THE_FLAG)
        player.wait_until_saved(SAVED_CHECKPOINT)
        solo.stop()

    def test_pin(self):
        self.start_display()
        self.environment.update(XDG_DATA_HOME=str(OUT / "data"), XDG_CONFIG_HOME=str(OUT / "config"))
        (OUT / "config/snakefold").mkdir(parents=True)
        (OUT / "config/snakefold/settings.ini").write_text(SETTINGS)
        self.write_maps()
        self.write_server_state()
        self.write_player_state()
        shutil.copy(ROOT / "deploy/snakefold.conf", OUT)
        (OUT / "answers.json").write_text(json.dumps(self.ask(OUT), ensure_ascii=False) + "\n")


if __name__ == "__main__":
    unittest.main()
