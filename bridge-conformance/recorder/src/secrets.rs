//! Keeps secrets out of a recording, which is meant to be committed.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use serde_json::Value;
use sketchrig_scenario::values::whole_reference;
use sketchrig_scenario::{Piece, Step};

use super::labels::{REDACTED, is_label};
use super::urls;

/// A shorter value is concealed only beside its label, since it could be part of anything.
const GUESSED_CHARS_MIN: usize = 8;
const QUOTES: [char; 2] = ['"', '\''];

/// Texts to conceal wherever they appear. It learns more from the traffic.
#[derive(Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    /// The values of the variables whose names say that they are secret, and the secrets in those
    /// that hold a URL.
    pub fn among(variables: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut secrets = Self::default();
        for (name, value) in variables {
            if is_label(&name) {
                secrets.guess(&value);
            }
            secrets.without_url_secrets(&value);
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

    /// Conceals what a key or the Ruby around it labels as a secret, and the secrets in URLs.
    pub(super) fn conceal(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => {
                let unlabelled = self.without_labelled_literals(text);
                *text = self.without_url_secrets(&unlabelled);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.conceal(item)),
            Value::Object(fields) => {
                for (key, inner) in &mut *fields {
                    if is_label(key) { self.conceal_whole(inner) } else { self.conceal(inner) }
                }
                if fields.keys().any(|key| key.contains("://")) {
                    let entries = std::mem::take(fields).into_iter();
                    fields.extend(
                        entries.map(|(key, inner)| (self.without_url_secrets(&key), inner)),
                    );
                }
            }
            _ => {}
        }
    }

    fn conceal_whole(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => self.guess(&std::mem::replace(text, REDACTED.to_owned())),
            Value::Number(_) => *value = REDACTED.into(),
            // Numbers in a list are a point or a colour, such as that of a material named "Secret".
            Value::Array(items) => {
                items.iter_mut().filter(|it| !it.is_number()).for_each(|it| self.conceal_whole(it));
            }
            Value::Object(fields) => fields.values_mut().for_each(|it| self.conceal_whole(it)),
            Value::Null | Value::Bool(_) => {}
        }
    }

    fn without_url_secrets(&mut self, text: &str) -> String {
        let (mut done, mut end) = (String::with_capacity(text.len()), 0);
        for urls::Found { range, is_telling } in urls::secrets_in(text) {
            done.extend([&text[end..range.start], REDACTED]);
            end = range.end;
            if is_telling {
                self.guess(&urls::decoded(&text[range.clone()]));
                self.guess(&text[range]);
            }
        }
        done + &text[end..]
    }

    /// As in `token = "…"`, `'password' => '…'` and `set_attribute("a", "api_key", "…")`.
    fn without_labelled_literals(&mut self, text: &str) -> String {
        let (mut done, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(start) = rest.find(QUOTES) {
            done += &rest[..start];
            let (quote, is_labelled) = (&rest[start..=start], ends_with_label(&done));
            done += quote;
            rest = &rest[start + 1..];
            if is_labelled && let Some(end) = end_of_literal(rest, quote) {
                self.guess(&rest[..end]);
                self.guess(&rest[..end].replace(&format!("\\{quote}"), quote));
                done += &format!("{REDACTED}{quote}");
                rest = &rest[end + 1..];
            }
        }
        done + rest
    }

    /// Conceals each known secret in the data that the steps send or expect.
    pub(super) fn conceal_in_steps(&self, steps: &mut [Step]) {
        // Each connection adds a nonce, so looking for them one by one would be quadratic.
        let finder = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(&self.0)
            .expect("the secrets are far below 2 GiB");
        steps.iter_mut().flat_map(data_of).for_each(|value| redact_in(value, &finder));
    }
}

fn data_of(step: &mut Step) -> impl Iterator<Item = &mut Value> {
    let frames = step.send.iter_mut().flatten().filter_map(|piece| match piece {
        Piece::Frame(frame) => Some(frame),
        _ => None,
    });
    let values = [&mut step.args, &mut step.expect, &mut step.error].into_iter().flatten();
    let extras = step.with.iter_mut().flat_map(|with| with.values_mut());
    values.chain(extras).chain(step.trace.iter_mut().flatten()).chain(frames)
}

fn redact_in(value: &mut Value, finder: &AhoCorasick) {
    match value {
        Value::String(text) if !is_own_reference(text) => *text = redacted(text, finder),
        Value::Array(items) => items.iter_mut().for_each(|item| redact_in(item, finder)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|inner| redact_in(inner, finder));
            if fields.keys().any(|key| finder.is_match(key)) {
                let entries = std::mem::take(fields).into_iter();
                fields.extend(entries.map(|(key, inner)| (redacted(&key, finder), inner)));
            }
        }
        _ => {}
    }
}

fn redacted(text: &str, finder: &AhoCorasick) -> String {
    let mut done = String::with_capacity(text.len());
    finder.replace_all_with(text, &mut done, |_, _, done| {
        done.push_str(REDACTED);
        true
    });
    done
}

/// Where the first `quote` is that no backslash escapes, else the first at all.
fn end_of_literal(text: &str, quote: &str) -> Option<usize> {
    let is_escaped = |end: usize| (end - text[..end].trim_end_matches('\\').len()) % 2 == 1;
    let mut ends = text.match_indices(quote).map(|(end, _)| end);
    ends.find(|end| !is_escaped(*end)).or_else(|| text.find(quote))
}

/// Such as `$s12.id`.
fn is_own_reference(text: &str) -> bool {
    let name = whole_reference(text).and_then(|path| path.split('.').next()?.strip_prefix('s'));
    name.is_some_and(|number| number.parse::<usize>().is_ok())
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
    #[case(r#"token = "a\"b\\"; c = "d""#, r#"token = "[redacted]"; c = "d""#)]
    #[case("secretary = 'desk' # it's a token", "secretary = 'desk' # it's a token")]
    fn conceals_labelled_literals(#[case] code: &str, #[case] expected: &str) {
        let mut value = json!(code);
        Secrets::default().conceal(&mut value);
        assert_eq!(value, expected);
    }

    /// Each secret stands between `«` and `»`.
    #[rstest]
    #[case("https://«ann»:«pw»@shop.example/a")]
    #[case("git clone https://«ghp_abc»@github.com/a/b.git")]
    #[case("postgres://«ann»:«p@ss»@db:5432/shop")]
    #[case("redis://:«a/b#c?d»@db/0")]
    #[case("https://x.example/a?page=2&api_key=«k»&Access-Token=«t»;sig=«s»&colour=dark%20oak")]
    #[case("https://x.example/?X-Amz-Signature=«ab»&X-Amz-Credential=«A%2Fb»&auth%5Bkey%5D=«k»")]
    #[case("https://x.example/?q=«9f8e7d6c5b4a»&w=800")]
    #[case("https://x.example/?«dG9rZW4tMTIzNDU2==»")]
    #[case("https://x.example/cb#access_token=«abc»&state=home")]
    #[case("https://x.example/file/1#«Zk3Jq8Lm2Xw9»")]
    #[case("https://hooks.slack.com/«services»/«T01»/«B02»/«abc»")]
    #[case("https://discord.com/api/webhooks/«123»/«abc»?wait=true")]
    #[case("https://api.telegram.org/«bot12345:AAH9x8y7z6w5v4»/sendMessage")]
    #[case("https://x.example/token/«abc»/shelf;jsessionid=«1A»")]
    #[case("https://x.example/?next=«https%3A%2F%2Fann%3Apw%40y.example»")]
    #[case("https://a.example/x,https://«ann»:«pw»@b.example")]
    #[case(r#"{"url":"https:\/\/«ann»:«pw»@x.example\/a?key=«k»"}"#)]
    #[case(r#"get("https://#{host}/a?key=#{ENV["K"]}&token=«abc»\n", 1)"#)]
    #[case(r##"get("https://#{user}:«pw»@x.example/#{id}")"##)]
    #[case("%w[https://x.example/?key=«abc»] # (see https://x.example/?sig=«é柜»).")]
    #[case(r#"post(base + "/a?key=«abc»", 'client_secret=«def»&a=1')"#)]
    #[case("curl -H 'Authorization: Bearer «eyJhbGciOi.J9x»'")]
    #[case("https://[::1]:8080/catalogue/oak-bookcase_80x202.skp?size=large&page=2#assembly")]
    #[case("https://x.example:8080/@ann/00263850?q=%E4%B9%A6%E6%9E%B6%E4%B9%A6%E6%9E%B6")]
    #[case("a&&token==b; c = d ?key : e; Basic CABINETS; file:///C:/Ab12Cd34Ef56Gh78Ij/a.skp")]
    fn conceals_the_secrets_in_urls_and_nothing_else(#[case] marked: &str) {
        let mut value = json!(marked.replace(['«', '»'], ""));
        let parts = marked.split(['«', '»']).enumerate();
        let expected: String =
            parts.map(|(at, it)| if at % 2 == 1 { REDACTED } else { it }).collect();
        for _ in 0..2 {
            Secrets::default().conceal(&mut value);
            assert_eq!(value, expected);
        }
    }

    #[test]
    fn learns_a_urls_password_but_no_plain_word() {
        let url = "postgres://designer:open%20sesame@db/shop?key=position";
        let secrets = Secrets::among([("DATABASE_URL".into(), url.into())]);
        assert_eq!(Vec::from_iter(secrets.0), ["open sesame", "open%20sesame"]);
    }

    #[test]
    fn conceals_all_that_is_under_a_label() {
        let mut value = json!({"credentials": {"pin": 42, "keys": ["a"]}, "Secret": [0, 0, 9]});
        Secrets::default().conceal(&mut value);
        let expected =
            json!({"credentials": {"pin": REDACTED, "keys": [REDACTED]}, "Secret": [0, 0, 9]});
        assert_eq!(value, expected);
    }

    #[test]
    fn a_secret_goes_whole_though_another_is_its_beginning() {
        let mut secrets = Secrets::default();
        ["密", "密码 9"].into_iter().for_each(|text| secrets.add(text));
        let mut steps = [Step { args: Some(json!({"a密": "密码 9!"})), ..Step::default() }];
        secrets.conceal_in_steps(&mut steps);
        assert_eq!(steps[0].args, Some(json!({"a[redacted]": "[redacted]!"})));
    }

    #[test]
    fn takes_only_long_values_of_telling_variables() {
        let variables =
            [("GH_TOKEN", "12345678"), ("TOKEN", "1234567"), ("SECRET_FILE", "/a/b/c/d")];
        let secrets = Secrets::among(variables.map(|(name, value)| (name.into(), value.into())));
        assert_eq!(Vec::from_iter(secrets.0), ["12345678"]);
    }
}
