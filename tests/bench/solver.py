"""How many positions a second the solver tries on a Sokoban collection, and in how much memory.

Usage: solver.py COLLECTION LEVELS PROGRAM...   Each PROGRAM is a snakefold-map to measure.
"""

import json
import os
import pathlib
import subprocess
import sys
import tempfile

MEBIBYTES = 64


def solve(program: str, quest: pathlib.Path) -> tuple[int, float, int]:
    """Gives the positions, the seconds of CPU and the peak memory in KiB."""
    with subprocess.Popen([program, "solve", "--json", "--memory", str(MEBIBYTES), str(quest)],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as solver:
        assert solver.stdout
        positions = json.load(solver.stdout)["positions"]
        _, _, usage = os.wait4(solver.pid, 0)
    return positions, usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main(collection: str, levels: str, *programs: str) -> None:
    results: dict[str, list[tuple[int, float, int]]] = {program: [] for program in programs}
    with tempfile.TemporaryDirectory() as folder:
        quest = pathlib.Path(folder) / "level.map"
        for level in range(1, int(levels) + 1):
            quest.write_bytes(subprocess.check_output([programs[0], "import", collection, "--level", str(level)]))
            for program in programs:
                results[program].append(solve(program, quest))
    for program, runs in results.items():
        positions, seconds, kibibytes = zip(*runs)
        print(f"{program}: {sum(positions) / sum(seconds) / 1e6:.2f} million positions a second, "
              f"{sum(positions)} in all, at most {max(kibibytes) >> 10} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
