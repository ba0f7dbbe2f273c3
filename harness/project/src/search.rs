//! Finding library entries, in English or Chinese.

use std::cmp::Reverse;

use crate::{Category, Entry, Library};

impl Library {
    /// The entries that match, best first. An empty query matches all.
    pub fn search(&self, query: &str, category: Option<Category>) -> Vec<&Entry> {
        let query = words(query);
        let entries = self.entries().filter(|entry| category.is_none_or(|it| it == entry.category));
        let mut scored: Vec<_> = entries.map(|entry| (score(entry, &query), entry)).collect();
        scored.retain(|&(score, _)| score > 0 || query.is_empty());
        scored.sort_by_key(|&(score, _)| Reverse(score));
        scored.into_iter().map(|(_, entry)| entry).collect()
    }
}

fn score(entry: &Entry, query: &[String]) -> usize {
    let own = [Some(&entry.id), Some(&entry.name), entry.subcategory.as_ref()];
    let names =
        own.into_iter().flatten().chain(entry.aliases.values().flatten()).chain(&entry.tags);
    let mut names: Vec<Vec<String>> = names.map(|name| words(name)).collect();
    let exact = match names.iter().position(|name| name == query) {
        _ if query.is_empty() => 0,
        Some(0..=2) => 200,
        Some(_) => 100,
        None => 0,
    };
    names.push(words(entry.category.as_str()));
    let best = |asked: &String| names.iter().flatten().map(|known| likeness(asked, known)).max();
    exact + query.iter().filter_map(best).sum::<usize>()
}

fn likeness(asked: &str, known: &str) -> usize {
    let (asked_length, known_length) = (asked.chars().count(), known.chars().count());
    match asked.is_ascii() {
        _ if asked == known => 20,
        true if asked_length >= 3 && known.starts_with(asked) => 5,
        true => 0,
        // Chinese has no spaces: 一张双人床 holds 双人床, and the longer the match the better.
        false if asked.contains(known) => 4 * known_length,
        false if known.contains(asked) => 2 * asked_length,
        false => 0,
    }
}

/// Lower-case words in the singular, without those that carry no meaning.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    let words = words.filter(|word| !["", "a", "an", "the", "for", "with", "of"].contains(word));
    words.map(|word| singular(word).to_owned()).collect()
}

fn singular(word: &str) -> &str {
    match word.strip_suffix('s') {
        Some(stem) if stem.ends_with("che") || stem.ends_with("she") => &stem[..stem.len() - 1],
        Some(stem) if stem.len() > 2 && !stem.ends_with('s') => stem,
        _ => word,
    }
}
