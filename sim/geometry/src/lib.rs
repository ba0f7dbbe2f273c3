//! Polygon meshes: validation, measures, triangulation and primitive shapes.
