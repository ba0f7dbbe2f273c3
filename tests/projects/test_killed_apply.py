"""`apply` is killed at random moments: every file stays whole, and the next run heals the scene."""

import json
import os
import random
import subprocess
import time

import pytest

SKETCHRIG = os.environ["SKETCHRIG"]
KILLS = 200


@pytest.fixture
def bridge(tmp_path, monkeypatch):
    monkeypatch.setenv("SKETCHRIG_SECRET_FILE", str(tmp_path / "secret"))
    with subprocess.Popen([SKETCHRIG, "sim", "--port", "0"], stdout=subprocess.PIPE) as sim:
        try:
            yield sim.stdout.readline().decode().split()[-1]
        finally:
            sim.kill()


def move_plant(model, x):
    design = json.loads(model.read_text(encoding="utf-8"))
    # A new id each time, so that the asset lock is rewritten too.
    design["components"] = {
        f"plant_{x}": {"type": "plant", "component_ref": "plant_medium", "position": [x, 0, 0]}
    }
    model.write_text(json.dumps(design), encoding="utf-8")


def test_a_kill_at_any_moment_loses_nothing(tmp_path, bridge):
    project = tmp_path / "flat"
    model = project / "design_model.json"
    subprocess.run([SKETCHRIG, "init", project, "--template", "bathroom"], check=True)
    command = [SKETCHRIG, "apply", project, "--bridge", bridge, "--json"]

    def apply():
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    move_plant(model, -1)
    objects = apply()["created"]
    move_plant(model, -2)
    started = time.monotonic()
    apply()
    usual = time.monotonic() - started

    chance = random.Random(4)
    kills = moves = 0
    while kills < KILLS:
        moves += 1
        move_plant(model, moves)
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
            try:
                assert run.wait(timeout=chance.uniform(0, usual)) == 0
            except subprocess.TimeoutExpired:
                run.kill()
                kills += 1
        files = {
            file.name: json.loads(file.read_text(encoding="utf-8"))
            for file in project.glob("[!.]*.json")
        }
        assert len(files) == 4
        assert files[model.name]["components"][f"plant_{moves}"]["position"] == [moves, 0, 0]

    apply()
    last = apply()
    assert (last["created"], last["deleted"], last["kept"]) == (0, 0, objects)
