//! Names as XML Schema's `NCName` allows them.

use std::ops::RangeInclusive;

/// Letters in every edition of XML 1.0. The fifth allows more, but schema validators hold to the
/// fourth's table, of which these are the common scripts.
const LETTERS: [RangeInclusive<char>; 32] = [
    'A'..='Z',
    '_'..='_',
    'a'..='z',
    // Latin
    '\u{c0}'..='\u{d6}',
    '\u{d8}'..='\u{f6}',
    '\u{f8}'..='\u{131}',
    '\u{134}'..='\u{13e}',
    '\u{141}'..='\u{148}',
    '\u{14a}'..='\u{17e}',
    '\u{180}'..='\u{1c3}',
    '\u{1cd}'..='\u{1f0}',
    '\u{1e00}'..='\u{1e9b}',
    '\u{1ea0}'..='\u{1ef9}',
    // Greek
    '\u{386}'..='\u{386}',
    '\u{388}'..='\u{38a}',
    '\u{38c}'..='\u{38c}',
    '\u{38e}'..='\u{3a1}',
    '\u{3a3}'..='\u{3ce}',
    // Cyrillic
    '\u{401}'..='\u{40c}',
    '\u{40e}'..='\u{44f}',
    '\u{451}'..='\u{45c}',
    '\u{45e}'..='\u{481}',
    '\u{490}'..='\u{4c4}',
    // Hebrew, Arabic, Devanagari and Thai
    '\u{5d0}'..='\u{5ea}',
    '\u{621}'..='\u{63a}',
    '\u{641}'..='\u{64a}',
    '\u{905}'..='\u{939}',
    '\u{e01}'..='\u{e2e}',
    // Kana, Chinese and Hangul
    '\u{3041}'..='\u{3094}',
    '\u{30a1}'..='\u{30fa}',
    '\u{4e00}'..='\u{9fa5}',
    '\u{ac00}'..='\u{d7a3}',
];

/// What may follow the first character besides letters: `-`, `.`, digits, accents and vowel signs.
const FOLLOWERS: [RangeInclusive<char>; 8] = [
    '-'..='.',
    '0'..='9',
    '\u{300}'..='\u{345}',
    '\u{93c}'..='\u{94d}',
    '\u{e30}'..='\u{e3a}',
    '\u{e40}'..='\u{e4e}',
    '\u{3005}'..='\u{3005}',
    '\u{30fc}'..='\u{30fe}',
];

/// `name` with `_` for each character that is not allowed, and before one that may not be first.
pub(crate) fn ncname(name: &str) -> String {
    let is_letter = |it: char| LETTERS.iter().any(|range| range.contains(&it));
    let is_follower = |it: char| FOLLOWERS.iter().any(|range| range.contains(&it));
    let plain = name.replace(|it| !is_letter(it) && !is_follower(it), "_");
    if plain.starts_with(is_letter) { plain } else { format!("_{plain}") }
}
