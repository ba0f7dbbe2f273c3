//! A small project with a mock bridge.

use std::ops::ControlFlow;
use std::path::Path;

use serde_json::{Value, json};
use sketchrig_bundles::Bundle;
use sketchrig_preview::{Producer, Recipe, Request, Source};
use sketchrig_project::Project;
use sketchrig_protocol::{Client, Operation, OperationResult};
use sketchrig_sim::Server;
use tempfile::TempDir;

pub struct Fixture {
    pub producer: Producer,
    pub bridge: Server,
    pub client: Client,
    folder: TempDir,
}

/// A desk of 1000 by 600 by 750 mm with its south-west corner there.
pub fn desk(x: f64, y: f64) -> Value {
    let bounds = json!({"min": [x, y, 0], "max": [x + 1000.0, y + 600.0, 750]});
    json!({"type": "desk", "component_ref": "desk", "position": [x + 500.0, y + 300.0, 0], "clearance": {"left": 0, "right": 0}, "bounds": bounds})
}

pub fn small(recipe: Recipe) -> Request {
    Request { width: Some(160), ..recipe.into() }
}

impl Fixture {
    /// One room of 5 by 4 m: a floor, four walls, a door and two desks.
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("我的 家 ").tempdir().unwrap();
        let room = json!({"type": "office", "name": "书房", "bounds": {"min": [0, 0, 0], "max": [5000, 4000, 2400]}});
        let door = json!({"type": "door", "host_wall": "room_south", "offset": 3500, "width": 900, "height": 2000});
        let model = json!({
            "version": "1.0",
            "project_name": "Studio",
            "spaces": {"room": room},
            "openings": {"door": door},
            "components": {"one": desk(200.0, 200.0), "two": desk(200.0, 2200.0)},
        });
        std::fs::write(folder.path().join("design_model.json"), model.to_string()).unwrap();
        let bridge = Server::start(Default::default()).unwrap();
        let producer = Producer::new(folder.path(), None, "a test".to_owned()).unwrap();
        Self { producer, client: bridge.client(), bridge, folder }
    }

    pub fn dir(&self) -> &Path {
        self.folder.path()
    }

    pub fn source(&self) -> Source<'_> {
        Source::Bridge(&self.client)
    }

    pub fn edit(&self, change: impl FnOnce(&mut Value)) {
        let path = self.dir().join("design_model.json");
        let mut model = sketchrig_files::read_json(&path).unwrap();
        change(&mut model);
        std::fs::write(path, format!("{model:#}")).unwrap();
    }

    pub async fn apply(&self) {
        let project = Project::open_with_profile(self.dir(), None).unwrap();
        let run = sketchrig_apply::apply(&project, &self.client, Default::default(), |_| {
            ControlFlow::Continue(())
        });
        assert!(run.await.unwrap().status.is_ok());
    }

    pub async fn operate(&self, operation_type: &str, payload: Value) -> OperationResult {
        let operation =
            json!({"operation_id": "test", "operation_type": operation_type, "payload": payload});
        let raw = serde_json::value::to_raw_value(&operation).unwrap();
        let operation = Operation::parse("params", Some(&raw)).unwrap();
        self.client.execute_operation(&operation).await.unwrap()
    }

    pub async fn entity(&self, name: &str) -> String {
        let rows = self.operate("query_entities", json!({})).await.outcome.entities.unwrap();
        rows.iter().find(|row| row.name == name).unwrap().entity_id.to_string()
    }

    pub async fn quick(&self, source: Source<'_>) -> Bundle {
        self.producer.capture(source, &small(Recipe::Quick)).await.unwrap()
    }
}

pub fn bytes(bundle: &Bundle, id: &str) -> Vec<u8> {
    bundle.read(bundle.artifact(id).unwrap()).unwrap()
}

pub fn parsed(bundle: &Bundle, id: &str) -> Value {
    serde_json::from_slice(&bytes(bundle, id)).unwrap()
}

pub fn ids(list: &Value) -> Vec<&str> {
    let mut ids: Vec<_> =
        list.as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect();
    ids.sort_unstable();
    ids
}

/// Where a picture has exactly this colour.
pub fn places_of(color: [u8; 3], png: &[u8]) -> Vec<[usize; 2]> {
    let picture = sketchrig_picture::ImageFile::new(png).unwrap().into_picture().unwrap();
    let width = picture.width as usize;
    let found = picture.pixels.iter().enumerate().filter(|(_, pixel)| pixel[..3] == color);
    found.map(|(at, _)| [at % width, at / width]).collect()
}
