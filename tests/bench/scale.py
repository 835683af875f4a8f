"""Prints what a large history and large maps cost. It needs 3 GB of disk and about five minutes.

Usage: SNAKEFOLD_BIN=build/bin /usr/bin/python3 -B tests/bench/scale.py
"""

import contextlib
import json
import os
import pathlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "integration"))
from failures import PRIVATE
from person import Person
from programs import BIN, ROOT, Process
from wire_client import QUEST_MODE

# This fills the oldest pinned schema, so that the migration is measured too.
FILL = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
    DELETE FROM results; DELETE FROM rounds; DELETE FROM players; DELETE FROM names; DELETE FROM bests;
    DELETE FROM quests; DELETE FROM achievements; DELETE FROM bans; DELETE FROM mutes;
    CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM r LIMIT 10000000) SELECT i FROM r;
    INSERT INTO players (id, key, name, rounds, score, mu, sigma, rating, quests, quest_moves)
        SELECT i + 1, printf('%064x', i + 1), 'Player ' || i, 10, i * 31 % 9973, 25, 3, iif(i, 1 + i * 7919 % 2000, 0),
               i % 25, i % 997 FROM n LIMIT 1000000;
    INSERT INTO names (name, key) SELECT name, key FROM players;
    INSERT INTO rounds SELECT i + 1, '2000-01-01T00:00:00Z', 'Map ' || (i % 5), 'survival', 90, 1, i FROM n LIMIT 1250000;
    INSERT INTO results SELECT i / 8 + 1, i % 8 + 1, 'Player', 0, i % 200, 1, 1, 20, i * 7919 % 1000000 + 1, 5 FROM n;
    INSERT INTO bests SELECT id, 'Map ' || (id % 5), id * 31 % 499 FROM players;
    INSERT INTO bans (who, reason) SELECT printf('f%063x', i), 'Cheating' FROM n LIMIT 99990;
    INSERT INTO mutes (who, reason) SELECT printf('10.%d.%d.0/24', i / 256 % 256, i % 256), 'Spam' FROM n LIMIT 50000;
    INSERT INTO mutes (who, reason) SELECT printf('e%063x', i), 'Spam' FROM n LIMIT 50000;
    PRAGMA journal_mode = WAL"""
COMMANDS = [["players"], ["bans"], ["mutes"], ["leaderboard", "--limit", "10000"], ["ban", "Player 7"],
            ["unban", "Player 7"], ["export", "Player 8"], ["erase", "--yes", "Player 9"]]


@contextlib.contextmanager
def serving(state: pathlib.Path, *options: object) -> Iterator[tuple[Process, str]]:
    command = [BIN / "snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--state-dir", state,
               "--max-players", 1100, *options]
    with contextlib.closing(Process(command, os.environ)) as server:
        while not (found := server.wait_for(r"listening on (\S+)|so far"))[1]:
            pass
        yield server, found[1]


def admin(state: pathlib.Path, *words: str) -> bytes:
    return subprocess.check_output([BIN / "snakefold-admin", "--state-dir", state, "--json", *words])


def megabytes(server: Process) -> int:
    return int(pathlib.Path(f"/proc/{server.popen.pid}/status").read_text().split("VmRSS:")[1].split()[0]) // 1024


def game_thread_ms(server: Process) -> float:
    return int(pathlib.Path(f"/proc/{server.popen.pid}/schedstat").read_text().split()[0]) / 1e6


def measure_history(state: pathlib.Path, label: str) -> None:
    start = time.monotonic()
    with serving(state) as (server, address):
        print(f"{label}: listens after {time.monotonic() - start:.2f} s, in {megabytes(server)} MB", flush=True)
        # The search for damage would take one of two cores from the bots.
        threads = pathlib.Path(f"/proc/{server.popen.pid}/task")
        while len(list(threads.iterdir())) > 4:
            time.sleep(0.1)
        print(f"  searched for damage after {time.monotonic() - start:.0f} s")
        before = game_thread_ms(server)
        with contextlib.closing(Process([BIN / "snakefold-bot", "--connect", address, "--count", 1000], os.environ)) as bots:
            bots.wait_for("all 1000 joined")
            print(f"  1,000 joins: {game_thread_ms(server) - before:.0f} ms of the game thread")
            for command in COMMANDS if label != "empty" else []:
                start = time.monotonic()
                admin(state, *command)
                print(f"  {command[0]}: answered in {1000 * (time.monotonic() - start):.0f} ms")
            status = json.loads(admin(state, "status"))
            print("  then", {key: status[key] for key in ("players", "skipped_ticks", "longest_tick_ms")}, flush=True)


def measure_arenas(state: pathlib.Path, label: str, options: list[object], **choices: object) -> None:
    with serving(state, *options) as (server, address), contextlib.ExitStack() as people:
        before = megabytes(server)
        for number in range(64):
            people.enter_context(contextlib.closing(Person(address))).enter(f"Host {number}", **choices)
        longest = json.loads(admin(state, "status"))["longest_tick_ms"]
        print(f"64 {label}: {megabytes(server) - before} MB more; the longest tick took {longest} ms", flush=True)


def measure_large_maps(folder: pathlib.Path) -> None:
    rows = ["." * 1024] * 1023
    (folder / "arena.map").write_text("\n".join(["[tiles]", *rows, "." * 1024, ""]))
    (folder / "quest.map").write_text("\n".join(["kind = quest", "[tiles]", *rows, "@" + "." * 1022 + "g", ""]))
    measure_arenas(folder / "arenas", "private arenas of 1024x1024", ["--map", folder / "arena.map"], flags=PRIVATE)
    measure_arenas(folder / "quests", "quests of 1024x1024", ["--map", folder / "quest.map"], mode=QUEST_MODE)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        measure_large_maps(folder)
        measure_history(folder / "empty", "empty")
        state = shutil.copytree(ROOT / "tests/released/eaceb9d/server", folder / "large")
        with contextlib.closing(sqlite3.connect(state / "snakefold.db")) as database:
            database.executescript(FILL)
        start = time.monotonic()
        with serving(state) as (server, _):
            print(f"checked and migrated in {time.monotonic() - start:.0f} s, with",
                  sum("so far" in line for line in server.log), "lines of progress", flush=True)
            server.stop()
        measure_history(state, "a million players")
        subprocess.run([BIN.parent / "testbin/bench_record", state / "snakefold.db"], check=True)


if __name__ == "__main__":
    main()
