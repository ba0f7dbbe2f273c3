/// What [`is_plain_name`] asks, as advice.
pub const PLAIN_NAME_RULE: &str = "use up to 100 ASCII letters, digits and `._-`, with no \
    dot at either end, and no name of a Windows device such as `con`";

/// Whether a name is safe as a file's on every system, and stays inside its folder.
pub fn is_plain_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let numbered = stem.strip_suffix(|last: char| last.is_ascii_digit());
    let windows_device = matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL")
        || matches!(numbered, Some("COM" | "LPT"));
    (1..=100).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        && !name.starts_with('.')
        && !name.ends_with('.')
        && !windows_device
}
