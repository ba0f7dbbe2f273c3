use std::path::Path;

use sketchrig_files::FileKind;
use sketchrig_types::ExportFormat;

/// The format that a path's suffix names, in any case.
pub fn format_of(path: &Path) -> Option<ExportFormat> {
    use ExportFormat::{Dae, Glb, Jpeg, Obj, Png, Skp, Stl};
    let suffix = path.extension()?.to_ascii_lowercase();
    let named = [Skp, Obj, Dae, Stl, Glb, Png, Jpeg]
        .into_iter()
        .find(|format| suffix == format.extension());
    named.or((suffix == "jpg").then_some(Jpeg))
}

/// What an export to `path` may replace: a file with the format's suffix, by which SketchUp goes,
/// or one that starts as such an export does.
pub fn file_kind(format: ExportFormat, path: &Path) -> FileKind {
    let has_suffix = format_of(path) == Some(format) && !path.is_symlink();
    let name = format!("a .{} file", format.extension());
    FileKind::new(&name, move |content| has_suffix || has_signature(format, content))
}

/// A library's suffix is always its own, so only a link can lead to a file of another kind.
pub(crate) fn library_kind(path: &Path) -> FileKind {
    let is_link = path.is_symlink();
    FileKind::new("a .mtl file", move |content| !is_link || content.starts_with(b"newmtl "))
}

fn has_signature(format: ExportFormat, content: &[u8]) -> bool {
    match format {
        ExportFormat::Obj => content.starts_with(crate::obj::HEADING.as_bytes()),
        // A header of 80 bytes, the count, and 50 bytes for each triangle.
        ExportFormat::Stl => content.get(80..).and_then(<[u8]>::split_first_chunk).is_some_and(
            |(count, triangles)| {
                u64::from(u32::from_le_bytes(*count)) * 50 == triangles.len() as u64
            },
        ),
        ExportFormat::Dae => content.windows(8).take(1024).any(|it| it == b"<COLLADA"),
        ExportFormat::Glb => content.starts_with(b"glTF"),
        ExportFormat::Png => content.starts_with(b"\x89PNG"),
        ExportFormat::Jpeg => content.starts_with(b"\xff\xd8\xff"),
        ExportFormat::Skp => false,
    }
}
