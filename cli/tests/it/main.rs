//! Tests of the binary, as users run it.

mod code_map;
mod conform;
mod extension;
mod fuzz;
mod hand_work;
mod help;
mod model;
mod outputs;
mod project;
mod recording;
mod ruby;
mod sim;
mod support;
