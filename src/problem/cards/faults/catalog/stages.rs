//! Which file lists the faults of which stage.

use super::family::Family;
use crate::problem::cards::faults::stage::Stage;

/// Mining breaks ties by the order of the faults, so moving one changes the suite that a seed gives.
pub fn families(stage: Stage) -> Vec<Family> {
    match stage {
        Stage::Movement => super::movement::families(),
        Stage::Route => super::routes::families(),
        Stage::Vanishing => super::vanishing::families(),
        Stage::Caching => super::caching::families(),
        Stage::Order => super::order::families(),
        Stage::Pruning => super::pruning::families(),
        Stage::Reading => super::reading::families(),
    }
}
