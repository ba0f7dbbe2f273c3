//! The kinds of entry that a design has.

use crate::fields::words;

words!(Kind {
    Space = "space",
    Wall = "wall",
    Opening = "opening",
    Component = "component",
    Light = "light",
});

impl Kind {
    /// The key in `design_model.json`.
    pub fn collection(self) -> &'static str {
        match self {
            Self::Space => "spaces",
            Self::Wall => "walls",
            Self::Opening => "openings",
            Self::Component => "components",
            Self::Light => "lighting",
        }
    }

    pub fn of_collection(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.collection() == key)
    }
}
