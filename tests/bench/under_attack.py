"""Prints what each kind of misbehaviour costs honest players, on a server of its own on loopback.

Usage: SNAKEFOLD_BIN=build/bin /usr/bin/python3 -B tests/bench/under_attack.py
"""

import json
import os
import pathlib
import re
import sys
import tempfile
import threading
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "integration"))
import misbehaviour
from programs import BIN, Process
from wire_client import FRAMES, INPUT, Client

SECONDS = 10


def watch_ticks(address: str, arrivals: dict[int, float]) -> None:
    client = Client(address).join("Watcher")
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        arrivals.setdefault(client.expect(FRAMES).varint(), time.monotonic())
        client.say(INPUT, bytes(5))


def measure(name: str, kinds: list, server: Process) -> None:
    address = server.wait_for(r"listening on (\S+)")[1]
    arrivals: dict[int, float] = {}
    watcher = threading.Thread(target=watch_ticks, args=(address, arrivals))
    watcher.start()
    bots = None
    pests = [kind(address) for kind in kinds]
    while watcher.is_alive():
        for pest in pests if arrivals else []:
            next(pest)
        time.sleep(0 if pests else 0.01)
        if not bots and len(arrivals) > 48:
            bots = Process([BIN / "snakefold-bot", "--connect", address, "--count", 16, "--seconds", 6, "--json"], os.environ)
    totals = json.loads(bots.finish())
    peak = re.search(r"VmHWM:\s+(\d+)", pathlib.Path(f"/proc/{server.popen.pid}/status").read_text())[1]
    for pest in pests:
        pest.close()
    offsets = [when - tick / 16 for tick, when in arrivals.items()]
    print(f"{name}: {max(arrivals) - min(arrivals) + 1 - len(arrivals)} ticks missed, "
          f"latest by {1000 * (max(offsets) - min(offsets)):.0f} ms; {totals['connected']} of 16 joined, "
          f"{totals['turns_on_cell']} of {totals['turns']} turns on their cell; peak {int(peak) / 1024:.1f} MiB")


for title, chosen in [("nothing", [])] + [(kind.__name__, [kind]) for kind in misbehaviour.ALL]:
    with tempfile.TemporaryDirectory() as directory:
        process = Process([BIN / "snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--state-dir", directory], os.environ)
        try:
            measure(title, chosen, process)
        finally:
            process.stop()
