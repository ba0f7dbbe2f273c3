//! The names of a space's sides.

use crate::fields::{stored_as_text, words};

words!(Side { South = "south", East = "east", North = "north", West = "west" });

/// One edge of an outline: `north`, or `north_2` for the second on that side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SideName {
    pub side: Side,
    pub ordinal: usize,
}

impl From<Side> for SideName {
    fn from(side: Side) -> Self {
        Self { side, ordinal: 1 }
    }
}

impl std::str::FromStr for SideName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbered =
            text.trim().rsplit_once('_').and_then(|(side, it)| Some((side, it.parse().ok()?)));
        let (side, ordinal) = numbered.filter(|&(_, ordinal)| ordinal > 0).unwrap_or((text, 1));
        Ok(Self { side: side.parse()?, ordinal })
    }
}

impl std::fmt::Display for SideName {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.ordinal {
            1 => write!(out, "{}", self.side),
            ordinal => write!(out, "{}_{ordinal}", self.side),
        }
    }
}

stored_as_text!(
    SideName,
    {"type": "string", "pattern": "^(south|east|north|west)(_[0-9]+)?$"}
);
