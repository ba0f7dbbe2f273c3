import json
import re
import shlex
import shutil
import socket
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
import trimesh
from PIL import Image

from conftest import SMALL

REQUIRED = """protocol_version bundle_id software recipe bundle_kind status created_at generator source
    summary_path artifacts""".split()


def has_null(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return value is None or any(map(has_null, inner))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_recipe_publishes_a_bundle_of_the_protocol(desk):
    recipes = [recipe["name"] for recipe in desk.json("preview", "recipes")["recipes"]]
    assert recipes == ["quick", "cutaway", "four-view", "floor-plan"]
    for recipe in recipes:
        result = desk.json("preview", "capture", "--sim", "--recipe", recipe, "--width", "320")
        folder = Path(result["_bundle_dir"])
        assert re.fullmatch(rf"\d{{8}}T\d{{6}}Z_[0-9a-f]{{8}}_{recipe}", folder.name)
        manifest, summary = (json.loads(Path(result[key]).read_bytes()) for key in ["_manifest_path", "summary_path"])
        assert set(REQUIRED) <= set(manifest) and not has_null([manifest, summary])
        assert (manifest["protocol_version"], manifest["backend"]) == ("preview-bundle/v1", "sim")
        assert re.fullmatch("sha256:[0-9a-f]{64}", manifest["source"]["project_fingerprint"])
        assert (result["timestamp"], result["artifacts"]) == (manifest["created_at"], manifest["artifacts"])
        assert result["command"] == f"sketchrig preview capture --sim --recipe {recipe} --width 320 --json"
        for artifact in manifest["artifacts"]:
            path = folder / artifact["path"]
            assert path.stat().st_size == artifact["bytes"] and artifact["label"] and artifact["role"]
            if artifact["kind"] == "image":
                assert Image.open(path).convert("RGB").size == (artifact["width"], artifact["height"])


def test_the_scene_and_the_glb_hold_what_check_measures(desk):
    folder = Path(desk.json("preview", "capture", "--sim", *SMALL)["_bundle_dir"]) / "artifacts"
    scene = json.loads((folder / "scene.json").read_bytes())
    checked = {f"{it['kind']}:{it['id']}": it["bounds"] for it in desk.json("check")["objects"]}
    assert [it["id"] for it in scene["objects"]] == list(checked)
    for it in scene["objects"]:
        assert all(it["bounds"][end] == pytest.approx(checked[it["id"]][end], abs=1e-3) for end in ["min", "max"])
    width, depth, height = ((high - low) / 1000 for low, high in zip(*scene["bounds"].values()))
    assert trimesh.load(folder / "model.glb").extents == pytest.approx([width, height, depth], abs=1e-5)


def test_reading_changes_nothing_and_latest_tells_of_an_edit(desk):
    desk.start()
    assert desk.json("preview", "latest")["source_changed"] is False
    desk.remove("mirror")
    before = files_in(desk.project)
    assert desk.json("preview", "latest")["source_changed"] is True
    status = desk.json("preview", "live", "status")
    assert "live session main" in desk.run(*shlex.split(status["viewer_hints"]["inspect"])[1:])
    desk.run("previews", "html", status["current_bundle"], "-o", desk.folder / "page.html")
    assert files_in(desk.project) == before


def test_inspect_names_its_time_zone_and_what_it_cuts(desk):
    desk.start()
    for length in range(152, 162):
        desk.push("--command", "x" * length)
    text = desk.run("previews", "inspect")
    time = desk.steps()[-1]["command_finished_at"][:19].replace("T", " ")
    assert "11; the last 10 follow" in text and f"UTC  {'x' * 160}\n" in text
    assert f"11  {time} UTC  {'x' * 160}…\n" in text


def test_each_apply_adds_a_step_until_the_session_stops(desk):
    assert desk.json("preview", "live", "status")["active"] is False
    with desk.serving("sim", "--port", "0") as bridge:
        desk.json("preview", "live", "start", "--bridge", bridge, *SMALL)
        created = desk.json("apply", "--bridge", bridge)["created"]
        desk.json("apply", "--bridge", bridge, "--dry-run")
        desk.remove("mirror")
        assert desk.json("preview", "diff", "--apply", "--bridge", bridge, *SMALL)["summary"]["facts"]["removed"] == 1
        assert "not applied yet" in desk.push()["summary"]["warnings"][0]
        desk.json("apply", "--bridge", bridge)
        status = desk.json("preview", "live", "status")
        assert desk.json("preview", "live", "stop")["active"] is False
        desk.json("apply", "--bridge", bridge)
    steps = desk.steps()
    assert [step.get("changes") for step in steps] == [None, f"{created} added", "no changes", "1 removed"]
    assert (status["active"], status["publish_reason"]) == (True, "apply")
    assert (status["session_dir"], status["session_path"]) == (str(desk.session), str(desk.session / "session.json"))
    assert list(status["viewer_hints"]) == ["inspect", "html", "watch", "open"]
    summary, last = status["trajectory_summary"], steps[-1]
    assert (summary["total_commands"], status["current_bundle"]) == (4, last["bundle_dir"])
    latest = [summary["latest"][key] for key in ["command", "bundle", "timestamp"]]
    assert latest == [f"sketchrig apply --bridge {bridge} --json", last["bundle_dir"], last["command_finished_at"]]
    assert desk.json("preview", "diff", "2", "step-0004", *SMALL)["summary"]["headline"].endswith(": 1 removed")
    assert "is not active" in desk.run("preview", "live", "push", "--sim", status=2)


def test_a_refused_apply_adds_no_step(desk):
    desk.start()
    desk.edit(lambda model: model["components"]["mirror"].update(component_ref="unknown"))
    desk.run("apply", "--sim", status=1)
    assert len(desk.steps()) == 1
    desk.run("apply", "--sim", "--allow-partial")
    assert [(step["status"], step.get("changes")) for step in desk.steps()] == [("ok", None), ("partial", "1 removed")]


def test_evaluated_code_and_what_echoes_it_is_stored_nowhere(desk):
    desk.start()
    draw = "Sketchup.active_model.entities.add_group.entities.add_face([0,0,0], [1,0,0], [1,1,0])"
    codes = [f"{draw}; 'KEY-result'", f"{draw}; raise 'KEY-error'", "KEY-syntax )", f"{draw} # KEY-comment"]
    client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    calls = [("tools/call", {"name": "eval_ruby", "arguments": {"code": code}}) for code in codes]
    command, pipes = [desk.binary, "mcp", "--sim"], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=desk.project, env=desk.environment, text=True, **pipes) as server:
        for number, (method, params) in enumerate([("initialize", client), *calls]):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            assert "result" in json.loads(server.stdout.readline())
    desk.run("previews", "html", "-o", "review.html")
    assert [step["command"] for step in desk.steps()].count('eval_ruby {"code":"[redacted]"}') == 2
    assert [path for path, content in files_in(desk.project).items() if b"KEY-" in content] == []


def test_a_session_of_the_first_release_is_shown_without_its_code_or_false_changes(desk):
    shutil.copytree(Path(__file__).parent / "stored-by-0.1.0", desk.store)
    steps = desk.json("previews", "inspect")["trajectory"]["steps"]
    assert [step["publish_reason"] for step in steps] == ["live-start", "apply", "mcp-edit"]
    assert desk.steps()[1]["changes"] == "1 removed" and "changes" not in steps[1]
    bundle = desk.store / "quick" / steps[2]["bundle_id"]
    assert all(b"KEY-" in path.read_bytes() for path in [bundle / "manifest.json", desk.session / "session.json"])
    with desk.serving("sim", "--port", "0") as bridge:
        shown = [desk.json("preview", "live", "status"), desk.json("preview", "latest", "--bridge", bridge)]
    for reference in [desk.session, bundle]:
        page = Path(desk.json("previews", "html", reference)["path"]).read_text("utf-8")
        assert "data:image/png;base64," in page
        shown += [page, desk.run("previews", "inspect", reference), desk.json("previews", "inspect", reference)]
    with desk.serving("previews", "watch") as url:
        shown.append(build_opener(ProxyHandler({})).open(f"{url}since/0").read())
    assert all("[redacted]" in str(it) and "KEY-" not in str(it) for it in shown)


def test_the_extension_is_captured_and_named_as_the_backend(desk):
    with desk.serving("ruby", "--bridge-port", "0", "--serve") as bridge:
        desk.json("apply", "--bridge", bridge)
        built = desk.json("preview", "capture", "--bridge", bridge, "--recipe", "cutaway", *SMALL)
        assert desk.json("preview", "latest")["source_changed"] is False
    assert (built["backend"], built["artifacts"][0]["backend"], built["summary"]["warnings"]) == ("host", "host", [])
    assert desk.json("preview", "diff", "--sim", *SMALL)["summary"]["headline"].endswith(": no changes")


def test_the_simulator_never_stands_in_for_a_missing_bridge(desk):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*held.getsockname())
        for command in [["capture"], ["diff", "--apply"], ["live", "start"]]:
            assert f"no bridge at {address}" in desk.run("preview", *command, "--bridge", address, status=2)
    assert not desk.store.exists()


@pytest.mark.parametrize("name", ["..", "../out", "../../../../../out", "a/b", "a\\b", "C:out", "nul", ""])
def test_recipe_and_session_names_cannot_reach_outside(desk, name):
    before = set(desk.folder.rglob("*"))
    for text in [name, str(desk.folder / "out" / name)]:
        for verb in [["start", "--sim"], ["push", "--sim"], ["status"], ["stop"]]:
            assert "cannot be a name" in desk.run("preview", "live", *verb, "--session", text, status=2)
        for verb in [["capture"], ["latest"], ["live", "start"]]:
            assert "is not one of quick" in desk.run("preview", *verb, "--sim", "--recipe", text, status=2)
    assert set(desk.folder.rglob("*")) == before


def test_a_recipe_edited_into_a_session_cannot_reach_outside(desk):
    desk.start()
    path = desk.session / "session.json"
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "recipe": "../../../../out"}))
    assert "its recipe cannot be used" in desk.run("preview", "live", "push", status=2)
    assert not list(desk.folder.rglob("out"))


def test_open_hands_the_page_to_the_browser(desk):
    bundle = desk.json("preview", "capture", "--sim", *SMALL)["_bundle_dir"]
    assert "a bundle never changes" in desk.run("previews", "watch", bundle, status=2)
    desk.environment["BROWSER"] = str(desk.folder / "no-such-browser")
    out, err = desk.spawn("previews", "open", bundle).communicate()
    assert out.strip() == f"{bundle}.html" and f"open {bundle}.html yourself" in err
    assert "data:image/png;base64," in Path(out.strip()).read_text("utf-8")
