"""Debian's WebKitGTK, which has Safari's engine, on the display that the environment names."""

import contextlib
import pathlib
import shutil
import subprocess

from selenium import webdriver
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.webkitgtk.service import Service

from browser import Browser
from programs import DEADLINE


class WebKit(Browser):
    """Its MiniBrowser fetches nothing but the page that it is given."""

    def __init__(self, environment):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(pathlib.Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        del options.capabilities["platform"]
        self.environment = environment
        self.service = Service(shutil.which("WebKitWebDriver"), env=environment)
        self.service.start()
        super().__init__(webdriver.Remote(self.service.service_url, options=options, file_detector=UselessFileDetector()), phone=True)

    @contextlib.contextmanager
    def hidden(self, other_page):
        """The driver's tabs are windows, which hide nothing, so the page's own is taken off the display."""
        window = self.xdotool("search", "--onlyvisible", "--name", "Snakefold")
        self.xdotool("windowunmap", "--sync", window)
        yield
        self.xdotool("windowmap", "--sync", window)

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *words], env=self.environment, text=True, timeout=DEADLINE).strip()

    def close(self):
        super().close()
        self.service.stop()
