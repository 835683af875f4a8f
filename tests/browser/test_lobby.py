"""A room and a public game on a phone, by touch, with a friend who speaks the protocol."""

import contextlib
import re

from chromium import Chromium
from operating import OperatorTest
from wire_client import (COMMAND_MAKE_HOST, COMMAND_SET, COMMAND_SET_MAPS, COMMAND_SET_PROFILE, COMMAND_START,
                         COMMAND_VOTE_MAP)

WATCHES, PRIVATE, LOBBY = 2, 4, 8
WIDTH, HEIGHT, KEYBOARD_HEIGHT = 390, 664, 300
# Safari shares only while the player's own event is being handled. A phone's keyboard makes only the visual viewport smaller.
AS_A_PHONE = """navigator.share = async ({ url }) => { window.shared = [url, window.event?.type]; };
    window.showKeyboard = height => {
        Object.defineProperty(visualViewport, 'height', { value: innerHeight - height, configurable: true });
        visualViewport.dispatchEvent(new Event('resize'));
    };"""


def long_line(letter):
    """It has 160 characters."""
    return " ".join(f"{letter}ord{number:03}" for number in range(20)) + "!"


class Phone(Chromium):
    def __init__(self, friend):
        super().__init__(width=WIDTH, height=HEIGHT, phone=True)
        self.friend = friend

    def in_sight(self):
        return " ".join(self.screen().get("in_sight", "").split())

    def wait_to_see(self, *texts):
        """All of them must be wholly in sight at once."""
        self.wait_until(lambda: (shown := self.in_sight()) and all(text in shown for text in texts))

    def open_page(self, label, title=None):
        self.tap(label)
        self.wait_for_page(title or label)


class Lobby(OperatorTest):
    def setUp(self):
        super().setUp()
        field = self.write("field.map", "name = Field\ntopology = torus\n[tiles]\n" + ("." * 32 + "\n") * 32)
        self.server = self.start_server("--web-port", 0, "--bots", 0, "--mode", "territory", "--map", field)
        self.url = re.search(r"the page is at (\S+)", "".join(self.server.log))[1]

    def open(self, ending):
        phone = self.enterContext(contextlib.closing(Phone(self.ada)))
        phone.before_each_page(AS_A_PHONE)
        phone.driver.get(f"{self.url}?verbose&quality=low{ending}")
        self.addCleanup(lambda: phone.read_log() or self.assertEqual(set(phone.faults), set()))
        return phone

    def test_a_friend_with_a_link_takes_a_name_chats_hosts_and_sees_the_match_out(self):
        self.ada = self.enter(self.server, "Ada", flags=WATCHES | PRIVATE | LOBBY)
        self.code = self.admin("arenas")[0]["code"]
        phone = self.open("")
        self.paste_the_link_and_take_a_name(phone)
        self.hide_and_show_a_silent_friend(phone)
        self.read_long_lines(phone)
        self.change_the_name(phone)
        self.change_the_mode_as_the_host(phone)
        self.play_the_deciding_round(phone)
        self.type_beside_the_podium(phone)

    def paste_the_link_and_take_a_name(self, phone):
        link = f"{self.url}#{self.code}"
        phone.open_page("Rooms", "Server")
        phone.fill("Friend's code", link)
        phone.wait_for_page("Your name")
        offered = phone.wait_for_room(code=self.code)["people"][1]
        self.assertRegex(offered, r"^[A-Z][a-z]+ \d{4}$")
        phone.wait_to_see(offered, "Join your friends")
        phone.tap("Name")
        phone.type("Bee")
        phone.wait_to_see("Bee")
        phone.open_page("Join your friends", "Lobby")
        phone.wait_for_room(people=["Ada", "Bee"])
        phone.wait_to_see("I am ready", f"Code {self.code}", "Mode", "Map", "Ada", "Bee", "Say")
        phone.tap("Share the link")
        self.assertEqual(phone.wait_until(lambda: phone.evaluate("window.shared")), [link, "touchend"])

    def hide_and_show_a_silent_friend(self, phone):
        phone.open_page("Players")
        phone.open_page("Ada", "Player")
        phone.tap("Hide their chat")
        phone.wait_for_page("Player")
        self.ada.chat("unheard")
        # The notice of this comes after the line.
        self.ada.command(COMMAND_SET_PROFILE, name="Adele")
        phone.wait_for("notice: Ada is now called Adele")
        phone.tap("Hide their chat")
        phone.open_page("Back", "Players")
        phone.open_page("Back", "Lobby")
        self.ada.chat("welcome")
        phone.wait_to_see("Adele: welcome")
        self.assertNotIn("unheard", phone.text())

    def read_long_lines(self, phone):
        for letter in "cf":
            self.ada.chat(long_line(letter))
        phone.wait_to_see(long_line("f"))
        self.assertNotIn("Adele: welcome", phone.in_sight())
        left, top, width, height = phone.find("Chat")[0]
        phone.touch((left + width / 2, top + 10), (left + width / 2, top + height / 2))
        phone.wait_to_see("Adele: welcome", long_line("c"))

        phone.tap("Say")
        phone.type("hello")
        phone.evaluate(f"showKeyboard({KEYBOARD_HEIGHT})")
        phone.wait_until(lambda: phone.evaluate("canvas.height") == HEIGHT - KEYBOARD_HEIGHT)
        phone.wait_to_see("Say hello")
        phone.press("Enter")
        phone.wait_to_see(long_line("f"), "Bee: hello", "Say")
        phone.evaluate("showKeyboard(0)")
        phone.wait_until(lambda: phone.evaluate("canvas.height") == HEIGHT)
        phone.wait_to_see("I am ready", "Bee: hello", "Say")

    def change_the_name(self, phone):
        phone.open_page("Players")
        phone.open_page("Bee", "Profile")
        phone.fill("Name", "adele")
        phone.wait_to_see("Someone else here has the name", "Name Bee")
        self.assertNotEqual(phone.evaluate("document.activeElement.id"), "field")
        phone.fill("Name", "Bea")
        phone.wait_for_room(people=["Adele", "Bea"])
        phone.open_page("Identity")
        for page in "Profile", "Players", "Lobby":
            phone.open_page("Back", page)

    def change_the_mode_as_the_host(self, phone):
        self.ada.command(COMMAND_SET_MAPS, maps=["field", "torus"])
        self.ada.command(COMMAND_MAKE_HOST, name="Bea")
        phone.wait_for_room(is_host=True)
        phone.tap("Mode")
        phone.wait_for("notice: Trails cannot be played on these maps, so they were dropped: Field")
        phone.wait_for_text("Mode Trails Map Ring Road")
        self.ada.next_map()

    def play_the_deciding_round(self, phone):
        """Adele only watches, so the round cannot be a draw."""
        phone.fill("Say", "/host Adele")
        phone.wait_for_room(is_host=False)
        for name, value in ("mode", 3), ("first-to", 1), ("round-seconds", 1), ("bots", 0):
            self.ada.command(COMMAND_SET, name=name, value=value)
        self.ada.command(COMMAND_SET_MAPS, maps=["field"])
        self.ada.next_map()
        self.ada.command(COMMAND_START)
        phone.wait_for("round: ended")
        phone.wait_to_see("The match is over", "Score", "Wins", "Bea", f"Code {self.code}")
        self.assertNotIn("Next round", phone.text())

    def type_beside_the_podium(self, phone):
        phone.wait_for_page("Lobby")
        phone.wait_to_see("Rematch", "the match", "★ 1", "Say")
        phone.resize(800, 450)
        phone.wait_until(lambda: phone.evaluate("canvas.width") == 800)
        self.ada.chat(long_line("l"))
        phone.tap("Say")
        phone.type("well played")
        phone.wait_to_see("the match", long_line("l"), "Say well played")

    def test_a_vote_and_the_whole_chat_are_in_reach_during_a_public_game(self):
        self.ada = self.enter(self.server, "Ada")
        phone = self.open("#play")
        phone.wait_for("connection: playing")
        self.ada.chat(long_line("w"))
        self.ada.command(COMMAND_VOTE_MAP, maps=["klein"])
        phone.wait_to_see("Vote View")
        phone.tap_button("Escape")
        phone.wait_to_see("Play Message in a Bottle next?", "Vote yes", "Vote no")
        phone.tap("Vote no")
        phone.wait_for("notice: The vote to play Message in a Bottle next failed")
        phone.wait_to_see("Menu View")
        phone.tap_button("Escape")
        phone.open_page("Chat")
        phone.wait_to_see(f"Ada: {long_line('w')}", "Say")
