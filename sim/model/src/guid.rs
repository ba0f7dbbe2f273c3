//! The guids of a model and of its definitions and instances.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{Data, Field, FieldError, Id, Kind, Meaning, Model};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guid(pub u128);

/// The low 48 bits of an entity's guid are its id, so that a guid is found without a search.
const ID_BITS: u32 = 48;
/// The version and variant of a random guid.
const FIXED: u128 = 0x4000_8000 << ID_BITS;
const FIXED_MASK: u128 = (0xF000_C000 << ID_BITS) | ((1 << ID_BITS) - 1);

impl Guid {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let digest: [u8; 32] = Sha256::digest(bytes).into();
        Self(u128::from_be_bytes(digest.as_chunks().0[0]))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let guid = Self(u128::from_str_radix(&text.replace('-', ""), 16).ok()?);
        (guid.to_string() == text).then_some(guid)
    }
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

impl Model {
    /// An instance's lasts, and a definition's changes with its contents. `None` for other kinds,
    /// and until the model has a [`crate::Settings::guid_seed`].
    pub fn guid(&self, id: Id) -> Option<Guid> {
        let contents = match self.get(id)?.kind {
            Kind::Instance(_) => 0,
            Kind::Definition(_) => u128::from(self.contents_digest(id).cast_unsigned()) << 64,
            _ => return None,
        };
        let random = (self.settings.guid_seed?.0 ^ contents) & !FIXED_MASK;
        Some(Guid(random | FIXED | u128::from(id.get())))
    }

    pub fn find_by_guid(&self, guid: Guid) -> Option<Id> {
        Id::new(guid.0 as u32).filter(|id| *id != Id::ROOT && self.guid(*id) == Some(guid))
    }

    /// Changes with what a definition holds directly.
    pub fn contents_digest(&self, definition: Id) -> i64 {
        let members = self.members(definition).flat_map(|id| {
            let ends = self[id].as_edge().map(|edge| edge.vertices);
            ends.into_iter().flatten().chain([id])
        });
        Guid::of_bytes(&crate::file::entities_as_saved(self, members)).0 as i64
    }
}
