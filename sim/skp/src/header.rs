//! The two strings that open every file, and which family of formats follows them.

use serde::Serialize;

use crate::SkpError;

const STRING_MARK: [u8; 3] = [0xFF, 0xFE, 0xFF];
const PRODUCT: &str = "SketchUp Model";
const ZIPPED_MARK: &[u8] = b"VFF";
/// It rises when earlier releases must refuse a file.
pub(crate) const VFF_LAYOUT: u16 = 1;
/// It rises when a file may hold what earlier releases skip.
pub(crate) const VFF_REVISION: u16 = 17;
/// From the mark to the zip.
pub(crate) const VFF_HEADER_BYTES: usize = 13;
pub(crate) const WRITTEN_VERSION: &str = "26.1.103";
/// Nobody knows what it stands for. Trimble's library is known to take this value.
const LAST_WORD: u32 = 749_379_923;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Header {
    /// Of the SketchUp that saved it, such as `17.3.116`.
    pub version: String,
    pub family: Family,
    /// From a later SketchUp than any that Sketchrig knows, which allows earlier ones to open it.
    pub is_more_recent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    /// Up to SketchUp 2020: one stream of objects.
    Classic,
    /// From SketchUp 2021: records in a zip.
    Vff,
}

impl Header {
    /// Also returns what follows the two strings.
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8]), SkpError> {
        // Before version 5 a string is a count and single bytes.
        if bytes.get(1..).is_some_and(|rest| rest.starts_with(PRODUCT.as_bytes())) {
            return Err(SkpError::TooOld("SketchUp 4 or earlier".to_owned()));
        }
        let (product, rest) = short_string(bytes)?;
        if product != PRODUCT {
            return Err(SkpError::Foreign);
        }
        let (version, rest) = short_string(rest)?;
        let family = if rest.starts_with(ZIPPED_MARK) { Family::Vff } else { Family::Classic };
        let version = version.trim_matches(['{', '}']).to_owned();
        let is_more_recent = match rest.strip_prefix(ZIPPED_MARK) {
            Some(words) => {
                let word =
                    |index: usize| words.as_chunks().0.get(index).copied().map(u16::from_le_bytes);
                let (layout, revision) = word(1).zip(word(2)).ok_or(SkpError::Truncated)?;
                if layout > VFF_LAYOUT {
                    return Err(SkpError::TooNew(version));
                }
                revision > VFF_REVISION
            }
            None if ZIPPED_MARK.starts_with(rest) => return Err(SkpError::Truncated),
            None => false,
        };
        Ok((Self { version, family, is_more_recent }, rest))
    }
}

/// All that comes before the zip in a file that we write.
pub(crate) fn written() -> Vec<u8> {
    let mut bytes = Vec::new();
    for text in [PRODUCT, &format!("{{{WRITTEN_VERSION}}}")] {
        bytes.extend(STRING_MARK);
        bytes.push(text.len() as u8);
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    }
    bytes.extend(ZIPPED_MARK);
    bytes.extend([8, VFF_LAYOUT, VFF_REVISION].into_iter().flat_map(u16::to_le_bytes));
    bytes.extend(LAST_WORD.to_le_bytes());
    bytes
}

fn short_string(bytes: &[u8]) -> Result<(String, &[u8]), SkpError> {
    let is_cut = STRING_MARK.starts_with(bytes);
    let rest = bytes.strip_prefix(&STRING_MARK);
    let rest = rest.ok_or(if is_cut { SkpError::Truncated } else { SkpError::Foreign })?;
    let (count, rest) = rest.split_first().ok_or(SkpError::Truncated)?;
    let (units, rest) =
        rest.split_at_checked(2 * usize::from(*count)).ok_or(SkpError::Truncated)?;
    let units: Vec<u16> = units.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
    Ok((String::from_utf16_lossy(&units), rest))
}
