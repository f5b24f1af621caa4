//! Properties of a board that need no model of a fault: things that every optimal play must do.
//! A solver that cannot do such a thing, for whatever reason, is wrong on that board.
//!
//! `kinds.rs` lists them. Here they are numbered, so that a set of them is a few words of bits.

use super::kinds::{Kind, TEMPLATES};
use crate::problem::cards::board::members;
use std::ops::{BitAndAssign, BitOrAssign};

/// The number of each kind's first property, and last the number of all properties.
const OFFSETS: [usize; TEMPLATES.len() + 1] = {
    let mut offsets = [0; TEMPLATES.len() + 1];
    let mut kind = 0;
    while kind < TEMPLATES.len() {
        let blanks = TEMPLATES[kind].blanks;
        let mut ways_to_fill = 1;
        let mut blank = 0;
        while blank < blanks.len() {
            ways_to_fill *= blanks[blank].size();
            blank += 1;
        }

        offsets[kind + 1] = offsets[kind] + ways_to_fill;
        kind += 1;
    }
    offsets
};

/// Properties are numbered below this. Many numbers describe something that no board has.
pub const PROPERTY_COUNT: usize = OFFSETS[TEMPLATES.len()];

/// The number of the property that has these values in its blanks. They are its digits, lowest first.
#[inline(always)]
pub fn number_of<const N: usize>(kind: Kind, values: [usize; N]) -> usize {
    let mut number = OFFSETS[kind as usize];
    let mut place_value = 1;
    for (value, blank) in values.into_iter().zip(TEMPLATES[kind as usize].blanks) {
        number += value * place_value;
        place_value *= blank.size();
    }
    number
}

pub fn describe(property: usize) -> String {
    let kind = OFFSETS.partition_point(|&offset| offset <= property) - 1;
    let template = &TEMPLATES[kind];

    let mut text = template.text.to_owned();
    let mut digits = property - OFFSETS[kind];
    for blank in template.blanks {
        text = text.replacen('_', &blank.describe(digits % blank.size()), 1);
        digits /= blank.size();
    }
    text
}

/// Whether the property is one of the whole board, which a suite should have for every size.
pub fn is_landmark(property: usize) -> bool {
    [Kind::OnlyOrder, Kind::Single, Kind::Extreme].into_iter().any(|kind| is_of_kind(property, kind))
}

fn is_of_kind(property: usize, kind: Kind) -> bool {
    (OFFSETS[kind as usize]..OFFSETS[kind as usize + 1]).contains(&property)
}

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = PROPERTY_COUNT.div_ceil(WORD_BITS);

/// A set of properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties([u64; WORDS]);

impl Properties {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, kind: Kind, values: [usize; N]) {
        let property = number_of(kind, values);
        self.0[property / WORD_BITS] |= 1 << (property % WORD_BITS);
    }

    pub fn has(&self, property: usize) -> bool {
        self.0[property / WORD_BITS] & (1 << (property % WORD_BITS)) != 0
    }

    /// Their numbers, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(index, word)| members(word).map(move |bit| index * WORD_BITS + usize::from(bit)))
    }
}

impl BitAndAssign<&Self> for Properties {
    fn bitand_assign(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word &= other;
        }
    }
}

impl BitOrAssign<&Self> for Properties {
    fn bitor_assign(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }
}
