"""Models through `sketchrig sim`, exports, and reads the files with other people's code."""

import json
import math
import os
import socket
import struct
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import collada
import numpy
import pytest
import trimesh
from PIL import Image

NAME = 'Tube <"&> 柜'
TUBE = 100 * 100 * 100 - 50 * 50 * 100
CYLINDER = 12 * 50**2 * math.sin(math.pi / 12) * 80
MIRRORED = 2 * 10 * 20 * 30
BOUNDS = [[0, 0, 0], [415, 100, 100]]


class Bridge:
    def __init__(self, address):
        host, port = address.rsplit(":", 1)
        self.stream = socket.create_connection((host, int(port)), timeout=120).makefile("rwb")
        self.send("hello", client_version="0.4.0")

    def send(self, method, **params):
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        self.stream.write(struct.pack(">I", len(body)) + body)
        self.stream.flush()
        return json.loads(self.stream.read(*struct.unpack(">I", self.stream.read(4))))

    def call(self, tool, **arguments):
        reply = self.send("tools/call", name=tool, arguments=arguments)
        assert "result" in reply, reply
        return json.loads(reply["result"]["content"][0]["text"])

    def create(self, shape, position, dimensions):
        return self.call("create_component", type=shape, position=position, dimensions=dimensions)["id"]

    def operate(self, operation, /, **payload):
        reply = self.send("execute_operation", operation_id="1", operation_type=operation, payload=payload)
        return reply["result"]["entity_ids"]

    def export(self, suffix, **size):
        return Path(self.call("export", format=suffix, **size)["path"])


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """A red square tube, a cylinder of blue glass, and a mirrored, unpainted box."""
    folder = tmp_path_factory.mktemp("sim")
    environment = {**os.environ, "TEMP": str(folder), "SKETCHRIG_SECRET_FILE": str(folder / "secret")}
    command = [os.environ["SKETCHRIG"], "sim", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            bridge = Bridge(process.stdout.readline().split()[-1])
            build(bridge)
            yield bridge
        finally:
            process.terminate()


def build(bridge):
    operands = {
        "target_id": bridge.create("cube", [0, 0, 0], [100, 100, 100]),
        "tool_id": bridge.create("cube", [25, 25, 0], [50, 50, 100]),
    }
    [tube] = bridge.operate("boolean_operation", operation="difference", name=NAME, delete_originals=True, **operands)
    bridge.call("set_material", id=tube, material="red")
    cylinder = bridge.create("cylinder", [200, 0, 0], [100, 100, 80])
    bridge.operate("set_material", entity_ids=[cylinder], material_id="#0000ff80")
    box = bridge.create("cube", [400, 0, 0], [10, 20, 30])
    bridge.call("transform_component", id=box, scale=[-2, 1, 1])
    bridge.operate("set_camera_view", view_preset="front")


def in_millimetres(path):
    """One mesh with Z up, whatever the format's own convention."""
    mesh = trimesh.load(path, force="mesh")
    if path.suffix == ".glb":
        mesh.apply_transform(trimesh.transformations.rotation_matrix(math.pi / 2, [1, 0, 0]))
        mesh.apply_scale(1000)
    return trimesh.Trimesh(mesh.vertices.round(3), mesh.faces)


@pytest.mark.parametrize("suffix", ["obj", "stl", "dae", "glb"])
def test_solids_arrive_whole(bridge, suffix):
    mesh = in_millimetres(bridge.export(suffix))
    assert mesh.is_watertight and mesh.is_winding_consistent
    assert mesh.volume == pytest.approx(TUBE + CYLINDER + MIRRORED, rel=1e-5)
    numpy.testing.assert_allclose(mesh.bounds, BOUNDS, atol=1e-3)


@pytest.mark.parametrize("suffix", ["obj", "dae", "glb"])
def test_colours_arrive(bridge, suffix):
    parts = trimesh.load(bridge.export(suffix)).geometry.values()
    colours = {tuple(part.visual.material.main_color[:3]): len(part.faces) for part in parts}
    assert (len(colours), colours[255, 0, 0], colours[0, 0, 255]) == (3, 32, 92)


def test_glb_keeps_names_glass_and_smooth_normals(bridge):
    scene = trimesh.load(bridge.export("glb"))
    assert NAME in scene.graph.nodes
    [glass] = [part for part in scene.geometry.values() if part.visual.material.alphaMode == "BLEND"]
    assert glass.visual.material.baseColorFactor[3] == 128
    sides = abs(glass.vertex_normals[:, 2]) < 0.5
    outward = (glass.vertices[sides, :2] - [250, 50]) / 50
    numpy.testing.assert_allclose(glass.vertex_normals[sides, :2], outward, atol=1e-4)


def test_dae_states_its_units_and_keeps_names(bridge):
    document = collada.Collada(str(bridge.export("dae")))
    assert (document.assetInfo.unitmeter, document.assetInfo.upaxis) == (0.001, "Z_UP")
    assert NAME in [name.text for name in document.xmlnode.iterfind(".//{*}node/{*}extra//{*}full_name")]


def test_dae_names_and_ids_are_ncnames(bridge):
    elements = collada.Collada(str(bridge.export("dae"))).xmlnode.iter()
    names = {it.get(key) for it in elements for key in ["name", "id", "sid", "symbol", "material"]} - {None}
    assert {"Tube______柜", "_0000ff80"} <= names
    # The XML parser judges: an element's name without a prefix is an NCName.
    assert {ElementTree.fromstring(f"<{name}/>").tag for name in names} == names


@pytest.mark.parametrize(("asked", "kind", "alpha"), [("png", "PNG", 0), ("jpg", "JPEG", 255)])
def test_pictures_show_the_model(bridge, asked, kind, alpha):
    with Image.open(bridge.export(asked, width=320, height=180)) as picture:
        assert (picture.format, picture.size) == (kind, (320, 180))
        row = numpy.asarray(picture.convert("RGBA"), dtype=int)[90]
    red, blue = (numpy.flatnonzero(row[:, one] > row[:, other] + 80) for one, other in [(0, 2), (2, 0)])
    assert len(red) > 30 and len(blue) > 30 and red.max() < blue.min()
    assert row[0, 3] == alpha


def test_skp_is_refused_with_the_formats_on_offer(bridge):
    error = bridge.send("tools/call", name="export", arguments={"format": "skp"})["error"]
    assert "obj, stl, dae, glb, png and jpeg" in error["message"]
