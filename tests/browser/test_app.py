"""The page with no game server: in a static folder, with no network, through an upgrade, and in a frame."""

import contextlib
import gettext
import json
import struct

from chromium import FAR_HOST
from newer_server import NewerServer
from static_host import StaticHost, copy_page, upgrade_page
from test_page import QUERY, PageTest

# The browser prefers a language that the game lacks, and then Japanese. This also notes each sentence of the page.
IN_JAPAN = """Object.defineProperty(navigator, 'languages', { value: ['fi', 'ja-JP', 'en'] });
    window.said = new Set();
    new MutationObserver(() => said.add(window.message?.textContent ?? '')).observe(document, { childList: true, subtree: true });"""
# This sends the page's socket to another address, and counts the reloads that the page starts.
DIVERT = """window.WebSocket = class extends WebSocket { constructor() { super('%s'); } };
    navigation.addEventListener('navigate', event => {
        if (event.navigationType === 'reload') sessionStorage.reloads = Number(sessionStorage.reloads ?? 0) + 1;
    });"""
FRAME = """<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
    <iframe src="%s" sandbox="allow-scripts" allow="gamepad 'none'" width="640" height="360" style="border: 0"></iframe>"""
UNREACHABLE = "ERR_CONNECTION_REFUSED|ERR_FAILED|fetching the script"


def words_in(folder, code):
    with open(folder / f"{code}.mo", "rb") as file:
        return gettext.GNUTranslations(file).gettext


class App(PageTest):
    def publish(self, path):
        folder = copy_page(self.home / "site" / path)
        self.host = self.enterContext(contextlib.closing(StaticHost(self.home / "site")))
        self.url = self.host.url + path
        return folder

    def wait_until_kept(self, browser, path):
        browser.wait_until(lambda: browser.evaluate(f"caches.match('{path}').then(Boolean)"))

    def look_for_upgrade(self, browser, folder):
        """The page does what a newer server would have it do, and this waits until it has finished."""
        browser.evaluate(f"import('./{folder}/upgrade.js').then(upgrade => upgrade.fetchNewerGame(99))")
        browser.wait_frames()

    def wait_for_version(self, browser, folder):
        browser.wait_until(lambda: browser.screen()["menu"] and self.versions_loaded(browser) == {folder})

    def versions_loaded(self, browser):
        return set(browser.evaluate("performance.getEntries().flatMap(entry => entry.name.match(/game-\\w+/) ?? [])"))

    def test_a_static_folder_fetches_one_language_and_plays_in_it_with_the_host_stopped(self):
        folder = self.publish("any/path/")
        japanese, arabic = words_in(folder, "ja"), words_in(folder, "ar")
        browser = self.open("", IN_JAPAN)
        browser.wait_for_text(japanese("Play"))
        self.assertEqual(set(browser.evaluate("[...said]")), {"", japanese("Loading…")})
        self.assertNotIn(japanese("Host a game"), browser.text())
        self.wait_until_kept(browser, f"{folder.name}/ja.mo")
        self.assertEqual({path.split("/")[-1] for path in self.host.requests if path.endswith(".mo")}, {"ja.mo"})
        self.assertEqual(browser.command("Page.getInstallabilityErrors")["installabilityErrors"], [])
        for icon in json.loads((folder.parent / "manifest.webmanifest").read_text())["icons"]:
            self.assertEqual("%dx%d" % struct.unpack(">II", (folder.parent / icon["src"]).read_bytes()[16:24]), icon["sizes"])

        self.visit(browser, "&language=ar")
        browser.wait_for_text(arabic("Play"))
        self.assertEqual(browser.evaluate("[document.documentElement.lang, document.dir, dismiss.textContent]"),
                         ["ar", "rtl", arabic("Not now")])
        self.host.close()
        browser.use(arabic("Settings"))
        browser.use(arabic("Language"))
        browser.wait_until(lambda: browser.evaluate("document.dir") == "ltr")
        browser.wait_for_text(japanese("Language"))
        browser.press("Enter")
        browser.wait_for_text("简体中文 could not be fetched", "Language")
        browser.press("ArrowLeft")
        browser.wait_for_text(japanese("Language"))

        self.visit(browser, "#play")
        browser.wait_for("connection: playing")
        self.assertEqual(browser.evaluate("document.documentElement.lang"), "ja")
        browser.take_faults(UNREACHABLE)

    def test_an_upgrade_comes_whole_or_not_at_all_and_leaves_another_copy_alone(self):
        old = self.publish("")
        other = copy_page(self.home / "site/other")
        browser = self.open("&language=ja")
        self.wait_until_kept(browser, f"{old.name}/ja.mo")
        browser.driver.get(self.url + "other/" + QUERY)
        self.wait_until_kept(browser, f"{other.name}/game.wasm")

        new = upgrade_page(old, "game-2")
        game = (new / "game.wasm").read_bytes()
        (new / "game.wasm").write_bytes(game[:100000])
        self.visit(browser)
        browser.wait_for("page: Title")
        self.look_for_upgrade(browser, old.name)
        self.assertEqual(self.versions_loaded(browser), {old.name})

        (new / "game.wasm").write_bytes(game)
        browser.driver.refresh()
        self.wait_for_version(browser, new.name)
        self.host.close()
        self.visit(browser, "&language=ja")
        browser.wait_for_text(words_in(new, "ja")("Play"))
        browser.driver.get(self.url + "other/" + QUERY)
        browser.wait_for_page("Title")
        self.assertEqual(self.versions_loaded(browser), {other.name})
        browser.take_faults(UNREACHABLE + "|integrity")

    def test_a_first_visit_during_an_upload_says_so_and_its_button_recovers(self):
        folder = self.publish("web/")
        late = (folder / "storage.js").rename(self.home / "storage.js")
        browser = self.open("")
        browser.wait_until(lambda: "could not be fetched" in browser.evaluate("message.textContent"))
        late.rename(folder / "storage.js")
        browser.driver.find_element("id", "resume").click()
        browser.wait_for("page: Title")
        browser.take_faults("storage.js.*404")

    def test_a_newer_server_gets_the_new_version_once_and_never_during_a_game(self):
        folder = copy_page(self.home / "page")
        files = self.start_server("--state-dir", self.home / "files", "--web-port", 0,
                                  "--config", self.write("files.conf", f"[web]\nroot = {folder.parent}\n"))
        self.url = next(line.split()[-1] for line in files.log if "the page is at" in line)
        newer = self.enterContext(contextlib.closing(NewerServer()))
        browser = self.open("", DIVERT % newer.url)
        browser.command("Page.setBypassCSP", enabled=True)
        self.wait_until_kept(browser, "index.html")
        self.visit(browser, "&view=retro#KX7M4D")
        self.assertEqual(newer.await_hello(), "KX7M4D")

        folder = upgrade_page(folder, "game-2")
        newer.refuse()
        self.assertEqual(newer.await_hello(), "KX7M4D")
        self.assertEqual(self.versions_loaded(browser), {"game-2"})
        browser.skip_log()
        newer.refuse()
        browser.wait_for("page: Not connected")
        browser.use("Play against bots")
        browser.wait_for("connection: playing")

        upgrade_page(folder, "game-3")
        self.look_for_upgrade(browser, "game-2")
        self.assertEqual(browser.evaluate("sessionStorage.reloads"), "1")
        browser.press("Escape")
        browser.use("Leave")
        self.wait_for_version(browser, "game-3")

    def test_play_online_takes_an_address_and_remembers_it_and_a_reload_comes_back(self):
        address = self.url.replace("http", "ws")
        self.publish("web/")
        browser = self.open("")
        browser.use("Play online")
        browser.fill("Address", address)
        browser.wait_for_text("Nobody is playing in public just now.")
        self.visit(browser, "&view=retro")
        browser.use("Play online")
        browser.use(address)
        browser.wait_for_page("Server")
        browser.use("Play")
        browser.wait_for("map: Open")
        browser.driver.refresh()
        self.server.wait_for("joined from")
        self.server.wait_for("joined from")

    def test_a_sandboxed_frame_of_another_site_takes_keys_and_makes_links_to_itself(self):
        self.publish("html/7/")
        page = self.url + "index.html"
        quest = self.write("quest.map", "name = Step\nkind = quest\nlength = 1\n[tiles]\n@g.\n...\n...\n")
        link = self.run_program("snakefold-map", "link", quest)[0].strip()
        self.write("site/store.html", FRAME % (page + QUERY + link))
        self.url = self.host.url.replace("127.0.0.1", FAR_HOST) + "store.html"
        browser = self.open("")
        entries = browser.evaluate("history.length")
        browser.driver.switch_to.frame(0)
        browser.wait_for_text("0 moves")
        browser.wait_until(lambda: "does not keep" in browser.evaluate("sentence.textContent"))
        browser.click(320, 200)
        browser.press("ArrowRight")
        browser.wait_for_text("1 move")
        browser.press("Enter")
        browser.wait_for_page("This map")
        left, top, width, height = browser.find("Send it")[0]
        browser.click(left + width / 2, top + height / 2)
        browser.wait_until(lambda: page + link in browser.text().replace(" ", ""))
        self.assertEqual(browser.evaluate("history.length"), entries)
