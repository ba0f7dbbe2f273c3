//! SketchUp's drawing behaviour: merging, splitting, push/pull and follow-me.
