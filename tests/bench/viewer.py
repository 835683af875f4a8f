"""Makes the pictures for asking a newcomer what they see, and which of two builds they prefer.

Each build is a folder with bin/. The older one records bots on every surface, in territory and the arena mode, and
both draw the same 20 random moments. OUT gets single/ with the newer build's pictures, pairs/ with both in a random
order, and key.json with the answers. Replays that OUT already has are used again. It needs xvfb.
"""

import argparse
import concurrent.futures
import json
import pathlib
import random
import shutil
import subprocess
import tempfile
from typing import Any

from performance import Bench, software_display

MODES = "territory", "arena"
MAPS = "plane", "sphere", "torus", "klein", "projective"
MOMENTS_PER_REPLAY = 2
REPLAY_SECONDS = 80


def run_game(bench: Bench, display: dict[str, str], *arguments: object) -> Any:
    """Each run is a newcomer's, with only the cache of shaders kept."""
    environment = {"HOME": tempfile.mkdtemp(dir=bench.scratch), "XDG_CACHE_HOME": str(bench.scratch), **display}
    result = subprocess.run(bench.program("snakefold", "--json", *arguments), env=environment,
                            capture_output=True, text=True, check=True)
    return json.loads(result.stdout)


def record(bench: Bench, display: dict[str, str], folder: pathlib.Path) -> list[pathlib.Path]:
    def record_one(mode: str, name: str) -> pathlib.Path:
        replay = folder / f"{mode}-{name}.replay"
        if not replay.exists():
            run_game(bench, display, "--mode", mode, "--map", name, "--bots", 7, "--autopilot", "--name", "Ada",
                     "--view", "retro", "--size", "160x90", "--seconds", REPLAY_SECONDS, "--record", replay)
        return replay

    folder.mkdir(parents=True, exist_ok=True)
    with concurrent.futures.ThreadPoolExecutor(len(MODES) * len(MAPS)) as pool:
        jobs = [pool.submit(record_one, mode, name) for mode in MODES for name in MAPS]
        return [job.result() for job in jobs]


def draw(bench: Bench, display: dict[str, str], replay: pathlib.Path, second: int, picture: pathlib.Path) -> Any:
    """Saves the last picture of a film of one second, by which the camera has settled."""
    with tempfile.TemporaryDirectory() as film:
        report = run_game(bench, display, "--replay", replay, "--from", second, "--seconds", 1, "--film", film,
                          "--size", "960x540", "--quality", "high")
        picture.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(max(pathlib.Path(film).iterdir()), picture)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "new", "old", "out":
        parser.add_argument(name, type=pathlib.Path)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    chance = random.Random(given.seed)
    key: dict[int, dict[str, Any]] = {}
    with tempfile.TemporaryDirectory() as scratch, software_display() as display:
        new, old = (Bench(build.resolve(), pathlib.Path(scratch)) for build in (given.new, given.old))
        replays = MOMENTS_PER_REPLAY * record(old, display, given.out / "replays")
        chance.shuffle(replays)
        for number, replay in enumerate(replays, 1):
            single = given.out / "single" / f"{number:02}.png"
            # A snake that is dead has no head to find.
            taken = {moment["second"] for moment in key.values() if moment["replay"] == replay.name}
            for second in chance.sample(sorted(set(range(8, REPLAY_SECONDS - 8)) - taken), 20):
                if (report := draw(new, display, replay, second, single))["alive"]:
                    break
            else:
                raise SystemExit(f"The snake in {replay} was dead at every moment that was tried.")
            new_side, old_side = chance.sample("ab", 2)
            draw(old, display, replay, second, given.out / "pairs" / f"{number:02}{old_side}.png")
            shutil.copy(single, given.out / "pairs" / f"{number:02}{new_side}.png")
            key[number] = {"replay": replay.name, "second": second, "new": new_side,
                           "nearest_rival": report["nearest_rival"]}
    (given.out / "key.json").write_text(json.dumps(key, indent=1) + "\n")


if __name__ == "__main__":
    main()
