//! Any text is a length within the limit or a refusal, and a length reads the same when written out.

#![no_main]

use sketchrig_project::Length;
use sketchrig_protocol::limits::COORDINATE_MM_MAX;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(Length(millimetres)) = text.parse() else { return };
    assert!(millimetres.abs() <= COORDINATE_MM_MAX);
    assert!(millimetres >= 0.0 || text.trim_start().starts_with(['-', '−', '–', '－']));
    assert_eq!(format!("{millimetres} mm").parse(), Ok(Length(millimetres)));
});
