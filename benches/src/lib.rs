//! Sketchrig's benchmarks.
