"""Models through `sketchrig sim`, exports, and reads the files with other people's code."""

import base64
import contextlib
import io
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


@contextlib.contextmanager
def simulator(folder, *options):
    environment = {**os.environ, "TEMP": str(folder), "SKETCHRIG_SECRET_FILE": str(folder / "secret")}
    command = [os.environ["SKETCHRIG"], "sim", "--port", "0", *options]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Bridge(process.stdout.readline().split()[-1])
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """A red square tube, a cylinder of blue glass, and a mirrored, unpainted box."""
    with simulator(tmp_path_factory.mktemp("sim")) as bridge:
        build(bridge)
        yield bridge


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


# In inches. The image is red and green above, and blue and clear below.
TEXTURED = """
folder = ARGV.first
model = Sketchup.active_model
material = model.materials.add('Brick wall')
material.texture = [File.join(folder, 'quarters.png'), 20, 10]
panel = lambda do |entities, x|
  entities.add_face([x, 0, 0], [x + 40, 0, 0], [x + 40, 0, 30], [x, 0, 30]).tap { |it| it.reverse! if it.normal.y > 0 }
end
panel.call(model.entities, 0).material = material
pins = [[100, 0, 0], [0.5, 0], [140, 0, 0], [0.5, 2]].map { |it| Geom::Point3d.new(it) }
panel.call(model.entities, 100).position_material(material, pins, true)
definition = model.definitions.add('Panel')
panel.call(definition.entities, 0)
mirror = Geom::Transformation.translation([240, 0, 0]) * Geom::Transformation.scaling(-1, 1, 1)
model.entities.add_instance(definition, mirror).material = material
panel.call(model.entities, 300).back_material = material
panel.call(model.entities, 400)
tube = model.entities.add_group
tube.entities.add_face(tube.entities.add_circle([520, 0, 9], Z_AXIS, 9)).pushpull(9)
tube.material = material
%w[obj dae glb].each { |it| model.export(File.join(folder, "textured.#{it}"), units: 'mm') or abort }
%w[obj dae].each { |it| model.export(File.join(folder, 'plain', "a.#{it}"), texture_maps: false) or abort }
model.rendering_options['BackgroundColor'] = Sketchup::Color.new(255, 0, 255)
model.active_view.camera = Sketchup::Camera.new([5, -20, 7.5], [5, 0, 7.5], Z_AXIS, true, 120)
model.active_view.write_image(File.join(folder, 'view.jpg'), 320, 180) or abort
model.save(File.join(folder, 'model.json')) or abort
"""
QUARTERS = [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [0, 0, 0, 0]]]


@pytest.fixture(scope="module")
def textured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("textured")
    (folder / "plain").mkdir()
    Image.fromarray(numpy.array(QUARTERS, dtype=numpy.uint8)).save(folder / "quarters.png")
    subprocess.run([os.environ["SKETCHRIG"], "ruby", "-e", TEXTURED, "--", folder], check=True)
    (folder / "quarters.png").unlink()
    return folder


def assert_uvs(points, uvs):
    """Of the panels: as it falls, turned by its pins, in a mirrored instance, and on a back."""
    found = {(round(x / 25.4), round(z / 25.4)): uv for (x, _, z), uv in zip(points, uvs) if x < 500 * 25.4}
    assert len(found) == 16
    for (x, z), uv in found.items():
        # The pins lay two tiles of 10 inches along 40, so a tile's width of 20 takes 40 too.
        by_panel = [(x / 20, z / 10), (0.5 - z / 40, (x - 100) / 20), ((240 - x) / 20, z / 10), (x / 20, z / 10)]
        numpy.testing.assert_allclose(uv, by_panel[x // 100], atol=1e-5)


@pytest.mark.parametrize("suffix", ["obj", "dae", "glb"])
def test_textures_arrive_upright(textured, suffix):
    parts = trimesh.load(textured / f"textured.{suffix}").dump()
    parts = [part for part in parts if getattr(part.visual, "uv", None) is not None]
    for material in (part.visual.material for part in parts):
        image = material.image if suffix == "obj" else material.baseColorTexture
        assert numpy.asarray(image).tolist() == QUARTERS
    points = numpy.concatenate([part.vertices for part in parts])
    assert_uvs(
        points[:, [0, 2, 1]] * 1000 if suffix == "glb" else points,
        numpy.concatenate([part.visual.uv for part in parts]),
    )


def test_glb_masks_a_cut_out_and_does_not_tint_it(textured):
    materials = {it.visual.material.name: it.visual.material for it in trimesh.load(textured / "textured.glb").dump()}
    assert (materials["Brick wall"].alphaMode, list(materials["Brick wall"].baseColorFactor)) == ("MASK", [255] * 4)


def test_dae_binds_its_textures(textured):
    document = collada.Collada(str(textured / "textured.dae"))
    sets = [it for geometry in document.scene.objects("geometry") for it in geometry.primitives() if it.texcoordset]
    for effect in (it.material.effect for it in sets):
        assert effect.diffuse.sampler.surface.image is effect.transparent.sampler.surface.image is document.images[0]
    assert document.images[0].uintarray.tolist() == QUARTERS
    assert_uvs(
        numpy.concatenate([it.vertex[it.vertex_index.ravel()] for it in sets]),
        numpy.concatenate([it.texcoordset[0][it.texcoord_indexset[0].ravel()] for it in sets]),
    )


def test_texture_maps_can_be_left_out(textured):
    files = {it.name: it.read_text() for it in (textured / "plain").iterdir()}
    assert sorted(files) == ["a.dae", "a.mtl", "a.obj"]
    assert "map_Kd" not in files["a.mtl"] and "\nvt " not in files["a.obj"] and "<texture" not in files["a.dae"]


def test_every_picture_shows_textures_and_the_background(textured, tmp_path):
    with simulator(tmp_path, "--open", textured / "model.json") as bridge:
        shot = bridge.call("get_viewport_screenshot", max_size=320, view_preset="current", style="default")
        exported = bridge.export("jpg", width=320, height=180)
    for file in [textured / "view.jpg", exported, io.BytesIO(base64.b64decode(shot["png_base64"]))]:
        with Image.open(file) as picture:
            middle, corner = (numpy.array(picture.getpixel(at)[:3]) for at in [(160, 90), (0, 0)])
        assert ((middle > 128).tolist(), (corner > 128).tolist()) == ([True, False, False], [True, False, True])
        assert corner[1] < 20
