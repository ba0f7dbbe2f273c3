"""The published viewer, cli-anything-hub 0.4.1, with its telemetry off."""

from pathlib import Path

from selenium.webdriver.support.wait import WebDriverWait

from conftest import SMALL

LOADED = "return [...document.images].filter(image => image.naturalWidth > 0).length"


def test_it_reads_each_kind_of_bundle(desk, browser):
    recipes = ["quick", "four-view", "floor-plan"]
    bundles = [desk.json("preview", "capture", "--sim", "--recipe", it, *SMALL) for it in recipes]
    desk.remove("mirror")
    bundles.append(desk.json("preview", "diff", *SMALL))
    for ours, pictures in zip(bundles, [1, 5, 1, 3]):
        folder, page = ours["_bundle_dir"], desk.folder / "page.html"
        theirs = desk.json("previews", "inspect", folder, program="cli-hub")
        assert theirs == {**desk.json("previews", "inspect", folder), "trajectory": None}
        assert ours["summary"]["headline"] in desk.run("previews", "inspect", folder, program="cli-hub")
        desk.run("previews", "html", folder, "-o", page, program="cli-hub")
        browser.get(page.as_uri())
        # That page loads its pictures lazily, after the load event.
        browser.execute_script("for (const image of document.images) image.loading = 'eager'")
        WebDriverWait(browser, 60).until(lambda _: browser.execute_script(LOADED) == pictures)


def test_it_reads_a_session_and_follows_it_live(desk, browser):
    desk.start()
    desk.json("apply", "--sim")
    theirs = desk.json("previews", "inspect", desk.session, program="cli-hub")
    steps = desk.steps()
    assert theirs["current_bundle"]["bundle_dir"] == steps[1]["bundle_dir"]
    assert (theirs["trajectory"]["step_count"], theirs["trajectory"]["current_step_id"]) == (2, "step-0002")
    pairs = lambda rows: [(row["command"], row["bundle_id"]) for row in rows]
    assert pairs(theirs["trajectory"]["entries"]) == pairs(steps)
    assert "sketchrig apply --sim" in desk.run("previews", "inspect", desk.session, program="cli-hub")

    watch = ["previews", "watch", desk.session, "--port", "0", "--poll-ms", "250"]
    with desk.serving(*watch, program="cli-hub") as url:
        browser.get(url)
        bundle = Path(desk.push("--command", "a later step")["current_bundle"]).name
        shown = lambda _: browser.execute_script("return document.body.innerText")
        WebDriverWait(browser, 60).until(
            lambda _: "a later step" in shown(_) and bundle in shown(_) and browser.execute_script(LOADED) == 1
        )
