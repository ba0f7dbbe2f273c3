//! A payload for each type of operation.

use serde_json::{Value, json};

use super::dice::Dice;
use super::pool::{Known, mention};
use super::{Generator, shapes};

pub const PRESETS: [&str; 8] =
    ["current", "front", "back", "left", "right", "top", "bottom", "iso"];
pub const STYLES: [&str; 4] = ["default", "shaded", "hidden_line", "wireframe"];
pub const BOOLEANS: [&str; 3] = ["union", "difference", "intersection"];

impl Generator {
    pub(super) fn operation_kind(&mut self, in_trace: bool) -> &'static str {
        let when = |condition: bool| usize::from(condition || self.is_careless());
        let (scratch, solids) = (usize::from(self.menu.scratch), usize::from(self.menu.solids));
        let (make, prune) = if self.pool.is_crowded() { (1, 10) } else { (4, 1) };
        let edit = when(!self.pool.live.is_empty());
        let top_level = when(self.pool.count(|known| !known.is_nested) > 0);
        let two_solids = when(self.pool.count(|known| known.is_solid) > 1);
        let outside = scratch * when(!in_trace);
        self.dice.weighted(&[
            (6 * make, "create_box"),
            (4 * make, "create_face"),
            (3 * make, "create_wall"),
            (4 * make, "create_solid"),
            (4 * make * scratch, "place_component"),
            (4 * make * top_level, "create_group"),
            (4 * make * edit, "copy_entity"),
            (4 * make * solids * two_solids, "boolean_operation"),
            (8 * prune * edit, "delete_entity"),
            (14 * edit, "move_entity"),
            (14 * edit, "rotate_entity"),
            (14 * edit, "scale_entity"),
            (10 * edit, "transform_entity"),
            (14 * edit * scratch, "set_material"),
            (8 * edit, "reshape_solid"),
            (3 + prune, "cleanup_model"),
            (12, "query_entities"),
            (3 * scratch, "get_scene_info"),
            (8 * edit, "get_geometry"),
            (6 * outside, "set_camera_view"),
            (2 * outside, "capture_design"),
            (outside, "export_model"),
        ])
    }

    /// The payload, and what it makes.
    pub(super) fn payload(&mut self, kind: &str) -> (Value, Option<Known>) {
        match kind {
            "create_box" | "create_face" | "create_wall" | "create_solid" | "create_group"
            | "place_component" => {
                let is_component = kind == "place_component";
                let is_solid = ["create_box", "create_wall", "create_solid"].contains(&kind);
                let shape = self.shape(kind);
                (self.described(shape), Some(Known { is_solid, is_component, ..Known::default() }))
            }
            "boolean_operation" => {
                let mut payload = self.boolean();
                self.dice.maybe(30, &mut payload, "name", Dice::name);
                (payload, Some(Known::default()))
            }
            "copy_entity" => {
                let originals = self.choose_some(|_| true);
                let payload =
                    json!({"entity_ids": self.mention_all(&originals), "delta": self.dice.point()});
                self.pool.unseen += originals.len() - 1;
                (payload, <[Known; 1]>::try_from(originals).ok().map(|[original]| original))
            }
            "cleanup_model" => (self.cleanup(), None),
            "query_entities" | "get_geometry" => (self.query(kind), None),
            "get_scene_info" => (json!({}), None),
            "set_camera_view" | "capture_design" | "export_model" => (self.view(kind), None),
            _ => (self.edit(kind), None),
        }
    }

    fn shape(&mut self, kind: &str) -> Value {
        let (careless, dice) = (self.is_careless(), &mut self.dice);
        match kind {
            "create_box" => {
                json!({"corner": dice.point(), "width": dice.size(), "depth": dice.size(), "height": dice.size()})
            }
            "create_wall" => {
                let (start, mut end) = (dice.point(), dice.point());
                if careless {
                    end = dice.pick(&[start, end]);
                    end[dice.below(3)] += dice.pick(&[0.0, 0.02, 0.03]);
                } else {
                    end = [start[0] + dice.coordinate(), start[1] + dice.size(), start[2]];
                    end.swap(0, dice.below(2));
                }
                let alignment = dice.pick(&["center", "inner", "outer"]);
                json!({"start": start, "end": end, "height": dice.size(), "thickness": dice.size(), "alignment": alignment})
            }
            "create_face" => shapes::face(dice, careless),
            "create_solid" => shapes::solid(dice, careless, self.menu.scratch),
            "create_group" => {
                let members = self.choose_some(|known| !known.is_nested);
                self.pool.forget(&members);
                self.last_keyed_trace = None;
                json!({"entity_ids": self.mention_all(&members)})
            }
            _ => self.component(),
        }
    }

    fn component(&mut self) -> Value {
        let (careless, dice) = (self.is_careless(), &mut self.dice);
        let mut payload = json!({
            "component_id": dice.pick(&["chair", "Chair", "lamp", "lamp#1", "椅子"]),
            "dimensions": {"width": dice.size(), "depth": dice.size(), "height": dice.size()},
            "position": dice.point(),
        });
        dice.maybe(60, &mut payload, "rotation", Dice::angle);
        dice.maybe(
            5 * u32::from(self.menu.paths),
            &mut payload,
            "skp_path",
            |_| "no-such-file.skp",
        );
        let shares =
            (careless || self.pool.count(|known| known.is_component) > 0) && dice.chance(60);
        if !shares || dice.chance(10) {
            let parts = (0..dice.between((!careless).into(), 2))
                .map(|_| shapes::solid(dice, careless, true));
            payload["procedural_fallback"] = parts.collect();
        }
        if shares {
            payload["definition_of"] = self.choose_one(|known| known.is_component);
        }
        payload
    }

    fn described(&mut self, mut payload: Value) -> Value {
        let (scratch, dice) = (u32::from(self.menu.scratch), &mut self.dice);
        dice.maybe(50, &mut payload, "name", Dice::name);
        dice.maybe(20 * scratch, &mut payload, "layer", Dice::layer);
        dice.maybe(20 * scratch, &mut payload, "material_id", Dice::material);
        // On a user's model, the mark is how a look finds the fuzzer's entities.
        if dice.chance(100 - 65 * scratch) {
            payload["attributes"]["sketchrig"] = json!({"project": dice.project(), "subject": "a"});
        }
        if dice.chance(15) {
            let value = dice.one_of(json!([
                "",
                "text",
                "12",
                "椅子",
                true,
                false,
                0,
                -7,
                i32::MAX,
                i32::MIN,
                2.0,
                0.1,
                -1e300,
            ]));
            let (dictionary, key) =
                (dice.pick(&["notes", "Notes", "笔记"]), dice.pick(&["a", "id", "é b"]));
            payload["attributes"][dictionary] =
                dice.one_of(json!([{key: value}, {key: value, "A": 1}, {}]));
        }
        payload
    }

    fn edit(&mut self, kind: &str) -> Value {
        if kind == "reshape_solid" {
            let entity = self.choose_one(|_| true);
            let careless = self.is_careless() && self.dice.chance(50);
            let mut payload = shapes::solid(&mut self.dice, careless, self.menu.scratch);
            payload["entity_id"] = entity;
            return payload;
        }
        let entities = self.choose_some(|_| true);
        let (ids, dice) = (self.mention_all(&entities), &mut self.dice);
        match kind {
            "move_entity" => json!({"entity_ids": ids, "delta": dice.point()}),
            "rotate_entity" => {
                json!({"entity_ids": ids, "center": dice.point(), "axis": dice.axis(), "angle": dice.angle()})
            }
            "scale_entity" => {
                let scale =
                    if dice.chance(40) { json!(dice.factor()) } else { json!(dice.factors()) };
                json!({"entity_ids": ids, "center": dice.point(), "scale": scale})
            }
            "transform_entity" => json!({"entity_ids": ids, "matrix": self.matrix()}),
            "set_material" => json!({"entity_ids": ids, "material_id": dice.material()}),
            _ => {
                self.pool.erase(&entities);
                json!({"entity_ids": ids})
            }
        }
    }

    /// Scales, swaps axes, shears and moves.
    fn matrix(&mut self) -> [f64; 16] {
        let (careless, dice) = (self.is_careless(), &mut self.dice);
        let (mut matrix, turn) = ([0.0; 16], dice.below(3));
        for column in 0..3 {
            matrix[column * 4 + (column + turn) % 3] = dice.factor();
            matrix[12 + column] = dice.coordinate();
        }
        matrix[15] = 1.0;
        matrix[(1 + turn) % 3] = dice.pick(&[0.0, 0.0, 0.5, -1.0]);
        if careless {
            matrix[dice.below(16)] = dice.pick(&[0.0, 1.0, 2.0]);
        }
        matrix
    }

    pub(super) fn boolean(&mut self) -> Value {
        let careless = self.is_careless();
        let operands = self.pool.choose(&mut self.dice, 2, careless, |known| known.is_solid);
        let mut payload = json!({
            "operation": self.dice.pick(&BOOLEANS),
            "target_id": mention(&mut self.dice, &operands[0]),
            "tool_id": mention(&mut self.dice, &operands[operands.len() - 1]),
        });
        self.dice.maybe(60, &mut payload, "delete_originals", |dice| dice.chance(80));
        if payload["delete_originals"] == true {
            self.pool.erase(&operands);
        }
        payload
    }

    fn cleanup(&mut self) -> Value {
        // Which of them go is not known here.
        self.pool.live.clear();
        let (scratch, project) = (self.menu.scratch, self.dice.project());
        let mut payload = json!({"project": project});
        if scratch && self.is_careless() {
            payload = self.dice.one_of(
                json!([{}, {"all_entities": false}, {"project": project, "all_entities": true}]),
            );
        } else if scratch && self.dice.chance(25) {
            (payload, self.pool.unseen) = (json!({"all_entities": true}), 0);
        }
        payload
    }

    fn query(&mut self, kind: &str) -> Value {
        let mut payload = json!({});
        let percent = if kind == "get_geometry" { 85 } else { 30 };
        if !self.pool.live.is_empty() && self.dice.chance(percent) || self.is_careless() {
            let entities = self.choose_some(|_| true);
            payload["entity_ids"] = self.mention_all(&entities);
        }
        if kind == "get_geometry" {
            return payload;
        }
        let dice = &mut self.dice;
        dice.maybe(60, &mut payload, "recursive", |dice| dice.chance(80));
        dice.maybe(20, &mut payload, "measure", |dice| dice.chance(80));
        dice.maybe(20, &mut payload, "inventory", |dice| dice.chance(80));
        dice.maybe(20, &mut payload, "entity_type", |dice| dice.pick(&["group", "component"]));
        dice.maybe(20, &mut payload, "layer", Dice::layer);
        dice.maybe(20, &mut payload, "project", Dice::project);
        dice.maybe(40, &mut payload, "limit", |dice| dice.pick(&[1, 2, 3, 100_000]));
        dice.maybe(25, &mut payload, "offset", |dice| dice.pick(&[0, 1, 3, 1000]));
        dice.maybe(30, &mut payload, "bounds", |dice| {
            let min = dice.point();
            json!({"min": min, "max": min.map(|low| low + dice.size() - 1.0)})
        });
        payload
    }

    fn view(&mut self, kind: &str) -> Value {
        let (careless, dice) = (self.is_careless(), &mut self.dice);
        let mut payload = json!({});
        if kind != "set_camera_view" {
            payload = json!({"width": dice.between(8, 24), "height": dice.between(8, 24)});
        }
        if kind == "export_model" {
            payload["format"] = json!(dice.pick(&["obj", "stl", "dae", "png", "jpeg"]));
            return payload;
        }
        dice.maybe(45, &mut payload, "view_preset", |dice| dice.pick(&PRESETS));
        if careless || payload.get("view_preset").is_none() {
            dice.maybe(75, &mut payload, "camera", camera);
        }
        if kind == "capture_design" {
            dice.maybe(40, &mut payload, "style", |dice| dice.pick(&STYLES));
            dice.maybe(30, &mut payload, "section_z", Dice::coordinate);
            dice.maybe(30, &mut payload, "zoom_extents", |dice| dice.chance(80));
        }
        payload
    }

    /// One entity of any depth, or a few top-level ones, so that none is inside another.
    fn choose_some(&mut self, test: impl Fn(&Known) -> bool) -> Vec<Known> {
        let (careless, count) = (self.is_careless(), self.dice.pick(&[1, 1, 1, 2, 2, 3]));
        let count = if self.pool.count(|known| !known.is_nested) == 0 { 1 } else { count };
        let fits = |known: &Known| test(known) && (count == 1 || !known.is_nested);
        self.pool.choose(&mut self.dice, count, careless, fits)
    }

    pub(super) fn choose_one(&mut self, test: impl Fn(&Known) -> bool) -> Value {
        let careless = self.is_careless();
        let chosen = self.pool.choose(&mut self.dice, 1, careless, test);
        mention(&mut self.dice, &chosen[0])
    }

    fn mention_all(&mut self, entities: &[Known]) -> Value {
        entities.iter().map(|known| mention(&mut self.dice, known)).collect()
    }
}

fn camera(dice: &mut Dice) -> Value {
    let mut camera = json!({"eye": dice.point(), "target": dice.point()});
    dice.maybe(40, &mut camera, "up", |dice| json!(dice.axis()));
    dice.maybe(50, &mut camera, "perspective", |dice| dice.chance(40));
    dice.maybe(40, &mut camera, "fov", |dice| dice.pick(&[1.0, 35.0, 60.5, 120.0, 120.5]));
    dice.maybe(40, &mut camera, "height", Dice::size);
    camera
}
