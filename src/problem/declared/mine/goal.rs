//! The extremes that mining climbs toward.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    LargestAnswer,
    SmallestAnswer,
    MostWork,
    /// The most runs of this site, or the most bits in its value.
    MostAt(usize),
}

impl Goal {
    /// Those that every group shows.
    pub const MAIN: [Self; 3] = [Self::LargestAnswer, Self::MostWork, Self::SmallestAnswer];
}

/// Amounts that differ by less than a factor of two share a class, but the first few have one each.
pub fn class_of(amount: u64) -> u32 {
    if amount < 4 { amount as u32 } else { amount.ilog2() + 2 }
}
