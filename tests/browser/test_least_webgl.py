"""The page on the weakest graphics that WebGL 2 allows."""

import pathlib
import re

from test_page import PageTest

LEAST_WEBGL = pathlib.Path(__file__).with_name("least_webgl.js").read_text()
# It is narrow only to be quick. Even a part of it is over 2048 pixels high.
TALL_PHONE = dict(width=320, height=1400, density=3, phone=True)
LARGEST_MAP = "name = Largest\ntopology = torus\n[tiles]\n" + ("." * 1024 + "\n") * 1024


class LeastWebgl(PageTest):
    def test_every_view_the_largest_map_and_the_editor_keep_to_the_least_limits(self):
        server = self.start_server("--state-dir", self.home / "large", "--web-port", 0, "--bots", 0, "--mode", "territory",
                                   "--map", self.write("largest.map", LARGEST_MAP))
        self.url = re.search(r"the page is at (\S+)", "".join(server.log))[1]
        browser = self.open("&quality=high#play", LEAST_WEBGL, **TALL_PHONE)
        browser.wait_for("connection: playing")
        browser.see_every_view()
        self.assert_is_at_the_limit(browser)

        self.visit(browser, "#edit")
        for label in "Klein bottle", "Arena":
            browser.tap(label)
        browser.wait_for_page("Editor")
        # These are the sheet, the shape and both.
        for _ in range(3):
            browser.press("v")
            browser.wait_frames()
        self.assert_is_at_the_limit(browser)
        self.assertGreater(browser.evaluate("mostUsed.MAX_TEXTURE_SIZE"), 1500)

        # A screen that fits has all of its pixels.
        browser.resize(400, 320)
        browser.wait_until(lambda: browser.evaluate("[canvas.width, canvas.height]") == [1200, 960])

    def assert_is_at_the_limit(self, browser):
        """Going over a limit is a fault in the log. This shows that each limit was measured, and the size reached."""
        self.assertEqual(browser.evaluate("Object.keys(leastLimits).filter(limit => !mostUsed[limit])"), [])
        self.assertAlmostEqual(browser.evaluate("canvas.height"), 2048, delta=1)
