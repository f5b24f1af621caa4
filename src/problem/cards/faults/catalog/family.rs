//! One entry of the catalog.

use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::stoppers::{Legs, Stoppers};
use crate::problem::cards::faults::turn::Card;

/// The variant that is known by its family's id alone.
pub const PLAIN: &str = "";

/// A mistake, with each form in which it is made.
pub struct Family {
    pub id: &'static str,
    /// What the solution does wrong, for a learner.
    pub sentence: &'static str,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    /// `family` or `family/variant`.
    pub name: String,
    pub slips: Vec<Slip>,
}

impl Family {
    pub fn new(id: &'static str, sentence: &'static str) -> Self {
        Self { id, sentence, variants: Vec::new() }
    }

    pub fn plain(self, slip: Slip) -> Self {
        self.variant(PLAIN, slip)
    }

    pub fn variant(self, name: &str, slip: Slip) -> Self {
        self.combination(name, &[slip])
    }

    /// Adds a variant that makes several slips at once.
    pub fn combination(mut self, name: &str, slips: &[Slip]) -> Self {
        let name = if name == PLAIN { self.id.to_owned() } else { format!("{}/{name}", self.id) };
        self.variants.push(Variant { name, slips: slips.to_vec() });
        self
    }

    /// Adds a variant for each named value.
    pub fn each<T: Copy>(mut self, values: &[(&str, T)], slip: impl Fn(T) -> Slip) -> Self {
        for &(name, value) in values {
            self = self.variant(name, slip(value));
        }
        self
    }

    /// Adds a variant for each number, named by it.
    pub fn numbered(mut self, numbers: &[u8], slip: impl Fn(u8) -> Slip) -> Self {
        for &number in numbers {
            self = self.variant(&number.to_string(), slip(number));
        }
        self
    }

    /// Adds a variant for both trips of a turn, and one for each alone.
    pub fn on_each_leg(self, stoppers: fn(Legs) -> Stoppers) -> Self {
        self.plain(Slip::Stoppers(stoppers(Legs::Both)))
            .variant("to-first-card", Slip::Stoppers(stoppers(Legs::To(Card::First))))
            .variant("to-second-card", Slip::Stoppers(stoppers(Legs::To(Card::Second))))
    }
}
