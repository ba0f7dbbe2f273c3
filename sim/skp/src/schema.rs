//! Classification schemas. A `.skc` is a zip around an XML schema.

use sketchrig_model::{Bytes, ClassificationSchema};

use crate::package::{self, DOCUMENT_ENTRY, PROPERTIES_ENTRY};
use crate::xml::Element;
use crate::zipped::{Archive, file_name};

const SCHEMAS: &str = "http://www.sketchup.com/schemas";
/// Only the first tags of a schema's XML are needed, and the rest can be megabytes.
const START_BYTES: u64 = 32 << 10;

/// Reads a `.skc` or an `.xsd`, and is `None` for anything else. `stem` is the file's name without
/// its suffix, which names a schema that has no title.
pub fn read_schema(bytes: &[u8], stem: &str) -> Option<ClassificationSchema> {
    let file = if bytes.starts_with(b"PK") { bytes.to_vec() } else { packed(bytes, stem)? };
    let mut zip = Archive::new(&file, DOCUMENT_ENTRY).ok()?;
    let namespace = namespace(&mut zip)?;
    let name = title(&mut zip).unwrap_or_else(|| stem.to_owned());
    let file = Some(Bytes(file.into()));
    Some(ClassificationSchema { name, namespace, file, ..Default::default() })
}

/// As a model holds it. A file that cannot be understood is kept all the same.
pub(crate) fn embedded(stem: String, path: String, file: &[u8]) -> ClassificationSchema {
    let mut zip = Archive::new(file, DOCUMENT_ENTRY).ok();
    let name = zip.as_mut().and_then(title).unwrap_or(stem);
    let namespace = zip.as_mut().and_then(namespace).unwrap_or_default();
    let file = (!file.is_empty()).then(|| Bytes(file.into()));
    ClassificationSchema { name, namespace, path, file }
}

fn title(zip: &mut Archive) -> Option<String> {
    let properties =
        Element::parse(PROPERTIES_ENTRY, &zip.read_start(PROPERTIES_ENTRY, START_BYTES)?).ok()?;
    Some(properties.child("title")?.text.clone()).filter(|title| !title.is_empty())
}

fn namespace(zip: &mut Archive) -> Option<String> {
    let document = Element::first("Classification", &zip.read_start(DOCUMENT_ENTRY, START_BYTES)?)?;
    let entry = document.get("xsdFile")?.replace('\\', "/");
    let schema = Element::first("schema", &zip.read_start(&entry, START_BYTES)?)?;
    Some(schema.get("targetNamespace").unwrap_or_default().to_owned())
}

fn packed(xsd: &[u8], stem: &str) -> Option<Vec<u8>> {
    Element::first("schema", xsd)?;
    let entry = format!("Schemas/{}.xsd", file_name(stem));
    let namespace = format!("{SCHEMAS}/sketchup/1.0/classification");
    let mut document = Element::new("classificationDocument")
        .with("xmlns", &namespace)
        .with("xmlns:cls", &namespace);
    document.child_mut("cls:Classification").set("xsdFile", &entry);
    Some(package::write(SCHEMAS, stem, &document, None, &[(entry, xsd)]))
}
