//! Every fault of the catalog, with the wrong solver that has it.

use super::catalog::families;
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

pub fn library() -> &'static [Fault] {
    static LIBRARY: LazyLock<Vec<Fault>> = LazyLock::new(build);
    &LIBRARY
}

fn build() -> Vec<Fault> {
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
