"""Debian's Chromium. Its DevTools can be any phone, and can run a test's script before the page's own."""

import contextlib
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from browser import FEWER_PICTURES, Browser

# This name leads to loopback too, but a page from it is one from the internet over plain HTTP.
FAR_HOST = "snakefold.example"
FLAGS = ["--headless", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--no-proxy-server",
         f"--host-resolver-rules=MAP {FAR_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"]
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9, "Space": 32, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40, "F1": 112}


class Chromium(Browser):
    def __init__(self, width=640, height=360, phone=False, density=1, environment=None):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = Service(shutil.which("chromedriver"), env=environment)
        super().__init__(webdriver.Chrome(service=service, options=options), phone)
        self.density = density
        self.resize(width, height)
        self.command("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)
        self.before_each_page(FEWER_PICTURES)

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def resize(self, width, height):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height, mobile=self.phone,
                     deviceScaleFactor=self.density)

    def set_notch(self, width):
        self.command("Emulation.setSafeAreaInsetsOverride", insets={"left": width})

    def before_each_page(self, script):
        self.command("Page.addScriptToEvaluateOnNewDocument", source=script)

    def take_log(self):
        return [(entry["message"], entry["level"] != "INFO") for entry in self.driver.get_log("browser")]

    def press(self, *keys):
        for key in keys:
            code = key if key in KEY_CODES else f"Key{key.upper()}"
            with self.within_a_picture() if key.startswith("Arrow") else contextlib.nullcontext():
                for kind in "rawKeyDown", "keyUp":
                    self.command("Input.dispatchKeyEvent", type=kind, key=key, code=code,
                                 windowsVirtualKeyCode=KEY_CODES.get(key) or ord(key.upper()))

    def insert_text(self, text):
        self.command("Input.insertText", text=text)

    def lower_finger(self, *path):
        for number, (x, y) in enumerate(path):
            self.command("Input.dispatchTouchEvent", type="touchMove" if number else "touchStart",
                         touchPoints=[{"x": x, "y": y}])

    def lift_finger(self):
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def click(self, x, y):
        for kind in "mouseMoved", "mousePressed", "mouseReleased":
            self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
