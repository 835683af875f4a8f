"""The built page, played in Chromium."""

import contextlib
import re
import shutil
import unittest
import urllib.request

from browser import Browser
from failures import TO_THE_FLAG, TO_THE_GOAL
from newer_server import NewerServer
from operating import OperatorTest, open_map
from postgres import Postgres
from programs import BIN

ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
QUERY = "?verbose&quality=low"
# Places on a phone of 390 by 780.
TURN_LEFT, CHAT = (52, 709), (250, 622)
# The newest socket and the graphics, for a test to break.
EXPOSE = """window.WebSocket = class extends WebSocket { constructor(...given) { super(...given); window.socket = this; } };
    window.loser = () => window.losing ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context');"""
# This sends the page's socket to another address, and counts the reloads that the page starts.
DIVERT = """window.WebSocket = class extends WebSocket { constructor() { super('%s'); } };
    navigation.addEventListener('navigate', event => {
        if (event.navigationType === 'reload') sessionStorage.reloads = Number(sessionStorage.reloads ?? 0) + 1;
    });"""
# WebAssembly skips a custom section, such as this empty one called "x".
CUSTOM_SECTION = b"\x00\x02\x01x"


class Page(OperatorTest):
    def setUp(self):
        super().setUp()
        self.server = self.start_server("--web-port", 0, "--metrics-port", 0, "--bots", 0,
                                        "--map", self.write("open.map", "topology = torus\n" + open_map("Open")))
        log = "".join(self.server.log)
        self.url = re.search(r"the page is at (\S+)", log)[1]
        self.metrics = re.search(r"metrics are at (\S+)", log)[1]

    def open(self, ending, script=EXPOSE, **screen):
        browser = self.enterContext(contextlib.closing(Browser(**screen)))
        browser.before_each_page(script)
        browser.driver.get(self.url + QUERY + ending)
        self.addCleanup(lambda: browser.read_log() or self.assertEqual(set(browser.faults), set()))
        return browser

    def turns(self):
        with urllib.request.urlopen(self.metrics) as page:
            return int(re.search(r"^snakefold_inputs_total (\d+)", page.read().decode(), re.M)[1])

    def assert_steers(self, browser, turn):
        """Turns count only while the snake is alive, so it keeps turning until one has."""
        before = self.turns()
        browser.wait_until(lambda: turn() or browser.wait_frames() or self.turns() > before)

    def test_an_invitation_leads_to_a_friend_and_their_bots_and_a_reload_comes_back(self):
        friend = self.enter(self.server, "Ada", flags=4)
        code = self.admin("arenas")[0]["code"]
        browser = self.open(f"#{code}")
        name, key = self.server.wait_for(r"(Snake \d+) joined from 127.0.0.1 with key (\w+)").groups()
        browser.wait_for("map: Open")
        self.assert_steers(browser, lambda: browser.press("ArrowLeft"))
        bots = self.start("snakefold-bot", "--connect", self.server.address, "--code", code, "--count", 3)
        bots.wait_for("all 3 joined")
        self.assertEqual([player["arena"] for player in self.admin("players")], [1] * 5)
        browser.press("t")
        browser.type("héllo <b>名</b>")
        browser.wait_frames()
        browser.press("Enter")
        self.assertEqual(friend.hear(), (name, "héllo <b>名</b>"))
        browser.driver.refresh()
        self.server.wait_for(f"arena 1: {name} r?e?joined from 127.0.0.1 with key {key}")
        bots.stop()

    def test_a_phone_steers_and_chats_by_touch(self):
        friend = self.enter(self.server, "Ada")
        browser = self.open("#play", width=390, height=780, phone=True)
        browser.wait_for("map: Open")
        self.assert_steers(browser, lambda: browser.touch(TURN_LEFT))
        self.assert_steers(browser, lambda: browser.touch((150, 400), (200, 400), (250, 400)))
        browser.touch(CHAT)
        browser.type("from a phone")
        browser.wait_frames()
        browser.press("Enter")
        self.assertEqual(friend.hear()[1], "from a phone")
        browser.density = 2
        browser.resize(780, 390)
        browser.wait_until(lambda: browser.evaluate("[canvas.width, canvas.height]") == [1560, 780])
        self.assertEqual(browser.evaluate("[scrollX, scrollY, visualViewport.scale]"), [0, 0, 1])

    def test_a_quest_is_won_with_the_server_gone(self):
        browser = self.open("&quest=second-thoughts")
        browser.wait_for("map: Second Thoughts")
        self.server.stop()
        for move in TO_THE_FLAG + TO_THE_GOAL:
            browser.press(ARROWS[move])
            browser.wait_frames(1)
        browser.wait_for("saved: Quest")

    def test_every_view_draws_and_the_game_outlives_its_graphics_its_socket_and_being_hidden(self):
        browser = self.open("#play")
        browser.wait_for("map: Open")
        for _ in range(4):
            browser.press("v")
            browser.wait_for("View: ")
            browser.wait_frames()
        browser.evaluate("loser().loseContext()")
        browser.wait_until(lambda: "graphics" in browser.evaluate("message.textContent"))
        browser.evaluate("loser().restoreContext()")
        browser.wait_for("graphics: restored")
        browser.evaluate("socket.close(4000)")
        self.server.wait_for("rejoined")
        page = browser.driver.current_window_handle
        browser.driver.switch_to.new_window("tab")
        self.admin("map", "klein")
        self.wait_until(lambda: self.admin("arenas")[0]["map"] != "Open")
        browser.driver.switch_to.window(page)
        browser.wait_for("map: Message in a Bottle")
        self.assert_steers(browser, lambda: browser.press("ArrowLeft"))

    def test_in_a_fleet_only_the_socket_moves(self):
        postgres = self.enterContext(contextlib.closing(Postgres()))
        one, two = (self.start_server("--state-dir", self.home / name, "--database", postgres.url, "--web-port", 0,
                                      "--key-file", self.home / "key", "--drain-on-stop", "--round-seconds", 2) for name in "ab")
        self.url = re.search(r"the page is at (\S+)", "".join(one.log))[1]
        self.enter(two, "Ada")
        self.wait_until(lambda: [server["arenas"] for server in self.admin("--state-dir", "a", "servers")] == [0, 1])
        browser = self.open("#play")
        key = two.wait_for(r"Snake \d+ joined .* key (\w+)")[1]
        browser.wait_for("map: Shift")
        two.stop()
        one.wait_for(f"joined .* key {key}")
        self.assertTrue(browser.driver.current_url.startswith(self.url))

    def test_an_exported_identity_is_the_same_player_on_a_desktop(self):
        browser = self.open("")
        browser.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.home))
        browser.wait_for("page: Title")
        for label in "Profile", "Identity":
            browser.choose(label)
            browser.wait_for(f"page: {label}")
        browser.choose("Export")
        download = self.home / "snakefold-identity.key"
        browser.wait_until(download.exists)
        browser.evaluate("location.hash = 'play'")
        player = self.server.wait_for(r"Snake \d+ joined from 127.0.0.1 with key \w+")[0]
        browser.driver.get("about:blank")

        self.run_program("snakefold", "--import-identity", download)
        desktop_server = self.start_server("--state-dir", self.home / "other")
        self.environment.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
        self.start("snakefold", "--size", "320x180", "--quality", "low", "--connect", desktop_server.address)
        self.assertEqual(desktop_server.wait_for(r"Snake \d+ joined from 127.0.0.1 with key \w+")[0], player)

    def test_a_newer_server_makes_the_page_fetch_its_files_again_once(self):
        root = shutil.copytree(BIN.parent / "web", self.home / "page", ignore=shutil.ignore_patterns("*.gz"))
        files = self.start_server("--state-dir", self.home / "files", "--web-port", 0,
                                  "--config", self.write("files.conf", f"[web]\nroot = {root}\n"))
        newer = self.enterContext(contextlib.closing(NewerServer()))
        browser = self.enterContext(contextlib.closing(Browser()))
        browser.command("Page.setBypassCSP", enabled=True)
        browser.before_each_page(DIVERT % newer.url)
        browser.driver.get(re.search(r"the page is at (\S+)", "".join(files.log))[1] + QUERY + "#KX7M4D")
        self.assertEqual(newer.await_hello(), "KX7M4D")

        # Each file grows, so its size tells which copy the browser has.
        code = [path for path in root.iterdir() if path.suffix in (".html", ".css", ".js", ".wasm")]
        for path in code:
            path.write_bytes(path.read_bytes() + (CUSTOM_SECTION if path.suffix == ".wasm" else b"\n"))
        newer.refuse()
        self.assertEqual(newer.await_hello(), "KX7M4D")
        self.assertEqual(browser.evaluate("location.hash"), "#KX7M4D")
        fetched = dict(browser.evaluate("""performance.getEntries().filter(entry => entry.decodedBodySize)
            .map(entry => [new URL(entry.name).pathname.slice(1) || 'index.html', entry.decodedBodySize])"""))
        self.assertEqual({path.name: fetched.get(path.name) for path in code},
                         {path.name: path.stat().st_size for path in code})

        browser.skip_log()
        newer.refuse()
        browser.wait_for("page: Not connected")
        self.assertEqual(browser.evaluate("sessionStorage.reloads"), "1")
        self.assertEqual(browser.faults, [])

    def test_without_storage_it_plays_and_says_so(self):
        browser = self.open("#play", "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('no'); } })")
        browser.wait_for("notice: This browser does not keep")
        browser.wait_for("map: Open")

    def test_without_webgl_it_says_so(self):
        browser = self.open("", "HTMLCanvasElement.prototype.getContext = () => null")
        browser.wait_until(lambda: "needs WebGL 2" in browser.evaluate("message.textContent"))

    def test_the_download_is_small(self):
        browser = self.open("")
        browser.wait_for("page: Title")
        sizes = browser.evaluate("performance.getEntries().map(entry => entry.transferSize || 0)")
        self.assertTrue(500_000 < sum(sizes) < 1_500_000, sizes)


class Replays(OperatorTest):
    def test_webassembly_plays_each_mode_to_the_same_hashes(self):
        for mode in "arena", "survival", "territory", "trails":
            self.run_program("snakefold-bot", "tournament", "--mode", mode, "--cutting", "--matches", 1,
                             "--replays", mode, "hard", "normal")
            replay = next((self.home / mode).iterdir())
            native = self.run_command(BIN.parent / "testbin/replay_hashes", replay)
            self.assertGreater(len(set(native.split())), 100)
            self.assertEqual(self.run_command("node", "--no-experimental-fetch",
                                              BIN.parent / "web-work/build/replay_hashes.js", replay), native)


if __name__ == "__main__":
    unittest.main()
