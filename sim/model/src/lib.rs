//! SketchUp's model: entities, topology, attributes and undo.
