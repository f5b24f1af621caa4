//! What is wrong with an output, put so that the difference can be seen.

use crate::wording::{character_start, is_invisible, look_alike, name_of_character, spelled_out};
use unicode_normalization::UnicodeNormalization;

/// So much after the first difference is searched for an invisible character. It is what a message quotes.
const BYTES_SEARCHED: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub message: String,
    /// The answer near the difference.
    pub expected: String,
    /// The output near the difference.
    pub actual: String,
}

/// Why two texts that differ may look the same.
#[derive(Clone, Copy)]
enum Disguise {
    InvisibleInOutput(char),
    InvisibleInAnswer(char),
    LookAlike {
        expected: char,
        actual: char,
    },
    /// One has an accented letter or a Hangul syllable, and the other its parts.
    Composition,
}

impl Mismatch {
    /// Spells out invisible characters, and names any that hides the difference between these parts of the
    /// answer and the output.
    pub fn revealed(self, expected: &[u8], actual: &[u8]) -> Self {
        let shared = shared_length(expected, actual);
        let [expected, actual] = [expected, actual].map(|text| text_from(text, shared));
        let disguise = Disguise::of(&expected, &actual);
        let hidden: Vec<char> = match disguise {
            Some(Disguise::LookAlike { expected, actual }) => vec![expected, actual],
            Some(Disguise::Composition) => expected.chars().chain(actual.chars()).collect(),
            Some(Disguise::InvisibleInOutput(character) | Disguise::InvisibleInAnswer(character)) => vec![character],
            None => Vec::new(),
        };

        let mut message = shown(&self.message, &hidden);
        if let Some(disguise) = disguise {
            // Reports take the first line of a checker's message for its summary.
            message.insert_str(message.find('\n').unwrap_or(message.len()), &format!("; {}", disguise.in_words()));
        }
        Self { message, expected: shown(&self.expected, &hidden), actual: shown(&self.actual, &hidden) }
    }
}

impl Disguise {
    /// Both start at their first difference.
    fn of(expected: &str, actual: &str) -> Option<Self> {
        let firsts = (expected.chars().next(), actual.chars().next());
        match firsts {
            (_, Some(actual)) if is_invisible(actual) => return Some(Self::InvisibleInOutput(actual)),
            (Some(expected), _) if is_invisible(expected) => return Some(Self::InvisibleInAnswer(expected)),
            (Some(one), Some(other)) if one != other && expected.nfc().next() == actual.nfc().next() => {
                return Some(Self::Composition);
            }
            (Some(expected), Some(actual)) if expected != actual && look_alike(expected, actual) => {
                return Some(Self::LookAlike { expected, actual });
            }
            _ => {}
        }
        // Letter case, or digits within the tolerance, may differ before it.
        let mut invisible = actual.chars().filter(|&character| is_invisible(character));
        invisible.find(|&character| !expected.contains(character)).map(Self::InvisibleInOutput)
    }

    fn in_words(self) -> String {
        match self {
            Self::InvisibleInOutput(character) => format!("the output has {}", name_of_character(character)),
            Self::InvisibleInAnswer(character) => format!("the answer has {}", name_of_character(character)),
            Self::LookAlike { expected, actual } => {
                format!("the output has {} in place of {}", name_of_character(actual), name_of_character(expected))
            }
            Self::Composition => "one has a letter whole (NFC), and the other in parts (NFD)".to_owned(),
        }
    }
}

/// A tab is spelled out only where it is the difference, since outputs may be laid out with them.
fn shown(text: &str, hidden: &[char]) -> String {
    let text = spelled_out(text, hidden);
    if hidden.contains(&'\t') { text.replace('\t', "\\t") } else { text }
}

/// The rest of the line from the character at `at`, as far as it is UTF-8.
fn text_from(text: &[u8], at: usize) -> String {
    let searched = &text[character_start(text, at)..text.len().min(at + BYTES_SEARCHED)];
    let valid = searched.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    valid.split('\n').next().unwrap_or_default().to_owned()
}

pub fn shared_length(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
