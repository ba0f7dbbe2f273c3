//! What can be asked for.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sketchrig_bundles::{Artifact, Name};
use sketchrig_protocol::limits::COORDINATE_MM_MAX;

use crate::{PreviewError, Result};

/// The width and the height of a picture.
pub const SIDE_PIXELS: RangeInclusive<u32> = 64..=4096;
pub(crate) const USUAL_SIZE: [u32; 2] = [1280, 900];

/// An enum of words, which are read in any case and with `-`, `_` or a space between their parts.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal $(| $alias:literal)*),+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub enum $name { $(#[serde(rename = $word)] $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                match text.trim().to_lowercase().replace(['_', ' '], "-").as_str() {
                    $($word $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err(format!("{text:?} is not one of {}", Self::WORDS.join(", "))),
                }
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(Self::WORDS[*self as usize])
            }
        }
    };
}

words!(Recipe {
    Quick = "quick",
    Cutaway = "cutaway",
    FourView = "four-view" | "sheet",
    FloorPlan = "floor-plan" | "plan"
});
words!(
    /// Where the camera stands. All but `iso` are parallel projections.
    View { Iso = "iso", Top = "top", Front = "front", Back = "back", Left = "left", Right = "right" }
);
words!(Style {
    Default = "default",
    Shaded = "shaded",
    HiddenLine = "hidden-line",
    Wireframe = "wireframe"
});

impl Recipe {
    pub(crate) fn name(self) -> Name {
        self.to_string().parse().expect("the words are plain")
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Quick => "One view of the whole model",
            Self::Cutaway => "One view, cut 1.2 m above the floor to show the rooms",
            Self::FourView => "A sheet of top, front, right and iso views",
            Self::FloorPlan => {
                "Room names, dimensions, door swings and findings, drawn from project data"
            }
        }
    }

    /// Besides `width` and `height`.
    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Quick => &["view", "style", "section"],
            Self::Cutaway => &["view", "style", "section", "storey"],
            Self::FourView => &["style", "section"],
            Self::FloorPlan => &["storey"],
        }
    }
}

/// Each recipe's `name`, `description`, `options`, and whether it `uses_bridge`.
pub fn recipes() -> Vec<Value> {
    let describe = |&recipe: &Recipe| {
        json!({
            "name": recipe,
            "description": recipe.description(),
            "uses_bridge": recipe != Recipe::FloorPlan,
            "options": ([&["width", "height"], recipe.options()].concat()),
        })
    };
    Recipe::ALL.iter().map(describe).collect()
}

/// A recipe with its options.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub recipe: Recipe,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// Hides what is above this height, in millimetres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<f64>,
    /// From 1, the lowest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storey: Option<usize>,
}

impl From<Recipe> for Request {
    fn from(recipe: Recipe) -> Self {
        let (width, height) = (None, None);
        Self { recipe, width, height, view: None, style: None, section: None, storey: None }
    }
}

impl Request {
    pub(crate) fn validate(&self) -> Result<()> {
        let given = [
            ("view", self.view.is_some()),
            ("style", self.style.is_some()),
            ("section", self.section.is_some()),
            ("storey", self.storey.is_some()),
        ];
        let known = self.recipe.options();
        if let Some((field, _)) = given.iter().find(|(name, is)| *is && !known.contains(name)) {
            let message = format!("{} takes only width, height, {}", self.recipe, known.join(", "));
            return Err(PreviewError::invalid(field, message));
        }
        for (field, side) in [("width", self.width), ("height", self.height)] {
            if side.is_some_and(|side| !SIDE_PIXELS.contains(&side)) {
                let (least, most) = SIDE_PIXELS.into_inner();
                return Err(PreviewError::invalid(field, format!("give {least} to {most} pixels")));
            }
        }
        match self.section {
            Some(_) if self.storey.is_some() => {
                Err(PreviewError::invalid("section", "give this or storey, not both"))
            }
            Some(z) if !(-COORDINATE_MM_MAX..=COORDINATE_MM_MAX).contains(&z) => {
                Err(PreviewError::invalid("section", "give a height within 1000 km of the origin"))
            }
            _ => Ok(()),
        }
    }

    /// With the view, style and section of `picture` wherever it has none of its own.
    pub(crate) fn like(self, picture: &Artifact) -> Self {
        let word = |key| picture.details.get(key).and_then(Value::as_str);
        Self {
            view: self.view.or_else(|| word("view")?.parse().ok()),
            style: self.style.or_else(|| word("style")?.parse().ok()),
            section: self.section.or_else(|| picture.details.get("section_z")?.as_f64()),
            ..self
        }
    }

    /// A side that is not given keeps the usual proportions.
    pub(crate) fn size(&self) -> [u32; 2] {
        let [width, height] = USUAL_SIZE;
        let legal = |side: u32| side.clamp(*SIDE_PIXELS.start(), *SIDE_PIXELS.end());
        [
            self.width.or(self.height.map(|it| legal(it * width / height))).unwrap_or(width),
            self.height.or(self.width.map(|it| legal(it * height / width))).unwrap_or(height),
        ]
    }
}
