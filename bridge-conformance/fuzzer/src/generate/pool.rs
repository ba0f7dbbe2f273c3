//! The generator's idea of which entities exist. It may be wrong, which makes for stale ids.

use serde_json::{Value, json};

use super::random::Random;

/// Past these, deleting becomes likely: a small model keeps both the bridges and the shrinking fast.
const ENTITIES_ENOUGH: usize = 10;
const FACES_ENOUGH: u64 = 120;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct KnownEntity {
    /// A `$reference`, or an `@operation_id` within a trace.
    pub reference: String,
    pub is_nested: bool,
    pub is_component: bool,
    /// As far as is known.
    pub is_solid: bool,
    pub faces: u64,
}

impl KnownEntity {
    /// From a row of `query_entities`, or of a tool's listing.
    pub fn from_row(reference: String, row: &Value) -> Self {
        let (measures, is_component) = (&row["measures"], row["type"] == "component");
        Self {
            reference,
            is_nested: row["depth"] != 0,
            is_component,
            is_solid: !is_component && measures["volume_mm3"] != 0.0,
            faces: measures["face_count"].as_u64().unwrap_or_default(),
        }
    }
}

#[derive(Default)]
pub struct Pool {
    pub live: Vec<KnownEntity>,
    /// References to what was deleted, or never was a group.
    stale: Vec<String>,
    /// Made since the last look, so not in `live`.
    pub unseen: usize,
}

impl Pool {
    /// `entities` are in depth-first order.
    pub fn observe(&mut self, mut entities: Vec<KnownEntity>) {
        for index in 1..entities.len() {
            entities[index - 1].is_solid &=
                entities[index - 1].is_nested || !entities[index].is_nested;
        }
        (self.live, self.unseen) = (entities, 0);
    }

    pub fn is_crowded(&self) -> bool {
        let faces = self.live.iter().filter(|it| !it.is_nested).map(|it| it.faces).sum::<u64>();
        self.live.len() + self.unseen > ENTITIES_ENOUGH || faces > FACES_ENOUGH
    }

    pub fn count(&self, test: impl Fn(&KnownEntity) -> bool) -> usize {
        self.live.iter().filter(|known| test(known)).count()
    }

    /// `count` entities. Unless the choice is `careless`, they are distinct and pass `test`.
    pub fn choose(
        &self,
        random: &mut Random,
        count: usize,
        careless: bool,
        test: impl Fn(&KnownEntity) -> bool,
    ) -> Vec<KnownEntity> {
        let mut fitting: Vec<&KnownEntity> =
            self.live.iter().filter(|it| careless || test(it)).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count && !fitting.is_empty() {
            let index = random.below(fitting.len());
            chosen.push(if careless { fitting[index] } else { fitting.remove(index) }.clone());
        }
        if chosen.is_empty() || careless && random.chance(40) {
            chosen.pop();
            let mut absent = self.stale.clone();
            absent.extend(["$unknown_id", "@nobody"].map(str::to_owned));
            chosen.push(KnownEntity { reference: random.pick(&absent), ..KnownEntity::default() });
        }
        chosen
    }

    pub fn add_stale(&mut self, reference: String) {
        self.stale.push(reference);
    }

    /// For entities that are about to be deleted. Whatever was nested may go with them.
    pub fn erase(&mut self, entities: &[KnownEntity]) {
        let top_level =
            entities.iter().filter(|it| !it.is_nested && it.reference.starts_with("$s"));
        self.stale.extend(top_level.map(|known| known.reference.clone()));
        self.forget(entities);
        self.forget_nested();
    }

    /// For entities whose ids a bridge may be about to renew.
    pub fn forget(&mut self, entities: &[KnownEntity]) {
        let is_among = |reference: &String| entities.iter().any(|it| it.reference == *reference);
        self.live.retain(|known| !is_among(&known.reference));
    }

    pub fn forget_nested(&mut self) {
        self.live.retain(|known| !known.is_nested);
    }
}

/// An entity as a request names it: ids are taken as integers or as strings.
pub fn mention(random: &mut Random, known: &KnownEntity) -> Value {
    let form = if known.reference.starts_with('$') {
        random.pick(&["", "", ".text", ".number"])
    } else {
        ""
    };
    json!(format!("{}{form}", known.reference))
}
