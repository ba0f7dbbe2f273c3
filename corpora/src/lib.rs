//! Embeds the conformance cases and their projects.
