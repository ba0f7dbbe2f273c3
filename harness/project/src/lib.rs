//! Project files: the design model, rules, component library and versions.
