//! Properties of a board that need no model of a fault: things that every optimal play must do.
//! A solver that cannot do such a thing, for whatever reason, is wrong on that board.

use crate::problem::cards::rules::Move;
use std::ops::{BitAndAssign, BitOrAssign};

/// What fills one blank in a property's description.
#[derive(Clone, Copy)]
enum Blank {
    Key,
    Cell,
    /// From 0 to one less than this.
    Number(usize),
    Words(&'static [&'static str]),
    /// Up to five of two words, in binary behind a leading 1.
    Sequence([&'static str; 2]),
}

impl Blank {
    const fn size(self) -> usize {
        match self {
            Self::Key => Move::COUNT,
            Self::Cell => 16,
            Self::Number(size) => size,
            Self::Words(words) => words.len(),
            Self::Sequence(_) => 64,
        }
    }

    fn describe(self, value: usize) -> String {
        match self {
            Self::Key => Move::numbered(value).to_string(),
            Self::Cell => format!("{},{}", value / 4, value % 4),
            Self::Number(_) => value.to_string(),
            Self::Words(words) => words[value].to_owned(),
            Self::Sequence(words) => {
                (0..value.max(1).ilog2()).rev().map(|bit| words[value >> bit & 1]).collect::<Vec<_>>().join("-")
            }
        }
    }
}

const PAIRS: Blank = Blank::Number(7);
const LEG: Blank = Blank::Words(&["first", "second"]);
const END: Blank = Blank::Words(&["first", "last"]);
const TURN: Blank = Blank::Words(&["the first pair", "the second pair", "a later pair", "the last pair"]);
const WAY: Blank = Blank::Words(&["in reading order", "against reading order"]);
const ORDER: Blank = Blank::Words(&["first by label", "last by label", "first by place", "last by place"]);
const HEADING: Blank = Blank::Words(&["away from", "out of line with", "past"]);

macro_rules! kinds {
    ($($kind:ident $text:literal [$($blank:expr),*];)*) => {
        #[derive(Clone, Copy)]
        pub enum Kind { $($kind),* }
        const KINDS: &[(&str, &[Blank])] = &[$(($text, &[$($blank),*])),*];
    };
}

kinds! {
    KeyFrom "needs _ from _ onto _" [Blank::Key, Blank::Cell, Blank::Words(&["an empty cell", "a card"])];
    Detour "needs _ _ a pair's _ card" [Blank::Key, HEADING, LEG];
    KeyAfterKey "needs _ and then _" [Blank::Key, Blank::Key];
    Kinds "needs a trip of _" [Blank::Sequence(["arrow", "Ctrl"])];
    Axes "needs a trip that goes _" [Blank::Sequence(["across", "vertically"])];
    RestsOn "needs _ onto _" [Blank::Key, Blank::Words(&["another pair's card", "the partner of the card sought"])];
    SlidesOver "needs _ over _" [Blank::Key, Blank::Words(&["the cell of a removed card", "the cell where the trip began"])];
    TripLength "needs _ keys to a pair's _ card" [Blank::Number(6), LEG];
    PairLength "needs _ moves for _" [Blank::Number(11), TURN];
    BlockedLine "needs more than one key from _ to _" [Blank::Cell, Blank::Cell];
    OneWayTrip "needs a trip to a pair's _ card that is _ than the way back" [LEG, Blank::Words(&["shorter", "longer"])];
    FartherCard "starts _ at the card that is _ keys farther" [TURN, Blank::Number(5)];
    DearerWay "takes _ the way round that is _ keys dearer" [TURN, Blank::Number(5)];
    BreaksTie "takes _ _ although the other way is as _" [TURN, WAY, Blank::Words(&["near", "cheap"])];
    PassesNearer "takes _ although _ others are nearer" [TURN, Blank::Number(6)];
    PassesCheaper "takes _ although _ others are cheaper" [TURN, Blank::Number(6)];
    FartherPair "takes _ although another is _ keys nearer" [TURN, Blank::Number(6)];
    LeavesCard "leaves the card under the cursor for _" [Blank::Words(&["its partner", "another pair"])];
    EndLabel "of _ pairs, takes label number _ _" [PAIRS, PAIRS, END];
    LabelWay "takes label _ _" [PAIRS, WAY];
    AllOneWay "takes all _ pairs _" [PAIRS, WAY];
    OnlyOrder "has one optimal order of _ pairs, the _" [PAIRS, ORDER];
    Single "has one optimal _ of _ pairs" [Blank::Words(&["order", "order and way round", "route"]), PAIRS];
    Extreme "has the _ answer for _ pairs" [Blank::Words(&["smallest", "largest"]), PAIRS];
    Cursor "starts at _" [Blank::Cell];
    Finish "finishes at _" [Blank::Cell];
}

const OFFSETS: [usize; KINDS.len() + 1] = {
    let mut offsets = [0; KINDS.len() + 1];
    let mut kind = 0;
    while kind < KINDS.len() {
        let (mut size, mut blank) = (1, 0);
        while blank < KINDS[kind].1.len() {
            size *= KINDS[kind].1[blank].size();
            blank += 1;
        }
        offsets[kind + 1] = offsets[kind] + size;
        kind += 1;
    }
    offsets
};

/// Properties are numbered below this. Many numbers describe something that no board has.
pub const PROPERTY_COUNT: usize = OFFSETS[KINDS.len()];

pub fn describe(property: usize) -> String {
    let kind = OFFSETS.partition_point(|&offset| offset <= property) - 1;
    let (text, blanks) = KINDS[kind];
    let (mut text, mut rest) = (text.to_owned(), property - OFFSETS[kind]);
    for blank in blanks {
        text = text.replacen('_', &blank.describe(rest % blank.size()), 1);
        rest /= blank.size();
    }
    text
}

/// Whether the property is one of the whole board, which a suite should have for every size.
pub fn is_landmark(property: usize) -> bool {
    (OFFSETS[Kind::OnlyOrder as usize]..OFFSETS[Kind::Cursor as usize]).contains(&property)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties([u64; PROPERTY_COUNT.div_ceil(64)]);

impl Properties {
    pub const NONE: Self = Self([0; PROPERTY_COUNT.div_ceil(64)]);
    pub const ALL: Self = Self([u64::MAX; PROPERTY_COUNT.div_ceil(64)]);

    #[inline(always)]
    pub fn number<const N: usize>(kind: Kind, values: [usize; N]) -> usize {
        let blanks = values.iter().zip(KINDS[kind as usize].1);
        OFFSETS[kind as usize] + blanks.rev().fold(0, |number, (value, blank)| number * blank.size() + value)
    }

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, kind: Kind, values: [usize; N]) {
        let property = Self::number(kind, values);
        self.0[property / 64] |= 1 << (property % 64);
    }

    pub fn has(&self, property: usize) -> bool {
        self.0[property / 64] & 1 << (property % 64) != 0
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(index, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}

impl BitAndAssign<&Self> for Properties {
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }
}

impl BitOrAssign<&Self> for Properties {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}
