//! When two measurements of an object count as the same. Hand edits, the audit and the comparison of
//! previews all go by this, so that they agree on what has changed.

use sketchrig_types::{Bounds, Point, rounded};

/// Four times the model's tolerance: a bridge may merge points, but no hand is this steady.
const LENGTH_SLACK_MM: f64 = 0.1;
const RELATIVE_SLACK: f64 = 1e-5;

/// A measurement as it is stored: to a thousandth, which keeps marks and files short and steady.
pub fn stored(value: f64) -> f64 {
    rounded(value, 3)
}

pub fn stored_bounds(bounds: Bounds) -> Bounds {
    Bounds { min: bounds.min.map(stored), max: bounds.max.map(stored) }
}

pub fn same_length(one: f64, other: f64) -> bool {
    (one - other).abs() <= LENGTH_SLACK_MM
}

pub fn same_point(one: Point, other: Point) -> bool {
    (0..3).all(|axis| same_length(one[axis], other[axis]))
}

pub fn same_bounds(one: Bounds, other: Bounds) -> bool {
    same_point(one.min, other.min) && same_point(one.max, other.max)
}

/// For areas and volumes. `least_slack` is allowed however small they are.
pub fn same_amount(one: f64, other: f64, least_slack: f64) -> bool {
    (one - other).abs() <= RELATIVE_SLACK * one.abs() + least_slack
}
