//! No file makes a `.skp` reader panic, and whatever opens can be written and opened again.
//!
//! A zip's checksums would stop nearly every mutation, so the input is also put into a sound zip:
//! as the records up to the first `<?xml`, and from there as the XML of a material and a style named M.
#![no_main]

use std::io::{Cursor, Write};

use libfuzzer_sys::fuzz_target;
use sketchrig_skp::{read, read_material, write};
use zip::write::SimpleFileOptions;

const HEADER: &[u8] = b"\xFF\xFE\xFF\x0ES\0k\0e\0t\0c\0h\0U\0p\0 \0M\0o\0d\0e\0l\0\xFF\xFE\xFF\0\
    VFF\x08\0\x01\0\x11\0\0\0\0\0";

fn zipped(input: &[u8]) -> Vec<u8> {
    let xml_start = input.windows(5).position(|it| it == b"<?xml").unwrap_or(input.len());
    let (records, xml) = input.split_at(xml_start);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let xml_entries = ["materials/M/material.xml", "styles/M/style.xml"].map(|name| (name, xml));
    for (name, bytes) in [("model.dat", records)].into_iter().chain(xml_entries) {
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    [HEADER, &zip.finish().unwrap().into_inner()].concat()
}

fuzz_target!(|input: &[u8]| {
    _ = read_material(input);
    for opened in [read(input), read(&zipped(input))].into_iter().flatten() {
        read(&write(&opened.model, None).bytes).unwrap();
    }
});
