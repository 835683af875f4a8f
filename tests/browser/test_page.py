"""The built page, played in Chromium."""

import contextlib
import json
import pathlib
import re
import struct
import urllib.request

from chromium import FAR_HOST, Chromium
from failures import TO_THE_FLAG, TO_THE_GOAL
from operating import OperatorTest, open_map
from postgres import Postgres
from programs import BIN, ROOT
from static_host import StaticHost

ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
QUERY = "?verbose&quality=low"
# Places on a phone of 390 by 780.
SAVE_PICTURE, BESIDE_THE_MENU = (195, 736), (195, 30)
# The newest socket, for a test to break.
EXPOSE = "window.WebSocket = class extends WebSocket { constructor(...given) { super(...given); window.socket = this; } };"

RELEASED = pathlib.Path(__file__).resolve().parents[1] / "released/c791d5b"
# Building the desktop's programs again would take minutes, so they are those of tests/run.sh.
DESKTOP = ROOT / "build-tests"
QUEST = "&quest=second-thoughts"
# This keeps the newest connection to IndexedDB. While `isFull` is set, no file can be stored.
EXPOSE_STORAGE = """const transaction = IDBDatabase.prototype.transaction, put = IDBObjectStore.prototype.put;
    IDBDatabase.prototype.transaction = function (...given) { window.database = this; return transaction.apply(this, given); };
    IDBObjectStore.prototype.put = function (value, key) {
        if (window.isFull && value.contents) throw new DOMException('full', 'QuotaExceededError');
        return put.call(this, value, key);
    };"""
# This stores files, and their folders, as Emscripten's IDBFS did for the released page.
STORE_AS_RELEASED = """const [files, done] = arguments, request = indexedDB.open('/home/web_user', 21);
    request.onupgradeneeded = () => request.result.createObjectStore('FILE_DATA').createIndex('timestamp', 'timestamp');
    request.onsuccess = () => {
        const transaction = request.result.transaction('FILE_DATA', 'readwrite');
        for (const [path, bytes] of Object.entries(files)) {
            const record = bytes ? { mode: 0o100600, contents: new Uint8Array(bytes) } : { mode: 0o40700 };
            transaction.objectStore('FILE_DATA').put({ ...record, timestamp: new Date() }, path);
        }
        transaction.oncomplete = () => done();
    };"""
# Safari opens a file, or copies, only while the player's own event is being handled.
NOTE_GESTURES = """HTMLInputElement.prototype.click = () => { window.pickedDuring = window.event?.type ?? 'nothing'; };
    const execute = document.execCommand, setData = DataTransfer.prototype.setData;
    document.execCommand = name => { window.copiedDuring = window.event?.type ?? 'nothing'; return execute.call(document, name); };
    DataTransfer.prototype.setData = function (type, text) { window.copied = text; setData.call(this, type, text); };"""
# An effect starts at once, and a piece of music at a given time.
COUNT_SOUNDS = """window.AudioContext = class extends AudioContext {
        constructor(options) { super(options); window.audio = this; }
    };
    window.music = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
        const loudest = Math.max(...this.buffer.getChannelData(0).slice(0, 2000));
        if (time === undefined) {
            window.loudest = loudest;
        } else {
            music.push({ loudest, lead: time - audio.currentTime });
        }
        start.call(this, time);
    };"""
REFUSE_FULL_SCREEN_ONCE = """const request = Element.prototype.requestFullscreen;
    Element.prototype.requestFullscreen = async () => {
        Element.prototype.requestFullscreen = request;
        window.hasRefused = true;
        throw new TypeError('The press was too long ago.');
    };"""
AS_SAFARI = """Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    navigator.storage.persist = async () => { window.askedToPersist = true; };"""
# This spoils the shaders that have the text.
SPOIL_SHADERS = """const shaderSource = WebGL2RenderingContext.prototype.shaderSource;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
        shaderSource.call(this, shader, text.includes('%s') ? text + '?' : text);
    };"""
PAINT_TEXT = """const [text, done] = arguments;
    import(new URL('text.js', document.querySelector('script[type=module]').src)).then(({ paintText, textCanvas }) => {
        const [width, height] = paintText(text, 40, false, 'ar');
        const ink = y => Math.max(...textCanvas.getContext('2d').getImageData(0, y, width, 1).data.filter((_, i) => i % 4 === 3));
        done([height, ink(0), ink(height - 1)]);
    });"""


class PageTest(OperatorTest):
    def setUp(self):
        super().setUp()
        self.server = self.start_server("--web-port", 0, "--metrics-port", 0, "--bots", 0,
                                        "--map", self.write("open.map", "topology = torus\n" + open_map("Open")))
        log = "".join(self.server.log)
        self.url = re.search(r"the page is at (\S+)", log)[1]
        self.metrics = re.search(r"metrics are at (\S+)", log)[1]

    def serve_static_page(self):
        """Serves the page from a host that has no game server, and not at its root."""
        self.url = self.enterContext(contextlib.closing(StaticHost(BIN.parent / "share/snakefold"))).url + "web/"

    def open(self, ending, script=EXPOSE, **screen):
        browser = self.enterContext(contextlib.closing(Chromium(**screen)))
        browser.before_each_page(script)
        browser.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.home / "downloads"))
        browser.driver.get(self.url + QUERY + ending)
        self.addCleanup(lambda: browser.read_log() or self.assertEqual(set(browser.faults), set()))
        return browser

    def play_quest(self, browser):
        browser.wait_for("map: Second Thoughts")
        for move in TO_THE_FLAG + TO_THE_GOAL:
            browser.press(ARROWS[move])
            browser.wait_frames(1)

    def take_download(self, browser, pattern):
        file = browser.wait_until(lambda: next((self.home / "downloads").glob(pattern), None))
        browser.wait_until(lambda: file.stat().st_size and not list(file.parent.glob("*.crdownload")))
        return file.rename(self.home / file.name)

    def visit(self, browser, ending=""):
        browser.skip_log()
        browser.driver.get(self.url + QUERY + ending)


class Files(PageTest):
    def open_identity_page(self, browser):
        self.visit(browser)
        browser.wait_for("page: Title")
        browser.go_to("Profile", "Identity")

    def exported(self, browser):
        """Loads the page anew, and returns the text of what it exports, and the belongings in that."""
        self.open_identity_page(browser)
        browser.choose("Export")
        text = self.take_download(browser, "snakefold-identity.key").read_text()
        return text, json.loads(text.partition("belongings ")[2])

    def assert_has_won(self, browser):
        text, belongings = self.exported(browser)
        self.assertIn(["second-thoughts", len(TO_THE_FLAG + TO_THE_GOAL), None, 0, 0], belongings["progress"]["quests"])
        return text

    def test_an_older_tab_stops_and_can_take_over_even_over_plain_http(self):
        self.url = self.url.replace("127.0.0.1", FAR_HOST)
        browser = self.open(QUEST)
        browser.wait_for("map: Second Thoughts")
        self.assertIsNone(browser.evaluate("navigator.locks"))
        older = browser.driver.current_window_handle
        browser.driver.switch_to.new_window("tab")
        self.visit(browser)
        browser.wait_for("page: Title")
        browser.driver.close()
        browser.driver.switch_to.window(older)
        browser.wait_until(lambda: "another tab" in browser.evaluate("message.textContent"))
        browser.skip_log()
        browser.driver.find_element("id", "resume").click()
        self.play_quest(browser)
        browser.wait_for("saved: Quest")
        self.assert_has_won(browser)

        # Such a page has Export, and no Import.
        browser.press("Tab")
        browser.wait_for("focus: ")
        self.assertIn("focus: Back", browser.log[-1])
        self.assertNotIn("focus: Import", "".join(browser.log))

    def test_an_older_tab_that_hears_nothing_of_a_newer_one_cannot_write(self):
        browser = self.open(QUEST, "delete window.BroadcastChannel")
        browser.wait_for("map: Second Thoughts")
        browser.driver.execute_async_script("""const done = arguments[0];
            import(new URL('database.js', document.querySelector('script[type=module]').src))
                .then(({ Database }) => new Database().open()).then(() => done());""")
        for move in TO_THE_FLAG + TO_THE_GOAL:
            browser.press(ARROWS[move])
            browser.wait_frames(1)
        browser.wait_until(lambda: "another tab" in browser.evaluate("message.textContent"))
        browser.read_log()
        self.assertNotRegex("".join(browser.log), "saved: (Quest|Checkpoint)")
        self.assertEqual(self.exported(browser)[1].get("progress", {}).get("quests", []), [])

    def test_saved_waits_until_the_browser_has_stored_it(self):
        browser = self.open(QUEST, EXPOSE_STORAGE)
        browser.wait_until(lambda: browser.evaluate("cover.hidden"))
        browser.evaluate("(database.close(), window.isFull = true)")
        self.play_quest(browser)
        browser.wait_until(lambda: "does not keep" in browser.evaluate("sentence.textContent"))
        browser.wait_frames(10)
        browser.read_log()
        self.assertNotRegex("".join(browser.log), "saved: (Quest|Checkpoint)")
        browser.evaluate("window.isFull = false")
        browser.wait_for("saved: Quest")
        self.assertTrue(browser.evaluate("warning.hidden"))
        self.assert_has_won(browser)

    def test_a_setting_outlasts_a_reload_in_the_same_moment(self):
        browser = self.open("#play", """const info = console.info;
            console.info = line => { info(line); if (line.includes('Camera: ')) location.reload(); };""")
        browser.wait_for("map: Open")
        browser.press("c")
        browser.wait_for("Camera: steady")
        browser.wait_for("map: Open")
        self.assertIn("steady-camera = yes", self.exported(browser)[1]["settings"])

    def test_a_win_after_an_import_is_kept_and_import_runs_inside_the_press(self):
        browser = self.open("", NOTE_GESTURES)
        browser.wait_for("page: Title")
        browser.go_to("Profile", "Identity")
        browser.choose("Import")
        self.assertEqual(browser.wait_until(lambda: browser.evaluate("window.pickedDuring")), "keydown")
        browser.driver.find_element("id", "picker").send_keys(str(RELEASED / "identity"))
        browser.wait_for("identity: Imported")
        self.take_download(browser, "snakefold-previous-identity.key")
        # The win must come before any reload, which would start the storage afresh.
        for page in "Profile", "Title":
            browser.press("Escape")
            browser.wait_for(f"page: {page}")
        browser.go_to("Quests")
        browser.choose("Second Thoughts")
        self.play_quest(browser)
        browser.wait_for("saved: Quest")
        self.assertTrue(self.assert_has_won(browser).startswith((RELEASED / "identity").read_text()))

    def test_what_the_released_page_stored_opens_whole(self):
        browser = self.open("", "")
        browser.wait_for("page: Title")
        browser.driver.get(self.url + "licences.txt")
        browser.command("Storage.clearDataForOrigin", origin=self.url.rstrip("/"), storageTypes="indexeddb")
        files = {"/home/web_user/.local": None}
        for folder, home in ("config", ".config"), ("data", ".local/share"):
            for path in RELEASED / folder, *(RELEASED / folder).rglob("*"):
                name = pathlib.Path("/home/web_user", home, path.relative_to(RELEASED / folder))
                files[str(name)] = list(path.read_bytes()) if path.is_file() else None
        # A page's SQLite has no write-ahead log, which these two bytes of the header would ask for.
        files["/home/web_user/.local/share/snakefold/solo/snakefold.db"][18:20] = 1, 1
        browser.driver.execute_async_script(STORE_AS_RELEASED, files)
        browser.take_faults("favicon.ico")
        for _ in range(2):
            text, belongings = self.exported(browser)
            self.assertTrue(text.startswith((RELEASED / "identity").read_text()))
            self.assertIn("steady-camera = yes", belongings["settings"])
            self.assertIn("second-thoughts", [quest[0] for quest in belongings["progress"]["quests"]])

    def test_a_replay_is_kept_downloaded_and_opened(self):
        browser = self.open("#play", NOTE_GESTURES)
        browser.wait_for("map: Open")
        browser.wait_frames(20)
        self.visit(browser)
        browser.wait_for("page: Title")
        browser.go_to("Replays")
        browser.choose("Keep")
        browser.wait_frames()
        self.visit(browser)
        browser.wait_for("page: Title")
        browser.go_to("Replays")
        browser.choose("Download")
        replay = self.take_download(browser, "kept-*-Open.replay")
        browser.choose("Open a file")
        browser.wait_until(lambda: browser.evaluate("window.pickedDuring"))
        browser.driver.find_element("id", "picker").send_keys(str(replay))
        browser.wait_until(lambda: browser.press("v") or browser.read_log() or "View: " in "".join(browser.log))

    def test_maps_are_picked_dropped_kept_and_downloaded(self):
        text = "\ufeff# É\r\nname = Short\r\nkind = quest\r\n[tiles]\r\n.@.g\r\n....\r\n....".encode()
        (self.home / "Château.map").write_bytes(text)
        notes = self.write("notes.txt", "Buy milk.")
        levels = self.write("set.slc", "<SokobanLevels><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>")
        browser = self.open("", NOTE_GESTURES + AS_SAFARI, width=360, height=640, phone=True)
        browser.evaluate("localStorage.advisedAt = Date.now()")
        browser.tap("Make a map")
        browser.tap("Open files")
        self.assertEqual(browser.wait_until(lambda: browser.evaluate("window.pickedDuring")), "touchend")
        self.assertFalse(browser.evaluate("window.askedToPersist"))
        browser.driver.find_element("id", "picker").send_keys(f"{self.home / 'Château.map'}\n{notes}")
        browser.wait_for_text("Short", "notes.txt: the file has no Sokoban levels")
        self.assertTrue(browser.evaluate("window.askedToPersist"))
        for kind in "dragEnter", "dragOver", "drop":
            browser.command("Input.dispatchDragEvent", type=kind, x=100, y=100,
                            data={"items": [], "files": [str(levels)], "dragOperationsMask": 1})
        browser.tap("Add the level")
        browser.wait_for_page("Your maps")
        self.visit(browser)
        browser.tap("Make a map")
        browser.wait_for_text("set 1", "Short")
        browser.tap("Short")
        browser.tap("Download")
        self.assertEqual(self.take_download(browser, "Château.map").read_bytes(), text)

    def test_safari_advises_an_export_once_there_is_something_to_lose(self):
        browser = self.open(QUEST, AS_SAFARI)
        self.assertFalse(browser.evaluate("window.askedToPersist"))
        self.play_quest(browser)
        browser.wait_for("saved: Quest")
        self.assertTrue(browser.evaluate("askedToPersist && warning.hidden"))
        browser.press("Escape")
        browser.wait_for("notice: This browser deletes your progress")
        browser.driver.find_element("id", "export").click()
        self.assertIn("second-thoughts", self.take_download(browser, "*.key").read_text())
        self.assertTrue(browser.evaluate("warning.hidden"))


class Page(PageTest):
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
        browser.friend = friend
        name, key = self.server.wait_for(r"(\w+ \d{4}) joined from 127.0.0.1 with key (\w+)").groups()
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
        browser.evaluate("socket.close(4000)")
        self.server.wait_for(f"{name} rejoined")
        browser.driver.refresh()
        self.server.wait_for(f"arena 1: {name} r?e?joined from 127.0.0.1 with key {key}")
        bots.stop()

    def test_the_enter_that_ends_a_composition_sends_nothing(self):
        friend = self.enter(self.server, "Ada")
        browser = self.open("#play")
        browser.friend = friend
        browser.wait_for("map: Open")
        browser.wait_for("connection: playing")
        browser.press("t")
        browser.type("مرحبا ")
        browser.command("Input.imeSetComposition", text="にほん", selectionStart=3, selectionEnd=3)
        browser.press("Enter")
        browser.insert_text("日本")
        # Safari reports that Enter afterwards, with the code of the input method.
        browser.command("Input.dispatchKeyEvent", type="rawKeyDown", key="Enter", code="Enter", windowsVirtualKeyCode=229)
        browser.wait_frames()
        browser.type("語")
        browser.wait_frames()
        browser.press("Enter")
        self.assertEqual(friend.hear()[1], "مرحبا 日本語")

    def test_tall_letters_are_painted_whole(self):
        browser = self.open("")
        browser.wait_for("page: Title")
        for text, is_taller in ("Hg", False), ("أُإٍ", True):
            # The last two are the most ink in the top row and in the bottom row.
            height, *edges = browser.driver.execute_async_script(PAINT_TEXT, text)
            self.assertEqual(height > 48, is_taller)
            self.assertLess(max(edges), 255)

    def test_a_tap_saves_a_picture_of_the_painted_world(self):
        self.server.stop()
        server = self.start_server("--web-port", 0, "--mode", "territory", "--map", "meadow", "--bots", 2,
                                   "--round-seconds", 3)
        self.url = re.search(r"the page is at (\S+)", "".join(server.log))[1]
        browser = self.open("#play", width=390, height=780, phone=True)
        browser.wait_for("round: started")
        browser.wait_for("round: ended")
        browser.wait_frames()
        browser.touch(SAVE_PICTURE)
        header = self.take_download(browser, "snakefold-*.png").read_bytes()[:24]
        self.assertEqual((header[1:4], struct.unpack(">II", header[16:])), (b"PNG", (390, 780)))

    def test_a_finger_chooses_a_quest_on_the_map_and_gets_help_without_threads(self):
        browser = self.open("", width=360, height=640, phone=True)
        browser.wait_for("page: Title")
        browser.tap("Quests")
        browser.tap("Heavy Lifting")
        browser.wait_for("map: Heavy Lifting")
        for awaited in "counts as help", "You can still win from here, in 11 moves.", "Move right.":
            browser.tap_button("H")
            browser.wait_for_text(awaited)

    def test_a_quest_is_won_with_the_server_gone(self):
        browser = self.open("&quest=second-thoughts")
        browser.wait_for("map: Second Thoughts")
        self.server.stop()
        for move in TO_THE_FLAG + TO_THE_GOAL:
            browser.press(ARROWS[move])
            browser.wait_frames(1)
        browser.wait_for("saved: Quest")
        # The browser fetches the icons and the service worker when it likes, which may be after the server has stopped.
        browser.take_faults("icon|manifest|fetching the script|service_worker.js")

    def test_in_a_fleet_only_the_socket_moves(self):
        postgres = self.enterContext(contextlib.closing(Postgres()))
        one, two = (self.start_server("--state-dir", self.home / name, "--database", postgres.url, "--web-port", 0,
                                      "--key-file", self.home / "key", "--drain-on-stop", "--round-seconds", 2) for name in "ab")
        self.url = re.search(r"the page is at (\S+)", "".join(one.log))[1]
        self.enter(two, "Ada")
        self.wait_until(lambda: [server["arenas"] for server in self.admin("--state-dir", "a", "servers")] == [0, 1])
        browser = self.open("#play")
        key = two.wait_for(r"\w+ \d{4} joined .* key (\w+)")[1]
        browser.wait_for("map: Shift")
        two.stop()
        one.wait_for(f"joined .* key {key}")
        self.assertTrue(browser.driver.current_url.startswith(self.url))

    def test_an_exported_identity_is_the_same_player_on_a_desktop(self):
        browser = self.open("")
        browser.wait_for("page: Title")
        browser.go_to("Profile", "Identity")
        browser.choose("Export")
        download = self.take_download(browser, "snakefold-identity.key")
        browser.evaluate("location.hash = 'play'")
        player = self.server.wait_for(r"\w+ \d{4} joined from 127.0.0.1 with key \w+")[0]
        browser.driver.get("about:blank")

        self.run_program(DESKTOP / "bin/snakefold", "--import-identity", download)
        desktop_server = self.start_server("--state-dir", self.home / "other")
        self.environment.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
        self.start(DESKTOP / "bin/snakefold", "--size", "320x180", "--quality", "low", "--connect", desktop_server.address)
        self.assertEqual(desktop_server.wait_for(r"\w+ \d{4} joined from 127.0.0.1 with key \w+")[0], player)

    def test_without_storage_it_plays_and_says_so(self):
        browser = self.open("#play", "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('no'); } })")
        browser.wait_for("notice: This browser does not keep")
        browser.wait_for("map: Open")

    def test_a_player_who_only_touches_has_sound_and_gets_it_back(self):
        browser = self.open("", COUNT_SOUNDS, width=390, height=780, phone=True)
        browser.wait_for("page: Title")
        for _ in range(2):
            browser.touch(BESIDE_THE_MENU)
            browser.wait_until(lambda: browser.evaluate("window.audio?.state") == "running")
            browser.driver.execute_async_script("audio.suspend().then(arguments[0])")
        browser.touch(BESIDE_THE_MENU)
        browser.wait_until(lambda: browser.evaluate("audio.state") == "running")
        browser.tap("Quests")
        browser.wait_until(lambda: browser.evaluate("window.loudest > 0"))
        browser.wait_until(lambda: browser.evaluate("music.some(piece => piece.loudest > 0.05 && piece.lead > 0.2)"))

    def test_after_the_browser_refuses_the_full_screen_the_next_press_asks_again(self):
        browser = self.open("", REFUSE_FULL_SCREEN_ONCE, width=390, height=780, phone=True)
        browser.tap("Full screen")
        browser.wait_until(lambda: browser.evaluate("window.hasRefused"))
        browser.tap("Full screen")
        browser.wait_until(lambda: browser.evaluate("Boolean(document.fullscreenElement)"))

    def test_a_view_whose_shader_is_rejected_gives_way(self):
        browser = self.open("#play", SPOIL_SHADERS % "The paper, in the surface view")
        browser.wait_for("cannot compile")
        browser.wait_for("map: Open")
        views = []
        for _ in range(3):
            browser.press("v")
            views.append(browser.wait_for(r"View: ([\w-]+)")[1])
        self.assertEqual(views, ["first-person", "retro", "unfolded"])
        self.assert_steers(browser, lambda: browser.press("ArrowLeft"))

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
            native = self.run_command(DESKTOP / "testbin/replay_hashes", replay)
            self.assertGreater(len(set(native.split())), 100)
            self.assertEqual(self.run_command("node", "--no-experimental-fetch",
                                              BIN.parent / "web-work/build/replay_hashes.js", replay), native)
