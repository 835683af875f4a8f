"""The built page in any browser, through plain WebDriver, with what the game logs."""

import contextlib
import pathlib
import re
import sys
import time

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.command import Command

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "integration"))
from desktop import MOST_WIDGETS  # noqa: E402
from programs import DEADLINE  # noqa: E402
from wire_client import KEEP_ALIVE  # noqa: E402

KEYS = {"Enter": Keys.RETURN, "Escape": Keys.ESCAPE, "Tab": Keys.TAB, "Space": Keys.SPACE, "ArrowLeft": Keys.LEFT,
        "ArrowUp": Keys.UP, "ArrowRight": Keys.RIGHT, "ArrowDown": Keys.DOWN, "F1": Keys.F1}
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}
# Pictures are drawn in software, and at a display's rate they would take all of the machine.
FEWER_PICTURES = """(request => {
        const later = draw => setTimeout(() => request(time => window.holdsPictures ? later(draw) : draw(time)), 50);
        window.requestAnimationFrame = later;
    })(requestAnimationFrame);"""
READ_PICTURE = pathlib.Path(__file__).with_name("picture.js").read_text()
# The HUD over an empty picture has fewer colours than a view of the world. The retro view has hardly any.
LEAST_COLOURS = {"unfolded": 170, "first-person": 170, "retro": 2, "surface": 170}
LEAST_TARGET = 44
# A shorter drag would count as a tap.
FINGER_SLACK = 24


def move_to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


class Browser:
    def __init__(self, driver, phone):
        self.driver, self.phone = driver, phone
        self.driver.set_script_timeout(DEADLINE)
        self.unread, self.log, self.faults = [], [], []
        self.friend, self.friend_spoke = None, 0

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        """The sizes are those of the page, without the browser's bars."""
        window = self.driver.get_window_size()
        inner_width, inner_height = self.evaluate("[innerWidth, innerHeight]")
        self.driver.set_window_size(window["width"] + width - inner_width, window["height"] + height - inner_height)

    def set_notch(self, width):
        """It is on the left. No driver can set env(safe-area-inset-left), so this sets what the page takes from it."""
        self.evaluate(f"document.body.style.setProperty('--left', '{width}px')")

    def reload(self):
        self.read_log()
        self.driver.refresh()

    @contextlib.contextmanager
    def hidden(self, other_page):
        """Another tab covers this one meanwhile."""
        page = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.driver.get(other_page)
        yield
        self.driver.close()
        self.driver.switch_to.window(page)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def take_log(self):
        """Returns each new line, and whether it is a fault. WebDriver has no log, so the page needs probe.js."""
        return self.evaluate("window.probe?.log.splice(0)") or []

    def read_log(self):
        for line, is_fault in self.take_log():
            self.log.append(line)
            self.unread.append(line)
            if is_fault:
                self.faults.append(line)

    def skip_log(self):
        self.read_log()
        self.unread.clear()

    def take_faults(self, pattern):
        """Returns the warnings that the test has caused on purpose. Any other fails it."""
        self.read_log()
        taken = [fault for fault in self.faults if re.search(pattern, fault)]
        self.faults = [fault for fault in self.faults if fault not in taken]
        return taken

    def describe(self):
        self.read_log()
        return f"it never came true, on {self.screen()} with {self.evaluate('document.body.innerText')!r}:\n" + "\n".join(self.log)

    def keep_friend_awake(self):
        """The server drops a player who is silent for long, so a test names its `friend` here."""
        if self.friend and time.monotonic() > self.friend_spoke + 1:
            self.friend.say(KEEP_ALIVE)
            self.friend_spoke = time.monotonic()

    def wait_until(self, condition):
        end = time.monotonic() + DEADLINE
        self.keep_friend_awake()
        while not (result := condition()):
            self.keep_friend_awake()
            assert time.monotonic() < end, self.describe()
            time.sleep(0.05)
        return result

    def wait_for(self, pattern):
        def look():
            self.read_log()
            while self.unread:
                if found := re.search(pattern, self.unread.pop(0)):
                    return found
            return None
        return self.wait_until(look)

    def wait_frames(self, count=3):
        self.driver.execute_async_script(
            "let [left, done] = arguments; (function next() { left-- ? requestAnimationFrame(next) : done(); })()", count)

    @contextlib.contextmanager
    def within_a_picture(self):
        """No picture comes between a press and its release, so a slow one cannot make the press a long one."""
        self.evaluate("window.holdsPictures = true")
        yield
        self.evaluate("window.holdsPictures = false")

    def wait_for_picture(self, view="surface"):
        def look():
            picture = self.driver.execute_async_script(READ_PICTURE)
            assert not picture["error"], f"WebGL reports the error {picture['error']:#x}"
            return picture["colours"] >= LEAST_COLOURS[view]
        self.wait_until(look)

    def see_every_view(self):
        for view in LEAST_COLOURS:
            self.press("v")
            self.wait_for(f"View: {view}")
            self.wait_for_picture(view)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*(KEYS.get(key, key) for key in keys)).perform()

    def choose(self, label):
        """Moves the focus to the widget with that label, and presses it."""
        seen = []
        while label not in seen:
            assert len(seen) < MOST_WIDGETS, f"the page has no widget {label!r}, only {set(seen)}"
            self.press("Tab")
            seen.append(self.wait_for('focus: (.*?)"?$')[1])
        self.press("Enter")

    def go_to(self, *labels):
        for label in labels:
            self.choose(label)
            self.wait_for(f"page: {label}")

    def insert_text(self, text):
        ActionChains(self.driver).send_keys(text).perform()

    def type(self, text):
        self.wait_until(lambda: self.evaluate("document.activeElement.id === 'field'"))
        self.insert_text(text)

    def paste(self):
        self.wait_until(lambda: self.evaluate("document.activeElement.id === 'field'"))
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()

    def point(self, kind, *steps):
        pointer = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [pointer]})

    def lower_finger(self, *path):
        """One finger goes down at the first point, and through the rest."""
        first, *rest = (move_to(x, y) for x, y in path)
        self.point("touch", first, DOWN, *rest)

    def lift_finger(self):
        self.point("touch", UP)

    def touch(self, *path):
        self.lower_finger(*path)
        self.lift_finger()

    def click(self, x, y):
        self.point("mouse", move_to(x, y), DOWN, UP)

    def screen(self):
        """What the game shows, as docs/testing.md describes it. It is empty while the page loads."""
        return self.evaluate("window.describeScreen?.()") or {"text": "", "menu": None, "buttons": {}, "room": None}

    def text(self):
        return " ".join(self.screen()["text"].split())

    def wait_for_text(self, *texts):
        self.wait_until(lambda: (shown := self.text()) and all(text in shown for text in texts))

    def wait_for_page(self, title):
        return self.wait_until(lambda: (menu := self.screen()["menu"]) and menu["page"] == title and menu["is_settled"] and menu)

    def wait_for_room(self, **facts):
        """Returns all that the game knows of its room, once it has these facts."""
        return self.wait_until(lambda: (room := self.screen()["room"]) and facts.items() <= room.items() and room)

    def find(self, label):
        """Returns the widget's box, and how far the page must scroll for all of it to show."""
        def look():
            menu = self.screen()["menu"]
            widgets = menu["widgets"] if menu and menu["is_settled"] else []
            return next(((widget, menu["body"]) for widget in widgets if widget["label"] == label), None)
        widget, body = self.wait_until(look)
        _, top, _, height = widget["box"]
        distance = min(top - body[1], 0) or max(top + height - body[1] - body[3], 0)
        return widget["box"], round(distance) if widget["scrolls"] else 0

    def scroll_to(self, label):
        """A finger drags the page until the widget shows. Returns a place towards its right."""
        def bring_into_view():
            # A card takes its height from the picture before.
            self.wait_frames(1)
            box, distance = self.find(label)
            if distance:
                left, top, _, height = self.screen()["menu"]["body"]
                stride = min(abs(distance) + FINGER_SLACK, 0.45 * height) * (1 if distance > 0 else -1)
                self.touch((left + 4, top + height / 2), (left + 4, top + height / 2 - stride))
                self.wait_frames(2)
            return not distance and box
        left, top, width, height = self.wait_until(bring_into_view)
        assert min(width, height) >= LEAST_TARGET - 0.5, f"{label!r} is too small for a finger"
        return left + 0.8 * width, top + height / 2

    def tap(self, label):
        self.touch(self.scroll_to(label))

    def tap_button(self, key):
        """Taps the button over a game that stands for this key."""
        place = self.wait_until(lambda: self.screen()["buttons"].get(key))
        with self.within_a_picture():
            self.touch(place)

    def use(self, label):
        """Presses a widget by touch on a phone, and otherwise with the keyboard."""
        if self.phone:
            self.tap(label)
        else:
            self.find(label)
            self.skip_log()
            self.choose(label)

    def fill(self, label, text):
        """Replaces what a field has, and presses Enter."""
        self.use(label)
        self.wait_until(lambda: self.evaluate("document.activeElement.id === 'field'"))
        self.wait_frames(2)
        self.evaluate("field.select()")
        self.type(text)
        self.press("Enter")
