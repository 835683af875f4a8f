"""Keeps a server busy, and fails if its memory or descriptors grow or a result is lost.

Bots and people join and leave while the operator reloads, changes maps and takes backups.

Usage: SNAKEFOLD_BIN=build/bin /usr/bin/python3 -B tests/bench/soak.py [MINUTES]
"""

import collections
import concurrent.futures
import contextlib
import json
import os
import pathlib
import random
import re
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "integration"))
from failures import PRIVATE, PROOFS, TO_THE_FLAG, TO_THE_GOAL, Receipt
from person import Person
from programs import BIN, DEADLINE, Process
from wire_client import ARENA_MODE, QUEST_MODE, SAVED_QUEST, SAVED_ROUND, SURVIVAL_MODE

MAPS = ["shift", "torus", "klein", "palace", "sphere", "edited"]
CONFIG = """
[server]
bind = 127.0.0.1
port = 0
state-dir = state
[game]
bots = {bots}
map-folders = .
[arena]
maps = edited, shift, palace
round-seconds = 6
[survival]
round-seconds = 6
[replays]
record = yes
keep-megabytes = 1
"""
MISCOUNTED = """
    SELECT key FROM players LEFT JOIN results ON id = player_id GROUP BY id
    HAVING rounds != count(round_id) OR players.score != total(results.score)
    UNION ALL SELECT id FROM rounds WHERE id NOT IN (SELECT round_id FROM results)"""
# Each player is new, so the list of names and SQLite's cache of pages do grow a little.
MOST_GROWTH_KIB = 1024


class Sample(NamedTuple):
    memory_kib: int
    descriptors: int


def audit(file: pathlib.Path, receipts: list[Receipt]) -> int:
    """Returns how many rounds the database holds."""
    with contextlib.closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not database.execute(MISCOUNTED).fetchall(), "totals differ from results"
        for key, kind, value in receipts:
            proof = f"SELECT 1 FROM players JOIN {PROOFS[kind]} AND key = :key"
            assert database.execute(proof, {"key": key, "value": value}).fetchall(), f"{file.name} lacks a save of {key}"
        return database.execute("SELECT count(*) FROM rounds").fetchone()[0]


class Soak:
    def __init__(self, folder: pathlib.Path) -> None:
        self.folder = folder
        self.chance = random.Random(1)
        self.over = threading.Event()
        self.receipts: list[Receipt] = []
        self.samples: list[Sample] = []
        self.edit_files()
        self.server = Process([BIN / "snakefold-server", "--config", folder / "soak.conf"], os.environ)
        self.address = self.server.wait_for(r"listening on (\S+)")[1]

    def edit_files(self) -> None:
        side = self.chance.randrange(24, 48)
        (self.folder / "edited.map").write_text("[tiles]\n" + ("." * side + "\n") * side)
        (self.folder / "soak.conf").write_text(CONFIG.format(bots=self.chance.randint(4, 12)))

    def admin(self, *words: object) -> Any:
        command = [BIN / "snakefold-admin", "--state-dir", self.folder / "state", "--json", *map(str, words)]
        return json.loads(subprocess.check_output(command, timeout=DEADLINE))

    def send_bots(self) -> None:
        command = [BIN / "snakefold-bot", "--connect", self.address, "--json",
                   "--count", str(self.chance.randint(2, 20)), "--seconds", str(self.chance.randint(2, 20))]
        done = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE)
        assert done.returncode == 0, done.stderr
        totals = json.loads(done.stdout)
        assert totals["dropped"] == totals["desyncs"] == 0, totals

    def send_person(self) -> None:
        choices = self.chance.choice([{"mode": ARENA_MODE}, {"mode": ARENA_MODE, "flags": PRIVATE},
                                      {"mode": SURVIVAL_MODE}, {"mode": QUEST_MODE, "quest": "second-thoughts"}])
        kind = SAVED_QUEST if "quest" in choices else SAVED_ROUND
        with contextlib.closing(Person(self.address)) as person:
            person.enter(person.key[:20], **choices).chat("Hello")
            if kind == SAVED_QUEST:
                person.press(TO_THE_FLAG + TO_THE_GOAL)
            self.receipts.append((person.key, kind, person.wait_until_saved(kind)))
            # The rest fall silent, and have their seats kept.
            if self.chance.random() < 0.8:
                person.leave()

    def operate(self) -> None:
        """These take turns, since the server loads one set of maps at a time."""
        self.edit_files()
        self.admin("reload")
        self.over.wait(5)
        self.admin("map", self.chance.choice(MAPS), "--mode", self.chance.choice(["arena", "survival"]))
        for report in "status", "arenas", "players", "leaderboard":
            self.admin(report)
        self.over.wait(5)
        self.server.popen.send_signal(signal.SIGHUP)

    def back_up(self) -> None:
        promised = self.receipts[:]
        saved = self.admin("backup", self.folder / "backup.db")
        audit(pathlib.Path(saved["file"]), promised)
        os.unlink(saved["file"])
        os.unlink(saved["key_file"])

    def sample(self) -> None:
        process = pathlib.Path(f"/proc/{self.server.popen.pid}")
        memory = re.findall(r"RssAnon:\s*(\d+)", (process / "status").read_text())[0]
        self.samples.append(Sample(int(memory), len(os.listdir(process / "fd"))))

    def repeat(self, chore: Callable[[], None], pause: float) -> int:
        times = 0
        try:
            while not self.over.is_set():
                chore()
                times += 1
                self.over.wait(pause)
        finally:
            self.over.set()
        return times

    def run(self, seconds: float) -> collections.Counter[str]:
        """Returns how often each chore was done."""
        chores = [(self.send_bots, 1)] * 2 + [(self.send_person, 1)] * 6
        chores += [(self.operate, 10), (self.back_up, 15), (self.sample, 1)]
        done: collections.Counter[str] = collections.Counter()
        with concurrent.futures.ThreadPoolExecutor(len(chores)) as pool:
            runs = [(chore.__name__, pool.submit(self.repeat, chore, pause)) for chore, pause in chores]
            try:
                self.over.wait(seconds)
            finally:
                self.over.set()
            for name, run in runs:
                done[name] += run.result()
        return done


def check_results(soak: Soak) -> None:
    log = "".join(soak.server.log)
    played = len(re.findall(r"arena \d+: round \d+ (?:ended|cut short)", log))
    stored = audit(soak.folder / "state/snakefold.db", soak.receipts)
    print(f"{log.count(' joined')} joins, {log.count('reloaded the settings')} reloads, "
          f"{log.count('changed the map')} map changes")
    print(f"{stored} of {played} rounds are stored, and all {len(soak.receipts)} saves that people were told of")
    assert stored == played > 0, "a round was lost"
    assert not (errors := re.findall(r"Z error .*", log)), errors


def check_growth(samples: list[Sample]) -> None:
    """The first quarter is for warming up. Medians leave out a reload or a call that is under way."""
    size = len(samples) // 4
    quarters = [samples[i * size:(i + 1) * size] for i in range(4)]
    memory = [statistics.median_low(sample.memory_kib for sample in quarter) for quarter in quarters]
    descriptors = [statistics.median_low(sample.descriptors for sample in quarter) for quarter in quarters]
    print(f"by quarter: {memory} KiB of anonymous memory, {descriptors} descriptors")
    assert memory[3] - memory[1] <= MOST_GROWTH_KIB, "memory grew"
    assert descriptors[3] <= descriptors[1], "descriptors grew"


def main(minutes: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(pathlib.Path(folder))
        with contextlib.closing(soak.server):
            done = soak.run(60 * minutes)
            status = soak.admin("status")
            soak.admin("drain", "--wait")
            soak.server.finish()
        print(f"{minutes:g} minutes: {done['back_up']} backups checked; {status['ticks']} ticks, "
              f"{status['late_ticks']} late and {status['skipped_ticks']} skipped")
        check_results(soak)
        check_growth(soak.samples)


main(float(sys.argv[1]) if sys.argv[1:] else 20)
