"""snakefold-map, and the command-line rules that every program follows."""

import json
import unittest

from programs import ROOT, ProgramTest

GRID = "[tiles]\n....\n.x..\n....\n....\n"


class MapTool(ProgramTest):
    def play(self, text, status=0):
        output, _ = self.run_program("snakefold-map", "run", stdin=text, status=status)
        return [json.loads(line) for line in output.splitlines()]

    def assert_cases_agree(self, path):
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        results = self.play(path.read_bytes())
        for number, (case, result) in enumerate(zip(cases, results, strict=True), 1):
            for expected, snake in zip(case["expect"]["snakes"], result["snakes"], strict=True):
                if "mirrored" not in expected:
                    snake.pop("mirrored", None)
            self.assertEqual(result, case["expect"], f"line {number}: {case.get('about')}")

    def test_scenarios(self):
        self.assert_cases_agree(ROOT / "tests/integration/scenarios.jsonl")

    def test_reference_scenarios(self):
        path = ROOT.parent / "shared/cases/scenarios.jsonl"
        if not path.exists():
            self.skipTest("the reference cases are not beside this checkout")
        self.assert_cases_agree(path)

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

    def test_stock_maps_are_found_from_anywhere_and_are_clean(self):
        names = [path.stem for path in (ROOT / "maps/arenas").glob("*.map")]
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
