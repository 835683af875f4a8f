"""The daily puzzle on the page, with and without a game server."""

import datetime
import json

from chromium import KEY_CODES
from test_page import ARROWS, NOTE_GESTURES, PageTest

# Safari shares only while the player's own event is being handled.
AS_A_PHONE = "navigator.share = async ({ text, url }) => { window.shared = [text, url, window.event?.type]; };"

# No picture comes between a key's two events, so a slow one cannot make it repeat.
PRESS_AT_ONCE = """const [code, keyCode] = arguments;
    for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code, key: code, keyCode }));"""


class Daily(PageTest):
    def open_at_noon(self, script, **screen):
        """The browser's time zone is one in which midnight cannot pass during the test."""
        now = datetime.datetime.now(datetime.timezone.utc)
        self.today = now.date()
        browser = self.open("", script, **screen)
        browser.wait_for("page: Title")
        browser.command("Emulation.setTimezoneOverride", timezoneId=f"Etc/GMT{now.hour - 12:+d}")
        return browser

    def wait_for_puzzle(self, browser, date):
        browser.wait_for(f"map: {date:%A}'s puzzle")

    def win(self, browser, date):
        """Ends on the daily page, and returns the number of moves."""
        puzzle = self.write("day.map", self.run_program("snakefold-map", "daily", date)[0])
        solved = json.loads(self.run_program("snakefold-map", "--json", "solve", puzzle)[0])
        for letter in solved["solution"]:
            browser.command("Input.dispatchKeyEvent", type="rawKeyDown" if letter.islower() else "keyUp", key=" ",
                            code="Space", windowsVirtualKeyCode=KEY_CODES["Space"])
            arrow = ARROWS[letter.upper()]
            browser.driver.execute_script(PRESS_AT_ONCE, arrow, KEY_CODES[arrow])
            browser.wait_frames(1)
        browser.wait_for("saved: Quest")
        browser.press("Enter")
        browser.wait_for_page("Daily puzzle")
        return solved["moves"]

    def test_a_link_plays_todays_puzzle_and_the_win_is_shared_on_the_board_and_there_after_a_reload(self):
        browser = self.open_at_noon(AS_A_PHONE, width=360, height=640, phone=True)
        self.visit(browser, "#daily")
        self.wait_for_puzzle(browser, self.today)
        browser.driver.refresh()
        self.wait_for_puzzle(browser, self.today)
        self.assertEqual(browser.evaluate("location.hash"), "#daily")
        moves = self.win(browser, self.today)
        browser.wait_for_text("You are number 1 of 1.")
        self.assertEqual([row["moves"] for row in self.admin("daily", "--date", self.today)], [moves])
        browser.tap("Share")
        self.assertEqual(browser.wait_until(lambda: browser.evaluate("window.shared")),
                         [f"Snakefold daily {self.today}: ★ {moves} moves, par {moves}, no help, streak 1",
                          self.url + "#daily", "touchend"])
        browser.driver.back()
        browser.wait_for_page("Title")

        browser.skip_log()
        browser.driver.refresh()
        browser.wait_for("page: Title")
        browser.tap("Daily puzzle")
        browser.wait_for_text("Play again", "1 Streak")

    def test_a_past_day_is_played_from_a_host_with_no_game_server_and_a_future_one_is_refused(self):
        self.serve_static_page()
        browser = self.open_at_noon(NOTE_GESTURES)
        yesterday = self.today - datetime.timedelta(days=1)
        self.visit(browser, f"#daily-{yesterday}")
        self.wait_for_puzzle(browser, yesterday)
        self.assertEqual(browser.evaluate("location.hash"), f"#daily-{yesterday}")
        moves = self.win(browser, yesterday)
        browser.wait_for_text("0 Streak", "1 Solved")
        self.assertNotIn("board", browser.text())
        browser.use("Copy result")
        self.assertEqual(browser.wait_until(lambda: browser.evaluate("window.copied")),
                         f"Snakefold daily {yesterday}: ★ {moves} moves, par {moves}, no help {self.url}#daily-{yesterday}")

        self.visit(browser, f"#daily-{self.today + datetime.timedelta(days=1)}")
        browser.wait_until(lambda: "cannot use the part" in browser.evaluate("message.textContent"))
