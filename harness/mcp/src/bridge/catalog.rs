//! The 22 scene tools, under the names, arguments and defaults of `sketchup-mcp2`.

use sketchrig_recipes::{FINGERS_MAX, SEGMENTS_MAX, TAILS_MAX};

use super::parameter::Kind::{Choice, Flag, Id, Integer, Length, Lengths, Number, Numbers, Text};
use super::parameter::{Parameter, parameter};
use crate::Effect::{EditsScene, Exports, Reads};
use crate::Spec;

pub struct SceneTool {
    pub spec: Spec,
    pub wire_name: &'static str,
    pub parameters: Vec<Parameter>,
}

pub fn tools() -> impl Iterator<Item = SceneTool> {
    [modelling(), edge_cuts(), joints(), queries(), output(), session()].into_iter().flatten()
}

fn tool(spec: Spec, parameters: impl IntoIterator<Item = Parameter>) -> SceneTool {
    SceneTool { spec, wire_name: spec.name, parameters: parameters.into_iter().collect() }
}

impl SceneTool {
    fn sent_as(self, wire_name: &'static str) -> Self {
        Self { wire_name, ..self }
    }
}

fn id(name: &'static str, description: &'static str) -> Parameter {
    parameter(name, Id, description).required()
}

fn subject() -> Parameter {
    id("id", "A group's or instance's id.")
}

fn modelling() -> Vec<SceneTool> {
    let create = "Makes a cube, cylinder, cone or sphere as a new group, and returns its id and \
        box. A length is mm, or text such as \"2m\". For rooms and furniture, use \
        edit_project.";
    let transform = "Turns, then scales, then moves a group or instance. Its id stays.";
    let boolean = "Makes a new group from the union, difference (target minus tool) or \
        intersection of two solids. If the result is no solid, its warnings say why.";
    vec![
        tool(
            Spec::new("create_component", "Create a shape", EditsScene, create),
            [
                parameter("type", Choice(&["cube", "cylinder", "cone", "sphere"]), "").or("cube"),
                parameter("position", Lengths, "The minimum corner of its box.").or([0, 0, 0]),
                parameter(
                    "dimensions",
                    Lengths,
                    "Along X, Y and Z. For a round shape the first is the diameter.",
                )
                .or([100, 100, 100]),
                parameter("name", Text, ""),
            ],
        ),
        tool(
            Spec::new("delete_component", "Delete", EditsScene, "Deletes a group or instance.")
                .destructive()
                .idempotent(),
            [subject()],
        ),
        tool(
            Spec::new("transform_component", "Move, turn or scale", EditsScene, transform)
                .destructive(),
            [
                subject(),
                parameter(
                    "position",
                    Lengths,
                    "Where the minimum corner of its box ends up; not a displacement.",
                ),
                parameter(
                    "rotation",
                    Numbers,
                    "Degrees about X, then Y, then Z, through the box's centre, added \
                 to its present turn.",
                ),
                parameter(
                    "scale",
                    Numbers,
                    "Factors about the box's centre. A negative one mirrors.",
                ),
            ],
        ),
        tool(
            Spec::new(
                "set_material",
                "Paint",
                EditsScene,
                "Paints a group or instance, with all its parts. Other instances keep their paint.",
            )
            .destructive()
            .idempotent(),
            [
                subject(),
                parameter(
                    "material",
                    Text,
                    "A material in the model, #rrggbb, or red, green, blue, yellow, \
                 cyan, magenta, white, black, brown, wood, orange or gray.",
                )
                .required(),
            ],
        ),
        tool(
            Spec::new("boolean_operation", "Combine solids", EditsScene, boolean).destructive(),
            [
                id("target_id", ""),
                id("tool_id", ""),
                parameter("operation", Choice(&["union", "difference", "intersection"]), "")
                    .or("union"),
                parameter(
                    "delete_originals",
                    Flag,
                    "Otherwise both operands stay beside the result.",
                )
                .or(false),
            ],
        ),
    ]
}

fn edge_cuts() -> Vec<SceneTool> {
    let chamfer = "Bevels the sharp convex edges of a solid. Use the id in the reply afterwards.";
    let fillet = "Rounds the sharp convex edges of a solid. Use the id in the reply afterwards.";
    vec![
        tool(
            Spec::new("chamfer_edge", "Chamfer edges", EditsScene, chamfer).destructive(),
            [
                subject().sent_as("entity_id"),
                parameter("distance", Length, "How far the cut reaches into each face.").or(5),
            ],
        )
        .sent_as("chamfer_edges"),
        tool(
            Spec::new("fillet_edge", "Fillet edges", EditsScene, fillet).destructive(),
            [
                subject().sent_as("entity_id"),
                parameter("radius", Length, "").or(5),
                parameter("segments", Integer(1, SEGMENTS_MAX), "Facets in each curve.").or(8),
            ],
        )
        .sent_as("fillet_edges"),
    ]
}

fn joints() -> Vec<SceneTool> {
    let joint =
        |spec: Spec, boards: [Parameter; 2], [height, depth]: [i32; 2], own: Vec<Parameter>| {
            let sizes = [
                parameter("width", Length, "Along the joint.").or(50),
                parameter("height", Length, "Through the board's thickness.").or(height),
                parameter("depth", Length, "Into the board.").or(depth),
            ];
            let offsets =
                ["offset_x", "offset_y", "offset_z"].map(|name| parameter(name, Length, "").or(0));
            tool(spec.destructive(), boards.into_iter().chain(sizes).chain(own).chain(offsets))
        };
    let mortise = "Joins two boards that face each other with a mortise and tenon, centred where \
        their sides overlap and moved by the offsets. Use the ids in the reply afterwards.";
    let dovetail = "Joins two boards that face each other with a row of dovetails along the joint.";
    let finger =
        "Joins two boards that face each other with fingers, placed as for a mortise and tenon.";
    vec![
        joint(
            Spec::new("create_mortise_tenon", "Cut a mortise and tenon", EditsScene, mortise),
            [
                id("mortise_id", "The board that gets the pocket."),
                id("tenon_id", "The board that gets the tongue."),
            ],
            [25, 10],
            vec![],
        ),
        joint(
            Spec::new("create_dovetail", "Cut a dovetail joint", EditsScene, dovetail),
            [
                id("tail_id", "The board that gets the tails."),
                id("pin_id", "The board that gets the sockets."),
            ],
            [50, 15],
            vec![
                parameter("angle", Number, "The flare, in degrees above 0 and up to 60.").or(15),
                parameter("num_tails", Integer(1, TAILS_MAX), "").or(3),
            ],
        ),
        joint(
            Spec::new("create_finger_joint", "Cut a finger joint", EditsScene, finger),
            [id("board1_id", ""), id("board2_id", "")],
            [25, 10],
            vec![parameter("num_fingers", Integer(1, FINGERS_MAX), "").or(5)],
        ),
    ]
}

fn queries() -> Vec<SceneTool> {
    let paging = || {
        [
            parameter(
                "max_depth",
                Integer(1, 10),
                "The deepest level to list; the top level is 0.",
            )
            .or(3),
            parameter("limit", Integer(1, 500), "").or(50),
            parameter("offset", Integer(0, i64::MAX), "").or(0),
            parameter(
                "response_format",
                Choice(&["concise", "detailed"]),
                "concise leaves the boxes out.",
            )
            .or("detailed"),
        ]
    };
    let filters = [
        parameter("name", Text, "A part of the name, in any case."),
        parameter("layer", Text, ""),
        parameter("type", Choice(&["group", "component"]), ""),
    ];
    let recursive = parameter("recursive", Flag, "Also list what they contain.").or(false);
    let read = |name, title, description| Spec::new(name, title, Reads, description);
    vec![
        tool(
            read(
                "get_model_info",
                "Read the model",
                "Reads the open model's title, box in mm, entity count and layers.",
            ),
            [],
        ),
        tool(
            read(
                "list_components",
                "List objects",
                "Lists the scene's groups and instances, with ids and world boxes in mm.",
            ),
            [recursive].into_iter().chain(paging()),
        ),
        tool(
            read(
                "find_components",
                "Find objects",
                "Finds groups and instances in the scene, at any level, that match every filter.",
            ),
            filters.into_iter().chain(paging()),
        ),
        tool(
            read(
                "get_component_info",
                "Read an object",
                "Reads one group's or instance's name, layer and world box in mm.",
            ),
            [subject()],
        ),
        tool(read("get_selection", "Read the selection", "Lists what the user has selected."), []),
        tool(read("list_layers", "List layers", "Lists the model's layers (tags)."), []),
    ]
}

fn output() -> Vec<SceneTool> {
    let screenshot = "Returns a picture of the scene. To see a whole flat, use \
         view_preset top or iso with zoom_extents.";
    let export = "Exports the scene to a file in the bridge's temporary folder, and \
         returns its path. SketchUp exports skp only once the model has been saved.";
    let presets = Choice(&["current", "front", "back", "left", "right", "top", "bottom", "iso"]);
    vec![
        tool(
            Spec::new("get_viewport_screenshot", "Take a picture", Reads, screenshot),
            [
                parameter(
                    "max_size",
                    Integer(64, 4096),
                    "The longer side, in pixels. Over 2000 is reduced.",
                )
                .or(800),
                parameter("view_preset", presets, "").or("current"),
                parameter("zoom_extents", Flag, "Fit the whole model.").or(false),
                parameter("style", Choice(&["default", "shaded", "hidden_line", "wireframe"]), "")
                    .or("default"),
                parameter("restore_view", Flag, "Put the user's camera back afterwards.").or(true),
            ],
        ),
        tool(
            Spec::new("export_scene", "Export", Exports, export),
            [parameter("format", Choice(&["skp", "obj", "dae", "stl", "png", "jpg"]), "")
                .or("skp")],
        )
        .sent_as("export"),
    ]
}

fn session() -> Vec<SceneTool> {
    let eval = "Runs Ruby against the SketchUp API, and returns the last value as text. The API \
        works in inches, and no undo step is opened for you. The user may have it switched off.";
    let version =
        "Says whether a bridge is up and compatible, and whether it is SketchUp or a simulator.";
    vec![
        tool(
            Spec::new(
                "create_layer",
                "Create a layer",
                EditsScene,
                "Adds a layer (tag) to the model.",
            )
            .idempotent(),
            [parameter("name", Text, "").required()],
        ),
        tool(
            Spec::new(
                "undo",
                "Undo",
                EditsScene,
                "Takes back the last change to the scene, whoever made it. It does \
             not change a project's files.",
            )
            .destructive(),
            [],
        ),
        tool(
            Spec::new("eval_ruby", "Run Ruby", EditsScene, eval).destructive().open_world(),
            [parameter("code", Text, "").required()],
        ),
        tool(Spec::new("get_version", "Check the bridge", Reads, version), []),
    ]
}
