//! Values that repeat earlier ones of their case, or nearly, in whichever input those were.

use super::style::one_of;
use crate::model::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

const MOST_REMEMBERED: usize = 32;
const LONGEST_TEXT_REMEMBERED: usize = 2000;

#[derive(Default)]
pub struct Echoes {
    numbers: Vec<i128>,
    texts: Vec<String>,
    /// Of the numbers in the arrays so far.
    pub sum: i128,
}

impl Echoes {
    pub fn hear_number(&mut self, number: i128) {
        remember(&mut self.numbers, number, number.unsigned_abs() as usize);
    }

    pub fn hear_text(&mut self, text: &str) {
        if text.len() <= LONGEST_TEXT_REMEMBERED {
            remember(&mut self.texts, text.to_owned(), text.bytes().map(usize::from).sum());
        }
    }

    pub fn number(&self, random: &mut Random) -> Option<i128> {
        let [first, second] = [*self.numbers.choose(random)?, *self.numbers.choose(random)?];
        let near = [first + 1, first - 1, first + second, (first - second).abs(), -first, self.sum];
        Some(if random.random() { first } else { one_of(near, random) })
    }

    /// `drawn` is what the string would otherwise be.
    pub fn text(&self, drawn: &str, random: &mut Random) -> Option<String> {
        let mut letters: Vec<char> = self.texts.choose(random)?.chars().collect();
        let new_letters: Vec<char> = drawn.chars().collect();
        let at = random.random_range(0..letters.len().max(1));
        match random.random_range(0..12) {
            _ if letters.is_empty() => {}
            0 => letters.truncate(at.max(1)),
            1 => drop(letters.drain(..at)),
            2 => letters.reverse(),
            3 => letters.rotate_left(at),
            4 => letters[at] = in_other_case(letters[at]),
            5 | 6 => letters[at] = *new_letters.get(at).or(new_letters.last())?,
            7 => letters.push(*new_letters.last()?),
            8 => letters.extend(self.texts.choose(random)?.chars()),
            _ => {}
        }
        Some(letters.into_iter().collect())
    }
}

/// Once the memory is full, `slot` says which item gives way.
fn remember<T>(memory: &mut Vec<T>, item: T, slot: usize) {
    if memory.len() < MOST_REMEMBERED {
        memory.push(item);
    } else {
        memory[slot % MOST_REMEMBERED] = item;
    }
}

pub fn in_other_case(letter: char) -> char {
    if letter.is_ascii_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}
