//! The library of faults, as the things that a suite should catch.

use super::discover::discover;
use super::witnesses::{Witnesses, recorded};
use crate::model::{Align, Check, Input, OnProgress, Progress, Result, Table};
use crate::problem::cards::faults::{Fault, Stage, Trial, aim, aims, library};
use crate::problem::cards::inputs::instance_of;
use crate::problem::targets::{Target, Targets, WitnessFile, WitnessSearch};
use crate::wording::{counted, with_commas};
use rayon::prelude::*;
use std::sync::LazyLock;

pub struct FaultLibrary;

impl Targets for FaultLibrary {
    fn list(&self) -> &[Target] {
        static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| library().iter().map(target_of).collect());
        &TARGETS
    }

    fn stages(&self) -> Vec<String> {
        Stage::ALL.iter().map(|stage| stage.name().to_owned()).collect()
    }

    fn caught_by(&self, inputs: &[Input], among: &[usize]) -> Result<Vec<Vec<usize>>> {
        Ok(inputs.par_iter().map(|input| faults_caught_by(input, among)).collect())
    }

    fn witness_file(&self) -> Option<&dyn WitnessFile> {
        Some(self)
    }
}

/// The library, and after it the rare forms, which belong to none of the stages.
pub struct MiningAims;

impl Targets for MiningAims {
    fn list(&self) -> &[Target] {
        static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let forms = aims().skip(library().len()).map(|form| Target { stage: String::new(), ..target_of(form) });
            FaultLibrary.list().iter().cloned().chain(forms).collect()
        });
        &TARGETS
    }

    fn stages(&self) -> Vec<String> {
        FaultLibrary.stages()
    }

    fn caught_by(&self, inputs: &[Input], among: &[usize]) -> Result<Vec<Vec<usize>>> {
        FaultLibrary.caught_by(inputs, among)
    }
}

fn target_of(fault: &Fault) -> Target {
    Target { family: fault.family.to_owned(), name: fault.name.clone(), stage: fault.stage.name().to_owned() }
}

fn faults_caught_by(input: &Input, among: &[usize]) -> Vec<usize> {
    let trial = Trial::new(instance_of(input));
    among.iter().copied().filter(|&fault| aim(fault).solver.fails(&trial)).collect()
}

impl WitnessFile for FaultLibrary {
    fn header(&self) -> &str {
        Witnesses::HEADER
    }

    fn check(&self) -> Check {
        let boards = counted(recorded().boards().count(), "board");
        Check::new("witnesses", format!("{boards} on record for faults and rare properties"), recorded().flaws())
    }

    fn search_again(&self, progress: OnProgress<'_>) -> WitnessSearch {
        let discovery = discover(&|done, steps| match done {
            0 => progress(Progress::began_counting("Searching", steps, "faults")),
            _ => progress(Progress::advanced(1)),
        });

        let mut counts = Table::new([Align::Left; 2]);
        for (target, by_pairs) in discovery.exact_counts {
            let by_pairs: Vec<String> = by_pairs.into_iter().map(with_commas).collect();
            counts.add([target.name(), by_pairs.join(" / ")]);
        }

        WitnessSearch {
            text: discovery.witnesses.write(),
            gaps: discovery.witnesses.flaws(),
            caption: "instances failed with 1 / 2 / … pairs, for the faults searched exhaustively".to_owned(),
            counts,
        }
    }
}
