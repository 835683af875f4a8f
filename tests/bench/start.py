"""Times a first start of the game and of the page, and finds the worst frame of a minute.

Each build is a folder with bin/ and web/, as deploy/run.sh and deploy/web.sh leave it. Builds take turns, so that
all meet the same machine. It needs xvfb, chromium-driver and python3-selenium.
"""

import argparse
import contextlib
import json
import os
import pathlib
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from performance import Bench, running, serving, software_display, wait_for

RUNS = 5
TEN_MEGABITS = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
# Version 0.2.0 does not say when it can be steered. The last thing that it says comes a little sooner.
STEERING = "picture: steering"
LAST_WORDS_OF_0_2 = {"game": "countdown: 3", "page": "connection: playing"}
NOTE_TIMES = """
window.times = {};
const info = console.info;
console.info = line => { window.times[line] ??= performance.now(); info(line); };
"""


@contextlib.contextmanager
def new_user(bench: Bench) -> Iterator[dict[str, str]]:
    """Gives the environment of someone who has never played, at a display with no GPU."""
    home = tempfile.mkdtemp(dir=bench.scratch)
    with software_display() as display:
        yield {"HOME": home, "XDG_CACHE_HOME": f"{home}/cache", "PATH": os.environ["PATH"], **display}


def awaited_words(bench: Bench, part: str) -> str:
    version = subprocess.check_output(bench.program("snakefold", "--version"), text=True)
    return LAST_WORDS_OF_0_2[part] if " 0.2." in version else STEERING


def game(bench: Bench) -> float:
    log = bench.scratch / "game.log"
    awaited = awaited_words(bench, "game")
    with new_user(bench) as environment, log.open("w") as output:
        started = time.monotonic()
        with running(bench.program("snakefold", "--map", "torus", "--size", "1280x720", "--verbose"),
                     env=environment, stderr=output) as process:
            wait_for(process, log, awaited)
            return time.monotonic() - started


def page(bench: Bench) -> float:
    awaited = awaited_words(bench, "page")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or "chromium"
    for flag in ["--headless", "--window-size=1280,720", "--disable-background-networking", "--no-proxy-server",
                 "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    with (new_user(bench) as environment,
          serving(bench, "--bots", 8, "--web-port", 0, "--web-root", bench.build / "web") as server,
          webdriver.Chrome(service=Service(shutil.which("chromedriver"), env=environment), options=options) as driver):
        address = wait_for(server.process, server.state / "log", r"page is at (\S+)")[1]
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NOTE_TIMES})
        driver.execute_cdp_cmd("Network.enable", {})
        driver.execute_cdp_cmd("Network.emulateNetworkConditions", TEN_MEGABITS)
        # The browser's own start is not the page's.
        time.sleep(3)
        driver.get(f"{address}?verbose#play")
        for _ in range(120):
            time.sleep(0.5)
            if milliseconds := driver.execute_script("return times[arguments[0]]", awaited):
                return float(milliseconds) / 1000
    raise TimeoutError(f'the page never said "{awaited}"')


def compare(measure: Callable[[Bench], float], benches: list[Bench]) -> None:
    rounds = [[measure(bench) for bench in benches] for _ in range(RUNS)]
    for bench, seconds in zip(benches, zip(*rounds)):
        print(f"The {measure.__name__} of {bench.build}: {statistics.median(seconds):.2f} s "
              f"({min(seconds):.2f} to {max(seconds):.2f})", flush=True)


def worst_frame(bench: Bench) -> None:
    """The same player plays three times, since Mesa has some shaders in its cache only after the second."""
    with new_user(bench) as environment:
        for minute in "First", "Second", "Third":
            with serving(bench, "--bots", 8, "--map", "shift,klein", "--round-seconds", 20) as server:
                result = subprocess.run(bench.program(
                    "snakefold", "--connect", server.address, "--size", "1280x720", "--quality", "low",
                    "--uncapped", "--seconds", 60, "--verbose", "--json"), env=environment, capture_output=True, text=True, check=True)
            report = json.loads(result.stdout)
            folds, deaths, maps = (result.stderr.count(f"\n{what}: ") for what in ("fold", "death", "map"))
            print(f"{minute} minute: a median frame of {report['median_frame_ms']} ms, and the worst {report['worst_frame_ms']} ms; "
                  f"{folds} folds, {deaths} own deaths, {maps - 1} changes of map", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=pathlib.Path, help="the first is today's, and any others are baselines")
    parser.add_argument("--only", choices=["game", "page", "worst_frame"], help="measure just this")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benches = [Bench(build.resolve(), pathlib.Path(scratch)) for build in given.builds]
        for measure in game, page:
            if given.only in (None, measure.__name__):
                compare(measure, benches)
        if given.only in (None, "worst_frame"):
            worst_frame(benches[0])


if __name__ == "__main__":
    main()
