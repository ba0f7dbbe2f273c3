"""The published JSON Schemas, under a validator that is not ours."""

import json
import subprocess
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).parents[2]


def read(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def schema(name):
    return read(ROOT / "docs" / "schemas" / f"{name}.schema.json")


@pytest.mark.parametrize("name", ["design_model", "design_rules", "component_library"])
def test_a_built_project_follows_its_schemas(sketchrig, environment, tmp_path, name):
    for command in [["init", tmp_path, "--template", "flat"], ["apply", tmp_path, "--sim"]]:
        subprocess.run([sketchrig, *command], env=environment, check=True, capture_output=True)
    jsonschema.validate(read(tmp_path / f"{name}.json"), schema(name))


def test_the_schema_finds_a_mistake():
    wall = {"path": [[0, 0, 0], [1, 0, 0]], "height": 1, "thickness": 1, "alignment": "middle"}
    model = {"version": "1.0", "project_name": "p", "components": {}, "walls": {"w": wall}}
    with pytest.raises(jsonschema.ValidationError, match="middle"):
        jsonschema.validate(model, schema("design_model"))
