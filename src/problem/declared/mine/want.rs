//! What a group should have, and how much each further case with it is worth.

use super::goal::Goal;
use crate::problem::declared::draw::Shape;
use crate::problem::facts::{Fact, FactKind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    Submission(usize),
    Mutant(usize),
    Shape(Shape),
    /// A large input whose values are spread evenly.
    Even,
    SmallestInput,
    /// The best of the whole pool.
    Extreme(Goal),
    /// The best among inputs of one class of size.
    ExtremeForSize(Goal, u32),
    /// A large input modelled on the one that did best at a smaller size.
    Replayed(Goal),
    /// This candidate, which is varied and whose answer changes at the slightest edit.
    Delicate(usize),
    /// One that many inputs have, such as `true` or `-1`.
    CommonAnswer(String),
    OtherAnswer,
    /// The sign and the class of the answer's size.
    AnswerSize(i64),
    /// The class of a site's count.
    Count {
        site: usize,
        class: u32,
    },
    /// A digest of which sites are reached.
    Path(u64),
    Fact(Fact),
    /// With the common answer that it comes with, if any.
    FactWithAnswer(Fact, Option<String>),
}

impl Want {
    /// Whether a case is chosen for it before any other is.
    pub fn is_required(&self) -> bool {
        matches!(
            self,
            Self::Shape(_)
                | Self::Even
                | Self::SmallestInput
                | Self::Extreme(_)
                | Self::CommonAnswer(_)
                | Self::OtherAnswer
        )
    }

    /// Whether it means something to a reader who has not studied the reference.
    pub fn is_telling(&self) -> bool {
        !matches!(
            self,
            Self::Count { .. } | Self::Path(_) | Self::AnswerSize(_) | Self::ExtremeForSize(Goal::MostAt(_), _)
        )
    }

    /// For the first case that has it, the second, and so on. Rarity multiplies these.
    pub fn weights(&self) -> &'static [f64] {
        match self {
            Self::Submission(_) => &[20_000.0, 2000.0, 100.0],
            Self::Mutant(_) => &[1000.0, 120.0, 40.0, 20.0, 12.0, 8.0, 6.0, 4.0, 3.0, 2.0],
            Self::Shape(_) | Self::Even | Self::SmallestInput | Self::Extreme(_) => &[200.0],
            Self::ExtremeForSize(Goal::MostAt(_) | Goal::SmallestAnswer, _) => &[8.0],
            Self::ExtremeForSize(..) | Self::Replayed(_) => &[40.0],
            Self::Delicate(_) => &[120.0],
            Self::CommonAnswer(_) | Self::OtherAnswer => &[200.0, 40.0, 20.0, 10.0],
            Self::AnswerSize(_) | Self::Path(_) => &[12.0, 3.0],
            Self::Fact(fact) if fact.kind.is_bound() => &[100.0, 12.0, 5.0],
            // The reference may not tell these from the usual, so no mutant asks for them.
            Self::Fact(Fact { kind: FactKind::Structure | FactKind::Precision, .. }) => &[60.0, 20.0, 10.0],
            Self::Count { .. } | Self::Fact(_) => &[6.0, 2.0, 1.0],
            Self::FactWithAnswer(..) => &[3.0, 1.0],
        }
    }
}
