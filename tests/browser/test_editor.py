"""A quest is drawn by touch on a phone, and a second browser wins it from its link."""

from test_daily import AS_A_PHONE
from test_page import PageTest

COLUMNS, ROWS = 8, 6
# The sheet keeps this far from the edges of the stage, in a phone's pixels.
MARGIN = 20 * 360 / 420


class Editor(PageTest):
    def place(self, browser, x, y):
        left, top, width, height = browser.find("The map")[0]
        cell = (width - 2 * MARGIN) / COLUMNS
        return left + MARGIN + x * cell, top + height / 2 + (y - ROWS / 2) * cell

    def test_a_klein_bottle_quest_with_a_portal_survives_a_reload_and_is_won_from_its_link(self):
        self.serve_static_page()
        maker = self.open("#edit", AS_A_PHONE, width=360, height=640, phone=True)
        maker.tap("Klein bottle")
        maker.tap("Quest")
        maker.wait_for_page("Editor")
        maker.touch(*(self.place(maker, x, y) for x, y in [(4.5, 2.5), (6.5, 2.5), (6.5, 4.5), (4.5, 4.5), (4.5, 3.5)]))
        maker.wait_for_text("It cannot be won")
        maker.wait_for("map saved")
        maker.driver.refresh()
        maker.wait_for_text("It cannot be won")
        maker.tap("Portal")
        maker.touch(self.place(maker, 2.9, 1.5), self.place(maker, 4, 2), self.place(maker, 5.1, 3.5))
        maker.tap("Done")
        maker.wait_for_text("It can be won in 2 moves")
        maker.tap("Send")
        maker.tap("Share")
        link = maker.wait_until(lambda: maker.evaluate("window.shared"))[1]

        player = self.open(link.removeprefix(self.url))
        player.wait_for_text("0 moves · par 2")
        player.press("ArrowRight", "ArrowRight")
        player.wait_for_text("Perfect")
