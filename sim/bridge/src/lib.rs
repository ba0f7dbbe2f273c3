//! A mock SketchUp bridge: a core without I/O, and a server around it.
