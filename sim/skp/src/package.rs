//! What a `.skm` and a `.skc` have in common: a zip with a document and its properties.

use sketchrig_picture::Picture;

use crate::xml::Element;
use crate::zipped::NewArchive;

pub const DOCUMENT_ENTRY: &str = "document.xml";
pub const PROPERTIES_ENTRY: &str = "documentProperties.xml";
const THUMBNAIL_ENTRY: &str = "doc_thumbnail.png";

/// `schemas` is how the namespaces of its kind start. `others` are entries, by name.
pub fn write(
    schemas: &str,
    title: &str,
    document: &Element,
    thumbnail: Option<&Picture>,
    others: &[(String, &[u8])],
) -> Vec<u8> {
    let mut zip = NewArchive::default();
    let namespace = format!("{schemas}/1.0/documentproperties");
    let mut properties =
        Element::new("documentProperties").with("xmlns", &namespace).with("xmlns:dp", &namespace);
    title.clone_into(&mut properties.child_mut("dp:title").text);
    if let Some(thumbnail) = thumbnail {
        THUMBNAIL_ENTRY.clone_into(&mut properties.child_mut("dp:thumbnail").text);
        zip.deflate(THUMBNAIL_ENTRY, &thumbnail.png());
    }
    let references = Element::new("references").with("xmlns", format!("{schemas}/1.0/references"));
    for (name, xml) in [
        (DOCUMENT_ENTRY, document),
        (PROPERTIES_ENTRY, &properties),
        ("references.xml", &references),
    ] {
        zip.deflate(name, xml.to_file().as_bytes());
    }
    others.iter().for_each(|(name, bytes)| zip.deflate(name, bytes));
    zip.finish().expect("memory takes every write")
}
