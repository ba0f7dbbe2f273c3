//! Reads and writes users' files: text, JSON with located errors, atomic saves.
