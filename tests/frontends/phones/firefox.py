"""Debian's own Firefox, which Playwright drives by WebDriver BiDi."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.frontends.phones.chromium import driver

_OFFLINE = {  # beyond what Playwright switches off
    "network.dns.disabled": True,  # the pages are at a numeric address
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
}
_LEAN = {"dom.ipc.processPrelaunch.enabled": False}


@contextmanager
def firefox():
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("this test needs firefox-esr")
    version = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout
    if int(re.search(r"\d+", version)[0]) <= 140:
        pytest.skip("Playwright cannot drive Firefox 140 or older")
    with driver() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=_OFFLINE | _LEAN
        )
        yield browser
        browser.close()
