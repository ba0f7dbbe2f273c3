//! YAML as people write scenarios: a value stays on one line if it fits.
//!
//! The YAML library has only block style, which gives each coordinate a line of its own.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::{Case, FORMAT_VERSION};

const LINE_WIDTH: usize = 120;
/// Some readers take these for booleans or null.
const RESERVED_WORDS: [&str; 12] =
    ["true", "false", "null", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity"];

pub fn write(heading: &str, case: &Case) -> String {
    let mut text: String = heading.lines().map(|line| format!("# {line}\n")).collect();
    text += &format!("version: {FORMAT_VERSION}\ncases:");
    block(&mut text, &json!([case]), 2);
    text + "\n"
}

/// Appends `value` after a key's colon or an item's dash, over several lines where need be.
fn append(text: &mut String, value: &Value, indent: usize) {
    let mut line = String::from(" ");
    flow(&mut line, value);
    let column = text.len() - text.rfind('\n').map_or(0, |newline| newline + 1);
    let can_break = match value {
        Value::Array(items) => items.iter().any(Value::is_object),
        // YAML limits the length of a key that has no `?` before it.
        Value::Object(fields) => {
            !fields.is_empty() && fields.keys().all(|key| key.len() < LINE_WIDTH)
        }
        _ => false,
    };
    if can_break && column + line.len() > LINE_WIDTH {
        block(text, value, indent);
    } else {
        *text += &line;
    }
}

fn block(text: &mut String, value: &Value, indent: usize) {
    let new_line = |text: &mut String| *text += &format!("\n{:indent$}", "");
    for item in value.as_array().into_iter().flatten() {
        new_line(text);
        text.push('-');
        append(text, item, indent + 2);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        if text.ends_with('-') {
            text.push(' ')
        } else {
            new_line(text)
        }
        string(text, key);
        text.push(':');
        append(text, inner, indent + 2);
    }
}

fn flow(text: &mut String, value: &Value) {
    match value {
        Value::String(content) => string(text, content),
        Value::Array(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                *text += if index > 0 { ", " } else { "" };
                flow(text, item);
            }
            text.push(']');
        }
        Value::Object(fields) => {
            text.push('{');
            for (index, (key, inner)) in fields.iter().enumerate() {
                *text += if index > 0 { ", " } else { "" };
                *text += if key.len() > LINE_WIDTH { "? " } else { "" };
                string(text, key);
                *text += ": ";
                flow(text, inner);
            }
            text.push('}');
        }
        scalar => *text += &scalar.to_string(),
    }
}

fn string(text: &mut String, content: &str) {
    let is_word = content.starts_with(|first: char| first.is_ascii_alphabetic() || first == '$')
        && content.chars().all(|c| c.is_ascii_alphanumeric() || "$_./".contains(c))
        && !RESERVED_WORDS.iter().any(|word| word.eq_ignore_ascii_case(content));
    if is_word {
        return text.push_str(content);
    }
    // A JSON string is a YAML string, but for characters that YAML takes as breaks or forbids.
    for character in json!(content).to_string().chars() {
        if character.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(character)
        {
            write!(text, "\\u{:04x}", u32::from(character))
                .expect("writing to a string cannot fail");
        } else {
            text.push(character);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{Scenario, Step, built_in_cases};

    fn assert_read_back(case: Case) {
        let text = write("Two\nlines", &case);
        let read = Scenario::parse(Path::new("written.yaml"), &text);
        assert_eq!(read.map_err(|error| error.to_string()).unwrap().cases, [case], "{text}");
    }

    #[test]
    fn every_built_in_case_is_read_back() {
        built_in_cases().unwrap().into_iter().for_each(assert_read_back);
    }

    #[test]
    fn text_stays_text() {
        let texts = [
            "",
            "no",
            "Null",
            "NaN",
            "12",
            "1e3",
            "~",
            "<<",
            "- a",
            "a: b",
            "a-",
            "#fff",
            "@x",
            "*x",
            "\"\\\n\t\0",
            "\u{7f}\u{85}\u{2028}\u{feff}\u{ffff}",
            "椅子 🪑",
            " padded ",
        ];
        let keyed: Value = texts.iter().map(|text| (text.to_string(), json!(text))).collect();
        let numbers = json!([1e-10, 1e300, -0.5, 8.0, u64::MAX, i64::MIN]);
        let value = json!([keyed, texts, numbers, [[keyed]], {"k".repeat(2000): 1}]);
        let steps = vec![Step { value: Some(value), ..Step::default() }];
        assert_read_back(Case { id: "odd".into(), steps, ..Case::default() });
    }
}
