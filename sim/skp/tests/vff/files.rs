//! Makes files record by record, and takes them apart, without the codec.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

pub type Entries = BTreeMap<String, Vec<u8>>;

pub fn record(tag: u16, parts: &[&[u8]]) -> Vec<u8> {
    let payload = parts.concat();
    [&tag.to_le_bytes()[..], &(payload.len() as u32).to_le_bytes(), &payload].concat()
}

/// Records inside each other, outermost first.
pub fn nested(tags: &[u16], parts: &[&[u8]]) -> Vec<u8> {
    tags.iter().rev().fold(parts.concat(), |inside, tag| record(*tag, &[&inside]))
}

pub fn numbers(tag: u16, numbers: &[f64]) -> Vec<u8> {
    record(tag, &[&Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()))])
}

pub fn identity(id: u8) -> Vec<u8> {
    nested(&[0x05DC, 0x05DE], &[&[id]])
}

pub fn drawn(id: u8, flags: u8) -> Vec<u8> {
    record(0x07D0, &[&identity(id), &record(0x07D3, &[&[flags]])])
}

pub fn zip(entries: &Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn header(layout: u16, revision: u16) -> Vec<u8> {
    let string = |text: &str| {
        let units = text.encode_utf16().flat_map(u16::to_le_bytes);
        Vec::from_iter([0xFF, 0xFE, 0xFF, text.len() as u8].into_iter().chain(units))
    };
    let words = [8, layout, revision, 0, 0].map(u16::to_le_bytes);
    [&string("SketchUp Model"), &string("{99.0.1}"), &b"VFF"[..], words.as_flattened()].concat()
}

pub fn file_of(entries: &Entries) -> Vec<u8> {
    [header(1, 17), zip(entries)].concat()
}

pub fn file(blocks: &[&[u8]], others: &[(&str, &[u8])]) -> Vec<u8> {
    let data = record(0x01F4, blocks);
    let all = others.iter().copied().chain([("model.dat", &data[..])]);
    file_of(&all.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect())
}

pub fn entries(file: &[u8]) -> Entries {
    let start = file.windows(4).position(|it| it == b"PK\x03\x04").unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(&file[start..])).unwrap();
    let entry = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(entry.name_raw()).into_owned(), bytes)
    };
    (0..zip_len(&file[start..])).map(entry).collect()
}

fn zip_len(bytes: &[u8]) -> usize {
    zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()
}

pub fn count(within: &[u8], part: &[u8]) -> usize {
    within.windows(part.len()).filter(|it| *it == part).count()
}
