"""A map in a link, on a host that has no game server."""

from test_daily import AS_A_PHONE
from test_page import PageTest

QUEST = "name = {}\nauthor = <b>Bea</b>\nkind = quest\nlength = 1\npar = 2\n[tiles]\n@.g\n...\n...\n"


class Links(PageTest):
    def link_to(self, name):
        return self.run_program("snakefold-map", "link", self.write("quest.map", QUEST.format(name)))[0].strip()

    def test_a_newcomer_wins_a_linked_quest_after_a_reload_and_sends_it_on_and_a_cut_link_says_so(self):
        self.serve_static_page()
        link = self.link_to("Two Steps")
        browser = self.open(link + ".", AS_A_PHONE, width=360, height=640, phone=True)
        browser.wait_for_text("“Two Steps”, by <b>Bea</b>")
        self.assertEqual(browser.evaluate("location.hash"), link)
        browser.skip_log()
        browser.driver.refresh()
        for moves in "0 moves", "1 move":
            browser.wait_for_text(moves)
            browser.tap_button("Right")
        browser.wait_for("saved: Quest")
        browser.tap_button("Return")
        browser.tap("Send it")
        browser.tap("Share")
        self.assertEqual(browser.wait_until(lambda: browser.evaluate("window.shared")),
                         ["Two Steps", self.url + link, "touchend"])
        browser.tap("Download the file")
        self.assertEqual(self.run_program("snakefold-map", "link", self.take_download(browser, "two-steps.map"))[0].strip(), link)
        browser.driver.back()
        browser.wait_for_page("This map")

        self.visit(browser, self.link_to("Another")[:-5])
        browser.wait_for_text("This link was cut short")
        browser.driver.back()
        browser.tap("Make a map")
        browser.fill("Paste a link", "Here is a long message. " * 100 + self.link_to("Pasted"))
        browser.wait_for("map: Pasted")
