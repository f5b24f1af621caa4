//! What can be said of one case in a few words. Mining wants each fact in a suite, `check` looks for bounds that no
//! case reaches, and a diagnosis looks for the fact that a submission's failures share.

use std::collections::BTreeMap;

/// The simplest to understand come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FactKind {
    SeveralTests,
    Negative,
    Zero,
    LeastBound,
    MostBound,
    Shared,
    /// Of a graph.
    Structure,
    Unsorted,
    Duplicates,
    Tie,
    Answer,
    Content,
    Pattern,
    /// A sign that rounding would matter. It is worth a case, and too loose to be a fault's condition.
    Precision,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub kind: FactKind,
    /// Like "`heights` has duplicates".
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeasureKind {
    /// The answer, or the greatest number in it.
    Answer,
    /// A number that the input has only one of.
    Single,
    Value,
    /// Of a string of them.
    Digits,
    Sum,
    Length,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Measure {
    pub kind: MeasureKind,
    /// Like "the sum of `heights`".
    pub words: String,
}

/// Where one input holds several tests, a fact holds if it does in any, and a measure is the greatest.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// One that is not listed does not hold.
    pub truths: BTreeMap<Fact, bool>,
    pub measures: BTreeMap<Measure, i128>,
}

impl FactKind {
    pub fn is_bound(self) -> bool {
        matches!(self, Self::LeastBound | Self::MostBound)
    }
}

impl Facts {
    pub fn state(&mut self, kind: FactKind, words: String, holds: bool) {
        *self.truths.entry(Fact { kind, words }).or_default() |= holds;
    }

    pub fn measure(&mut self, kind: MeasureKind, words: String, amount: i128) {
        let known = self.measures.entry(Measure { kind, words }).or_insert(amount);
        *known = amount.max(*known);
    }

    pub fn holds(&self, fact: &Fact) -> bool {
        self.truths.get(fact) == Some(&true)
    }

    pub fn those_that_hold(&self) -> impl Iterator<Item = &Fact> {
        self.truths.iter().filter(|(_, holds)| **holds).map(|(fact, _)| fact)
    }
}
