//! `hello`: versions, and what a bridge says about itself.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u64, pub u64, pub u64);

impl Version {
    /// What our client speaks.
    pub const CURRENT: Self = Self(0, 4, 0);
    pub const OLDEST: Self = Self(0, 3, 0);
    /// What our client offers, in turn: a published 0.3 extension accepts only its own version.
    pub const OFFERED: [&str; 3] = ["0.4.0", "0.3.1", "0.3.0"];

    /// Reads three dot-separated runs of ASCII digits.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('.').map(|run| {
            run.bytes().all(|byte| byte.is_ascii_digit()).then(|| run.parse().ok()).flatten()
        });
        let version = Self(numbers.next()??, numbers.next()??, numbers.next()??);
        numbers.next().is_none().then_some(version)
    }

    pub fn is_accepted(self) -> bool {
        self >= Self::OLDEST && (self.0, self.1) <= (Self::CURRENT.0, Self::CURRENT.1)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.0, self.1, self.2)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Backend {
    Sim,
    Host,
    Sketchup,
    /// A bridge that does not say, such as the `sketchup-mcp2` extension.
    #[default]
    #[serde(other)]
    Unknown,
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Capability {
    Tools,
    Recipes,
    Operations,
    Traces,
    Auth,
    Solids,
    Eval,
    Skp,
    /// One that a later protocol added.
    #[serde(other)]
    Other,
}

impl fmt::Display for Capability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The result of `hello`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub server_version: String,
    pub client_id: u64,
    #[serde(default)]
    pub backend: Backend,
    #[serde(default = "capabilities_of_a_silent_bridge")]
    pub capabilities: Vec<Capability>,
    #[serde(default)]
    pub model_id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nonce: Option<String>,
}

impl Hello {
    pub fn offers(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }
}

fn capabilities_of_a_silent_bridge() -> Vec<Capability> {
    vec![Capability::Tools, Capability::Recipes, Capability::Solids, Capability::Eval]
}
