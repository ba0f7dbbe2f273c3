"""A kill or a second publisher never tears a file or loses a step."""

import json
import random
import time
from pathlib import Path

import pytest
from PIL import Image

KILLS = 200
# Past 256 KiB, a push stops copying the history and brings a spare up to date instead.
HISTORIES = pytest.mark.parametrize("earlier", [1, 600], ids=["short", "long"])


def begin(desk, earlier):
    desk.start()
    path = desk.session / "trajectory.json"
    history = json.loads(path.read_bytes())
    numbered = ({"step_index": index, "step_id": f"step-{index:04}"} for index in range(1, earlier + 1))
    history["steps"] = [{**history["steps"][0], **number} for number in numbered]
    path.write_text(json.dumps(history))
    desk.push()
    return desk.steps()


def assert_whole_bundle(folder):
    for artifact in json.loads((folder / "manifest.json").read_bytes())["artifacts"]:
        assert (folder / artifact["path"]).stat().st_size == artifact["bytes"]
    assert json.loads((folder / "summary.json").read_bytes())["headline"]
    Image.open(folder / "artifacts/hero.png").load()


def assert_whole_session(desk, known):
    history = json.loads((desk.session / "trajectory.json").read_bytes())
    steps = history["steps"]
    assert steps[: len(known)] == known and history["step_count"] == len(steps)
    assert [step["step_index"] for step in steps] == list(range(1, len(steps) + 1))
    head = json.loads((desk.session / "session.json").read_bytes())
    assert head["status"] == "active" and head["trajectory_step_count"] <= len(steps)
    for folder in [desk.session / "current", steps[-1]["bundle_dir"], head["current_bundle_dir"]]:
        assert_whole_bundle(Path(folder))
    return steps


def push_until(desk, seconds):
    """Kills a push that long after it begins to write. Returns how long it wrote, if it ended."""
    published = desk.store / ".newest/quick"
    seen, staging = published.read_text(), desk.store / ".staging"
    stamp = lambda: next((it.stat().st_mtime_ns for it in [staging] if it.exists()), None)
    with desk.spawn("preview", "live", "push") as process:
        try:
            left = stamp()
            while process.poll() is None and stamp() == left and published.read_text() == seen:
                pass
        except FileNotFoundError:
            pass
        began = time.monotonic()
        while process.poll() is None and time.monotonic() - began < seconds:
            pass
        took = time.monotonic() - began
        process.kill()
        assert process.wait() in (0, -9), process.stderr.read()
        return took if process.returncode == 0 else None


@HISTORIES
def test_a_push_killed_at_200_random_moments_leaves_every_file_whole(desk, earlier):
    known, chance, killed = begin(desk, earlier), random.Random(8), 0
    span = 0.01
    while killed < KILLS:
        if chance.random() < 0.1:
            desk.edit(lambda model: model.update(project_name=f"Take {killed}"))
        ended = push_until(desk, chance.uniform(0, span))
        # The moments follow this machine's pace, so that they spread over all of the writing.
        span *= 1.03 if ended is None else 0.85
        killed += ended is None
        steps = assert_whole_session(desk, known)
        assert len(steps) - len(known) in ([0, 1] if ended is None else [1])
        known = steps
    for path in desk.store.rglob("*.json"):
        json.loads(path.read_bytes())
    for folder in (desk.store / "quick").iterdir():
        assert_whole_bundle(folder)
    assert desk.push()["trajectory_summary"]["total_commands"] == len(known) + 1
    assert not list(desk.store.rglob("*.tmp")) and not (desk.store / ".staging").exists()


@HISTORIES
def test_publishers_at_once_lose_no_step_and_a_reader_sees_only_whole_files(desk, earlier):
    known = begin(desk, earlier)
    commands = [f"writer {number}" for number in range(12)]
    writers = [desk.spawn("preview", "live", "push", "--command", command) for command in commands]
    seen = known
    while any(writer.poll() is None for writer in writers):
        steps = desk.steps()
        assert steps[: len(seen)] == seen
        seen = steps
    assert [writer.communicate()[1] for writer in writers] == [""] * len(writers)
    new = assert_whole_session(desk, known)[len(known) :]
    assert sorted(step["command"] for step in new) == sorted(commands)
    assert len({step["bundle_id"] for step in new}) == len(commands)
