"""snakefold-bot as a tester uses it: programs of one's own, tournaments and load."""

import json
import os
import shlex
import signal
import sys
import unittest

from programs import ROOT, ProgramTest

STARTER = shlex.join([sys.executable, str(ROOT / "docs/starter_bot.py")])

# It fails unless each move takes its head to the cell that the step promised, by the links it was sent.
CHECKER = """
import json, random, sys
links, twists, promised = {}, {}, None
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "map":
        random.seed(message["seed"])
    elif message["type"] == "links":
        links[message["topology"]] = message["links"]
        twists[message["topology"]] = {(twist["cell"], twist["side"]): twist for twist in message["twists"]}
    elif message["type"] == "step":
        you, topology = message["you"], message["topology"]
        head, turn = you["body"][0], -1 if you["mirrored"] else 1
        if promised and promised[0] == message["tick"]:
            assert promised[1:] == (head, you["heading"], you["mirrored"]), (promised, you)
        sides = {move: (you["heading"] + turn * by) % 4 for move, by in [("forward", 0), ("left", -1), ("right", 1)]}
        cells = {move: links[topology][head][side] for move, side in sides.items()}
        assert message["moves"] == {move: None if cell in you["body"][1:2] else cell for move, cell in cells.items()}
        assert not message["fold"] or message["fold"]["topology"] in links
        move = random.choice([move for move, cell in message["moves"].items() if cell is not None] or ["forward"])
        twist = twists[topology].get((head, sides[move]), {"heading": sides[move], "mirrors": False})
        promised = message["moves"][move] is not None and (
            message["tick"] + 2, message["moves"][move], twist["heading"], you["mirrored"] != twist["mirrors"])
        print(topology, you["mirrored"], file=sys.stderr)
        print(json.dumps({"tick": message["tick"], "move": move.upper()}), end="\\r\\n\\n", flush=True)
"""


class Tournament(ProgramTest):
    def play(self, *arguments):
        output, log = self.run_program("snakefold-bot", "tournament", "--json", *arguments)
        result = json.loads(output)
        result["by_mind"] = {row["mind"]: row for row in result["standings"]}
        return result, log

    def test_the_same_seed_gives_the_same_result_and_replays(self):
        runs = []
        for seed, jobs in [(3, 1), (3, 2), (4, 2)]:
            folder = self.home / f"{seed}-{jobs}"
            result, log = self.play("normal", "easy", "easy", "--map", "shift", "--matches", 2, "--round-seconds", 10,
                                    "--seed", seed, "--jobs", jobs, "--replays", folder)
            self.assertIn("played 6 of 6 matches", log)
            runs.append((result["matches"], {path.name: path.read_bytes() for path in folder.iterdir()}))
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0][1], runs[2][1])
        self.assertEqual(set(runs[0][1]), {match["match"] + ".replay" for match in runs[0][0]})
        report, _ = self.run_program("snakefold-map", "verify", self.home / "3-1/easy-v-easy2-shift-2.replay", "--json")
        self.assertEqual(json.loads(report)["frames"], 160)

    def test_each_skill_beats_the_one_below(self):
        for better, worse in [("hard", "normal"), ("normal", "easy")]:
            result, _ = self.play(better, worse, "--map", "klein,shift", "--matches", 6, "--no-replays")
            self.assertGreaterEqual(result["by_mind"][better]["win_percent"], 70)

    def test_the_starter_beats_the_cheap_mind_without_a_fault(self):
        output, _ = self.run_program("snakefold-bot", "tournament", "--exec", STARTER, "cheap", "--map", "projective",
                                     "--matches", 2, "--round-seconds", 20, "--move-ms", 60000)
        self.assertRegex(output, r"\nexec +2 +0 +0 +100.0 +34.2 +100.0 +0 +0 +0\n")
        self.assertEqual(len(list((self.home / ".local/share/snakefold/tournaments/seed-1").iterdir())), 2)

    def test_the_links_that_a_program_is_sent_are_the_ones_that_it_moves_by(self):
        (self.home / "checker.py").write_text(CHECKER)
        (self.home / "small.map").write_text("topology = klein\nlength = 2\nportal = 1,1 N 6,6 E mirror\n[tiles]\n"
                                             + "..P..S..\n" + "........\n" * 6 + "..K..x..\n")
        result, log = self.play(f"exec:{sys.executable} checker.py", "cheap", "--map", "small.map", "--matches", 4,
                                "--move-ms", 60000, "--no-replays")
        self.assertEqual([result["by_mind"]["exec"][kind] for kind in ["late", "rubbish", "crashes"]], [0, 0, 0], log)
        for seen in ["klein True", "projective True", "sphere False"]:
            self.assertIn(seen, log)

    def test_a_bad_program_goes_straight_on_and_the_tester_is_told_why(self):
        scores = set()
        for command, fault, cause in [("exit 3", "crashes", "exited with status 3"),
                                      ("kill -SEGV $$", "crashes", "signal 11"),
                                      ("no-such-program", "crashes", "command not found"),
                                      ("echo hello; exit", "rubbish", "'hello', which is not a JSON object"),
                                      ("""echo '{"move": "left"}'""", "rubbish", 'has no "tick"'),
                                      ("""echo '{"tick": 10, "move": "up"}'""", "rubbish", 'has no "move"'),
                                      ("""echo '{"tick": 99999, "move": "left"}'""", "rubbish", "not asked about"),
                                      ("printf '\\033[2J%9000s' x", "rubbish", "not a JSON object")]:
            result, log = self.play("--exec", command, "cheap", "--map", "torus", "--matches", 1, "--round-seconds", 9,
                                    "--move-ms", 60000, "--no-replays")
            self.assertIn(cause, log)
            self.assertNotIn("\033", log)
            self.assertEqual(result["by_mind"]["exec"][fault], 1, log)
            scores.add(tuple(result["matches"][0]["scores"]))
        self.assertEqual(len(scores), 1)

    def test_a_silent_program_is_given_up_on_and_ended(self):
        result, log = self.play("--exec", "echo $$ > pid; exec sleep 600", "cheap", "--map", "torus", "--matches", 1,
                                "--move-ms", 1, "--no-replays")
        self.assertEqual(result["by_mind"]["exec"]["late"], 3)
        self.assertIn("flush its output", log)
        self.assertRaises(ProcessLookupError, os.kill, int((self.home / "pid").read_text()), 0)

    def test_a_hangup_ends_the_programs_and_saves_no_half_played_duel(self):
        bots = self.start("snakefold-bot", "tournament", "--exec", "echo pid $$ >&2; exec sleep 600", "--exec", "true",
                          "--map", "torus", "--jobs", 1, "--move-ms", 600000, "--replays", self.home / "replays")
        bots.wait_for("exec2 is: true")
        child = int(bots.wait_for(r"^pid (\d+)")[1])
        bots.popen.send_signal(signal.SIGHUP)
        bots.finish(status=1)
        self.assertRaises(ProcessLookupError, os.kill, child, 0)
        self.assertEqual(list((self.home / "replays").iterdir()), [])

    def test_wrong_usage_is_named(self):
        for arguments, status, cause in [(["hard"], 2, "minds"), (["--snakes", 9], 2, "8"), (["hard", "clever"], 2, "not 'clever'"),
                                         (["--map", "first-steps"], 1, "not an arena"), (["--map", ","], 1, "empty")]:
            self.assertIn(cause, self.run_program("snakefold-bot", "tournament", *arguments, status=status)[1])


class OnAServer(ProgramTest):
    def play(self, *arguments, status=0):
        server = self.start_server("--bots", 0, "--arena-size", 16)
        output, log = self.run_program("snakefold-bot", "--connect", server.address, "--json", *arguments, status=status)
        server.stop()
        return json.loads(output), log

    def test_the_starter_steers(self):
        totals, log = self.play("--exec", STARTER, "--count", 2, "--seconds", 6)
        self.assertGreater(totals["turns"], 0, log)
        self.assertEqual((totals["program"]["rubbish"], totals["program"]["crashes"]), (0, 0))

    def test_churn_starts_a_program_for_each_new_bot(self):
        totals, log = self.play("--exec", f"echo started >&2; exec {STARTER}", "--count", 2, "--churn", 120, "--seconds", 3)
        self.assertGreater(totals["replaced"], 0)
        self.assertGreater(log.count("started\n"), 2)
        self.assertEqual(totals["program"]["crashes"], 0, log)

    def test_cheap_bots_turn_and_can_boost_but_a_program_decides_for_itself(self):
        totals, _ = self.play("--mind", "cheap", "--boost", "--count", 8, "--seconds", 3)
        self.assertGreater(totals["turns"], 0)
        self.assertIn("not for --exec", self.run_program("snakefold-bot", "--boost", "--exec", "yes", status=2)[1])

    def test_strict_fails_a_run_whose_program_crashes(self):
        self.play("--exec", "exit 3", "--seconds", 1)
        self.play("--exec", "exit 3", "--seconds", 1, "--strict", status=1)

    def test_a_flood_of_rubbish_does_not_cost_the_connection(self):
        totals, log = self.play("--exec", "yes", "--seconds", 3, "--max-late-turns", 0, status=1)
        self.assertIn("no turn was made", log)
        self.assertEqual((totals["turns"], totals["dropped"]), (0, 0))
        self.assertGreater(totals["program"]["late"], 0)
        self.assertEqual(log.count("printed 'y'"), 3)

    def test_a_crowd_with_churn_stays_in_step(self):
        totals, _ = self.play("--count", 50, "--ramp", 1, "--churn", 600, "--seconds", 4, "--max-round-trip", 10000)
        self.assertEqual((totals["connected"], totals["dropped"], totals["desyncs"]), (50, 0, 0))
        self.assertGreater(totals["replaced"], 0)
        self.assertGreater(totals["bytes_in_per_second"], totals["bytes_out_per_second"] / 2)

    def test_a_limit_that_is_passed_fails_the_run(self):
        totals, log = self.play("--lag", 200, "--seconds", 2, "--max-round-trip", 100, status=1)
        self.assertGreaterEqual(totals["round_trip_ms"]["p50"], 190)
        self.assertGreaterEqual(totals["frame_delay_ms"]["p50"], 90)
        self.assertIn("which is over 100", log)


if __name__ == "__main__":
    unittest.main()
