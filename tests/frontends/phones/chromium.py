"""Real Chromium, as phones and a TV."""

import json
import os
import shutil
from contextlib import contextmanager

import pytest

PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1280, "height": 720}}
_LOCAL_NAMES = "MAP *.local 127.0.0.1, MAP *.local. 127.0.0.1"  # so that no question goes out on the network


def driver():
    playwright = pytest.importorskip("playwright.sync_api", reason="the page's tests need playwright")
    playwright.expect.set_options(timeout=20_000)
    return playwright.sync_playwright()


@contextmanager
def chromium():
    if not (program := shutil.which("chromium")):
        pytest.skip("the page's tests need chromium")
    with driver() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-background-networking", "--no-proxy-server", f"--host-resolver-rules={_LOCAL_NAMES}"],
        )
        yield browser
        browser.close()


def expect(subject):
    from playwright.sync_api import expect

    return expect(subject)


class Devices:
    """Each device has storage of its own. Script errors, broken policies and outside requests are noted in `faults`."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.faults = []

    def open(self, url, kind=PHONE, tokens=(), **options):
        origin = "/".join(url.split("/")[:3])
        pocket = {"code": "", "seats": [{"token": token, "drafts": {}} for token in tokens]}
        stored = [{"origin": origin, "localStorage": [{"name": "voicegame", "value": json.dumps(pocket)}]}]
        state = {"storage_state": {"origins": stored}} if tokens else {}
        context = self._browser.new_context(**kind | state | options, reduced_motion="reduce")
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(origin) or self.faults.append(request.url))
        page.goto(url)
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name)


def tap(page, name, *, twice=False):
    """Returns once the mod has answered. `twice` is for a button that the first tap only arms."""
    if twice:
        button(page, name).tap()
    with page.expect_response("**/act"):
        button(page, "Tap again" if twice else name).tap()


def box(page):
    return page.get_by_role("textbox", name="Your fake")


def hand_in(page, text):
    box(page).fill(text)
    tap(page, "Hand it in")


def type_code(page, code):
    page.get_by_label("The code").fill(code)
    page.keyboard.press("Enter")
