"""What the author of a bot is told, and how a match is rerun, exported and ranked."""

import json
import socket
import sys
import unittest

from operating import OperatorTest
from programs import ProgramTest

# It keeps what it is sent. It makes the same move on every step, and a snake of six cannot survive turning.
CIRCLER = """
import json, sys
with open(sys.argv[1], "w") as log:
    for line in sys.stdin:
        print(line, end="", file=log, flush=True)
        if (step := json.loads(line))["type"] == "step":
            print(json.dumps({"tick": step["tick"], "move": sys.argv[2]}), flush=True)
"""


class Matches(ProgramTest):
    def tournament(self, *arguments, status=0):
        output, _ = self.run_program("snakefold-bot", "tournament", "--json", "--move-ms", 60000, *arguments, status=status)
        return json.loads(output)

    def circle(self, move, length, *arguments):
        self.write("small.map", f"edges = deadly\ntopology = {'torus' if move == 'left' else 'plane'}\nlength = {length}\n[tiles]\n"
                   + ("." * 16 + "\n") * 16)
        mind = f"me=exec:{sys.executable} {self.write('bot.py', CIRCLER)} heard {move}"
        result = self.tournament(mind, *arguments, "--map", "small.map", "--matches", 1, "--round-seconds", 8,
                                 "--replays", "replays", "--strict")
        return result["matches"][0], list(map(json.loads, (self.home / "heard").read_text().splitlines()))

    def test_a_bot_is_told_of_each_death_and_of_the_round(self):
        for move, length, cause in ("left", 6, "self"), ("forward", 3, "wall"):
            match, heard = self.circle(move, length, "--snakes", 1)
            kinds = [message["type"] for message in heard]
            self.assertEqual(kinds[:4] + kinds[-1:], ["map", "links", "round_start", "step", "round_end"])
            deaths = [message for message in heard if message["type"] == "death"]
            self.assertEqual({death["cause"] for death in deaths}, {cause})
            self.assertEqual(match["causes"], [{cause: len(deaths)}])
            self.assertEqual((heard[-1]["players"][0]["deaths"], heard[-1]["tick"]), (len(deaths), match["last_tick"]))

    def test_the_loser_is_told_who_won(self):
        match, heard = self.circle("left", 6, "rival=normal", "--mode", "survival")
        end = heard[-1]
        self.assertEqual((match["winner"], end["won"], end["place"]), ("rival", False, 2))
        self.assertEqual([player["name"] for player in end["players"] if player["id"] == end["winner"]], ["rival"])

    def test_an_export_has_what_the_bot_was_sent_and_what_it_did(self):
        match, heard = self.circle("left", 6, "normal")
        replay = f"replays/{match['match']}.replay"
        exported = list(map(json.loads, self.run_program("snakefold-map", "export", replay, "--snake", "me")[0].splitlines()))
        self.assertEqual({line["move"] for line in exported if line["type"] == "answer"}, {"left"})
        self.assertEqual([{**line, "time_ms": 0, "seed": 0} for line in exported if line["type"] != "answer"],
                         [{**line, "time_ms": 0, "seed": 0} for line in heard])
        step = next(line for line in reversed(heard) if line["type"] == "step")
        board = self.run_program("snakefold-map", "board", replay, "--tick", step["tick"] - 1)[0].splitlines()[1:]
        head = step["you"]["body"][0]
        self.assertEqual(board[head // 16][head % 16], "^>v<"[step["you"]["heading"]])
        self.assertEqual("".join(board[:16]).count("*"), len(step["food"]))
        self.assertIn("nobody", self.run_program("snakefold-map", "export", replay, "--snake", "nobody", status=1)[1])
        self.assertIn("tick", self.run_program("snakefold-map", "board", replay, "--tick", 99999, status=1)[1])

    def test_one_to_eight_snakes_play_every_mode(self):
        for mode in "arena", "survival", "territory", "trails":
            for count in 1, 3, 8:
                with self.subTest(mode=mode, count=count):
                    minds = [f"s{number}=easy" for number in range(count)]
                    match, = self.tournament(*minds, "--snakes", count, "--mode", mode, "--map", "torus", "--matches", 1,
                                             "--round-seconds", 5, "--replays", "replays")["matches"]
                    self.assertEqual((len(match["places"]), min(match["places"])), (count, 1))
                    self.assertGreater(match["last_tick"], 16)
                    self.run_program("snakefold-map", "verify", f"replays/{match['match']}.replay")

    def test_a_tournament_that_is_run_again_keeps_the_replays_that_differ(self):
        def play(seed):
            self.tournament("easy", "cheap", "--map", "torus", "--matches", 1, "--round-seconds", 2, "--seed", seed,
                            "--replays", "kept")
            return [path.read_bytes() for path in sorted((self.home / "kept").iterdir())]

        first, = play(1)
        self.assertEqual(play(1), [first])
        second, *earlier = play(2)
        self.assertEqual(earlier, [first])
        self.assertEqual(play(1), [first, first, second])

    def test_one_match_is_played_again_alone(self):
        arguments = "easy", "normal", "cheap", "--map", "klein,shift", "--matches", 2, "--round-seconds", 5
        matches = self.tournament(*arguments, "--replays", "all")["matches"]
        self.assertEqual(self.tournament(*arguments, "--only", 7, "--replays", "one")["matches"], [matches[6]])
        replay, = (self.home / "one").iterdir()
        self.assertEqual(replay.read_bytes(), (self.home / "all" / replay.name).read_bytes())
        table, _ = self.run_program("snakefold-bot", "tournament", *arguments, "--only", 7, "--no-replays")
        self.assertRegex(table, r"Match 7, .*, ended on tick \d+\.\n+Mind +Place +Score")
        self.assertIn("12", self.run_program("snakefold-bot", "tournament", *arguments, "--only", 13, status=1)[1])

    def test_strict_fails_on_any_fault(self):
        for command, move_ms in ("exit 1", 60000), ("echo hello; exec cat >/dev/null", 1), ("exec cat >/dev/null", 1):
            self.tournament("--exec", command, "cheap", "--map", "torus", "--matches", 1, "--round-seconds", 2,
                            "--no-replays", "--move-ms", move_ms, "--strict", status=1)


class Online(OperatorTest):
    def bot(self, server, *arguments, status=0):
        return self.run_program("snakefold-bot", "--connect", server.address, *arguments, status=status)

    def test_a_bot_with_a_key_is_on_a_ladder_apart_from_people(self):
        server = self.start_server("--round-seconds", 10, "--bots", 3)
        self.bot(server, "--key-file", "key", "--name", "Keeper", "--rounds", 1, "--record", "mine.replay",
                 "--server-key", self.admin("status")["key"])
        self.run_program("snakefold-map", "verify", "mine.replay")
        key = (self.home / "key").read_bytes()
        self.bot(server, "--key-file", "key", "--name", "Keeper", "--seconds", 1)
        self.assertEqual((self.home / "key").read_bytes(), key)
        self.assertEqual(self.admin_text("leaderboard", "--by", "bots").count("Keeper"), 1)
        for board in "score", "rating":
            self.assertNotIn("Keeper", self.admin_text("leaderboard", "--by", board))

    def test_a_server_with_another_key_is_refused(self):
        server = self.start_server()
        key = self.admin("status")["key"]
        other = key[1:] + key[0]
        self.assertIn("key", self.bot(server, "--server-key", other, "--seconds", 1, status=1)[1])

    def test_a_bot_opens_a_private_room_that_another_joins(self):
        server = self.start_server()
        host = self.start("snakefold-bot", "--connect", server.address, "--private")
        code = host.wait_for(r"code (?:is )?(\w+)")[1]
        self.bot(server, "--code", code, "--seconds", 1)
        host.stop()

    def test_a_server_for_thousands_still_has_its_port_to_itself(self):
        server = self.start_server("--max-players", 8000)
        totals = json.loads(self.bot(server, "--count", 40, "--seconds", 1, "--json")[0])
        self.assertEqual((totals["connected"], totals["dropped"]), (40, 0))
        port = server.address.split(":")[1]
        self.assertIn("in use", self.run_program("snakefold-server", "--bind", "127.0.0.1", "--port", port, "--state-dir",
                                                 "second", "--max-players", 8000, status=1)[1])
        with socket.socket(type=socket.SOCK_DGRAM) as other:
            self.assertRaises(OSError, other.bind, ("127.0.0.1", int(port)))


if __name__ == "__main__":
    unittest.main()
