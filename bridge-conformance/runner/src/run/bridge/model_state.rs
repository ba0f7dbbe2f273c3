//! The state of the whole model, as far as a bridge can tell it.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};
use sketchrig_protocol::limits::QUERY_ROWS_MAX;
use sketchrig_protocol::{Capability, code};
use sketchrig_scenario::Reply;
use sketchrig_scenario::values::text_of;

use super::Bridge;
use crate::run::Stop;
use crate::run::connection::result_of;

const PAGE_ROWS: usize = 500;
const LISTING_DEPTH: u64 = 10;

pub struct ModelState {
    /// Null for a bridge without operations.
    pub revision: Value,
    /// `{count, layers, materials, entities}`; `count` is of top-level entities of any kind.
    pub contents: Value,
}

/// A group or instance of a [`ModelState`].
pub struct Entity<'a> {
    pub id: String,
    pub name: &'a str,
}

impl ModelState {
    pub async fn read(bridge: &mut Bridge) -> Result<Self, Stop> {
        if !bridge.offers(Capability::Operations) {
            return Self::read_by_tools(bridge).await;
        }
        let mut reply = bridge.operation("get_scene_info", json!({})).await?;
        let info = &reply["scene_info"];
        let counts =
            info["entity_counts"].as_object().into_iter().flat_map(|counts| counts.values());
        let count: u64 = counts.filter_map(Value::as_u64).sum();
        // Measuring walks every face, which is too slow for a user's real model.
        let entities = if count == 0 {
            json!([])
        } else if bridge.scratch || !bridge.offers(Capability::Tools) {
            let query =
                json!({"recursive": true, "measure": bridge.scratch, "limit": QUERY_ROWS_MAX});
            bridge.operation("query_entities", query).await?["entities"].take()
        } else {
            list_components(bridge).await?
        };
        let contents = json!({
            "count": count, "layers": info["layers"], "materials": info["materials"], "entities": entities,
        });
        Ok(Self { revision: reply["model_revision"].take(), contents })
    }

    async fn read_by_tools(bridge: &mut Bridge) -> Result<Self, Stop> {
        let mut contents = json!({"count": 0, "entities": []});
        if bridge.offers(Capability::Tools) {
            let info = bridge.tool("get_model_info", json!({})).await?;
            contents["count"] = info["entity_count"].clone();
            contents["layers"] = info["layers"].clone();
        }
        if contents["count"] != 0 {
            contents["entities"] = list_components(bridge).await?;
        }
        Ok(Self { revision: Value::Null, contents })
    }

    pub fn to_json(&self) -> Value {
        json!({"revision": self.revision, "contents": self.contents})
    }

    pub fn is_empty(&self) -> bool {
        self.contents["count"] == 0
    }

    /// The names of the tags and the materials.
    pub fn resource_names(&self) -> HashSet<String> {
        let lists = ["layers", "materials"].map(|key| self.contents[key].as_array());
        lists.into_iter().flatten().flatten().map(text_of).collect()
    }

    fn rows(&self) -> impl Iterator<Item = &Value> {
        self.contents["entities"].as_array().into_iter().flatten()
    }

    pub fn ids(&self) -> HashSet<String> {
        self.rows().map(|row| entity_of(row).id).collect()
    }

    /// The ids of the entities that pass `test` and are not inside another that does. They need not
    /// be at the top level: some bridges create in whichever group the user has open.
    pub fn outermost(&self, test: impl Fn(&Entity) -> bool) -> Vec<String> {
        let mut ids = BTreeSet::new();
        let mut taken_at = None;
        for row in self.rows() {
            let (entity, depth) = (entity_of(row), row["depth"].as_u64().unwrap_or(0));
            if taken_at.is_none_or(|outer| depth <= outer) {
                taken_at = test(&entity).then_some(depth);
                ids.extend(taken_at.map(|_| entity.id));
            }
        }
        ids.into_iter().collect()
    }

    /// Whether everything in `earlier` is still here, unchanged.
    pub fn keeps(&self, earlier: &Self) -> bool {
        let rows: HashSet<&Value> = self.rows().collect();
        earlier.rows().all(|row| rows.contains(row))
            && self.contents["count"].as_u64() >= earlier.contents["count"].as_u64()
    }

    /// Passes over an entity that the bridge refuses: SketchUp may have purged it, if it was empty.
    pub async fn delete(bridge: &mut Bridge, ids: &[String]) -> Result<(), Stop> {
        if !bridge.offers(Capability::Operations) {
            for id in ids {
                was_accepted(bridge.call_tool("delete_component", json!({"id": id})).await?)?;
            }
        } else if !delete_together(bridge, ids).await? {
            for id in ids.chunks(1) {
                delete_together(bridge, id).await?;
            }
        }
        Ok(())
    }

    /// Erases everything, and returns the empty state.
    pub async fn emptied(self, bridge: &mut Bridge) -> Result<Self, Stop> {
        if bridge.offers(Capability::Operations) {
            bridge.operation("cleanup_model", json!({"all_entities": true})).await?;
        } else if bridge.require_eval().await.is_ok() {
            bridge
                .tool("eval_ruby", json!({"code": "Sketchup.active_model.entities.clear!"}))
                .await?;
        } else {
            Self::delete(bridge, &self.outermost(|_| true)).await?;
        }
        let state = Self::read(bridge).await?;
        if !state.is_empty() {
            return Err(Stop::Skip(
                "needs an empty model, and this bridge could not empty it".into(),
            ));
        }
        Ok(state)
    }
}

async fn delete_together(bridge: &mut Bridge, ids: &[String]) -> Result<bool, Stop> {
    was_accepted(bridge.call_operation("delete_entity", json!({"entity_ids": ids})).await?)
}

/// Any error but a refusal ends the deleting, since it may mean that the model is another.
fn was_accepted(reply: Reply) -> Result<bool, Stop> {
    match reply {
        Err(error) if error["code"] == code::INVALID_PARAMS => Ok(false),
        reply => result_of("deleting", reply).map(|_| true),
    }
}

async fn list_components(bridge: &mut Bridge) -> Result<Value, Stop> {
    let mut rows = Vec::new();
    loop {
        let arguments = json!({"recursive": true, "max_depth": LISTING_DEPTH, "limit": PAGE_ROWS, "offset": rows.len()});
        let mut page = bridge.tool("list_components", arguments).await?;
        let found = page["components"].as_array_mut().map(std::mem::take).unwrap_or_default();
        let is_last = found.len() < PAGE_ROWS || page["truncated"] != true;
        rows.extend(found);
        if is_last {
            return Ok(Value::Array(rows));
        }
    }
}

/// The ids of the rows in a reply that a [`ModelState`] would have too, had their entities been there.
pub fn comparable_ids(reply: &Value) -> Vec<String> {
    match reply {
        Value::Array(items) => items.iter().flat_map(comparable_ids).collect(),
        Value::Object(fields) => match reply["depth"].as_u64() {
            Some(depth) => Vec::from_iter((depth <= LISTING_DEPTH).then(|| entity_of(reply).id)),
            None => fields.values().flat_map(comparable_ids).collect(),
        },
        _ => Vec::new(),
    }
}

/// Reads a row of `list_components` or of `query_entities`.
fn entity_of(row: &Value) -> Entity<'_> {
    let id = text_of(row.get("entityID").unwrap_or(&row["id"]));
    Entity { id, name: row["name"].as_str().unwrap_or_default() }
}
