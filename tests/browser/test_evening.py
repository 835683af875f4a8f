"""An evening with friends, most of them on phones, and the failures that a link can lead to."""

import contextlib
import json
import re
import time

from chromium import Chromium
from operating import OperatorTest
from relay import Relay
from wire_client import COMMAND_KICK

QUERY = "?verbose&quality=low"
UPRIGHT, SIDEWAYS, LAPTOP = dict(width=390, height=664, phone=True), dict(width=640, height=340, phone=True), {}
PRIVATE, LOBBY = 4, 8
OFFLINE_SECONDS = 45
LONG_LINE = " ".join(f"word{number:03}" for number in range(20)) + "!"
# Three games share the machine, so each draws eight pictures a second.
FEW_FRAMES = "window.requestAnimationFrame = draw => setTimeout(() => draw(performance.now()), 125);"


class FriendsTest(OperatorTest):
    def setUp(self):
        super().setUp()
        self.port = 0
        self.start_attic()

    def start_attic(self):
        field = self.write("field.map", "name = Field\ntopology = torus\n[tiles]\n" + ("." * 24 + "\n") * 24)
        self.server = self.start_server("--web-port", self.port, "--bots", 0, "--mode", "territory", "--map", field,
                                        "--config", self.write("server.conf", "[server]\nname = The Attic\n"))
        self.url, self.port = re.search(r"the page is at (\S+:(\d+)/)", "".join(self.server.log)).groups()

    def open(self, address, screen):
        browser = self.enterContext(contextlib.closing(Chromium(**screen)))
        browser.before_each_page(FEW_FRAMES)
        browser.driver.get(address)
        self.addCleanup(lambda: browser.read_log() or self.assertEqual(set(browser.faults), set()))
        return browser

    def link(self, code):
        return f"{self.url}{QUERY}#{code}"

    def go_back(self, browser, page):
        browser.evaluate("history.back()")
        browser.wait_for_page(page)

    def use_a_second_tab(self, phone, name):
        """The new tab takes the seat, and the first says why and takes it back."""
        first, address, room = phone.driver.current_window_handle, phone.driver.current_url, phone.wait_for_room()
        place = {fact: room[fact] for fact in ("code", "seat", "team")}
        phone.driver.switch_to.new_window("tab")
        phone.before_each_page(FEW_FRAMES)
        phone.resize(UPRIGHT["width"], UPRIGHT["height"])
        phone.driver.get(address)
        phone.wait_for_room(**place)
        self.assertEqual([player["name"] for player in self.admin("players")].count(name), 1)
        phone.driver.close()
        phone.driver.switch_to.window(first)
        phone.wait_until(lambda: "another tab, and your seat is there" in phone.evaluate("message.textContent"))
        phone.skip_log()
        phone.driver.find_element("id", "resume").click()
        phone.wait_for("notice: You are back in your seat")
        phone.wait_for_room(**place)


class Evening(FriendsTest):
    def test_three_friends_end_in_one_room_with_the_right_tally(self):
        # The first round deals the teams, and from then on nobody's seat or team may change.
        self.places = {}
        self.line = self.enterContext(contextlib.closing(Relay(int(self.port))))
        self.ada = self.open(f"{self.line.url}{QUERY}#play", LAPTOP)
        self.bea = self.open(self.link("play"), UPRIGHT)
        self.vote_in_a_public_game()
        self.ada_opens_a_room()
        self.friends_follow_the_link()
        self.bea_changes_her_name()
        self.ada_chooses_the_game()
        self.play_a_match(ready="I am ready", start="Start")
        self.ada_reloads()
        self.ada_is_offline_while(self.chat, self.bea_opens_a_second_tab)
        self.the_server_restarts()
        self.play_a_match(ready="Rematch", start="Rematch")
        # The restarted server is closed before the browsers, which would log that it has gone.
        for browser in self.friends.values():
            browser.driver.get("about:blank")

    def say(self, browser, line):
        browser.fill("Say", line)

    def assert_all_are_in_their_places(self):
        for name, browser in self.friends.items():
            browser.wait_for_room(code=self.code, is_host=name == "Ada", tally=self.tally, **self.places[name])
            browser.wait_until(lambda: sorted(browser.wait_for_room()["people"]) == list(self.friends))
            browser.wait_for_page("Lobby")
            self.assertEqual(browser.evaluate("location.hash"), f"#{self.code}")
        self.assertEqual(sorted(player["name"] for player in self.admin("players")), list(self.friends))

    def vote_in_a_public_game(self):
        """A room with a host has no votes."""
        ada, bea = self.ada, self.bea
        for browser in ada, bea:
            browser.wait_for("connection: playing")
        bea.tap_button("Escape")
        bea.tap("Players")
        self.assertEqual(bea.find("Vote no")[1], 0)
        ada.press("t")
        ada.type("/vote map klein")
        ada.press("Enter")
        ada.wait_for("notice: Vote: play Message in a Bottle next")
        bea.tap("Vote no")
        for browser in ada, bea:
            browser.wait_for("notice: The vote to play Message in a Bottle next failed")

    def ada_opens_a_room(self):
        ada = self.ada
        self.go_back(ada, "Menu")
        ada.use("Leave")
        ada.use("Profile")
        ada.wait_for_text("The Attic")
        ada.fill("Name", "Ada")
        ada.wait_for_text("Ada")
        self.go_back(ada, "Title")
        ada.use("Host a game")
        ada.wait_for_page("Lobby")
        self.code = ada.wait_for_room(is_host=True)["code"]

    def friends_follow_the_link(self):
        """Bea's tab still shows the public game, and Cy has never seen the page."""
        self.bea.driver.get(self.link(self.code))
        self.bea.wait_for_room(code=self.code)
        self.cy = self.open(self.link(self.code), SIDEWAYS)
        self.friends = {"Ada": self.ada, "Bea": self.bea, "Cy": self.cy}
        for browser, name in (self.bea, "Bee"), (self.cy, "Cy"):
            browser.wait_for_page("Your name")
            browser.fill("Name", name)
            browser.wait_for_page("Lobby")
        self.ada.wait_until(lambda: sorted(self.ada.wait_for_room()["people"]) == ["Ada", "Bee", "Cy"])

    def bea_changes_her_name(self):
        self.bea.tap("Menu")
        self.bea.tap("Profile")
        self.bea.wait_for_text("Latest rounds")
        self.bea.fill("Name", "Bea")
        self.cy.wait_until(lambda: "Bea" in self.cy.wait_for_room()["people"])
        self.go_back(self.bea, "Menu")
        self.go_back(self.bea, "Lobby")

    def ada_chooses_the_game(self):
        """In four seconds a snake goes round the field and captures land, so nobody has to steer."""
        self.ada.use("Teams")
        for setting in "first-to 1", "round-seconds 4":
            self.say(self.ada, f"/set {setting}")
        for browser in self.friends.values():
            browser.wait_for_text("First to 1", "0:04")

    def ada_reloads(self):
        self.cy.skip_log()
        self.ada.driver.refresh()
        for news in "Ada is away", "Bea is now the host", "Ada is back", "Ada is now the host":
            self.cy.wait_for(f"notice: {news}")
        self.ada.wait_for("notice: You are back in your seat")
        self.assert_all_are_in_their_places()

    def play_a_match(self, ready, start):
        for browser in self.bea, self.cy:
            browser.tap(ready)
        self.ada.use(start)
        for browser in self.bea, self.cy:
            browser.wait_for("round: started")
        self.bea.wait_for_text("The match is over")
        self.assertNotIn("Next round", self.bea.text())
        for browser in self.friends.values():
            browser.wait_for_page("Lobby")
        if not self.places:
            rooms = {name: browser.wait_for_room() for name, browser in self.friends.items()}
            self.places = {name: {"seat": room["seat"], "team": room["team"]} for name, room in rooms.items()}

        # The tally is of this match alone: one win for each of a team, and the points that the server stored.
        self.tally = self.ada.wait_for_room()["tally"]
        teams = [{name for name, place in self.places.items() if place["team"] == team} for team in (1, 2)]
        self.assertIn({name for name, (wins, _) in self.tally.items() if wins}, teams)
        self.assertEqual({wins for wins, _ in self.tally.values()}, {0, 1})
        self.wait_until(lambda: self.stored_tally() == self.tally)
        self.assert_all_are_in_their_places()

    def stored_tally(self):
        (description,), = self.query("SELECT description FROM rooms")
        return {line["name"]: [line["wins"], line["points"]] for line in json.loads(description)["lobby"]["tally"]}

    def ada_is_offline_while(self, *steps):
        ada = self.ada
        ada.use("Players")
        ada.wait_for_page("Players")
        self.line.is_online = False
        comes_back = time.monotonic() + OFFLINE_SECONDS
        ada.wait_for_text("Players", "Reconnecting…")
        for step in steps:
            step()
        ada.wait_for_page("Not connected")
        self.server.wait_for("Ada left: Your game stopped")
        time.sleep(max(comes_back - time.monotonic(), 0))
        self.line.is_online = True
        ada.use("Try again")
        self.assert_all_are_in_their_places()
        ada.take_faults("WebSocket")

    def chat(self):
        self.say(self.cy, LONG_LINE)
        for browser in self.bea, self.cy:
            browser.wait_until(lambda: f"Cy: {LONG_LINE}" in " ".join(browser.screen()["in_sight"].split()))

    def bea_opens_a_second_tab(self):
        self.use_a_second_tab(self.bea, "Bea")

    def the_server_restarts(self):
        self.server.stop()
        for browser in self.friends.values():
            browser.wait_for_text("Lobby", "The server has stopped.")
        self.start_attic()
        for browser in self.friends.values():
            browser.wait_for_text("The server has restarted.")
            browser.take_faults("WebSocket")
        self.assert_all_are_in_their_places()


class DeadEnds(FriendsTest):
    def take_first_way(self, browser, words, label):
        menu = browser.wait_for_page("Not connected")
        self.assertIn(words, browser.text())
        self.assertNotIn("arena", browser.text())
        self.assertEqual(menu["widgets"][0]["label"], label)
        browser.skip_log()
        browser.tap(label)
        browser.wait_for("connection: playing")

    def test_each_failure_says_what_happened_and_its_first_button_works(self):
        browser = self.open(f"{self.url}?view=bogus#BCDFGH", UPRIGHT)
        browser.wait_until(lambda: "?view=bogus" in browser.evaluate("message.textContent"))
        browser.driver.find_element("id", "resume").click()
        browser.wait_until(lambda: browser.driver.current_url == f"{self.url}#BCDFGH")
        self.server.wait_for("No room has that code")

        browser.driver.get(self.link("BCDFGH"))
        self.take_first_way(browser, "No room has that code", "Open a new room")
        own_code = browser.wait_for_room(is_host=True)["code"]

        host = browser.friend = self.enter(self.server, "Ada", flags=PRIVATE | LOBBY)
        code, = {arena["code"] for arena in self.admin("arenas")} - {own_code}
        browser.driver.get(self.link(code))
        browser.wait_for_page("Your name")
        browser.fill("Name", "Pest")
        browser.wait_for_room(people=["Ada", "Pest"])
        host.command(COMMAND_KICK, name="Pest")
        browser.friend = None
        self.take_first_way(browser, "The host removed you from the room", "Play a public game")
        browser.wait_until(lambda: browser.evaluate("location.hash") == "#play")
        self.use_a_second_tab(browser, "Pest")

        browser.tap_button("Escape")
        browser.tap("Keep it")
        browser.wait_for_text("“Field” is now among your maps")
        self.admin("ban", "Pest")
        self.take_first_way(browser, "You are banned", "Play against bots")

    def test_a_spectator_who_reloads_still_watches_and_a_failed_import_names_no_path(self):
        browser = self.open(self.url + QUERY, UPRIGHT)
        browser.tap("Rooms")
        browser.wait_for_text("Nobody is playing")
        browser.tap("Watch")
        browser.wait_for_room(seat=-1)
        browser.driver.refresh()
        browser.wait_for_room(seat=-1)

        self.go_back(browser, "Menu")
        for label in "Leave", "Profile", "Identity":
            browser.tap(label)
        browser.evaluate("(HTMLInputElement.prototype.click = () => { window.isPicking = true; }, 0)")
        browser.tap("Import")
        browser.wait_until(lambda: browser.evaluate("window.isPicking"))
        browser.driver.find_element("id", "picker").send_keys(str(self.write("holiday.txt", "Dear all,")))
        browser.wait_for_text("That file is not a Snakefold identity")
