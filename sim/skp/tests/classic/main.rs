//! The reader of SketchUp 6 to 2020, on files that are built here.

mod bad_input;
mod contents;
mod stream;
