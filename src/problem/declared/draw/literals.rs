//! Values made from the words and numbers that the reference's source names. A problem often turns on a few of
//! them, such as a keyword or a base, which its bounds do not mention and chance never gives.

use super::style::one_of;
use crate::model::Random;
use crate::problem::declared::form::Alphabet;
use rand::RngExt;
use rand::seq::IndexedRandom;
use regex::Regex;
use std::collections::BTreeSet;

/// A string in either kind of quotes, or else a whole number.
const LITERAL: &str = r#""((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|\b([0-9][0-9_]*)[lLn]{0,2}\b"#;
const LONGEST_WORD: usize = 16;
/// Of each kind. A source with more holds a table.
const MOST_KEPT: usize = 200;
/// A reference that reads a number's digits need not name their base.
const USUAL_BASE: i128 = 10;
const LARGEST_BASE: i128 = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Literals {
    words: Vec<String>,
    /// Each is at least 2.
    numbers: Vec<i128>,
}

impl Literals {
    /// In any language. What a comment adds is only more to try.
    pub fn in_source(source: &str) -> Self {
        let mut words = BTreeSet::new();
        let mut numbers = BTreeSet::from([USUAL_BASE]);
        for found in Regex::new(LITERAL).expect("the pattern is valid").captures_iter(source) {
            if let Some(quoted) = found.get(1).or(found.get(2)).map(|quoted| quoted.as_str()) {
                // A string may be a list of words, or a regular expression.
                words.extend(quoted.split(|letter: char| !letter.is_alphanumeric()).chain([quoted]));
            } else if let Ok(number @ 2..) = found[3].replace('_', "").parse::<i64>() {
                numbers.insert(number.into());
            }
        }
        words.retain(|word| (1..=LONGEST_WORD).contains(&word.chars().count()));
        Self {
            words: words.into_iter().take(MOST_KEPT).map(str::to_owned).collect(),
            numbers: numbers.into_iter().take(MOST_KEPT).collect(),
        }
    }

    /// For one case, so that they meet each other often. A single letter or a small number is less likely,
    /// since chance gives those too.
    pub fn a_few(&self, random: &mut Random) -> Self {
        let count = random.random_range(2..=8);
        let weight = |word: &String| if word.chars().count() > 1 { 8.0 } else { 1.0 };
        let words = self.words.sample_weighted(random, count, weight).expect("the weights are positive");
        let number = self.numbers.choose_weighted(random, |&number| if number > LARGEST_BASE { 4 } else { 1 });
        Self { words: words.cloned().collect(), numbers: Vec::from_iter(number.ok().copied()) }
    }

    /// One of the numbers, a multiple of it near `drawn`, or one with no more digits than `drawn` in that base.
    pub fn number(&self, drawn: i128, random: &mut Random) -> Option<i128> {
        let &named = self.numbers.choose(random)?;
        let nudge = one_of([-1, 0, 0, 1], random);
        Some(match random.random_range(0..8) {
            0 => named + nudge,
            3.. if named > LARGEST_BASE => named + nudge,
            3.. => drawn.signum() * with_few_digits(drawn.abs(), named, random),
            _ => drawn / named * named + nudge,
        })
    }

    /// Words in a row until there are `wanted` letters or the next would pass `most`. Now and then it has a flaw
    /// that a careless match lets through.
    pub fn text(&self, alphabet: &Alphabet, wanted: usize, most: usize, random: &mut Random) -> Option<Vec<char>> {
        let fitting: Vec<&String> =
            self.words.iter().filter(|word| word.chars().all(|letter| alphabet.contains(letter))).collect();
        let mut letters = Vec::new();
        while letters.len() < wanted {
            let word = fitting.choose(random)?;
            if !letters.is_empty() && letters.len() + word.chars().count() > most {
                break;
            }
            letters.extend(word.chars());
        }
        let at = random.random_range(0..letters.len().max(1));
        match random.random_range(0..10) {
            _ if letters.len() < 2 => {}
            0 => drop(letters.remove(at)),
            1 => letters.insert(at, *alphabet.letters().choose(random)?),
            2 | 3 => drop(letters.splice(at..at, fitting.choose(random)?.chars())),
            _ => {}
        }
        letters.truncate(most);
        Some(letters)
    }
}

/// Such as 4,555 or 99,900, where carries and rounding go on from digit to digit.
fn with_few_digits(longest: i128, base: i128, random: &mut Random) -> i128 {
    let half = base / 2;
    let digits = [(); 3].map(|()| one_of([0, 1, half - 1, half, half, (half + 1) % base, base - 1], random));
    (0..=longest.max(1).ilog(base)).fold(0, |number, _| number * base + one_of(digits, random))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_numbers_are_found_in_any_language() {
        let found = Literals::in_source(r#"a1 = ["up", 'on|off', "\"", ""]; long n = 1_000LL * 7 + 1; f("42")"#);
        assert_eq!(found.words, ["42", "\\\"", "off", "on", "on|off", "up"]);
        assert_eq!(found.numbers, [7, 10, 1000]);
    }
}
