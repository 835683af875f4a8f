"""What PostgreSQL spends on each kind of request, from two connections at once, and how soon a ban crosses a fleet."""

import os
import pathlib
import subprocess
import sys
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "fleet"))
from fleet import FleetTest
from programs import BIN

HISTORY = """
    ALTER TABLE players DISABLE TRIGGER count_rating;
    INSERT INTO players (key, name, score, rounds, mu, sigma, rating)
        SELECT lpad(to_hex(i), 64, '0'), 'P' || i, i % 9973, 1, 20 + i % 10, 3, 500 + i % 1000 FROM generate_series(1, 100000) i;
    INSERT INTO ratings SELECT rating, count(*) FROM players WHERE rating > 0 GROUP BY 1;
    ALTER TABLE players ENABLE TRIGGER count_rating;
    INSERT INTO names (name, key, skeleton) SELECT name, key, name FROM players; ANALYZE"""


def cpu_seconds(process: int) -> float:
    """With its children, living or not."""
    folder = pathlib.Path(f"/proc/{process}")
    try:
        own = sum(map(int, (folder / "stat").read_text().split()[13:17])) / os.sysconf("SC_CLK_TCK")
        return own + sum(cpu_seconds(int(child)) for child in (folder / f"task/{process}/children").read_text().split())
    except FileNotFoundError:
        return 0


def main() -> None:
    FleetTest.setUpClass()
    fleet = FleetTest()
    try:
        fleet.setUp()
        one, two = fleet.start_fleet(2)
        delays = []
        for number in range(20):
            person = fleet.enter(two, f"Player {number}")
            time.sleep(number / 40)
            started = time.monotonic()
            fleet.ask(one, "ban", person.key)
            person.disconnect_reason()
            delays.append(time.monotonic() - started)
        print(f"A ban reaches another server within {max(delays):.2f} s, in {len(delays)} tries")
        one.stop()
        two.stop()
        fleet.sql(HISTORY)
        for work, count in ("results", 32000), ("rated-results", 16000), ("joins", 10000), ("records", 1500), ("heartbeats", 2000):
            size = int(fleet.sql("SELECT pg_database_size(current_database())")[0][0])
            cpu, started = cpu_seconds(fleet.postgres.server.pid), time.monotonic()
            runs = [subprocess.Popen([BIN.parent / "testbin/bench_database", fleet.url, work, str(count)]) for _ in range(2)]
            assert not any([run.wait() for run in runs])
            seconds = time.monotonic() - started
            grown = int(fleet.sql("SELECT pg_database_size(current_database())")[0][0]) - size
            cpu = cpu_seconds(fleet.postgres.server.pid) - cpu
            print(f"{work}: {2 * count / seconds:.0f} a second; each {500 * cpu / count:.2f} ms of CPU and {grown / count / 2:.0f} bytes")
    finally:
        fleet.doCleanups()
        FleetTest.doClassCleanups()


if __name__ == "__main__":
    main()
