"""snakefold-map, and the command-line rules that every program follows."""

import json
import unittest

from programs import ROOT, ProgramTest

GRID = "[tiles]\n....\n.x..\n....\n....\n"


class MapTool(ProgramTest):
    def play(self, text, status=0):
        output, _ = self.run_program("snakefold-map", "run", stdin=text, status=status)
        return [json.loads(line) for line in output.splitlines()]

    def test_scenarios(self):
        path = ROOT / "tests/integration/scenarios.jsonl"
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        results = self.play(path.read_bytes())
        for number, (case, result) in enumerate(zip(cases, results, strict=True), 1):
            for expected, snake in zip(case["expect"]["snakes"], result["snakes"], strict=True):
                if "mirrored" not in expected:
                    snake.pop("mirrored", None)
            self.assertEqual(result, case["expect"], f"line {number}: {case.get('about')}")

    def test_a_link_gives_back_its_map_and_a_cut_one_is_refused(self):
        link, _ = self.run_program("snakefold-map", "link", self.write("small.map", "author = Zoë\n" + GRID))
        self.assertRegex(link, r"^#map=[0-9A-Za-z]+\n$")
        text, _ = self.run_program("snakefold-map", "unlink", f"https://example.org/{link}")
        self.assertRegex(text, "name = small\n(?s:.*)author = Zoë\n")
        self.assertTrue(text.endswith(GRID))
        for program, word in ("snakefold-map", "unlink"), ("snakefold", "--map"):
            self.assertIn("cut short", self.run_program(program, word, link[:-2], status=1)[1])
        self.assertIn("no room", self.run_program("snakefold-map", "link", self.write("shut.map", "[tiles]\nxxx\nx.x\nxxx"), status=1)[1])

    def test_a_bad_line_gets_an_error_and_the_run_goes_on(self):
        def line(*bodies, **changes):
            fields = {"map": GRID, "steps": 1, "snakes": [{"body": body} for body in bodies]}
            return json.dumps(fields | changes).encode()

        pair = [[1, 0], [0, 0]]
        cases = [
            (b"{\xff", "not JSON"),
            (b"[]", "JSON object"),
            (line(pair, steps=None), '"steps"'),
            (line(pair, steps=10**12), '"steps"'),
            (line(pair, map="[tiles]\n.?."), "map:2: unknown tile"),
            (line([[1, 1], [0, 1]]), "on a wall"),
            (line(pair, [[1, 0], [2, 0]]), "snake 2: the body is on another body"),
            (line([[0, 0], [2, 0]]), "not linked"),
            (line([[0, 0], [9, 0]]), "outside"),
            (line([[0, 0]]), "length"),
            (line([[2, 0], [1, 0]], map="topology = sphere\n" + GRID), '"facing"'),
            (line(snakes=[{"body": pair, "moves": "FX"}]), 'letter 2 of "moves"'),
            (b" " * (17 << 20) + line(pair), "over the limit"),
        ]
        text = b"\r\n\r\n".join([b"\xef\xbb\xbf" + line(pair)] + [bad for bad, _ in cases] + [line(pair)])
        first, *errors, last = self.play(text, status=1)
        self.assertEqual(first["snakes"][0]["body"], [[2, 0], [1, 0]])
        self.assertEqual(first, last)
        for (_, cause), result in zip(cases, errors, strict=True):
            self.assertIn(cause, result["error"])

    def test_daily_prints_a_map_that_can_be_won_in_par_and_names_what_is_wrong_with_a_date(self):
        text, _ = self.run_program("snakefold-map", "daily", "2027-01-04")
        self.assertIn("name = Monday's puzzle\n", text)
        solved, _ = self.run_program("snakefold-map", "--json", "solve", self.write("day.map", text))
        self.assertIn(f"par = {json.loads(solved)['moves']}\n", text)
        self.assertIn("February 2027 has no day 29", self.run_program("snakefold-map", "daily", "2027-02-29", status=1)[1])
        self.assertIn("YYYY-MM-DD", self.run_program("snakefold-map", "daily", "today", status=1)[1])

    def test_check_reports_every_file(self):
        (self.home / "bad.map").write_text("name = x\n[tiles]\n...\n.#.\n...\n")
        (self.home / "good.map").write_text(GRID)
        output, log = self.run_program("snakefold-map", "check", "bad.map", "good.map", "no.map", status=1)
        self.assertIn("bad.map:4: unknown tile '#'", log)
        self.assertIn("no.map: No such file", log)
        self.assertIn("good.map: ok", output)

    def test_curved_arenas_can_be_generated_with_any_room(self):
        for kind, room in ("hyperbolic", 5), ("cube", 9):
            (self.home / "made.map").write_text(self.run_program("snakefold-map", "generate", kind, "--room", room)[0])
            self.assertIn(f"rooms = {room}", (self.home / "made.map").read_text())
            self.assertIn("ok", self.run_program("snakefold-map", "check", "made.map")[0])

    def solve(self, text, *options, status=0):
        (self.home / "quest.map").write_text(text)
        return json.loads(self.run_program("snakefold-map", "solve", "quest.map", "--json", *options, status=status)[0])

    def imported(self, path, level, status=0):
        return self.run_program("snakefold-map", "import", path, "--level", level, status=status)[status]

    def test_a_sokoban_level_is_the_same_however_it_is_published(self):
        other = "#####\n#@$.#\n#####\n"
        plain = " ####\n##. ###\n# $*@ #\n#######\n"
        for text in [f"; 1\n\n{other}\n; 2\n{plain}",
                     f"\ufeff########\n\nTitle: Mine\n{other}Title: 1\n#2\n-------\n{plain}-----\n'two'".replace("\n", "\r\n"),
                     other + "Author: é\n_####__ \t\n##.-###\n#-$*@-#\n#######",
                     "5#|#@$.#|5#\n\n-4#|2#.-3#|\n#-$*@-#|3(2#)#\n",
                     "*********\n\n#####\n#pb.#\n#####\n\n" + plain.translate(str.maketrans("@$*", "pbB")),
                     f"{other}\n********\n********\n{plain}********\n",
                     f"*****\n*@$.*\n*****\n\n**********\n* Second *\n**********\n\n{plain}",
                     '\ufeff\n<?xml version="1.0" encoding="windows-1252"?><SokobanLevels><Title>é &amp; #@$.#</Title>'
                     "<LevelCollection><Level/><Level>\r\n" + "".join(f"  <L>{row}</L>\r\n" for row in plain.splitlines())
                     + "</Level><Level><L>#@$.#</L></Level></LevelCollection></SokobanLevels>"]:
            (self.home / "mine.sok").write_bytes(text.encode())
            self.assertEqual(self.imported("mine.sok", 2),
                             "version = 2\nname = mine 2\nkind = quest\ntopology = plane\nedges = slide\nlength = 1\n"
                             "pull = no\n[tiles]\n_xxxx__\nxxo.xxx\nx.b%@.x\nxxxxxxx\n")
        for text, cause in [("hello", "mine.sok: there is no level 1; the file has 0"),
                            ("\n#####\n# $.#\n#####", "mine.sok:2: level 1 has 0 players"),
                            ("#####\n#@$ #\n#####", "mine.sok:1: level 1: a quest needs a goal"),
                            ("<SokobanLevels>\n<Level>", "mine.sok:2: the XML is broken"),
                            ("<SokobanLevels></SokobanLevels>", "the file has 0"),
                            ("<SokobanLevels><Level><L>#@?#</L></Level></SokobanLevels>", "not Sokoban tiles"),
                            ("#@$.9999(9999(9999#))", "larger than 1024x1024")]:
            (self.home / "mine.sok").write_text(text)
            self.assertIn(cause, self.imported("mine.sok", 1, status=1))

    def test_solved_unsolvable_and_given_up_are_three_answers(self):
        quest = self.run_program("snakefold-map", "new", "--kind", "quest")[0]
        found = self.solve(quest)
        played, = self.play(json.dumps({"map": quest, "moves": found["solution"]}).encode())
        self.assertEqual((played["won"], played["moves"]), (True, found["moves"]))
        for text, status, expected in [(quest.replace(".T.", "..."), 0, (False, None, False)),
                                       ("kind = quest\n[tiles]\n@.......xg\n" + ".b.b.b..x\n........x\n" * 3, 1, (None, None, True))]:
            result = self.solve(text, "--memory", 1 if status else 100, status=status)
            self.assertEqual((result["solvable"], result["moves"], result["gave_up"]), expected)

    def report(self, text):
        (self.home / "quest.map").write_text(text)
        return json.loads(self.run_program("snakefold-map", "report", "quest.map", "--json")[0])

    def test_a_report_measures_a_quest(self):
        report = self.report("kind = quest\nlength = 2\n[tiles]\n..@*g\nxxxxx\nxxxxx")
        self.assertEqual([report[key] for key in ("par", "shortest_solutions", "lost_share", "spare_parts")],
                         [2, 1, 0.5, ["food at 3,0"]])
        self.assertIn("spare parts:\n  food at 3,0", self.run_program("snakefold-map", "report", "quest.map")[0])
        self.assertEqual(self.report("kind = quest\n[tiles]\n@..\n...\n..g")["shortest_solutions"], 6)
        self.assertIsNone(self.report("kind = quest\n[tiles]\n@xg\nxx.\n...")["par"])
        self.assertIn("this is an arena", self.run_program("snakefold-map", "report", "torus", status=1)[1])

    def test_a_search_finds_the_same_tight_puzzle_for_a_seed(self):
        (self.home / "start.map").write_text("kind = quest\n[tiles]\n@**g\n....\n....\n....")
        first, again, other = (
            self.run_program("snakefold-map", "search", "start.map", "--par", 12, "--tries", 300, "--seed", seed)[0]
            for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
        report = self.report(first)
        self.assertIn(f"par = {report['par']}\n", first)
        self.assertGreaterEqual(report["par"], 10)
        self.assertEqual(report["spare_parts"], [])
        (self.home / "start.map").write_text("kind = quest\n[tiles]\n@_g\n___\n___")
        self.assertIn("found no puzzle", self.run_program("snakefold-map", "search", "start.map", "--tries", 9, status=1)[1])
        (self.home / "start.map").write_text("kind = quest\n[tiles]\n@g\n" + ("." * 30 + "\n") * 30)
        self.assertIn("at most 400 cells", self.run_program("snakefold-map", "search", "start.map", status=1)[1])

    def test_new_makes_a_clean_map_and_overwrites_nothing(self):
        self.run_program("snakefold-map", "new", "mine.map")
        self.assertEqual(self.run_program("snakefold-map", "check", "mine.map")[1], "")
        self.assertIn("exists already", self.run_program("snakefold-map", "new", "mine.map", status=1)[1])

    def test_check_warns_of_what_is_out_of_reach(self):
        for text, warnings in [("[tiles]\n" + "......x*\n" * 2 + "......x@\n" * 2,
                                ["food is out of reach at 7,0 and 1 more", "a spawn is cut off from the rest at 7,2 and 1 more"]),
                               ("kind = quest\n[tiles]\n@xg\n.xT\nbx.", ["a goal is out of reach at 2,0"]),
                               ("kind = quest\n[tiles]\n@xg\nTx.\n.x.", [])]:
            (self.home / "m").write_text(text)
            report = json.loads(self.run_program("snakefold-map", "check", "m", "--json")[0])
            self.assertEqual(report["warnings"], ["m: warning: " + warning for warning in warnings])

    def test_check_refuses_an_arena_that_a_server_refuses(self):
        (self.home / "walls.map").write_text("[tiles]\n" + "xxxx\n" + "x..x\n" * 2 + "xxxx\n")
        cause = "no room for a snake to live two seconds"
        self.assertIn(cause, self.run_program("snakefold-server", "--check-config", "--map", "walls.map", status=1)[1])
        report = json.loads(self.run_program("snakefold-map", "check", "walls.map", "--json", status=1)[0])
        self.assertEqual((report["ok"], report["error"]), (False, "walls.map: there is " + cause))

    def test_stock_maps_are_found_from_anywhere_and_are_clean(self):
        names = [path.stem for path in (ROOT / "maps").glob("*/*.map")]
        output, log = self.run_program("snakefold-map", "--json", "check", *names)
        self.assertEqual([json.loads(line)["ok"] for line in output.splitlines()], [True] * len(names))
        self.assertEqual(log, "")

    def test_every_program_has_help_a_version_and_a_usage_status(self):
        for program in ["snakefold", "snakefold-server", "snakefold-bot", "snakefold-map"]:
            self.assertIn("Usage: " + program, self.run_program(program, "--help")[0])
            self.assertRegex(self.run_program(program, "--version")[0], r" \d+\.\d+\.\d+\n")
            self.assertIn("unknown option", self.run_program(program, "--nonsense", status=2)[1])
        self.assertIn("0 to 65535", self.run_program("snakefold-server", "--port", "70000", status=2)[1])


if __name__ == "__main__":
    unittest.main()
