"""The site beyond Chromium: a smoke test in Firefox and WebKitGTK, and an imitated iPad.

`pytest -m browsers` runs the smoke test. CONTRIBUTING.md says what it needs.
"""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest
from front_end import CHROMIUM, POINT
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from site_page import served

import cgt
from cgt.web.site import runtime
from cgt.web.site.additions import added
from cgt.web.site.build import build

PATIENCE = 180  # seconds
READY = ".cgt-play[aria-busy=false]"

# WebKit's driver has no log, so the page keeps its own list of errors.
KEEP_ERRORS = b"""
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
console.error = (...words) => errors.push(words.join(" "));
"""

# Safari on iPadOS 18 has no stack switching, and crashes in code that tests the type of a
# reference. Every module that Pyodide makes, but for Python itself, passes through one of these.
CRASH_ON_WASM_GC = b"""
{
  delete WebAssembly.Suspending;
  const REF_TEST = /,251,20,/;
  const crashing = (make) => (bytes) => {
    if (REF_TEST.test(new Uint8Array(bytes).join())) postMessage('{"broken": "WebKit crashed"}');
    return make(bytes);
  };
  const { compile, Module } = WebAssembly;
  const construct = crashing((bytes) => new Module(bytes));
  WebAssembly.compile = crashing(compile);
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => construct(bytes) });
}
"""
IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.5 Safari/605.1.15"
)


@pytest.fixture(scope="module")
def files():
    try:
        pyodide = runtime.cached() or runtime.keep(runtime.from_npm())
    except cgt.InputError as error:
        pytest.skip(f"needs Pyodide: {error}")
    return build(pyodide, added([], []))


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")
@pytest.mark.parametrize(("agent", "starts"), [(IPAD, True), (None, False)], ids=["iPad", "other"])
def test_an_ipad_is_spared_the_code_that_crashes_it(files, agent, starts):
    """Any other browser is given that code, which shows that the imitation notices it."""
    faulty = files | {"worker.js": CRASH_ON_WASM_GC + files["worker.js"]}
    with served(faulty) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(user_agent=agent)
        page.add_init_script(
            """window.news = [];
            window.Worker = class extends Worker {
              constructor(...given) {
                super(...given);
                this.addEventListener("message", ({ data }) => news.push(JSON.parse(data)));
              }
            };"""
        )
        page.goto(f"{server.url()}?play=pompoms+5+6")
        first = "() => news.find((message) => message.ready || message.broken)"
        heard = page.wait_for_function(first, timeout=PATIENCE * 1000).json_value()
        assert heard == ({"ready": True} if starts else {"broken": "WebKit crashed"})
        if starts:
            page.locator(READY).wait_for(timeout=PATIENCE * 1000)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(
        f"This test needs {names[0]} on the PATH."
    )


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    """MiniBrowser has no headless mode, so it gets a virtual screen."""
    options = webdriver.WebKitGTKOptions()
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = program("MiniBrowser", *map(str, found))
    options.add_argument("--automation")
    line = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: condition())

    def wait(self):
        self.until(lambda: self.find(READY))

    def open(self, play):
        self.driver.get(f"{self.address}index.html?{urlencode({'play': play})}")
        self.wait()

    def text(self, part):
        return self.find(f".cgt-play .cgt-{part}")[0].text

    def click(self, element):
        """Aim at a point of the window, since WebKit's driver cannot aim at a part of an SVG."""
        point = f"return ({POINT})(arguments[0])"
        x, y = self.until(lambda: self.driver.execute_script(point, element))
        mouse = ActionBuilder(self.driver)
        mouse.pointer_action.move_to_location(round(x), round(y)).click()
        mouse.perform()

    def act(self, element):
        """Click, and wait until Python has answered and the computer has moved."""
        serial = self.find(".cgt-play")[0].get_attribute("data-serial")
        self.click(element)
        self.until(lambda: self.find(f"{READY}:not([data-serial='{serial}'])"))

    def press(self, label):
        self.act(next(found for found in self.find(".cgt-play button") if found.text == label))

    def move(self):
        self.act(self.find(".cgt-play .cgt-move")[-1])

    @property
    def errors(self):
        return self.driver.execute_script("return errors")


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, files):
    page = files["index.html"].replace(b"<script", b'<script src="errors.js"></script><script', 1)
    watched = files | {"index.html": page, "errors.js": KEEP_ERRORS}
    with served(watched) as server, request.param() as driver:
        driver.set_window_size(1280, 1000)
        yield Tab(driver, server.url())


@pytest.mark.browsers
def test_the_gallery_leads_to_a_game_with_hints(tab):
    tab.driver.get(tab.address)
    assert len(tab.find("#gallery li")) >= len(cgt.catalogue())
    tab.click(tab.find("[data-play='pompoms']")[0])
    tab.wait()
    tab.press("Hint")
    assert "1+9" in tab.text("note")
    assert tab.errors == []


@pytest.mark.browsers
def test_a_whole_game_with_a_reload_and_a_review(tab):
    tab.open("hex 3")
    tab.move()
    told = tab.text("told")
    assert told.startswith("You played") and tab.errors == []
    tab.driver.refresh()
    tab.wait()
    assert tab.text("told") == told
    while tab.find(".cgt-play .cgt-move"):
        tab.move()
    assert "win" in tab.text("status")
    tab.press("Review")
    assert tab.text("review") and tab.errors == []


@pytest.mark.browsers
def test_a_game_with_hidden_ships(tab):
    tab.open("battleship --size 4 --fleet 3,2")
    tab.press("Ready")
    tab.move()
    assert any(reply in tab.text("told").lower() for reply in ("hit", "miss"))
    assert tab.errors == []
