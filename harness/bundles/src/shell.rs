//! Commands for a person to paste.

/// Words as this system's shells would need them typed.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = if cfg!(windows) { for_windows } else { for_posix };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn for_posix(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
}

/// `cmd` knows only double quotes, and a backslash in them is no escape. PowerShell would expand
/// `$` and a backtick there, so a word with either gets its single quotes instead.
fn for_windows(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"\/:._-".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains(['$', '`']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{}\"", word.replace('"', "\"\""))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r"C:\家\.cli-anything", r"C:\家\.cli-anything")]
    #[case(r"C:\Ann's flat & garden", r#""C:\Ann's flat & garden""#)]
    #[case(r"C:\$Ann's", r"'C:\$Ann''s'")]
    #[case("", r#""""#)]
    fn a_path_is_quoted_for_windows(#[case] word: &str, #[case] typed: &str) {
        assert_eq!(for_windows(word), typed);
    }
}
