use std::fmt;
use std::str::FromStr;

use sketchrig_files::{PLAIN_NAME_RULE, is_plain_name};

/// The name of a recipe, a bundle's file or a session: one path component that is safe everywhere.
/// It is kept in lower case, so that it means the same on every file system.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(String);

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            name if is_plain_name(name) => Ok(Self(name.to_ascii_lowercase())),
            _ => Err(format!("{text:?} cannot be a name; {PLAIN_NAME_RULE}")),
        }
    }
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
