//! Keys that were meant to shape the scene, and are passed over for their spelling.

use sketchrig_project::{Kind, Misspelt, Project};

use crate::finding::{Code, Finding, Place, Subject, SubjectKind};

pub(super) fn check(project: &Project, findings: &mut Vec<Finding>) {
    findings.extend(project.misspelt_keys().into_iter().map(misspelt));
}

fn misspelt(Misspelt { mut parents, written, meant }: Misspelt) -> Finding {
    let entry = match &parents[..] {
        [key, id, ..] => Kind::of_collection(key).map(|kind| Subject(kind.into(), id)),
        _ => None,
    };
    let holder = entry.map_or("the design".to_owned(), |entry| entry.to_string());
    let message = format!("{holder} has the key `{written}`, which is not read");
    let subject = entry.unwrap_or(Subject(SubjectKind::Metadata, &written));
    let finding = subject.finding(Code::MisspeltKey, "", format!("Spell it `{meant}`."));
    parents.push(written);
    Finding { message, place: Place::Path(parents), ..finding }
}
