//! What both families store alike, and what it means in the model.

pub mod anchors;
pub mod geometry;
pub mod materials;
pub mod options;
pub mod scenes;
pub mod uv;
