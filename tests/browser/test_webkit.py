"""The main journey in WebKit, Safari's engine. Playwright cannot drive a system's own build."""

import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from armies.models import Army
from tests.support import sheet_of


class Relay(socketserver.ThreadingTCPServer):
    """A connection to the server that can be cut, since WebDriver cannot take a browser offline."""

    daemon_threads = True

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.target = urlsplit(server_url)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.is_cut = False

    def finish_request(self, browser, address):
        with socket.create_connection((self.target.hostname, self.target.port)) as server:
            threading.Thread(target=self.pass_on, args=(server, browser), daemon=True).start()
            self.pass_on(browser, server)

    def pass_on(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and not self.is_cut:
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class Person:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, 30, 0.1, ignored_exceptions=[WebDriverException])
        return waiting.until(lambda driver: condition(), f"Waited in vain for {what}")

    def visible(self, xpath):
        found = self.driver.find_elements(By.XPATH, xpath)
        return next((element for element in found if element.is_displayed()), None)

    def click(self, xpath):
        def clicked():
            if element := self.visible(xpath):
                self.driver.execute_script(
                    "arguments[0].scrollIntoView({block: 'center'})", element
                )
                element.click()
            return element

        self.until(clicked, xpath)

    def press(self, name):
        named = f"starts-with(normalize-space(), '{name}') or @aria-label='{name}'"
        self.click(f"//*[self::a or self::button or self::summary][{named}]")

    def choose(self, option):
        self.click(f"//input[@value='{option}']/ancestor::label")

    def field(self, id):
        return self.until(lambda: self.visible(f"//*[@id='{id}']"), id)

    def sees(self, selector, text):
        element = (By.CSS_SELECTOR, selector)
        self.until(lambda: text in self.driver.find_element(*element).text, f"{text} in {selector}")


@pytest.fixture
def new_browser(monkeypatch):
    driver_path = shutil.which("WebKitWebDriver")
    if not (driver_path and shutil.which("Xvfb")):
        pytest.skip("WebKitWebDriver or Xvfb is not on PATH, so WebKit was not tested.")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        monkeypatch.setenv("GDK_BACKEND", "x11")

        def start():
            service = webdriver.WebKitGTKService(driver_path)
            return stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))

        yield start


@pytest.fixture
def relay(live_server):
    with Relay(live_server.url) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium, of its own code
def test_the_main_journey(live_server, rulesets, relay, new_browser):
    she, friend = Person(new_browser()), Person(new_browser())
    she.driver.get(relay.url)
    she.press("Start a Squads army")
    she.press("Add a unit")
    she.press("Add Infantry")
    she.sees("#unit-total", "60")
    she.press("Quality")
    she.choose("quality.high")
    she.sees("#army-total", "72")

    she.press("Share")
    she.press("Make an edit link")
    link = she.until(lambda: she.visible("//input[contains(@value, '/join/')]"), "the link")
    friend.driver.get(live_server.url + urlsplit(link.get_attribute("value")).path)
    friend.press("Join as an editor")
    friend.press("Edit Infantry")
    friend.field("f-name").send_keys(Keys.END, " Aces")
    friend.sees("#save-status", "Saved")
    army = Army.objects.get()
    she.driver.get(relay.url + army.units.get().get_absolute_url())
    she.sees("#presence", "open")
    friend.press("Armor")
    friend.choose("armor.light")
    she.sees("#unit-total", str(72 + 19))

    relay.is_cut = True
    for person, text in ((she, "Hold the bridge"), (friend, "Take the hill")):
        person.press("Notes")
        person.field("f-notes").send_keys(text)
    she.press("Raise Figures")
    she.sees("#unsaved", "No connection")
    friend.sees("#save-status", "Saved")
    relay.is_cut = False
    she.sees("#unit-notes .conflict", "Take the hill")
    she.press("Use mine")
    she.sees("#save-status", "Saved")
    notes = friend.field("f-notes")
    friend.until(lambda: notes.get_property("value") == "Hold the bridge", "her notes")
    (unit,) = sheet_of(army).design.units
    assert (unit.name, unit.notes, unit.figures) == ("Infantry Aces", "Hold the bridge", 6 + 1)

    total = she.field("army-total").text
    friend.sees("#army-total", total)
    she.press("Print")
    she.sees(".roster", "Infantry Aces")
    she.sees(".roster .total", total)
