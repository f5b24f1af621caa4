//! Every fault of the catalog, with the wrong solver that has it.

use super::catalog::{Family, families, further_families, rare_families};
use super::stage::Stage;
use super::wrong_solver::WrongSolver;
use std::sync::LazyLock;

pub struct Fault {
    /// The stable id that its variants share.
    pub family: &'static str,
    /// `family` or `family/variant`.
    pub name: String,
    pub stage: Stage,
    /// What the solution does wrong, for a learner.
    pub sentence: &'static str,
    pub solver: WrongSolver,
}

impl Fault {
    /// `None` for the plain form of its family.
    pub fn variant(&self) -> Option<&str> {
        self.name.strip_prefix(self.family)?.strip_prefix('/')
    }
}

/// The faults that a mined suite must catch.
pub fn library() -> &'static [Fault] {
    static LIBRARY: LazyLock<Vec<Fault>> = LazyLock::new(|| build(families));
    &LIBRARY
}

/// The faults that a diagnosis tries too, and that `judge check` demands of no suite. Several may have one name.
pub fn further_forms() -> &'static [Fault] {
    static FORMS: LazyLock<Vec<Fault>> = LazyLock::new(|| build(further_families));
    &FORMS
}

/// A few of the further forms, so rare that mining must aim at them. They stand for the rest of their kind.
fn rare_forms() -> &'static [Fault] {
    static FORMS: LazyLock<Vec<Fault>> = LazyLock::new(|| build(rare_families));
    &FORMS
}

/// What mining aims at: the library, and then the rare forms.
pub fn aims() -> impl Iterator<Item = &'static Fault> {
    library().iter().chain(rare_forms())
}

/// The one at that place in `aims`.
pub fn aim(place: usize) -> &'static Fault {
    library().get(place).unwrap_or_else(|| &rare_forms()[place - library().len()])
}

fn build(families: fn(Stage) -> Vec<Family>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for stage in Stage::ALL {
        for family in families(stage) {
            for variant in family.variants {
                faults.push(Fault {
                    family: family.id,
                    name: variant.name,
                    stage,
                    sentence: family.sentence,
                    solver: WrongSolver::new(variant.slips),
                });
            }
        }
    }
    faults
}
