#!/usr/bin/env python3
"""Builds, and then measures every figure of the server in docs/performance.md, on loopback.

It takes about a quarter of an hour, and wants a machine with nothing else to do.
"""

import argparse
import contextlib
import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[2]
SETTLING_SECONDS = 3
# With a trigger on every eighth cell of every eighth row, a fold comes as soon as one can.
LARGE_MAP = "[tiles]\n" + ("T.......K.......S.......P......." * 32 + "\n" + ("." * 1024 + "\n") * 7) * 128


@dataclass
class Bench:
    build: pathlib.Path
    scratch: pathlib.Path

    def program(self, name: str, *arguments: object) -> list[str]:
        return [str(self.build / "bin" / name), *map(str, arguments)]


@dataclass
class Server:
    bench: Bench
    process: subprocess.Popen[bytes]
    state: pathlib.Path
    address: str

    def ask(self, command: str) -> Any:
        return json.loads(subprocess.check_output(
            self.bench.program("snakefold-admin", "--state-dir", self.state, "--json", command)))

    def cpu_seconds(self) -> float:
        threads = pathlib.Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def peak_megabytes(self) -> float:
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@dataclass
class Run:
    microseconds_per_player: float
    megabytes: float
    skipped_ticks: int
    bots: dict[str, Any]

    def health(self) -> str:
        return (f"{self.bots['connected']} connected, {self.bots['dropped']} dropped, "
                f"{self.bots['desyncs']} desyncs, {self.skipped_ticks} ticks skipped")


@contextlib.contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for(process: subprocess.Popen[bytes], log: pathlib.Path, pattern: str) -> re.Match[str]:
    while not (found := re.search(pattern, log.read_text())):
        if process.poll() is not None:
            raise ChildProcessError(log.read_text().strip().rpartition("\n")[2])
        time.sleep(0.01)
    return found


@contextlib.contextmanager
def serving(bench: Bench, *arguments: object) -> Iterator[Server]:
    state = pathlib.Path(tempfile.mkdtemp(dir=bench.scratch))
    command = bench.program("snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--state-dir", state,
                            "--bots", 0, *arguments)
    with (state / "log").open("w") as log, running(command, stderr=log) as process:
        yield Server(bench, process, state, wait_for(process, state / "log", r"listening on (\S+)\n")[1])


def load(server: Server, players: int, meanwhile: Callable[[], object], *flags: str) -> Run:
    """Skipped ticks count from the server's start, and CPU from when the bots have settled."""
    command = server.bench.program("snakefold-bot", "--connect", server.address, "--count", players, "--json", *flags)
    with (server.state / "bots").open("w") as log, running(command, stdout=subprocess.PIPE, stderr=log) as bots:
        wait_for(bots, server.state / "bots", "all .* joined")
        time.sleep(SETTLING_SECONDS)
        started, cpu = time.monotonic(), server.cpu_seconds()
        meanwhile()
        share = (server.cpu_seconds() - cpu) / (time.monotonic() - started)
        skipped = server.ask("status")["skipped_ticks"]
        bots.terminate()
        return Run(share * 1e6 / players, server.peak_megabytes(), skipped, json.loads(bots.communicate()[0]))


def bare_enet(bench: Bench, players: int) -> float | None:
    output = subprocess.run([bench.build / "testbin/enet_floor", str(players), "20"],
                            stdout=subprocess.PIPE, text=True, check=False).stdout
    return float(output.split()[-1]) if "cpu_us_per_player_second" in output else None


def as_people(bench: Bench, players: int, seconds: int, *flags: str) -> Run:
    """With the default bots, and the work that only people cause: names, achievements, and totals as rounds end."""
    with serving(bench, "--arena-size", 16, "--max-players", players, "--bots", 8, "--round-seconds", 30) as server:
        run = load(server, players, lambda: time.sleep(seconds), "--as-people", *flags)
        if server.ask("status")["store_errors"]:
            sys.exit("the database had errors")
        return run


def cpu(bench: Bench, *flags: str) -> str:
    before, run, after = bare_enet(bench, 1000), as_people(bench, 1000, 40, *flags), bare_enet(bench, 1000)
    beside = (f"{2 * run.microseconds_per_player / (before + after):.2f} times the bare ENet server's "
              f"{before:.0f} before and {after:.0f} after" if before and after else "no figure for the bare ENet server")
    return (f"{' '.join(['1,000 people', *flags])}: {run.microseconds_per_player:.0f} µs a player a second, {beside}; "
            f"{run.health()}")


def lossy(bench: Bench) -> str:
    return cpu(bench, "--boost", "--loss", "2")


def web(bench: Bench) -> str:
    """Each load is run over ENet, and then over WebSockets."""
    runs = []
    for players, flags in (1000, ()), (16, ("--lag", "150", "--jitter", "30")):
        for over_tcp in False, True:
            with serving(bench, "--arena-size", 16, "--max-players", players, "--web-port", 0) as server:
                page = wait_for(server.process, server.state / "log", r"page is at http(\S+)")[1]
                server.address = f"ws{page}" if over_tcp else server.address
                runs.append(load(server, players, lambda: time.sleep(30), *flags))
    udp, tcp, _, slow = runs
    return (f"1,000 on WebSockets: {tcp.microseconds_per_player:.0f} µs a player a second, "
            f"{tcp.microseconds_per_player / udp.microseconds_per_player:.2f} times ENet's; {tcp.health()}\n"
            f"At 150 ms: {slow.bots['turns_on_cell']} of {slow.bots['turns']} turns on their cell")


def scale(bench: Bench) -> str:
    """It goes up until the machine gives out."""
    lines = []
    for players in 5000, 10000, 12000:
        try:
            run = as_people(bench, players, 40)
        except ChildProcessError as error:
            lines.append(f"{players:,} people: {error}")
            break
        lines.append(f"{players:,} people: {run.health()}, {run.microseconds_per_player * players / 1e6:.0%} of a core, "
                     f"{run.megabytes:.0f} MB, 99% of frames within {run.bots['frame_delay_ms']['p99']} ms")
    return "\n".join(lines)


@contextlib.contextmanager
def software_display() -> Iterator[dict[str, str]]:
    """Gives the environment for a display with no GPU and no sound."""
    listen, tell = os.pipe()
    with running(["Xvfb", "-displayfd", str(tell), "-nolisten", "tcp", "-screen", "0", "1280x720x24"], pass_fds=[tell]):
        os.close(tell)
        with open(listen) as display:
            yield {"DISPLAY": f":{display.readline().strip()}", "LIBGL_ALWAYS_SOFTWARE": "1", "SDL_AUDIODRIVER": "dummy"}


def frames_per_second(bench: Bench, replay: pathlib.Path) -> float:
    with software_display() as display:
        report = subprocess.check_output(bench.program(
            "snakefold", "--replay", replay, "--from", 15, "--quality", "low", "--size", "1280x720",
            "--uncapped", "--seconds", 12, "--json"), env={"HOME": str(bench.scratch), **display})
    return float(json.loads(report)["fps"])


def vast(bench: Bench) -> str:
    rates = []
    for name, players in ("torus", 8), ("vast", 1000):
        replay = bench.scratch / f"{name}.replay"
        with serving(bench, "--map", name, "--arena-size", players, "--max-players", players) as server:
            run = load(server, players, lambda: time.sleep(25), "--record", str(replay))
        rates.append(frames_per_second(bench, replay))
    return (f"One arena of 1,000: {run.health()}, {run.bots['bytes_in_per_second']:.0f} B/s to each\n"
            f"Its replay is drawn at {rates[1]:.0f} frames a second, and one of 8 on the torus at {rates[0]:.0f}")


def bytes_sent(bench: Bench) -> str:
    with serving(bench, "--arena-size", 64, "--map", "shift") as server:
        run = load(server, 64, lambda: time.sleep(20))
    return f"An arena of 64: {run.bots['bytes_in_per_second']:.0f} B/s to each; {run.health()}"


def rules(bench: Bench) -> str:
    return subprocess.check_output([bench.build / "testbin/bench_rules"], text=True).strip()


def idle(bench: Bench) -> str:
    with serving(bench) as server:
        before = server.cpu_seconds()
        time.sleep(20)
        return f"Idle: {(server.cpu_seconds() - before) / 20:.3%} of a core"


def large_map(bench: Bench) -> str:
    path = bench.scratch / "large.map"
    path.write_text(LARGE_MAP)
    started = time.monotonic()
    surfaces = ["plane"]
    with serving(bench, "--map", path) as server:
        loading = time.monotonic() - started

        def watch() -> None:
            for _ in range(35):
                surfaces.append(server.ask("arenas")[0]["surface"])
                time.sleep(1)

        run = load(server, 16, watch)
    folds = sum(before != after for before, after in zip(surfaces, surfaces[1:]))
    return f"A 1024x1024 map: listening after {loading:.2f} s; {folds} folds, {run.health()}"


def territory(bench: Bench) -> str:
    """The bots think, so that they do lay loops and fire folds."""
    runs = []
    for flags in ["--map", "meadow"], ["--map", "meadow", "--mode", "territory"]:
        with serving(bench, *flags) as server:
            runs.append(load(server, 24, lambda: time.sleep(40), "--mind", "normal"))
    plain, land = runs
    path = bench.scratch / "large-land.map"
    path.write_text(LARGE_MAP)
    with serving(bench, "--map", path, "--mode", "territory") as server:
        large = load(server, 24, lambda: time.sleep(40), "--mind", "normal")
        longest = server.ask("status")["longest_tick_ms"]
    return (f"Territory for 24: {land.microseconds_per_player / plain.microseconds_per_player:.2f} times the arena's "
            f"CPU and {land.bots['bytes_in_per_second'] / plain.bots['bytes_in_per_second']:.2f} times its bytes\n"
            f"On a 1024x1024 map: {large.health()}, the longest {longest} ms")


def main() -> None:
    works = {work.__name__: work for work in [cpu, lossy, web, scale, vast, bytes_sent, rules, idle, large_map,
                                              territory]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=works, help="measure just this; may be repeated")
    parser.add_argument("--build", type=pathlib.Path, help="use this build, in place of making one")
    given = parser.parse_args()
    build = given.build or ROOT / "build-bench"
    if not given.build:
        subprocess.run(["bash", "-c", 'source deploy/dependencies.sh && install_missing "${SERVER_PACKAGES[@]}" '
                        '"${GAME_PACKAGES[@]}" libcmocka-dev xvfb && cmake -B "$0" -DSNAKEFOLD_TESTS=ON && '
                        'cmake --build "$0" -j "$(nproc)"', build], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(build.resolve(), pathlib.Path(scratch))
        for name in dict.fromkeys(given.only or works):
            print(works[name](bench), flush=True)


if __name__ == "__main__":
    main()
