"""Debian's Firefox, on the display that the environment names."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.firefox.service import Service

from browser import Browser

# The driver already turns off updates and most reports. With no names to look up, the rest get nowhere.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5,
               "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
               "toolkit.telemetry.enabled": False, "datareporting.policy.dataSubmissionEnabled": False,
               "webgl.force-enabled": True, "dom.w3c_touch_events.enabled": 1,
               "media.autoplay.default": 1, "dom.ipc.processPrelaunch.enabled": False,
               "full-screen-api.transition-duration.enter": "0 0", "full-screen-api.transition-duration.leave": "0 0",
               "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": False}


class Firefox(Browser):
    def __init__(self, environment, downloads):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        for name, value in {**PREFERENCES, "browser.download.dir": str(downloads)}.items():
            options.set_preference(name, value)
        service = Service(shutil.which("geckodriver"), log_path=os.devnull, env=environment)
        super().__init__(webdriver.Firefox(service=service, options=options), phone=True)
