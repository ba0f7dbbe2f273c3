//! Embeds the SketchUp extension and builds its .rbz.
