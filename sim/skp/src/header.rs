//! The two strings that open every file, and which family of formats follows them.

use serde::Serialize;

use crate::SkpError;

const STRING_MARK: [u8; 3] = [0xFF, 0xFE, 0xFF];
const PRODUCT: &str = "SketchUp Model";
const ZIPPED_MARK: &[u8] = b"VFF";

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Header {
    /// Of the SketchUp that saved it, such as `17.3.116`.
    pub version: String,
    pub family: Family,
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
        Ok((Self { version: version.trim_matches(['{', '}']).to_owned(), family }, rest))
    }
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
