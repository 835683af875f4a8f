"""Asking programs about the files in tests/released. A release's own answers are stored with its files."""

import json
import shutil
import sys

from operating import OperatorTest
from programs import ROOT

RELEASES = sorted(path for path in (ROOT / "tests/released").iterdir() if path.is_dir())
# It keeps what it is sent, and circles.
RECORDING_BOT = """
import json, sys
with open(sys.argv[1], "w") as log:
    for line in sys.stdin:
        log.write(line)
        if (step := json.loads(line))["type"] == "step":
            print(json.dumps({"tick": step["tick"], "move": "forward" if step["tick"] % 10 else "left"}), flush=True)
"""


class ReleasedFilesTest(OperatorTest):
    def ask_about_state(self, state):
        shutil.copytree(state, self.home / "state", dirs_exist_ok=True)
        server = self.start_server()
        answers = {"key": self.admin("status")["key"], "bans": self.admin("bans"), "mutes": self.admin("mutes")}
        answers["leaderboards"] = [self.admin("leaderboard", "--by", by) for by in ("score", "rating", "quests")]
        answers["other_leaderboards"] = {by: self.admin("leaderboard", "--by", by)
                                         for by in ("bots", "territory", "trails", "cutting", "handed-fruit", "teams")}
        answers["players"] = [self.admin("export", key) for key, in self.query("SELECT key FROM players ORDER BY id")]
        server.stop()
        shutil.rmtree(self.home / "state")
        return answers

    def ask_map_tool(self, command, paths):
        answers = {}
        for path in sorted(paths):
            shutil.copy(path, self.home)
            answers[path.name] = json.loads(self.run_program("snakefold-map", "--json", command, path.name)[0])
        return answers

    def overhear_a_duel(self, map_file, mode):
        bot = f"exec:{sys.executable} {self.write('bot.py', RECORDING_BOT)}"
        self.run_program("snakefold-bot", "tournament", f"{bot} first", f"{bot} second", "--map", map_file, "--mode",
                         mode, "--matches", 1, "--round-seconds", 3, "--move-ms", 60000, "--no-replays")
        heard = map(json.loads, (self.home / "first").read_text().splitlines())
        # A bot ignores a type that it does not know.
        return [message for message in heard if message["type"] in ("map", "links", "step")]

    def ask(self, release):
        return {
            "server": self.ask_about_state(release / "server"),
            "solo": self.ask_about_state(release / "data/snakefold/solo"),
            "maps": self.ask_map_tool("check", release.glob("maps/*")),
            "replays": self.ask_map_tool("verify", release.glob("replays/*")),
            "duels": [self.overhear_a_duel(release / "maps/every-key.map", mode) for mode in ("arena", "survival")],
        }
