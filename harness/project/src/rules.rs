//! Design rules: built-in, then the designer's profile, then the project's, merged key by key.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fields::{by_id, plain_word, words};
use crate::space_type::words_of;
use crate::{Dimensions, SpaceType, Units};

/// The rule set for every type of space.
pub const DEFAULT_RULE_SET: &str = "default";

words!(Origin { BuiltIn = "built_in", Profile = "profile", Project = "project" });

/// A value in force, and the layer that set it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Rule<T> {
    pub value: T,
    pub origin: Origin,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Rules {
    /// By name, which is the type of the spaces that a set is for.
    pub rule_sets: BTreeMap<String, RuleSet>,
    pub preferences: BTreeMap<String, Rule<Value>>,
    /// The profile and the project's file, as written.
    #[serde(skip)]
    pub layers: Vec<RulesLayer>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RulesLayer {
    pub origin: Origin,
    pub path: PathBuf,
    pub file: RulesFile,
}

/// The rule sets for a type of space, the first to have a rule winning. For `Master Bathroom 2`:
/// `master_bathroom_2`, `master_bathroom`, `bathroom`, `default`.
pub fn rule_sets_for(space_type: &str) -> Vec<String> {
    let mut sets = vec![plain_word(space_type).into_owned(), words_of(space_type).join("_")];
    sets.extend(SpaceType::named_by(space_type).map(|kind| kind.to_string()));
    sets.push(DEFAULT_RULE_SET.to_owned());
    sets.dedup();
    sets
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct RuleSet {
    pub clearances: BTreeMap<String, Rule<f64>>,
    pub fixture_dimensions: BTreeMap<String, Rule<Dimensions>>,
}

impl Rules {
    pub fn built_in() -> Self {
        let mut rules = Self::default();
        let file = serde_json::from_str(include_str!("../data/rules.json")).expect("it is tested");
        rules.overlay(file, Origin::BuiltIn);
        rules
    }

    /// For example `clearance("bathroom", "toilet_front_clearance")`. Both are [`plain_word`]s.
    pub fn clearance(&self, rule_set: &str, name: &str) -> Option<Rule<f64>> {
        self.rule_sets.get(rule_set)?.clearances.get(name).copied()
    }

    /// The size that a new instance of a library entry gets, from the topmost layer that has one.
    pub fn fixture_dimensions(&self, component_id: &str) -> Option<Rule<Dimensions>> {
        let sizes = self.rule_sets.values().map(|set| set.fixture_dimensions.get(component_id));
        sizes.flatten().max_by_key(|rule| rule.origin).copied()
    }

    pub(crate) fn add_layer(&mut self, path: &Path, file: RulesFile, origin: Origin) {
        self.overlay(file.clone(), origin);
        self.layers.push(RulesLayer { origin, path: path.to_owned(), file });
    }

    fn overlay(&mut self, file: RulesFile, origin: Origin) {
        for (name, layer) in file.rule_sets {
            let set = self.rule_sets.entry(plain_word(&name).into()).or_default();
            let clearances = from(origin, layer.clearances);
            set.clearances
                .extend(clearances.map(|(name, rule)| (plain_word(&name).into_owned(), rule)));
            set.fixture_dimensions.extend(from(origin, layer.fixture_dimensions));
        }
        self.preferences.extend(from(origin, file.preferences));
    }
}

fn from<T>(origin: Origin, values: BTreeMap<String, T>) -> impl Iterator<Item = (String, Rule<T>)> {
    values.into_iter().map(move |(name, value)| (name, Rule { value, origin }))
}

/// Clearances and sizes that override the built-in ones and the designer's profile.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RulesFile {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    pub version: String,
    pub units: Units,
    pub source: Option<String>,
    /// By the type of the spaces that each is for.
    #[serde(deserialize_with = "by_id")]
    pub rule_sets: BTreeMap<String, RuleSetFile>,
    /// Free notes for an agent, such as `"lighting_temperature": "2700K"`.
    #[serde(default, deserialize_with = "by_id")]
    pub preferences: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleSetFile {
    pub description: Option<String>,
    pub notes: Option<Vec<String>>,
    /// Millimetres, by names such as `toilet_front_clearance`.
    #[serde(default, deserialize_with = "by_id")]
    pub clearances: BTreeMap<String, f64>,
    /// The sizes of new instances, by library id.
    #[serde(default, deserialize_with = "by_id")]
    pub fixture_dimensions: BTreeMap<String, Dimensions>,
}
