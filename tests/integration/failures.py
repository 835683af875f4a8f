"""Things that go wrong under a running server: it is killed, or cannot write, or its map is edited."""

import concurrent.futures
import contextlib
import pathlib
import resource
import select
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator

from programs import Process
from wire_client import (ARENA_MODE, FRAMES, QUEST_MODE, SAVED, SAVED_CHECKPOINT, SAVED_ACHIEVEMENT, SAVED_QUEST, SAVED_RATING,
                         SAVED_ROUND, SURVIVAL_MODE, Client, Disconnected)

# Through the quest second-thoughts, in par.
TO_THE_FLAG, TO_THE_GOAL = "EENWWWWWWWSEE", "EEEE"
SHORT_ROUNDS = ["--round-seconds", 1, "--bots", 0]
PRIVATE = 4

# A key, and the kind and value of a SAVED message.
Receipt = tuple[str, int, int]
PROOFS = {
    SAVED_ROUND: "results ON id = player_id WHERE place = :value",
    SAVED_RATING: "results ON id = player_id WHERE rating = :value AND rating_change = :value - 1000",
    SAVED_CHECKPOINT: "quests ON id = player_id WHERE (length(checkpoint) = :value OR moves IS NOT NULL)",
    SAVED_QUEST: "quests ON id = player_id WHERE moves = :value AND players.quests = 1",
    SAVED_ACHIEVEMENT: "achievements ON id = player_id WHERE number = :value",
}
# Each key plays one round at most, so anything counted twice, or by half, shows in its totals.
MISCOUNTED = """
    SELECT key FROM players LEFT JOIN results ON id = player_id GROUP BY id
    HAVING rounds > 1 OR rounds != count(round_id) OR ranked_rounds != count(rating_change)
        OR players.deaths != total(results.deaths) OR total(results.score) != players.score + (
            SELECT total(value) FROM counters WHERE player_id = id AND statistic = 'private_score')
    UNION ALL SELECT id FROM rounds WHERE id NOT IN (SELECT round_id FROM results)"""


class Player(Client):
    """Plays one game with a new key, and notes all that it is told is saved."""

    def __init__(self, address: str, receipts: list[Receipt], over: threading.Event | None = None) -> None:
        super().__init__(address)
        self.key = self.keys.public.data.hex()
        self.receipts = receipts
        self.over = over

    def pump(self, timeout: float) -> None:
        if self.over and self.over.is_set() and not select.select([self.socket], [], [], 0)[0]:
            raise Disconnected
        super().pump(min(timeout, 0.05) if self.peer != 0xFFF else timeout)

    def wait_until_saved(self, wanted: int) -> None:
        kind = None
        while kind != wanted:
            saved = self.expect(SAVED)
            kind = saved.varint()
            self.receipts.append((self.key, kind, saved.varint()))

    def start_quest(self) -> "Player":
        return self.join(self.key[:20], mode=QUEST_MODE, quest="second-thoughts")

    def play_quest(self) -> None:
        self.start_quest().press(TO_THE_FLAG)
        self.wait_until_saved(SAVED_CHECKPOINT)
        self.press(TO_THE_GOAL)
        self.wait_until_saved(SAVED_ACHIEVEMENT)

    def play_round(self) -> None:
        self.join(self.key[:20], flags=PRIVATE, mode=ARENA_MODE).wait_until_saved(SAVED_ROUND)

    def play_ranked(self) -> None:
        self.join(self.key[:20], mode=SURVIVAL_MODE).wait_until_saved(SAVED_RATING)

    def watch_ticks(self, count: int) -> dict[int, float]:
        """When each of the next ticks arrived."""
        arrivals: dict[int, float] = {}
        while len(arrivals) < count:
            arrivals.setdefault(self.expect(FRAMES).varint(), time.monotonic())
        return arrivals


@contextlib.contextmanager
def crowd_until_killed(server: Process, address: str, receipts: list[Receipt]) -> Iterator[None]:
    """Keeps games of every mode going, and kills the server in the midst of them at the end."""
    over = threading.Event()

    def keep_playing(game: Callable[[Player], None]) -> None:
        with contextlib.suppress(Disconnected, ConnectionRefusedError):
            while not over.is_set():
                with contextlib.closing(Player(address, receipts, over)) as player:
                    game(player)

    games = [Player.play_quest] * 4 + [Player.play_round] * 3 + [Player.play_ranked] * 2
    with concurrent.futures.ThreadPoolExecutor(len(games)) as pool:
        players = [pool.submit(keep_playing, game) for game in games]
        try:
            yield
        finally:
            server.popen.kill()
            over.set()
    for player in players:
        player.result()
    server.finish(-9)


def audit(state: pathlib.Path, receipts: list[Receipt]) -> None:
    """Checks a copy, so that recovering the real file is left to the next server."""
    with tempfile.TemporaryDirectory() as copy:
        for path in state.glob("snakefold.db*"):
            shutil.copy(path, copy)
        with contextlib.closing(sqlite3.connect(f"{copy}/snakefold.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not database.execute("PRAGMA foreign_key_check").fetchall()
            assert not database.execute(MISCOUNTED).fetchall(), "something was miscounted"
            for key, kind, value in receipts:
                rows = database.execute(f"SELECT 1 FROM players JOIN {PROOFS[kind]} AND key = :key",
                                        {"key": key, "value": value}).fetchall()
                assert len(rows) == 1, f"{len(rows)} rows for SAVED {kind} {value} of {key}"


@contextlib.contextmanager
def locked_database(_server: Process, state: pathlib.Path) -> Iterator[str]:
    """Gives the cause that the log should name."""
    with contextlib.closing(sqlite3.connect(state / "snakefold.db", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield "database is locked"


@contextlib.contextmanager
def full_disk(server: Process, _state: pathlib.Path) -> Iterator[str]:
    """A limit on the server's files stands in for one, since filling a real one needs a mount."""
    usual = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield "disk I/O error"
    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, usual)
