//! The faults, as rows of data: an id, a sentence for the learner, and the slips of each variant.

mod moving;
mod searching;

use super::choices::{Slip, Stage};
use super::{Fault, WrongSolver};

/// A variant's name, empty for the plain form, and its slips.
type Variants = Vec<(String, Vec<Slip>)>;

type Row = (&'static str, &'static str, Variants);

fn one(slip: Slip) -> Variants {
    vec![(String::new(), vec![slip])]
}

fn each<T>(values: impl IntoIterator<Item = (&'static str, T)>, slip: impl Fn(T) -> Slip) -> Variants {
    values.into_iter().map(|(name, value)| (name.to_owned(), vec![slip(value)])).collect()
}

fn numbered<T: Copy + ToString>(values: impl IntoIterator<Item = T>, slip: impl Fn(T) -> Slip) -> Variants {
    values.into_iter().map(|value| (value.to_string(), vec![slip(value)])).collect()
}

pub fn faults() -> Vec<Fault> {
    let mut faults = Vec::new();
    for stage in Stage::ALL {
        let rows = match stage {
            Stage::Movement => moving::movement(),
            Stage::Route => moving::routes(),
            Stage::Vanishing => moving::vanishing(),
            Stage::Caching => searching::caching(),
            Stage::Order => searching::order(),
            Stage::Pruning => searching::pruning(),
            Stage::Reading => searching::reading(),
        };
        for (family, sentence, variants) in rows {
            for (variant, slips) in variants {
                let name = if variant.is_empty() { family.to_owned() } else { format!("{family}/{variant}") };
                faults.push(Fault { family, name, stage, sentence, solver: WrongSolver::new(slips) });
            }
        }
    }
    faults
}
