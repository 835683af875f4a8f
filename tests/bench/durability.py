"""Prints what kills, a locked database and a full disk cost, and how soon an edited map reloads.

Usage: SNAKEFOLD_BIN=build/bin /usr/bin/python3 -B tests/bench/durability.py [KILLS]
"""

import collections
import contextlib
import os
import pathlib
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "integration"))
import failures
from programs import BIN, Process
from wire_client import NEW_MAP, SAVED_ACHIEVEMENT, WANT_MAP, WANT_SNAPSHOT, varint

KINDS = ["rounds", "ratings", "checkpoints", "quests", "achievements"]
OUTAGE_TICKS = 160
RELOADS = 20


@contextlib.contextmanager
def serving(state: pathlib.Path, *options: object) -> Iterator[tuple[Process, str]]:
    command = [BIN / "snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--state-dir", state, *options]
    with contextlib.closing(Process(command, os.environ)) as server:
        yield server, server.wait_for(r"listening on (\S+)")[1]


def measure_kills(state: pathlib.Path, kills: int) -> None:
    chance = random.Random(1)
    receipts: list[failures.Receipt] = []
    for kill in range(kills):
        with serving(state, *failures.SHORT_ROUNDS) as (server, address):
            with failures.crowd_until_killed(server, address, receipts):
                # A ranked round needs five seconds, so only some servers live to see one end.
                time.sleep(chance.uniform(4.8, 5.8) if kill % 10 == 9 else chance.uniform(0, 1.5))
        failures.audit(state, receipts)
    counts = collections.Counter(kind for _, kind, _ in receipts)
    print(f"{kills} kills: all {len(receipts)} acknowledged saves are there once:",
          ", ".join(f"{counts[kind]} {name}" for kind, name in enumerate(KINDS)), flush=True)


def measure_outage(state: pathlib.Path, mishap: Callable) -> None:
    receipts: list[failures.Receipt] = []
    with serving(state) as (server, address), contextlib.closing(failures.Player(address, receipts)) as player:
        player.start_quest().watch_ticks(8)
        with mishap(server, state):
            player.press(failures.TO_THE_FLAG + failures.TO_THE_GOAL)
            arrivals = player.watch_ticks(OUTAGE_TICKS)
        ended = time.monotonic()
        player.wait_until_saved(SAVED_ACHIEVEMENT)
        delay = time.monotonic() - ended
        cause = server.wait_for("cannot write to the database: (.*)")[1]
    failures.audit(state, receipts)
    offsets = [when - tick / 16 for tick, when in arrivals.items()]
    print(f"{mishap.__name__} ({cause}): {max(arrivals) - min(arrivals) + 1 - len(arrivals)} ticks missed, "
          f"latest by {1000 * (max(offsets) - min(offsets)):.0f} ms; saved {delay:.2f} s afterwards", flush=True)


def measure_reloads(state: pathlib.Path) -> None:
    chance = random.Random(1)
    path = state / "edited.map"
    quest = "kind = quest\n[tiles]\n@.g\n...\n...\n"
    path.write_text(quest)
    delays = []
    with serving(state, "--solo", "--map", path) as (_, address), contextlib.closing(failures.Player(address, [])) as player:
        player.join("Maker")
        for edit in range(1, RELOADS + 1):
            player.watch_ticks(chance.randint(1, 6))
            path.write_text(f"name = Edit {edit}\n{quest}")
            saved = time.monotonic()
            player.expect(NEW_MAP)
            player.say(WANT_MAP)
            player.document()
            player.say(WANT_SNAPSHOT, varint(edit))
            player.document()
            delays.append(time.monotonic() - saved)
    print(f"{RELOADS} reloads: {min(delays):.2f} to {max(delays):.2f} s from saving to the new snapshot")


with tempfile.TemporaryDirectory() as directory:
    measure_kills(pathlib.Path(directory), int(sys.argv[1]) if sys.argv[1:] else 100)
    for outage in failures.locked_database, failures.full_disk:
        measure_outage(pathlib.Path(directory), outage)
    measure_reloads(pathlib.Path(directory))
