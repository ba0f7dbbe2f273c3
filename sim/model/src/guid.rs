//! The guids of a model and of its definitions and instances.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{Data, Field, FieldError, Meaning};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guid(pub u128);

impl Guid {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let digest: [u8; 32] = Sha256::digest(bytes).into();
        Self(u128::from_be_bytes(digest.as_chunks().0[0]))
    }

    /// As Windows lays one out, with its first three groups little-endian.
    pub fn from_stored(bytes: [u8; 16]) -> Self {
        Self(u128::from_be_bytes(swap_groups(bytes)))
    }

    pub fn to_stored(self) -> [u8; 16] {
        swap_groups(self.0.to_be_bytes())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let guid = Self(u128::from_str_radix(&text.replace('-', ""), 16).ok()?);
        (guid.to_string() == text).then_some(guid)
    }
}

fn swap_groups(mut bytes: [u8; 16]) -> [u8; 16] {
    [0..4, 4..6, 6..8].into_iter().for_each(|group| bytes[group].reverse());
    bytes
}

impl fmt::Display for Guid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:032x}", self.0);
        let groups = [0..8, 8..12, 12..16, 16..20, 20..32].map(|range| &digits[range]);
        out.write_str(&groups.join("-"))
    }
}

impl Field for Guid {
    fn to_data(&self, _: Meaning) -> Data {
        Data::Text(self.to_string())
    }

    fn from_data(data: Data) -> Result<Self, FieldError> {
        Self::parse(&String::from_data(data)?).ok_or(FieldError::Expected("a guid"))
    }
}
