//! What sort of room a space's `type` names.

use crate::fields::words;
use crate::near_miss;

words!(SpaceType {
    LivingRoom = "living_room",
    Bedroom = "bedroom",
    Kitchen = "kitchen",
    Bathroom = "bathroom",
    DiningRoom = "dining_room",
    Office = "office",
    Storage = "storage",
    Hallway = "hallway",
    Balcony = "balcony",
    Garden = "garden",
    Other = "other",
});

/// The words for each type, apart by spaces. Two words, as in `en suite`, are written as one.
const NAMES: [(SpaceType, &str); 10] = [
    (SpaceType::LivingRoom, "livingroom living lounge sittingroom familyroom 客厅 起居室"),
    (SpaceType::Bedroom, "bedroom bed guestroom 卧室 主卧 次卧"),
    (SpaceType::Kitchen, "kitchen kitchenette 厨房"),
    (
        SpaceType::Bathroom,
        "bathroom bath ensuite wc toilet lavatory restroom washroom shower showerroom wetroom \
         powderroom watercloset 卫生间 浴室 洗手间 厕所 主卫 客卫",
    ),
    (SpaceType::DiningRoom, "diningroom dining 餐厅"),
    (SpaceType::Office, "office study 书房"),
    (SpaceType::Storage, "storage store storeroom closet pantry 储藏室"),
    (SpaceType::Hallway, "hallway hall corridor foyer 走廊 玄关"),
    (SpaceType::Balcony, "balcony 阳台"),
    (SpaceType::Garden, "garden 花园"),
];

/// What follows one of these says where the room is, not what it is.
const PREPOSITIONS: [&str; 10] =
    ["at", "by", "for", "in", "near", "next", "of", "off", "to", "with"];

/// Rooms of no type of ours, which are a letter or two from one.
const LOOKALIKES: [&str; 7] =
    ["ballroom", "backroom", "barroom", "bootroom", "workroom", "showroom", "stockroom"];

/// A shorter name is one slip from too many other words.
const SLIP_LETTERS_MIN: usize = 6;

impl SpaceType {
    /// The type that free text names: `Guest Bathroom`, `bathroom_2` and `en-suite` are bathrooms.
    /// Of several the last counts, so `bathroom_storage` is storage.
    pub fn named_by(text: &str) -> Option<Self> {
        candidates(text).iter().find_map(|word| Self::of_word(word))
    }

    /// The type that text would name but for a slip, as `bathrom` and `bedroom_ensuit` would.
    pub fn misspelt_by(text: &str) -> Option<Self> {
        let long = || names().filter(|(_, name)| name.len() >= SLIP_LETTERS_MIN && name.is_ascii());
        let is_unknown =
            |word: &&String| Self::of_word(word).is_none() && !LOOKALIKES.contains(&word.as_str());
        let words = candidates(text);
        let mut unknown = words.iter().take_while(is_unknown);
        let meant = unknown.find_map(|word| near_miss(word, long().map(|(_, name)| name)))?;
        Self::of_word(meant).filter(|&meant| Self::named_by(text) != Some(meant))
    }

    fn of_word(word: &str) -> Option<Self> {
        // Chinese has no spaces between words.
        let is_it = |name: &str| word == name || !name.is_ascii() && word.ends_with(name);
        names().find(|(_, name)| is_it(name)).map(|(kind, _)| kind)
    }
}

fn names() -> impl Iterator<Item = (SpaceType, &'static str)> {
    NAMES.into_iter().flat_map(|(kind, names)| names.split(' ').map(move |name| (kind, name)))
}

/// The words of a type in lower case, without numbers or punctuation.
pub(crate) fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for sign in text.chars() {
        if sign.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(sign);
    }
    let words = spaced.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// From the last word back: each joined to the one before it, then alone.
fn candidates(text: &str) -> Vec<String> {
    let mut words = words_of(text.split('(').find(|it| !it.trim().is_empty()).unwrap_or_default());
    if let Some(last) = words.iter().skip(1).position(|word| PREPOSITIONS.contains(&&**word)) {
        // But `walk_in_closet` is a closet.
        if words[last] != "walk" {
            words.truncate(last + 1);
        }
    }
    let ending_at = |at: usize| [words[at.saturating_sub(1)..=at].concat(), words[at].clone()];
    (0..words.len()).rev().flat_map(ending_at).collect()
}
