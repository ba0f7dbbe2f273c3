//! What must hold whatever is drawn. Named cases are in the Ruby host's suite, in SketchUp's own terms.

mod properties;
