//! A project folder and a bridge.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sketchrig_apply::{ApplyError, ApplyOptions, ApplyReport, Clean, Stage, apply};
use sketchrig_project::Project;
use sketchrig_protocol::{Client, EntityRow, Operation, Outcome};
use sketchrig_sim::{Config, Model, Server, ServerConfig};
use tempfile::TempDir;

/// Four generated walls and a drawn one, a floor, a leaf, a pane, two chairs and a light.
pub const OBJECTS: usize = 11;

pub struct Fixture {
    pub dir: TempDir,
    pub server: Server,
    pub client: Client,
}

fn design() -> Value {
    let chair = |x: u32| json!({"type": "chair", "component_ref": "dining_chair", "position": [x, 1500, 0]});
    json!({
        "version": "1.0",
        "notes": "kept as it is",
        "project_name": "Studio",
        "spaces": {"room": {"type": "office", "bounds": {"min": [0, 0, 0], "max": [5000, 4000, 2500]}}},
        "walls": {"screen": {"path": [[4000, 4000, 0], [4000, 3000, 0]], "height": 1200, "thickness": 80}},
        "openings": {
            "entry": {"type": "door", "host_wall": "room_south", "offset": 200, "width": 800, "height": 2000},
            "view": {"type": "window", "host_wall": "room_west", "offset": 900, "width": 1000,
                "height": 1000, "sill_height": 900},
        },
        "components": {"chair": chair(2000), "spare": chair(3000)},
        "lighting": {"spot": {"type": "spotlight", "position": [2500, 2000, 2500]}},
    })
}

pub fn cleaning(clean: Clean) -> ApplyOptions {
    ApplyOptions { clean: Some(clean), ..ApplyOptions::default() }
}

pub fn counts(report: &ApplyReport) -> [usize; 3] {
    assert!(report.status.is_ok(), "{}", report.message);
    [report.created, report.deleted, report.kept]
}

impl Fixture {
    pub fn new() -> Self {
        let server = Server::start(ServerConfig::default()).unwrap();
        let fixture = Self { dir: tempfile::tempdir().unwrap(), client: server.client(), server };
        fixture.save(&design());
        fixture
    }

    pub async fn built() -> Self {
        let fixture = Self::new();
        assert_eq!(counts(&fixture.apply().await), [OBJECTS, 0, 0]);
        fixture
    }

    pub fn path(&self) -> PathBuf {
        self.dir.path().join("design_model.json")
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    pub fn file(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    pub fn save(&self, design: &Value) {
        std::fs::write(self.path(), serde_json::to_string_pretty(design).unwrap()).unwrap();
    }

    pub fn edit(&self, change: impl FnOnce(&mut Value)) {
        let mut design = self.file();
        change(&mut design);
        self.save(&design);
    }

    pub fn move_chair(&self) {
        self.edit(|design| design["components"]["chair"]["position"] = json!([2000, 2500, 0]));
    }

    pub fn project(&self) -> Project {
        Project::open_with_profile(self.dir.path(), None).unwrap()
    }

    pub async fn apply(&self) -> ApplyReport {
        self.apply_with(ApplyOptions::default()).await
    }

    pub async fn apply_with(&self, options: ApplyOptions) -> ApplyReport {
        let carry_on = |_| ControlFlow::Continue(());
        apply(&self.project(), &self.client, options, carry_on).await.unwrap()
    }

    /// Does `meanwhile` just before the run enters `stage`.
    pub async fn apply_while(
        &self,
        stage: Stage,
        meanwhile: impl Fn(),
    ) -> Result<ApplyReport, ApplyError> {
        let progress = |entering| {
            if entering == stage {
                meanwhile();
            }
            ControlFlow::Continue(())
        };
        apply(&self.project(), &self.client, ApplyOptions::default(), progress).await
    }

    /// Saves the model and opens it in a new bridge, which gives every entity a new id.
    pub fn reopen(&mut self) {
        let path = self.dir.path().join("scene.json");
        let saved = path.clone();
        self.server.with_model(move |model| sketchrig_sim::save_model(model, &saved)).unwrap();
        self.open(&path);
    }

    pub fn open(&mut self, scene: &Path) {
        let bridge = Config { model: Model::open(scene).unwrap(), ..Config::default() };
        self.server = Server::start(ServerConfig { bridge, ..ServerConfig::default() }).unwrap();
        self.client = self.server.client();
    }

    pub async fn by_hand(&self, operation_type: &str, payload: Value) -> Outcome {
        self.client.execute_operation(&operation(operation_type, payload)).await.unwrap().outcome
    }

    pub async fn draw_box(&self, layer: &str) -> Outcome {
        let payload = json!({"corner": [9000, 0, 0], "width": 10, "depth": 10, "height": 10,
            "layer": layer, "name": "mine"});
        self.by_hand("create_box", payload).await
    }

    pub async fn entities(&self) -> Vec<EntityRow> {
        self.by_hand("query_entities", json!({"measure": true})).await.entities.unwrap()
    }

    pub async fn named(&self, name: &str) -> Vec<EntityRow> {
        self.entities().await.into_iter().filter(|row| row.name == name).collect()
    }

    /// As the payload's `entity_ids`.
    pub async fn ids_of(&self, name: &str) -> Value {
        json!([self.named(name).await[0].entity_id])
    }

    pub fn undo_steps(&self) -> usize {
        self.server.with_model(|model| model.undo_labels().len())
    }
}

pub fn operation(operation_type: &str, payload: Value) -> Operation {
    let operation =
        json!({"operation_id": "hand", "operation_type": operation_type, "payload": payload});
    Operation::parse("params", Some(&serde_json::value::to_raw_value(&operation).unwrap())).unwrap()
}
