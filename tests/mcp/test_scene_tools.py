"""Each of the 22 tools, through sketchup-mcp2 unchanged and through our server."""

import base64
import io
import math

import pytest
import trimesh
from PIL import Image
from pytest import approx


@pytest.fixture(scope="module", params=["sketchup-mcp2", "sketchrig"])
def session(request, start, servers):
    with start("sim", "--trust-local", "--", *servers[request.param]) as agent:
        yield agent


@pytest.fixture
def agent(session):
    for row in session.call("list_components", limit=500)["components"]:
        session.call("delete_component", id=row["id"])
    return session


def cube(agent, position=(0, 0, 0), dimensions=(100, 100, 100), **more):
    made = agent.call("create_component", position=position, dimensions=dimensions, **more)
    return made["id"]


def box(entity):
    return approx(entity["bbox_mm"]["min"] + entity["bbox_mm"]["max"], abs=1e-6)


def exported(agent, format="stl"):
    return trimesh.load(agent.call("export_scene", format=format)["path"], force="mesh")


def volume(agent):
    return exported(agent).volume


POLYGON_AREA = 24 / 2 * 50**2 * math.sin(2 * math.pi / 24)


@pytest.mark.parametrize(
    "shape, expected",
    [("cube", 100**3), ("cylinder", POLYGON_AREA * 100), ("cone", POLYGON_AREA * 100 / 3), ("sphere", 505_342.5)],
)
def test_create_component(agent, shape, expected):
    made = agent.call("create_component", type=shape, position=[10, 20, 30], name="Part")
    assert (made["name"], made["type"], box(made)) == ("Part", "group", [10, 20, 30, 110, 120, 130])
    assert volume(agent) == approx(expected, rel=1e-5)


def test_delete_component_and_undo(agent):
    kept, deleted = cube(agent), cube(agent, [200, 0, 0])
    assert agent.call("delete_component", id=str(deleted))["ok"]
    assert [row["id"] for row in agent.call("list_components")["components"]] == [kept]
    assert agent.call("undo")["ok"]
    assert box(agent.call("get_component_info", id=deleted)) == [200, 0, 0, 300, 100, 100]


def test_transform_component(agent):
    part = cube(agent, dimensions=[100, 200, 300])
    moved = agent.call("transform_component", id=part, rotation=[0, 0, 90], scale=[2, 1, 1], position=[5, 6, 7])
    assert (moved["id"], box(moved)) == (part, [5, 6, 7, 405, 106, 307])


@pytest.mark.parametrize(
    "operation, share, bounds",
    [
        ("union", 2 - 1 / 8, [0, 0, 0, 150, 150, 150]),
        ("difference", 1 - 1 / 8, [0, 0, 0, 100, 100, 100]),
        ("intersection", 1 / 8, [50, 50, 50, 100, 100, 100]),
    ],
)
def test_boolean_operation(agent, operation, share, bounds):
    ids = {"target_id": cube(agent), "tool_id": cube(agent, [50, 50, 50])}
    made = agent.call("boolean_operation", **ids, operation=operation, delete_originals=True)
    assert (box(made), volume(agent)) == (bounds, approx(share * 100**3))


def test_chamfer_edge(agent):
    cut = agent.call("chamfer_edge", id=cube(agent, name="Block"), distance=5)
    assert (cut["name"], cut["edges_chamfered"], box(cut)) == ("Block", 12, [0, 0, 0, 100, 100, 100])
    # Twelve prisms, less what the three at each corner have in common.
    assert volume(agent) == approx(100**3 - 12 * 5**2 / 2 * 100 + 8 * 3 / 4 * 5**3, rel=1e-6)


def test_fillet_edge(agent):
    cut = agent.call("fillet_edge", id=cube(agent), radius=10, segments=8)
    assert (cut["edges_filleted"], box(cut)) == (12, [0, 0, 0, 100, 100, 100])
    quarter_disc = 8 * 10**2 / 2 * math.sin(math.pi / 16)
    without_corners = 80**3 + 6 * 80**2 * 10 + 12 * quarter_disc * 80
    # The eight corners make a body between a faceted ball and three crossed cylinders.
    corners = volume(agent) - without_corners
    assert 0.95 * 4 / 3 * math.pi * 10**3 < corners < 8 * (2 - math.sqrt(2)) * 10**3


@pytest.mark.parametrize(
    "tool, first, second, depth",
    [
        ("create_mortise_tenon", "mortise", "tenon", 10),
        ("create_dovetail", "tail", "pin", 15),
        ("create_finger_joint", "board1", "board2", 10),
    ],
)
def test_joints(agent, tool, first, second, depth):
    size = [100, 120, 60]
    boards = {f"{first}_id": cube(agent, dimensions=size), f"{second}_id": cube(agent, [100, 0, 0], size)}
    joint = agent.call(tool, **boards)
    assert joint["boolean_cuts"]["failed"] == 0
    assert joint[first]["bbox_mm"]["max"][0] - joint[second]["bbox_mm"]["min"][0] == approx(depth)
    # What one board gains, the other loses.
    agent.call("transform_component", id=joint[second]["id"], position=[500, 0, 0])
    assert volume(agent) == approx(2 * math.prod(size), rel=1e-6)


@pytest.mark.parametrize("format", ["obj", "dae", "stl"])
def test_export_scene(agent, format):
    cube(agent, dimensions=[100, 200, 400])
    sides = sorted(exported(agent, format).extents)
    assert [side / sides[0] for side in sides] == approx([1, 2, 4], rel=1e-5)


@pytest.mark.parametrize("format, kind", [("png", "PNG"), ("jpg", "JPEG")])
def test_export_scene_as_a_picture(agent, format, kind):
    cube(agent)
    with Image.open(agent.call("export_scene", format=format)["path"]) as picture:
        assert (picture.format, picture.size) == (kind, (1920, 1080))


def test_set_material_shows_in_get_viewport_screenshot(agent):
    agent.call("set_material", id=cube(agent), material="red")
    shot = agent.result("get_viewport_screenshot", max_size=200, view_preset="front", zoom_extents=True)
    picture = Image.open(io.BytesIO(base64.b64decode(shot.content[0].data))).convert("RGB")
    red, green, blue = picture.getpixel((picture.width // 2, picture.height // 2))
    assert max(picture.size) == 200 and red > 100 and green == blue < red / 3


def test_get_model_info_and_get_selection(agent):
    cube(agent, [-50, 0, 0])
    cube(agent, [0, 0, 400])
    info = agent.call("get_model_info")
    assert (info["units"], info["entity_count"]) == ("mm", 2)
    assert box({"bbox_mm": info["bounding_box_mm"]}) == [-50, 0, 0, 100, 100, 500]
    assert agent.call("get_selection")["entities"] == []


def test_list_components_and_find_components(agent):
    for number, name in enumerate(["Leg A", "Top", "leg B"]):
        cube(agent, [200 * number, 0, 0], name=name)
    page = agent.call("list_components", limit=1, offset=1, response_format="concise")
    assert (page["total"], page["truncated"], page["components"][0]["name"]) == (3, True, "Top")
    assert "bbox_mm" not in page["components"][0]
    assert [row["name"] for row in agent.call("find_components", name="LEG")["components"]] == ["Leg A", "leg B"]


def test_create_layer_and_list_layers(agent):
    assert agent.call("create_layer", name="框架")["visible"]
    assert [layer["name"] for layer in agent.call("list_layers")["layers"]] == ["Layer0", "框架"]


def test_eval_ruby(agent):
    cube(agent, dimensions=[254, 254, 254])
    assert agent.text("eval_ruby", code="Sketchup.active_model.entities[0].volume.round") == "1000"


@pytest.mark.parametrize("server", ["sketchup-mcp2", "sketchrig"])
def test_eval_ruby_switched_off(start, servers, server):
    with start("sim", "--no-eval", "--", *servers[server]) as agent:
        assert agent.text("eval_ruby", code="1").startswith("eval_ruby is disabled.")


def test_get_version(agent):
    version = agent.call("get_version")
    assert (version["compatible"], version["ruby_version"], version["error"]) == (True, "0.4.0", None)


def test_an_unknown_id_names_its_code(agent):
    assert agent.text("get_component_info", id=987654).startswith("[-32602]")
