//! Unpacking an extension's `.rbz`.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use sketchrig_files::FileError;

/// Unpacked. The largest extensions, which are renderers, are a few hundred megabytes.
pub const ARCHIVE_BYTES_MAX: u64 = 2 << 30;

pub(crate) fn unpack(name: &Path, bytes: &[u8], folder: &Path) -> Result<PathBuf, FileError> {
    let explain =
        |error| FileError::new(name, format!("cannot unpack it as a ZIP archive: {error}"));
    extract(bytes, folder, ARCHIVE_BYTES_MAX).map_err(explain)?;
    let is_root = |entry: std::fs::DirEntry| has_suffix(&entry.path(), "rb");
    if std::fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_root)) {
        return Ok(folder.to_owned());
    }
    let advice = "it has no root file (name.rb) at its top; pack that file and its folder, not \
                  the folder around them";
    Err(FileError::new(name, advice))
}

/// Links become plain files, so nothing can be written through one.
fn extract(bytes: &[u8], folder: &Path, bytes_max: u64) -> io::Result<()> {
    let too_large = || io::Error::other(format!("it holds more than {bytes_max} bytes"));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    if archive.decompressed_size().is_some_and(|size| size > bytes_max.into()) {
        return Err(too_large());
    }
    std::fs::create_dir_all(folder)?;
    let mut room = bytes_max;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let inside = entry.enclosed_name();
        let path = folder.join(inside.ok_or_else(|| io::Error::other("a path leads outside it"))?);
        if !entry.is_dir() {
            std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
            // An archive need not state its sizes, nor state them truly.
            let size = io::copy(&mut entry.take(room + 1), &mut std::fs::File::create(path)?)?;
            room = room.checked_sub(size).ok_or_else(too_large)?;
        }
    }
    Ok(())
}

pub(crate) fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(suffix))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use rstest::rstest;
    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// A streamed archive gives each size only after the data.
    fn streamed(names: &[&str]) -> Vec<u8> {
        let mut zip = ZipWriter::new_stream(Vec::new());
        for name in names {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(b"12345").unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn the_limit_holds_to_the_byte_where_no_size_is_stated() {
        let (bytes, folder) = (streamed(&["a.rb", "b.rb"]), tempfile::tempdir().unwrap());
        extract(&bytes, folder.path(), 10).unwrap();
        assert_eq!(std::fs::read(folder.path().join("b.rb")).unwrap(), b"12345");
        let refusal = extract(&bytes, folder.path(), 9).unwrap_err();
        assert_eq!(refusal.to_string(), "it holds more than 9 bytes");
    }

    #[rstest]
    fn no_entry_lands_outside_the_folder(
        #[values("../out.rb", "a/../../out.rb", "..\\out.rb", "{}/out.rb")] name: &str,
    ) {
        let around = tempfile::tempdir().unwrap();
        let name = name.replace("{}", around.path().to_str().unwrap());
        // It may be refused, or taken as a path inside.
        let _ = extract(&streamed(&[&name]), &around.path().join("inside"), 10);
        assert!(!around.path().join("out.rb").exists());
    }
}
