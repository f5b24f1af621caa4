//! Where in their ranges a case's values lie.

use super::reach::Reach;
use crate::model::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

#[derive(Clone, Copy, Debug)]
pub enum Spread {
    Uniform,
    /// Within so much of zero, or of the bound that is nearest to it.
    NearZero(u64),
    /// Within so much of the bound that is farthest from zero.
    NearFarEnd(u64),
    NearLeast(u64),
    NearMost(u64),
    NearEitherEnd(u64),
    /// Within `width` of a value that the seed picks.
    Around {
        width: u64,
        seed: u64,
    },
    /// As likely to have few digits as many.
    ByMagnitude,
    /// Multiples of a round number, of which the range holds about so many.
    Round(u64),
    /// So many values, which the seed picks.
    Few {
        count: u64,
        seed: u64,
    },
    /// One value so many times in a hundred. Of the rest, most are a second value.
    Uneven {
        percent: u32,
        seed: u64,
    },
    /// Within so much of zero, but for a few that lie anywhere.
    WithOutliers(u64),
}

impl Spread {
    /// It takes the same from `random` at every reach, so that a style can be drawn again at a larger one.
    pub fn choose(reach: Reach, random: &mut Random) -> Self {
        let narrow = random.random_range(0..=2);
        let seed = random.random();
        let percent = *[50, 65, 80, 90, 97].choose(random).unwrap_or(&50);
        match random.random_range(0..24) {
            0..4 => Self::Uniform,
            4..7 => Self::NearZero(narrow + 1),
            7 | 8 => Self::NearZero(4 + 3 * narrow),
            9..12 => Self::NearZero(reach.length.saturating_mul(narrow + 1)),
            12 => Self::NearEitherEnd(narrow),
            13 | 14 => Self::NearFarEnd(narrow * narrow * narrow),
            15 => Self::Around { width: 1 << (2 * narrow), seed },
            16 => Self::ByMagnitude,
            17 => Self::Round(6 << narrow),
            18 | 19 => Self::Few { count: narrow + 2, seed },
            20..23 => Self::Uneven { percent, seed },
            _ => Self::WithOutliers(narrow + 1),
        }
    }

    /// `least` must not exceed `most`.
    pub fn number(self, least: i128, most: i128, random: &mut Random) -> i128 {
        let (from, to) = match self {
            Self::Few { count, seed } => return picked(seed, random.random_range(0..count), least, most),
            Self::Uneven { percent, seed } if random.random_ratio(percent, 100) => return picked(seed, 0, least, most),
            Self::Uneven { seed, .. } if random.random_ratio(2, 3) => return picked(seed, 1, least, most),
            Self::Round(count) => {
                let step = round_step((most - least + 1) / i128::from(count));
                return (random.random_range(least..=most).div_euclid(step) * step).max(least);
            }
            Self::ByMagnitude => {
                let bits = (most - least + 1).ilog2().min(u64::BITS - 1);
                Self::NearZero(1 << random.random_range(0..=bits)).window(least, most, 0)
            }
            Self::WithOutliers(width) if random.random_ratio(5, 6) => Self::NearZero(width).window(least, most, 0),
            Self::NearEitherEnd(width) if random.random() => Self::NearLeast(width).window(least, most, 0),
            Self::NearEitherEnd(width) => Self::NearMost(width).window(least, most, 0),
            other => other.window(least, most, 0),
        };
        random.random_range(from..=to)
    }

    /// The part of the range that it keeps to, widened to hold `room` values if the range does.
    pub fn window(self, least: i128, most: i128, room: u64) -> (i128, i128) {
        let (centre, width) = match self {
            Self::NearZero(width) => (0.clamp(least, most), width),
            Self::NearFarEnd(width) => (if -least > most { least } else { most }, width),
            Self::NearLeast(width) => (least, width),
            Self::NearMost(width) => (most, width),
            Self::Around { width, seed } => (picked(seed, 0, least, most), width),
            _ => return (least, most),
        };
        let width = i128::from(width.max(room.saturating_sub(1)));
        (least.max(centre - width), most.min(centre + width))
    }
}

/// The seed's value of this rank. Ranks that follow each other have different values, if the range allows.
fn picked(seed: u64, rank: u64, least: i128, most: i128) -> i128 {
    let count = most - least + 1;
    let stride = 1 + i128::from(seed.rotate_left(u64::BITS / 2)) % (count - 1).max(1);
    least + (i128::from(seed) + i128::from(rank) * stride) % count
}

/// The greatest of 1, 5, 10, 50, 100 and so on that is at most `limit`.
fn round_step(limit: i128) -> i128 {
    let power = 10_i128.pow(limit.max(1).ilog10());
    if limit >= 5 * power { 5 * power } else { power }
}
