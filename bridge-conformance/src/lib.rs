//! Runs conformance cases against any SketchUp bridge.
