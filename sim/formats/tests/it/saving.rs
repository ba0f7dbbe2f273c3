use std::fs;
use std::path::Path;

use rstest::rstest;
use sketchrig_formats::{export, open, save};
use sketchrig_model::{Guid, Model, SourceFile};
use sketchrig_types::ExportFormat;

/// A model as if read from a file at `path` that has two watermarks, which were lost.
fn read_with_loss(path: &Path) -> Model {
    let mut model = Model::new();
    save(&model, path).unwrap();
    let digest = Some(Guid::of_bytes(&fs::read(path).unwrap()));
    let mut source = SourceFile { digest, ..SourceFile::default() };
    source.lose("watermarks", 2);
    model.settings.source_file = Some(source.into());
    model
}

#[rstest]
fn a_save_names_what_was_lost_in_reading(#[values("copy.skp", "copy.json")] name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let model = read_with_loss(&folder.path().join("source.skp"));
    assert_eq!(save(&model, &folder.path().join(name)).unwrap().to_string(), "watermarks (2)");
}

#[test]
fn the_file_that_holds_more_is_kept_under_any_name_and_after_a_detour() {
    let folder = tempfile::tempdir().unwrap();
    let [source, renamed, json] = ["a.skp", "b.skp", "c.json"].map(|it| folder.path().join(it));
    save(&read_with_loss(&source), &json).unwrap();
    let (model, bytes) = (open(&json).unwrap().model, fs::read(&source).unwrap());
    fs::rename(&source, &renamed).unwrap();

    assert!(save(&model, &renamed).unwrap_err().message.contains("watermarks (2)"));
    assert!(export(&model, ExportFormat::Skp, &renamed, [1, 1]).is_err());
    assert_eq!(fs::read(&renamed).unwrap(), bytes);
}

#[test]
fn a_file_that_was_read_whole_may_be_saved_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.skp");
    save(&Model::new(), &path).unwrap();
    let mut opened = open(&path).unwrap();
    assert_eq!(opened.thumbnail.unwrap().size(), [256, 256]);
    opened.model.layer_for("Roof");
    assert!(save(&opened.model, &path).unwrap().is_empty());
    assert_eq!(open(&path).unwrap().model.entity_count(), Model::new().entity_count() + 1);
}
