//! Rules by which a search discards plays that it should have kept. `forward_search.rs` applies them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// Follows one play to its end before the next.
    DepthFirst(Cutoff),
    /// Extends all of its plays by one pair, and then keeps some.
    PairByPair(Selection),
}

/// When a depth-first search drops a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// It cannot beat the best, if each pair left takes at least that many keys.
    KeysPerPairLeft(u8),
    /// A play has been found that the solver believes cannot be beaten.
    ContentWithFourKeysPerPair,
    /// It returns to a state, even if more cheaply.
    FirstVisit,
    /// It is dearer than an earlier one that cleared the same pairs.
    DearerForSamePairs,
    /// It is dearer, by more than `slack`, than an earlier one that cleared as many pairs.
    DearerAtSameDepth { slack: u8 },
}

/// The plays that are kept after each pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// For each set of pairs, one cheapest play.
    OneCheapestForSamePairs,
    /// For each set of pairs, every cheapest play.
    AllCheapestForSamePairs,
    /// That many of the cheapest.
    Beam(usize),
}
