"""The reports of `sketchrig conform`, as a browser and a CI server read them."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

HOSTILE = "</pre><img src=x onerror=document.title=1>"
SCENARIO = f"""
version: 1
cases:
  - {{id: fine, steps: [{{tool: get_version}}]}}
  - {{id: later, needs: [slow], steps: [{{tool: get_version}}]}}
  - id: shelf/size
    title: "{HOSTILE}"
    rule: TOOL-6
    steps:
      - tool: create_component
        args: {{type: cube, dimensions: [800, 300, 18], name: "{HOSTILE}\\e"}}
        expect: {{name: "shelf\\0"}}
"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("报告 reports")
    (folder / "shelf.yaml").write_text(SCENARIO)
    command = "conform shelf.yaml --target one=sim --target two=sim --html out/r.html --junit out/r.xml"
    assert subprocess.run([os.environ["SKETCHRIG"], *command.split()], cwd=folder).returncode == 1
    return folder / "out"


@pytest.fixture(scope="module")
def page(reports):
    options = webdriver.ChromeOptions()
    for argument in ["--headless=new", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.get((reports / "r.html").as_uri())
        yield driver


def texts(root, selector):
    return [element.text for element in root.find_elements(By.CSS_SELECTOR, selector)]


def test_the_matrix_has_a_column_for_each_target(page):
    assert texts(page, "#matrix thead th") == ["Profile", "one", "two"]
    assert texts(page, "#matrix .badge") == ["1 passed", "1 failed", "1 skipped"] * 2


def test_a_failure_opens_to_its_transcript_and_picture(page):
    details = page.find_element(By.TAG_NAME, "details")
    details.find_element(By.TAG_NAME, "summary").click()
    assert texts(details, "dt") == ["rule", "step", "expected", "observed", "rerun"]
    assert any("create_component" in line for line in texts(details, "pre .sent"))
    assert details.find_element(By.TAG_NAME, "img").get_property("naturalWidth") == 480


def test_the_filter_hides_and_shows_cases_without_findings(page):
    passing = page.find_element(By.ID, "fine")
    assert not passing.is_displayed()
    page.find_element(By.ID, "findings-only").click()
    assert passing.is_displayed()


def test_text_stays_text_and_nothing_is_fetched(page):
    assert HOSTILE in texts(page.find_element(By.ID, "shelf/size"), "small")
    assert page.title == "Sketchrig conformance: failed"
    assert page.get_log("browser") == []


def test_junit_is_well_formed_whatever_the_bridge_said(reports):
    suites = ElementTree.parse(reports / "r.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("6", "2")
    assert [suite.get("name") for suite in suites] == ["one.scenarios", "two.scenarios"]
    assert HOSTILE in suites.find(".//failure").text
