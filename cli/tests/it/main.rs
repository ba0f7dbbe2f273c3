//! Tests of the binary, as users run it.

mod conform;
mod help;
mod sim;
mod support;
