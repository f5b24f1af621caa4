//! How large a case is.

use crate::model::Random;
use rand::RngExt;

#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// How many lengths may be drawn, counting from the least that a form allows, or from 1.
    pub length: u64,
    pub fill: Fill,
    /// Whether this is as far as the bounds go.
    pub is_largest: bool,
}

/// How near to the reach lengths come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Least,
    Any,
    UpperHalf,
    Full,
}

impl Reach {
    pub fn choose_length(self, least: i128, most: i128, random: &mut Random) -> i128 {
        let longest = most.min(least.max(1) + i128::from(self.length) - 1).max(least);
        let shortest = match self.fill {
            Fill::Least => return least,
            Fill::Any => least,
            Fill::UpperHalf => least.midpoint(longest),
            Fill::Full => longest,
        };
        random.random_range(shortest..=longest)
    }

    pub fn with_fill(self, fill: Option<Fill>) -> Self {
        Self { fill: fill.unwrap_or(self.fill), ..self }
    }
}
