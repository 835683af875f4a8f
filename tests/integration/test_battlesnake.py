"""A Battlesnake server as an entrant."""

import http.server
import json
import threading
import unittest

from programs import DEADLINE, ProgramTest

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
        self.answer(*self.server.move(state) if self.path == "/move" else (200, "ok"))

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

    def play(self, topology="torus", move_ms=60000, status=0):
        self.write("board.map", f"topology = {topology}\n[tiles]\n" + ".x..........\n" + "............\n" * 10)
        return self.run_program(
            "snakefold-bot", "tournament", f"mine=http://127.0.0.1:{self.server.server_port}", "--snakes", 1, "--map",
            "board.map", "--matches", 1, "--round-seconds", 5, "--move-ms", move_ms, "--no-replays", "--json", status=status)

    def test_its_snake_goes_where_it_says_with_y_running_up(self):
        standing, = json.loads(self.play()[0])["standings"]
        self.assertEqual([standing[key] for key in ("mind", "late", "rubbish", "crashes")], ["mine", 0, 0, 0])
        paths, states = zip(*self.server.requests)
        self.assertEqual(paths, ("/start", *["/move"] * (len(paths) - 2), "/end"))
        moves = states[1:-1]
        self.assertEqual([state["turn"] for state in moves], list(range(len(moves))))
        self.assertGreater(len(moves), 30)
        for state, following in zip(moves[1:], moves[2:]):
            self.assertEqual(places(following["you"]["body"])[0], after(state, choose(state)))
        game, board, you = states[0]["game"], states[0]["board"], states[0]["you"]
        self.assertEqual((game["ruleset"]["name"], game["ruleset"]["settings"]["hazardDamagePerTurn"]), ("wrapped", 100))
        self.assertEqual((board["width"], board["height"], places(board["hazards"])), (12, 11, [(1, 10)]))
        self.assertEqual((board["snakes"], len(you["body"])), ([you], you["length"]))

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
