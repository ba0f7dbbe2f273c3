//! Checks a project and compiles it to a trace.
