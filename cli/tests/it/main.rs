//! Tests of the binary, as users run it.

mod conform;
mod help;
mod project;
mod sim;
mod support;
