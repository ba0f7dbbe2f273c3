use std::path::Path;

use rstest::rstest;
use schemars::{Schema, schema_for};
use sketchrig_project::{DesignModel, LibraryFile, RulesFile};

#[rstest]
#[case("design_model", schema_for!(DesignModel))]
#[case("design_rules", schema_for!(RulesFile))]
#[case("component_library", schema_for!(LibraryFile))]
fn the_published_schema_is_that_of_the_types(#[case] name: &str, #[case] schema: Schema) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("../../docs/schemas/{name}.schema.json"));
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, sketchrig_files::to_pretty_json(&schema)).unwrap();
    }
    let published: Schema = sketchrig_files::read_json(&path).unwrap();
    assert!(published == schema, "{name} is out of date; run this test with UPDATE_SCHEMAS=1");
}
