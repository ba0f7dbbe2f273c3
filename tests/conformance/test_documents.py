"""What the pages on scenarios show is true."""

import json
import os
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = re.findall(r"```yaml\n(.*?)```", (DOCS / "scenarios.md").read_text(), re.DOTALL)
SCHEMA = json.loads((DOCS / "schemas/scenario.schema.json").read_text())


def conform(folder, *arguments):
    command = [os.environ["SKETCHRIG"], "conform", "--json", *arguments]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: re.search(r"id: (\S+)", text)[1])
def test_each_example_passes(example, tmp_path):
    (tmp_path / "example.yaml").write_text(example)
    report = conform(tmp_path, "example.yaml")
    assert [case["status"] for case in report["cases"]] == ["passed"], report


def test_the_workflows_scenario_step_passes(tmp_path):
    workflow = (DOCS / "workflows/sketchrig.yml").read_text()
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/shelf.yaml").write_text(EXAMPLES[0])
    report = conform(tmp_path, *re.search(r"run: sketchrig conform (.*)", workflow)[1].split())
    assert [(case["target"], case["status"]) for case in report["cases"]] == [("sim", "passed"), ("host", "passed")]
    assert sorted(path.name for path in (tmp_path / "reports").iterdir()) == ["scenarios.html", "scenarios.xml"]


@pytest.mark.parametrize(
    ("step", "valid"),
    [
        ({"tool": "list_layers", "args": None, "as": "layers"}, True),
        ({"send": [{"header": 9}, "pause"], "client": "b"}, True),
        ({"tool": "undo", "expct": {}}, False),
        ({"socket": "ajar"}, False),
        ({"send": [{"bytes": "00"}]}, False),
    ],
)
def test_the_schema_and_the_reader_agree(step, valid, tmp_path):
    scenario = {"version": 1, "cases": [{"id": "a", "steps": [step]}]}
    (tmp_path / "a.json").write_text(json.dumps(scenario))
    assert jsonschema.Draft202012Validator(SCHEMA).is_valid(scenario) == valid
    assert ("cases" in conform(tmp_path, "--list", "a.json")) == valid
