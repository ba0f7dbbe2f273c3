//! These start Ruby. SketchUp's behaviour is tested from inside the host, by tests/ruby.

mod evaluator;
mod launching;
