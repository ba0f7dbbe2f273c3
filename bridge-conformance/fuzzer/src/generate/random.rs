//! The random choices of a sequence, and the plain values that they make.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use sketchrig_protocol::Point;

/// On a coarse grid, things often touch, lie flush or coincide.
const GRID_MM: f64 = 50.0;

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, sequence: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(sequence);
        Self(random)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.random_ratio(percent, 100)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound as u32) as usize
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// One of the items of a JSON list.
    pub fn one_of(&mut self, list: Value) -> Value {
        self.pick(list.as_array().expect("a list of choices"))
    }

    pub fn weighted<T: Clone>(&mut self, items: &[(usize, T)]) -> T {
        let mut roll = self.below(items.iter().map(|(weight, _)| weight).sum());
        let is_hit =
            |(weight, _): &&(usize, T)| roll.checked_sub(*weight).map(|it| roll = it).is_none();
        items.iter().find(is_hit).expect("the roll is below the sum").1.clone()
    }

    /// Sets `key` with this chance.
    pub fn maybe<T: Into<Value>>(
        &mut self,
        percent: u32,
        object: &mut Value,
        key: &str,
        make: impl FnOnce(&mut Self) -> T,
    ) {
        if self.chance(percent) {
            object[key] = make(self).into();
        }
    }

    pub fn coordinate(&mut self) -> f64 {
        match self.below(10) {
            0..=1 => 0.0,
            2..=7 => f64::from(self.between(-3, 3)) * GRID_MM,
            _ => f64::from(self.between(-30_000, 30_000)) / 100.0,
        }
    }

    pub fn point(&mut self) -> Point {
        [(); 3].map(|()| self.coordinate())
    }

    pub fn size(&mut self) -> f64 {
        match self.below(10) {
            0..=6 => f64::from(self.between(1, 6)) * GRID_MM,
            7..=8 => f64::from(self.between(100, 40_000)) / 100.0,
            _ => self.pick(&[1.0, 18.0, 25.4, 2400.0]),
        }
    }

    pub fn sizes(&mut self) -> Point {
        [(); 3].map(|()| self.size())
    }

    pub fn angle(&mut self) -> f64 {
        match self.below(10) {
            0..=4 => f64::from(self.between(-5, 5)) * 90.0,
            5..=7 => f64::from(self.between(-24, 24)) * 15.0,
            _ => f64::from(self.between(-3600, 3600)) / 10.0,
        }
    }

    pub fn axis(&mut self) -> Point {
        if self.chance(30) {
            return [(); 3].map(|()| f64::from(self.between(-3, 3)));
        }
        self.pick(&[[0.0, 0.0, 1.0], [0.0, 0.0, -2.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    }

    pub fn factor(&mut self) -> f64 {
        self.pick(&[1.0, 1.0, -1.0, -1.0, 2.0, 0.5, 1.5, -0.75, 3.0, 0.3])
    }

    pub fn factors(&mut self) -> Point {
        [(); 3].map(|()| self.factor())
    }

    pub fn name(&mut self) -> Value {
        self.one_of(json!([
            "leg", "Leg", "table top", "Union", "椅子", "Größe", "İ", " padded ", "a\nb", "🪑",
            "#{exit}", "<b>&\"'\\", "@o1", "12", {"$literal": "=${x}"},
        ]))
    }

    pub fn layer(&mut self) -> Value {
        self.one_of(json!(["Walls", "Walls", "walls", "Furniture", "家具", "Layer0", " a "]))
    }

    pub fn material(&mut self) -> Value {
        if self.chance(3) {
            return self.one_of(json!(["oak", "#12345", "#ggg000", "ff0000", " red"]));
        }
        self.one_of(json!([
            "red",
            "Red",
            "WOOD",
            "grey",
            "gray",
            "turquoise",
            "#102030",
            "#A0B0C0",
            "#a0b0c0",
            "#a0b0c080",
            "#ff000000",
            "#ff0000FF",
        ]))
    }

    pub fn project(&mut self) -> &'static str {
        self.pick(&["$tag", "$tag", "${tag}-other"])
    }
}
