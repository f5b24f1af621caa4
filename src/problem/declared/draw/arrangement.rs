//! The pattern that the items of a list, or the letters of a string, make.

use crate::model::Random;
use rand::RngExt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    AsDrawn,
    Ascending,
    Descending,
    NearlySorted,
    /// Up, and then down.
    Peak,
    Valley,
    /// Low and high in turn.
    Zigzag,
    /// As far as the range of the numbers allows.
    Distinct,
    AllEqual,
    AllButOne(Place, Oddity),
    /// Equal items in a row, in about so many runs.
    Runs(usize),
    /// The first so many items, again and again.
    Periodic(usize),
    Mirrored,
}

/// Where the odd item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    FromStart(usize),
    FromEnd(usize),
    Middle,
}

/// How the odd number differs from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// It is at the other end of the range.
    Far,
    /// It is the sum of all the others in the case.
    Balancing,
    By(i64),
    Any,
}

impl Place {
    fn choose(random: &mut Random) -> Self {
        match random.random_range(0..5) {
            offset @ 0..2 => Self::FromStart(offset),
            offset @ 2..4 => Self::FromEnd(offset - 2),
            _ => Self::Middle,
        }
    }

    /// In a list that is not empty.
    pub fn position(self, length: usize) -> usize {
        match self {
            Self::FromStart(offset) => offset.min(length - 1),
            Self::FromEnd(offset) => (length - 1).saturating_sub(offset),
            Self::Middle => length / 2,
        }
    }
}

impl Arrangement {
    pub fn choose(random: &mut Random) -> Self {
        let few = random.random_range(2..=5);
        let all_but_one = Self::all_but_one(random);
        match random.random_range(0..32) {
            0 | 1 => Self::Ascending,
            2 | 3 => Self::Descending,
            4 => Self::NearlySorted,
            5 => Self::Peak,
            6 => Self::Valley,
            7 => Self::Zigzag,
            8 => Self::Distinct,
            9 => Self::AllEqual,
            10 | 11 => all_but_one,
            12 => Self::Runs(few),
            13 => Self::Periodic(few),
            14 => Self::Mirrored,
            _ => Self::AsDrawn,
        }
    }

    pub fn all_but_one(random: &mut Random) -> Self {
        let oddity = match random.random_range(0..7) {
            0 | 1 => Oddity::Far,
            2 | 3 => Oddity::Balancing,
            4 => Oddity::By(1),
            5 => Oddity::By(-1),
            _ => Oddity::Any,
        };
        Self::AllButOne(Place::choose(random), oddity)
    }

    /// Whether it puts copies of some items in the place of others.
    pub fn repeats_items(self) -> bool {
        matches!(self, Self::AllEqual | Self::AllButOne(..) | Self::Runs(_) | Self::Periodic(_) | Self::Mirrored)
    }

    /// For `AllButOne`, the caller then puts in the odd item.
    pub fn apply<T: Ord + Clone>(self, items: &mut [T], random: &mut Random) {
        let length = items.len();
        if length < 2 {
            return;
        }
        match self {
            Self::AsDrawn | Self::Distinct => {}
            Self::Ascending => items.sort_unstable(),
            Self::Descending => items.sort_unstable_by(|a, b| b.cmp(a)),
            Self::NearlySorted => {
                items.sort_unstable();
                items.swap(random.random_range(0..length), random.random_range(0..length));
            }
            Self::Peak | Self::Valley => {
                let (first, second) = items.split_at_mut(length / 2);
                let (rising, falling) = if self == Self::Peak { (first, second) } else { (second, first) };
                Self::Ascending.apply(rising, random);
                Self::Descending.apply(falling, random);
            }
            Self::Zigzag => {
                items.sort_unstable();
                let sorted = items.to_vec();
                copy_from(items, &sorted, |at| if at % 2 == 0 { at / 2 } else { length - 1 - at / 2 });
            }
            Self::AllEqual | Self::AllButOne(..) => items.fill(items[0].clone()),
            Self::Runs(count) => {
                for at in 1..length {
                    if random.random_range(0..length) >= count.min(length / 2) {
                        items[at] = items[at - 1].clone();
                    }
                }
            }
            Self::Periodic(period) => {
                let first = items[..period.min(length)].to_vec();
                copy_from(items, &first, |at| at % period);
            }
            Self::Mirrored => {
                let half = items[..length.div_ceil(2)].to_vec();
                copy_from(items, &half, |at| at.min(length - 1 - at));
            }
        }
    }
}

fn copy_from<T: Clone>(items: &mut [T], source: &[T], position_in_source: impl Fn(usize) -> usize) {
    for (at, item) in items.iter_mut().enumerate() {
        *item = source[position_in_source(at)].clone();
    }
}
