//! The headless Ruby host: runs SketchUp extensions without SketchUp.
