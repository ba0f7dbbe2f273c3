//! Keeps secrets out of a recording, which is meant to be committed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::values::whole_reference;
use crate::{Piece, Step};

const REDACTED: &str = "[redacted]";
/// A shorter value is concealed only beside its label, since it could be part of anything.
const GUESSED_CHARS_MIN: usize = 8;
/// How the names of secrets end, in lower case and without punctuation.
const LABELS: [&str; 12] = [
    "accesskey",
    "apikey",
    "authorization",
    "credential",
    "credentials",
    "licensekey",
    "passphrase",
    "password",
    "privatekey",
    "secret",
    "secretkey",
    "token",
];
const QUOTES: [char; 2] = ['"', '\''];

/// Texts to conceal wherever they appear. It learns more from the traffic.
#[derive(Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    /// The values of the variables whose names say that they are secret.
    pub fn among(variables: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut secrets = Self::default();
        for (_, value) in variables.into_iter().filter(|(name, _)| is_label(name)) {
            secrets.guess(&value);
        }
        secrets
    }

    pub fn add(&mut self, text: &str) {
        self.0.extend((!text.is_empty()).then(|| text.to_owned()));
    }

    fn guess(&mut self, text: &str) {
        if text.chars().count() >= GUESSED_CHARS_MIN && !text.contains(REDACTED) {
            self.add(text);
        }
    }

    /// Conceals what a key or the Ruby around it labels as a secret.
    pub(super) fn conceal(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.without_labelled_literals(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.conceal(item)),
            Value::Object(fields) => {
                for (key, inner) in fields {
                    match inner {
                        Value::String(text) if is_label(key) => {
                            self.guess(&std::mem::replace(text, REDACTED.to_owned()));
                        }
                        Value::Number(_) if is_label(key) => *inner = REDACTED.into(),
                        _ => self.conceal(inner),
                    }
                }
            }
            _ => {}
        }
    }

    /// As in `token = "…"`, `'password' => '…'` and `set_attribute("a", "api_key", "…")`.
    fn without_labelled_literals(&mut self, text: &str) -> String {
        let (mut done, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(start) = rest.find(QUOTES) {
            let (quote, is_labelled) = (&rest[start..=start], {
                done += &rest[..start];
                ends_with_label(&done)
            });
            done += quote;
            rest = &rest[start + 1..];
            if let Some((literal, after)) = rest.split_once(quote).filter(|_| is_labelled) {
                self.guess(literal);
                done += &format!("{REDACTED}{quote}");
                rest = after;
            }
        }
        done + rest
    }

    /// Conceals each known secret in the data that a step sends or expects.
    pub(super) fn conceal_in_step(&self, step: &mut Step) {
        let frames = step.send.iter_mut().flatten().filter_map(|piece| match piece {
            Piece::Frame(frame) => Some(frame),
            _ => None,
        });
        let values = [&mut step.args, &mut step.expect, &mut step.error].into_iter().flatten();
        let extras = step.with.iter_mut().flat_map(|with| with.values_mut());
        for value in values.chain(extras).chain(step.trace.iter_mut().flatten()).chain(frames) {
            self.replace_in(value);
        }
    }

    fn replace_in(&self, value: &mut Value) {
        match value {
            Value::String(text) if !is_own_reference(text) => *text = self.replaced(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.replace_in(item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|inner| self.replace_in(inner));
                let entries = std::mem::take(fields).into_iter();
                fields.extend(entries.map(|(key, inner)| (self.replaced(&key), inner)));
            }
            _ => {}
        }
    }

    /// In reverse order, so that a secret goes before one that is its beginning.
    fn replaced(&self, text: &str) -> String {
        let present = self.0.iter().rev().filter(|secret| text.contains(*secret));
        present.fold(text.to_owned(), |text, secret| text.replace(secret, REDACTED))
    }
}

/// Such as `$s12.id`.
fn is_own_reference(text: &str) -> bool {
    let name = whole_reference(text).and_then(|path| path.split('.').next()?.strip_prefix('s'));
    name.is_some_and(|number| number.parse::<usize>().is_ok())
}

fn is_label(name: &str) -> bool {
    let word = name.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    LABELS.iter().any(|label| word.ends_with(label))
}

fn ends_with_label(text: &str) -> bool {
    let Some(before) = text.trim_end_matches([' ', '>']).strip_suffix(['=', ':', ',']) else {
        return false;
    };
    let before = before.trim_end_matches([' ', ']', '"', '\'', '|']);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    is_label(&before[before.trim_end_matches(is_in_name).len()..])
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case(r#"API_KEY = "abc"; name = "leg""#, r#"API_KEY = "[redacted]"; name = "leg""#)]
    #[case(
        "{'Password' => 'a\"b', token: 'c'}",
        "{'Password' => '[redacted]', token: '[redacted]'}"
    )]
    #[case("set_attribute('shop', 'secret', 'x')", "set_attribute('shop', 'secret', '[redacted]')")]
    #[case(r#"ENV["MY_TOKEN"] ||= "x""#, r#"ENV["MY_TOKEN"] ||= "[redacted]""#)]
    #[case("secretary = 'desk' # it's a token", "secretary = 'desk' # it's a token")]
    fn conceals_labelled_literals(#[case] code: &str, #[case] expected: &str) {
        let mut value = json!(code);
        Secrets::default().conceal(&mut value);
        assert_eq!(value, expected);
    }

    #[test]
    fn takes_only_long_values_of_telling_variables() {
        let variables =
            [("GH_TOKEN", "12345678"), ("TOKEN", "1234567"), ("SECRET_FILE", "/a/b/c/d")];
        let secrets = Secrets::among(variables.map(|(name, value)| (name.into(), value.into())));
        assert_eq!(Vec::from_iter(secrets.0), ["12345678"]);
    }
}
