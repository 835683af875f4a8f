"""A Battlesnake server as an entrant."""

import http.server
import json
import threading
import unittest

from programs import BIN, DEADLINE, ProgramTest

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def places(points):
    return [(point["x"], point["y"]) for point in points]


def after(state, move):
    (x, y), (dx, dy) = places([state["you"]["head"]])[0], STEPS[move]
    return (x + dx) % state["board"]["width"], (y + dy) % state["board"]["height"]


def choose(state):
    board = state["board"]
    taken = places(board["hazards"] + [part for snake in board["snakes"] for part in snake["body"]])
    moves = list(STEPS)[state["turn"] // 5 % 4:] + list(STEPS)
    return next((move for move in moves if after(state, move) not in taken), "up")


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, status, text):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.answer(200, json.dumps({"apiversion": self.server.version}))

    def do_POST(self):
        state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, state))
        self.answer(*self.server.move(state) if self.path.partition("?")[0].endswith("/move") else (200, "ok"))

    def log_message(self, *_):
        pass


class Battlesnake(ProgramTest):
    def setUp(self):
        super().setUp()
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.version, self.server.requests = "1", []
        self.server.move = lambda state: (200, json.dumps({"move": choose(state), "shout": "hello"}))
        self.server.handle_error = lambda *_: None
        threading.Thread(target=self.server.serve_forever).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)

    def url(self, ending=""):
        return f"http://127.0.0.1:{self.server.server_port}{ending}"

    def play(self, topology="torus", move_ms=60000, status=0, ending=""):
        self.write("board.map", f"topology = {topology}\n[tiles]\n" + ".x..........\n" + "............\n" * 10)
        return self.run_program(
            "snakefold-bot", "tournament", f"mine={self.url(ending)}", "--snakes", 1, "--map",
            "board.map", "--matches", 1, "--round-seconds", 5, "--move-ms", move_ms, "--no-replays", "--json", status=status)

    def test_its_snake_goes_where_it_says_with_y_running_up(self):
        standing, = json.loads(self.play()[0])["standings"]
        self.assertEqual([standing[key] for key in ("mind", "late", "rubbish", "crashes")], ["mine", 0, 0, 0])
        paths, states = zip(*self.server.requests)
        self.assertEqual(paths, ("/start", *["/move"] * (len(paths) - 2), "/end"))
        moves = states[1:-1]
        self.assertEqual([state["turn"] for state in moves], list(range(len(moves))))
        self.assertGreater(len(moves), 30)
        for state, following in zip(moves, moves[1:]):
            self.assertEqual(places(following["you"]["body"])[0], after(state, choose(state)))
        game, board, you = states[0]["game"], states[0]["board"], states[0]["you"]
        self.assertEqual((game["ruleset"]["name"], game["ruleset"]["settings"]["hazardDamagePerTurn"]), ("wrapped", 100))
        self.assertEqual((board["width"], board["height"], places(board["hazards"])), (12, 11, [(1, 10)]))
        self.assertEqual((board["snakes"], len(you["body"])), ([you], you["length"]))

    def test_a_new_snake_has_a_neck_behind_it(self):
        self.server.move = lambda _: (200, "{}")
        self.play()
        first, second = (state for _, state in self.server.requests[1:3])
        ahead, = (move for move in STEPS if after(first, move) == places(second["you"]["body"])[0])
        behind = list(STEPS)[list(STEPS).index(ahead) - 2]
        self.assertEqual(set(places(first["you"]["body"][1:])), {after(first, behind)})

    def test_the_query_follows_the_path_and_the_latency_is_measured(self):
        self.play(ending="/snake?depth=3")
        paths, states = zip(*self.server.requests)
        self.assertEqual(set(paths), {f"/snake/{path}?depth=3" for path in ("start", "move", "end")})
        self.assertEqual([int(state["you"]["latency"]) > 0 for state in states[:4]], [False, False, True, True])

    def test_a_tournament_seats_it_only_where_its_board_is_true(self):
        tournament = "snakefold-bot", "tournament", self.url(), "cheap", "--matches", 1, "--round-seconds", 1, "--json"
        self.write("portal.map", "topology = torus\nportal = 0,0 N 0,5 W 1\n[tiles]\n" + "............\n" * 11)
        for flags, cause in [(("--map", "torus,klein"), "seams"), (("--map", "sphere"), "seams"),
                             (("--map", "portal.map"), "portals"), (("--map", "shift"), "folds"),
                             (("--map", "vast"), "too large"), (("--mode", "territory"), "land"),
                             (("--mode", "trails"), "folds"), (("--mode", "survival"), "folds")]:
            self.assertIn(cause, self.run_program(*tournament, *flags, status=1)[1])
        self.assertEqual(self.server.requests, [])
        matches = json.loads(self.run_program(*tournament)[0])["matches"]
        self.assertEqual([match["map"] for match in matches], ["plane", "torus"])

    def test_as_a_program_it_refuses_a_board_that_is_not_true(self):
        adapter = "--exec", f"{BIN / 'snakefold-bot'} battlesnake {self.url()}"
        server = self.start_server("--map", "klein")
        for where in ("--connect", server.address, "--seconds", 5), ("tournament", "cheap", "--map", "klein", "--matches", 1):
            self.assertIn("seams", self.run_program("snakefold-bot", *where, *adapter, status=1)[1])
        self.assertEqual(self.server.requests, [])

    def test_a_flat_map_is_standard(self):
        self.play("plane")
        self.assertEqual({state["game"]["ruleset"]["name"] for _, state in self.server.requests}, {"standard"})

    def test_a_broken_answer_is_reported(self):
        for answer, cause in [((500, "oops\033[2J"), "status 500"), ((200, "<html>"), "<html>"),
                              ((200, '{"move": "north"}'), "north")]:
            self.server.move = lambda _, answer=answer: answer
            output, log = self.play()
            self.assertGreater(json.loads(output)["standings"][0]["rubbish"], 0)
            self.assertIn(cause, log)
            self.assertNotIn("\033", log)

    def test_a_late_answer_is_reported(self):
        ended = threading.Event()
        self.addCleanup(ended.set)
        self.server.move = lambda _: (ended.wait(DEADLINE), (200, ""))[1]
        self.assertEqual(json.loads(self.play(move_ms=20)[0])["standings"][0]["late"], 3)

    def test_another_api_version_is_refused_before_any_match(self):
        self.server.version = "2"
        self.assertIn("apiversion", self.play(status=1)[1])
        self.assertEqual(self.server.requests, [])


if __name__ == "__main__":
    unittest.main()
