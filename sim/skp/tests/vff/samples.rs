//! Real files, which the repository does not hold.

use std::fs;
use std::path::PathBuf;

use sketchrig_model::{Kind, Model};
use sketchrig_skp::{Family, Header, read, write};

use crate::content::difference;

/// Definitions, instances, faces and edges.
fn counts(model: &Model) -> [usize; 4] {
    let count = |is_counted: fn(&Kind) -> bool| {
        model.entities().filter(|it| is_counted(&it.1.kind)).count()
    };
    [
        count(|it| matches!(it, Kind::Definition(_))) - 1,
        count(|it| matches!(it, Kind::Instance(_))),
        count(|it| matches!(it, Kind::Face(_))),
        count(|it| matches!(it, Kind::Edge(_))),
    ]
}

/// `index.tsv` has a heading, then a file, its version and, where they are known, its counts.
#[test]
#[ignore = "set SKETCHRIG_SKP_SAMPLES to a folder of models with an index.tsv"]
fn samples_open_with_their_counts_and_come_back_from_a_save() {
    let folder = PathBuf::from(std::env::var_os("SKETCHRIG_SKP_SAMPLES").unwrap());
    let (mut checked, mut faults) = (0, Vec::new());
    for line in fs::read_to_string(folder.join("index.tsv")).unwrap().lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let bytes = fs::read(folder.join(cells[0])).unwrap();
        if !Header::read(&bytes).is_ok_and(|it| it.0.family == Family::Vff) {
            continue;
        }
        let model = read(&bytes).unwrap_or_else(|why| panic!("{}: {why}", cells[0])).model;
        let listed: Vec<usize> = cells.iter().skip(2).take(4).flat_map(|it| it.parse()).collect();
        let written = write(&model, None);
        let again = read(&written.bytes).unwrap().model;
        let guids = |model: &Model| {
            std::collections::BTreeSet::from_iter(
                model.entities().filter_map(|it| Some(model.stored_guid(it.0)?.0)),
            )
        };
        let found = [
            (!listed.is_empty() && listed != counts(&model))
                .then(|| format!("it has {:?}", counts(&model))),
            (!written.dropped.is_empty()).then(|| format!("it lost {:?}", written.dropped)),
            (guids(&model) != guids(&again)).then(|| "its guids changed".to_owned()),
            difference(&model, &again),
        ];
        faults.extend(found.into_iter().flatten().map(|fault| format!("{}: {fault}", cells[0])));
        checked += 1;
    }
    assert!(checked > 0 && faults.is_empty(), "of {checked}:\n{}", faults.join("\n"));
}
