//! The manner in which one input of a case is drawn. Wrong solutions fail on ties, repeats, extremes and order,
//! which values drawn evenly almost never have.

use super::arrangement::Arrangement;
use super::reach::{Fill, Reach};
use super::spread::Spread;
use crate::model::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// What is asked of a whole case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Every value evenly from its range.
    Uniform,
    /// A style for each input, by chance.
    Styled,
    /// Each length and each value at one end of its range.
    Corner,
    /// All values alike, but for one item of one input.
    Outlier,
    Shaped(Shape),
    /// In a style, with values made from the reference's literals.
    WithLiterals,
    /// A sample, after a few edits. Where none is small enough, it is drawn in a style.
    NearSample,
}

/// What makes the usual slow solutions slow, and the usual narrow types overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Greatest,
    Equal,
    Sorted,
    Reversed,
    Distinct,
    Deep,
    Wide,
}

/// How the edges of a graph lie, as far as its form leaves that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    Any,
    /// With no more edges than vertices.
    Sparse,
    Full,
    /// Without cycles or loops.
    Forward,
    /// A path, whose other edges join vertices that are near each other on it.
    Path,
    /// A path that closes.
    Ring,
    Star,
    TwoPieces,
}

/// How the rows of an array relate, where their first two places are numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    None,
    /// The smaller comes first, so that rows which are edges make no cycle.
    Forward,
    /// Each starts where the last one ended.
    Chain,
    /// They go up by one from the least number.
    Steps,
}

/// The part of its range that a number keeps to. Where no length varies, this makes a case small or large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Magnitude {
    Any,
    AtMost(u64),
    UpperHalf,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub magnitude: Magnitude,
    /// For the places of a row or a template, in turn. All else takes the first.
    pub spreads: [Spread; 3],
    /// Of the input's own items, and of those within them.
    pub arrangement: Arrangement,
    pub inner_arrangement: Arrangement,
    /// In place of the case's, for the input's own length and for those within it.
    pub fill: Option<Fill>,
    pub inner_fill: Option<Fill>,
    /// How many values in a hundred repeat an earlier one, or nearly.
    pub echo_percent: u32,
    /// And how many are made from the reference's literals.
    pub literal_percent: u32,
    pub mixes_letter_case: bool,
    pub network: Network,
    pub linking: Linking,
}

impl Intent {
    pub fn choose(random: &mut Random) -> Self {
        match random.random_range(0..16) {
            0 => Self::Uniform,
            1 | 2 => Self::Corner,
            3 => Self::Shaped(one_of(Shape::ALL, random)),
            4 => Self::Outlier,
            _ => Self::Styled,
        }
    }

    /// For a search, which also learns from the reference and the samples. A random group does not, so that its
    /// inputs stay the same when those change.
    pub fn or_hinted(self, reach: Reach, random: &mut Random) -> Self {
        match random.random_range(0..16) {
            0 | 1 => Self::WithLiterals,
            2 | 3 if !reach.is_largest => Self::NearSample,
            _ => self,
        }
    }
}

impl Shape {
    pub const ALL: [Self; 7] =
        [Self::Greatest, Self::Sorted, Self::Reversed, Self::Distinct, Self::Deep, Self::Equal, Self::Wide];
}

impl Magnitude {
    /// It holds `room` values if the range does.
    pub fn window(self, least: i128, most: i128, room: u64) -> (i128, i128) {
        match self {
            Self::Any => (least, most),
            Self::AtMost(limit) => Spread::NearZero(limit).window(least, most, room),
            Self::UpperHalf => Spread::NearFarEnd(((most - least) / 2) as u64).window(least, most, room),
        }
    }
}

impl Style {
    pub fn plain(spread: Spread) -> Self {
        Self {
            magnitude: Magnitude::Any,
            spreads: [spread; 3],
            arrangement: Arrangement::AsDrawn,
            inner_arrangement: Arrangement::AsDrawn,
            fill: None,
            inner_fill: None,
            echo_percent: 0,
            literal_percent: 0,
            mixes_letter_case: false,
            network: Network::Any,
            linking: Linking::None,
        }
    }

    /// One for each of `count` inputs.
    pub fn for_inputs(intent: Intent, count: usize, reach: Reach, random: &mut Random) -> Vec<Self> {
        // Half the time the inputs share a spread, so that their values meet.
        let spread = Spread::choose(reach, random);
        let shared = if random.random() { Some(spread) } else { None };
        let usual = one_of(
            [
                Spread::NearLeast(0),
                Spread::NearZero(0),
                Spread::NearMost(0),
                Spread::Around { width: 0, seed: random.random() },
            ],
            random,
        );
        let odd_input = random.random_range(0..count);

        let mut styles = Vec::with_capacity(count);
        for input in 0..count {
            styles.push(match intent {
                Intent::Uniform => Self::plain(Spread::Uniform),
                Intent::Styled | Intent::NearSample => Self::by_chance(shared, reach, random),
                Intent::WithLiterals => Self {
                    literal_percent: one_of([25, 75, 100, 100], random),
                    ..Self::by_chance(Some(Spread::Uniform), reach, random)
                },
                Intent::Corner => Self::corner(random),
                Intent::Outlier if input == odd_input => {
                    Self { arrangement: Arrangement::all_but_one(random), ..Self::plain(usual) }
                }
                Intent::Outlier => Self::plain(usual),
                Intent::Shaped(shape) => Self::shaped(shape, random),
            });
        }
        styles
    }

    fn by_chance(shared: Option<Spread>, reach: Reach, random: &mut Random) -> Self {
        use Network::{Any, Forward, Full, Path, Ring, Sparse, Star, TwoPieces};

        let mut spreads = [(); 3].map(|()| Spread::choose(reach, random));
        spreads[0] = shared.unwrap_or(spreads[0]);
        if random.random_ratio(2, 3) {
            spreads = [spreads[0]; 3];
        }
        let [fill, inner_fill] = [(); 2].map(|()| match random.random_range(0..16) {
            0 if reach.fill == Fill::Any => Some(Fill::Least),
            1 => Some(Fill::Full),
            _ => None,
        });
        Self {
            magnitude: Magnitude::Any,
            spreads,
            arrangement: Arrangement::choose(random),
            inner_arrangement: Arrangement::choose(random),
            fill,
            inner_fill,
            echo_percent: one_of([0, 0, 0, 15, 40, 80], random),
            literal_percent: 0,
            mixes_letter_case: random.random_ratio(1, 3),
            network: one_of(
                [Any, Any, Any, Sparse, Sparse, Full, Forward, Forward, Path, Ring, Star, TwoPieces],
                random,
            ),
            linking: match random.random_range(0..10) {
                0 => Linking::Forward,
                1 => Linking::Chain,
                _ => Linking::None,
            },
        }
    }

    fn corner(random: &mut Random) -> Self {
        let ends = [Spread::NearLeast(0), Spread::NearMost(0), Spread::NearMost(0), Spread::NearZero(0)];
        let spreads = [(); 3].map(|()| one_of(ends, random));
        let [fill, inner_fill] = [(); 2].map(|()| Some(one_of([Fill::Least, Fill::Full, Fill::Full], random)));
        let all_but_one = Arrangement::all_but_one(random);
        Self {
            spreads: if random.random() { spreads } else { [spreads[0]; 3] },
            arrangement: one_of([Arrangement::AsDrawn, all_but_one], random),
            fill,
            inner_fill,
            network: one_of([Network::Path, Network::Star, Network::Full], random),
            ..Self::plain(Spread::Uniform)
        }
    }

    fn shaped(shape: Shape, random: &mut Random) -> Self {
        let even = Self::plain(Spread::Uniform);
        match shape {
            Shape::Greatest => Self::plain(Spread::NearMost(0)),
            Shape::Equal => {
                let spread = one_of([Spread::NearLeast(0), Spread::NearZero(0), Spread::Uniform], random);
                Self { arrangement: Arrangement::AllEqual, network: Network::Star, ..Self::plain(spread) }
            }
            Shape::Sorted => Self { arrangement: Arrangement::Ascending, ..even },
            Shape::Reversed => Self { arrangement: Arrangement::Descending, ..even },
            Shape::Distinct => Self { arrangement: Arrangement::Distinct, ..even },
            Shape::Deep => Self { network: Network::Path, linking: Linking::Steps, ..even },
            Shape::Wide => Self { spreads: [Spread::NearLeast(8), Spread::NearMost(8), Spread::Uniform], ..even },
        }
    }
}

pub fn one_of<T: Copy, const COUNT: usize>(choices: [T; COUNT], random: &mut Random) -> T {
    *choices.choose(random).expect("there is a choice")
}
