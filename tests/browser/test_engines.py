"""The main jobs, done by touch in each of the three engines. Each engine is loaded once for all of them."""

import array
import contextlib
import pathlib
import re
import shutil
import subprocess
import urllib.request

from browser import FEWER_PICTURES
from chromium import Chromium
from firefox import Firefox
from operating import OperatorTest, open_map
from programs import BIN, DEADLINE, ROOT, Process
from webkit import WebKit

HERE = pathlib.Path(__file__).resolve().parent
IDENTITY = ROOT / "tests/released/c791d5b/identity"
# Firefox's window can be no narrower.
UPRIGHT, SIDEWAYS = (500, 600), (700, 340)
SCREEN = (800, 800)
KEYBOARD_HEIGHT, NOTCH = 260, 60


class MainJobs:
    pacing = FEWER_PICTURES

    def test_the_main_jobs(self):
        self.start_game_server()
        self.start_speaker()
        # Compiling the shaders anew would take longer than all of the jobs.
        self.environment["MESA_SHADER_CACHE_DIR"] = str(BIN.parent / "shader-cache")
        self.browser = self.enterContext(contextlib.closing(self.start_browser()))
        self.browser.resize(*UPRIGHT)
        self.browser.driver.get(f"{self.url}?verbose&quality=low#play")
        for job in (self.hear_sound_after_the_first_touch, self.play_in_every_view, self.chat_above_the_keyboard,
                    self.copy_and_paste_the_invitation, self.lose_the_graphics, self.hide_the_tab,
                    self.turn_a_phone_with_a_notch, self.import_an_identity, self.fill_the_screen, self.export_it_again):
            job()
            self.browser.read_log()
            self.assertEqual(self.browser.faults, [], job.__name__)

    def start_game_server(self):
        page = shutil.copytree(BIN.parent / "share/snakefold/web", self.home / "page", ignore=shutil.ignore_patterns("index.html.gz"))
        (page / "probe.js").write_text(self.pacing + (HERE / "probe.js").read_text())
        (page / "other.html").write_text('<!doctype html><link rel="icon" href="icon-apple.png">')
        index = page / "index.html"
        index.write_text(index.read_text().replace("<script", '<script src="probe.js"></script><script', 1))
        self.server = self.start_server("--web-port", 0, "--metrics-port", 0, "--bots", 0,
                                        "--map", self.write("open.map", "topology = torus\n" + open_map("Open")),
                                        "--config", self.write("server.conf", f"[web]\nroot = {page}\n"))
        log = "".join(self.server.log)
        self.url = re.search(r"the page is at (\S+)", log)[1]
        self.metrics = re.search(r"metrics are at (\S+)", log)[1]

    def start_helper(self, *command):
        process = Process(command, self.environment)
        self.addCleanup(process.close)
        return process

    def start_speaker(self):
        """The browser plays to a sound server of the test's own, which has no device."""
        socket = self.home / "speaker"
        self.environment.update(PULSE_SERVER=f"unix:{socket}", XDG_RUNTIME_DIR=str(self.home))
        self.start_helper("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--log-level=info",
                          "--load=module-null-sink rate=48000 norewinds=1",
                          f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1").wait_for("startup complete")

    def start_display(self):
        display = self.start_helper("Xvfb", "-displayfd", 2, "-nolisten", "tcp", "-noreset", "-screen", 0, "%dx%dx24" % SCREEN)
        self.addCleanup(display.stop)
        self.environment["DISPLAY"] = ":" + display.wait_for(r"^(\d+)$")[1]

    def loudness(self):
        """Listens to the speaker for a fifth of a second. The loudest possible is 1."""
        command = ["timeout", str(DEADLINE), "parec", "--device=null.monitor", "--format=float32le", "--channels=1", "--latency-msec=50"]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as recorder:
            samples = array.array("f", recorder.stdout.read(4 * 9600))
            recorder.terminate()
        return max(samples)

    def assert_steers(self, turn):
        """Turns count only while the snake is alive, so it keeps turning until one has."""
        def turns():
            with urllib.request.urlopen(self.metrics) as page:
                return int(re.search(r"^snakefold_inputs_total (\d+)", page.read().decode(), re.M)[1])
        before = turns()
        self.browser.wait_until(lambda: turn() or self.browser.wait_frames() or turns() > before)

    def wait_for_canvas(self, width, height):
        self.browser.wait_until(lambda: self.browser.evaluate("[canvas.width, canvas.height]") == [width, height])

    def send_line(self, name):
        """Returns what a friend hears. They come only now, since the server drops one who is silent for long."""
        friend = self.enter(self.server, name)
        self.browser.press("Enter")
        line = friend.hear()[1]
        friend.leave()
        return line

    def hear_sound_after_the_first_touch(self):
        self.browser.wait_for("connection: playing")
        self.assertEqual(self.loudness(), 0)
        self.browser.touch((250, 300))
        self.browser.wait_until(lambda: self.loudness() > 0.02)

    def play_in_every_view(self):
        browser = self.browser
        self.assert_steers(lambda: browser.tap_button("Left"))
        self.assert_steers(lambda: browser.touch((200, 300), (250, 300), (300, 300)))
        self.assert_steers(lambda: browser.press("ArrowLeft"))
        browser.see_every_view()
        browser.touch((250, 300))

    def chat_above_the_keyboard(self):
        browser = self.browser
        # A real finger stays down for several pictures.
        browser.lower_finger(browser.wait_until(lambda: browser.screen()["buttons"].get("Return")))
        browser.wait_frames()
        browser.lift_finger()
        browser.type("héllo 名")
        self.assertEqual(browser.evaluate("probe.fieldDuring"), "touchend")
        browser.evaluate(f"probe.showKeyboard({KEYBOARD_HEIGHT})")
        self.wait_for_canvas(UPRIGHT[0], UPRIGHT[1] - KEYBOARD_HEIGHT)
        browser.wait_for_text("héllo 名")
        self.assertEqual(self.send_line("Ada"), "héllo 名")
        browser.wait_until(lambda: browser.evaluate("document.activeElement.id") != "field")
        browser.evaluate("probe.showKeyboard(0)")
        self.wait_for_canvas(*UPRIGHT)

    def copy_and_paste_the_invitation(self):
        browser = self.browser
        browser.touch((250, 300))
        browser.tap_button("Escape")
        browser.tap("Invite")
        browser.tap("Copy")
        browser.wait_for_text("Copied")
        browser.driver.back()
        browser.wait_for_page("Menu")
        browser.tap("Resume")
        browser.tap_button("Return")
        browser.paste()
        browser.wait_until(lambda: browser.evaluate("field.value"))
        browser.wait_frames()
        self.assertEqual(self.send_line("Bea"), f"{self.url}#play")

    def lose_the_graphics(self):
        browser = self.browser
        browser.evaluate("(window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()")
        browser.wait_until(lambda: "graphics" in browser.evaluate("message.textContent"))
        browser.evaluate("loser.restoreContext()")
        browser.wait_for("graphics: restored")
        browser.take_faults("loseContext")
        browser.wait_for_picture()

    def hide_the_tab(self):
        """A hidden page must follow the match, and so has the new map before it is seen again."""
        browser = self.browser
        browser.evaluate("document.addEventListener('visibilitychange', () => console.info('gone'))")
        with browser.hidden(self.url + "other.html"):
            browser.wait_until(lambda: "gone" in browser.evaluate("`${localStorage.loggedUnseen}`"))
            self.admin("map", "klein")
            browser.wait_until(lambda: "map: Message in a Bottle" in browser.evaluate("localStorage.loggedUnseen"))
        browser.wait_for_text("Klein bottle")
        self.assert_steers(lambda: browser.press("ArrowLeft"))

    def turn_a_phone_with_a_notch(self):
        browser = self.browser
        browser.touch((250, 300))
        browser.resize(*SIDEWAYS)
        browser.set_notch(NOTCH)
        self.wait_for_canvas(SIDEWAYS[0] - NOTCH, SIDEWAYS[1])
        self.assertEqual(browser.evaluate("canvas.getBoundingClientRect().left"), NOTCH)
        browser.wait_frames()
        # The notch is wider than a button, so a touch that ignored it would press another.
        x, y = browser.screen()["buttons"]["Escape"]
        browser.touch((NOTCH + x, y))
        browser.wait_for_page("Menu")
        self.assertEqual(browser.evaluate("[scrollX, scrollY, visualViewport.scale]"), [0, 0, 1])
        browser.set_notch(0)
        browser.resize(*UPRIGHT)
        self.wait_for_canvas(*UPRIGHT)

    def take_download(self, name):
        file = self.home / "Downloads" / name
        self.browser.wait_until(lambda: file.exists() and file.read_text().endswith("}\n"))
        return file.read_text()

    def import_an_identity(self):
        browser = self.browser
        for label in "Leave", "Profile", "Identity", "Import":
            browser.tap(label)
        self.assertEqual(browser.wait_until(lambda: browser.evaluate("probe.pickerDuring")), "touchend")
        browser.driver.find_element("id", "picker").send_keys(str(IDENTITY))
        browser.wait_for("identity: Imported")
        self.assertIn("last-played-online = yes", self.take_download("snakefold-previous-identity.key"))
        browser.reload()

    def fill_the_screen(self):
        browser = self.browser
        place = browser.scroll_to("Full screen")
        # WebKit's finger is a mouse, which may fill the screen only within five seconds of going down.
        # Just after a reload the pictures compile shaders, and a busy machine can take longer over one.
        browser.wait_for_picture()
        with browser.within_a_picture():
            browser.touch(place)
        browser.wait_until(lambda: browser.evaluate("document.fullscreenElement && canvas.height === innerHeight"))
        # From here on the window may still be changing its size, which keys do not mind.
        browser.skip_log()
        browser.choose("Full screen")
        browser.wait_until(lambda: browser.evaluate("!document.fullscreenElement && canvas.height === innerHeight"))

    def export_it_again(self):
        self.browser.go_to("Profile", "Identity")
        self.browser.choose("Export")
        self.assertTrue(self.take_download("snakefold-identity.key").startswith(IDENTITY.read_text()))


class InChromium(MainJobs, OperatorTest):
    # It paces every page by itself.
    pacing = ""

    def start_browser(self):
        browser = Chromium(phone=True, environment=self.environment)
        browser.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.home / "Downloads"))
        return browser


class InFirefox(MainJobs, OperatorTest):
    def start_browser(self):
        self.start_display()
        return Firefox(self.environment, self.home / "Downloads")


class InWebKit(MainJobs, OperatorTest):
    def start_browser(self):
        self.start_display()
        (self.home / "Downloads").mkdir()
        self.write(".config/user-dirs.dirs", 'XDG_DOWNLOAD_DIR="$HOME/Downloads"\n')
        return WebKit(self.environment)
