//! Telling a slip of the pen from another word.

/// The known word that `written` is most likely a slip for. Case and separators do not count.
pub fn near_miss<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = letters(written);
    let slips = known.into_iter().filter_map(|word| Some((slips(&written, &letters(word))?, word)));
    slips.min_by_key(|&(count, _)| count).map(|(_, word)| word)
}

/// A word without its case and separators.
pub(crate) fn letters(word: &str) -> String {
    word.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How many letters are added, dropped, changed or swapped, if few enough for the word's length.
fn slips(written: &str, known: &str) -> Option<usize> {
    let length = known.chars().count();
    let same_start = written.chars().next() == known.chars().next();
    let allowed = match length {
        8.. if same_start => 2,
        4.. => 1,
        _ => 0,
    };
    if written.chars().count().abs_diff(length) > allowed {
        return None;
    }
    // With another first letter a short word is mostly another word: weight, payer, light.
    let rhymes = !same_start && length < 7 && written.chars().skip(1).eq(known.chars().skip(1));
    Some(strsim::osa_distance(written, known)).filter(|&count| count <= allowed && !rhymes)
}
