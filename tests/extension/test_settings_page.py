"""The settings page in a real browser, joined to the extension's real dialog code on the Ruby host."""

import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

# What SketchUp puts in the page: here each call waits to be carried to Ruby.
SKETCHUP_OBJECT = """
window.calls = [];
window.sketchup = new Proxy({}, {get: (_, name) => (...values) => calls.push([name, ...values])});
"""

RELAY = """
SketchrigHost.choose('Extensions', 'Sketchrig', 'Settings')
page = SketchrigHost.pages.last
server = TCPServer.new('127.0.0.1', 0)
puts JSON.generate([page.file, server.addr[1]])
browser = server.accept
browser.each_line do |line|
  call, accept = JSON.parse(line)
  SketchrigHost.answer(accept ? IDYES : IDNO) unless accept.nil?
  page.call(*call)
  SketchrigHost.run_for(0)
  browser.puts JSON.generate(scripts: page.scripts.shift(99), open: page.dialog.visible?,
                             stored: Sketchrig::Settings.load.to_h, asked: SketchrigHost.prompts.map(&:text))
end
"""


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    # On Ubuntu 24.04, AppArmor lets Chrome make its sandbox, but not a Chromium from outside Snap.
    options.binary_location = shutil.which("google-chrome") or shutil.which("chromium") or ""
    for flag in ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SKETCHUP_OBJECT})
        # The dialog's 460 x 600, less a title bar.
        size = {"width": 444, "height": 560, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        yield driver


class Dialog:
    def __init__(self, browser, ruby):
        self.browser, self.ruby = browser, ruby

    def __getitem__(self, name):
        return self.browser.find_element(By.ID, name)

    def type(self, name, text):
        self[name].clear()
        self[name].send_keys(text)

    def relay(self, accept=None):
        (call,) = self.browser.execute_script("return calls.splice(0)")
        print(json.dumps([call, accept]), file=self.ruby, flush=True)
        state = json.loads(self.ruby.readline())
        for script in state["scripts"]:
            self.browser.execute_script(script)
        return state


@pytest.fixture
def dialog(browser, tmp_path):
    sketchrig, archive = os.environ["SKETCHRIG"], tmp_path / "sketchrig.rbz"
    subprocess.run([sketchrig, "extension", "build", "-o", archive], check=True)
    command = [sketchrig, "ruby", "--load", archive, "--pref", "Sketchrig.port=4242", "-e", RELAY]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        page, port = json.loads(host.stdout.readline())
        with socket.create_connection(("127.0.0.1", port)) as link, link.makefile("rw") as ruby:
            browser.get(Path(page).as_uri())
            opened = Dialog(browser, ruby)
            assert not opened["save"].is_enabled(), "an empty form must not be saved"
            opened.relay()
            yield opened
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


def test_shows_the_stored_settings(dialog):
    assert [dialog[name].get_property("value") for name in ["host", "port", "log_level"]] == ["127.0.0.1", "4242", "info"]
    assert [dialog[name].is_selected() for name in ["autostart", "eval", "trust_local"]] == [False, True, False]


def test_enter_saves_every_field_and_closes(dialog):
    Select(dialog["log_level"]).select_by_value("debug")
    dialog.browser.find_element(By.XPATH, "//label[.='Start with SketchUp']").click()
    dialog["eval"].click()
    dialog.type("port", "5000" + Keys.ENTER)
    state = dialog.relay()
    assert (state["open"], state["asked"]) == (False, [])
    assert state["stored"] == {
        "host": "127.0.0.1",
        "port": 5000,
        "autostart": True,
        "log_level": "debug",
        "eval": False,
        "trust_local": False,
    }


def test_mistakes_show_beside_their_fields_and_fit_the_window(dialog):
    dialog.type("host", '"><img src=x onerror=alert(1)>')
    dialog.type("port", "65536")
    dialog["save"].click()
    assert dialog.relay()["stored"]["port"] == 4242
    assert "IP address" in dialog["host-problem"].text and "65535" in dialog["port-problem"].text
    assert dialog.browser.switch_to.active_element == dialog["host"]
    overflow = "const page = document.documentElement; return [page.scrollWidth - innerWidth, page.scrollHeight - innerHeight]"
    assert dialog.browser.execute_script(overflow) == [0, 0]

    dialog.type("host", "::1")
    dialog["save"].click()
    dialog.relay()
    assert (dialog["host-problem"].text, dialog["port"].get_attribute("aria-invalid")) == ("", "true")


def test_local_trust_waits_for_a_yes(dialog):
    dialog["trust_local"].click()
    dialog["save"].click()
    state = dialog.relay(accept=False)
    assert "every program" in state["asked"][0]
    assert (state["stored"]["trust_local"], dialog["form-problem"].text) == (False, "Nothing was saved.")

    dialog["save"].click()
    assert dialog.relay(accept=True)["stored"]["trust_local"] is True


def test_escape_discards(dialog):
    dialog.type("port", "5000" + Keys.ESCAPE)
    state = dialog.relay()
    assert (state["open"], state["stored"]["port"]) == (False, 4242)
