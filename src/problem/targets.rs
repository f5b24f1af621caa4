//! The things that a suite should catch: modelled faults, mutants or wrong submissions.

use crate::model::{Check, Input, OnProgress, Result, Table};

#[derive(Clone, Debug)]
pub struct Target {
    /// The id that its variants share.
    pub family: String,
    pub name: String,
    /// The part of a solution that it breaks. `mine --hold-out` leaves out one stage at a time.
    pub stage: String,
}

/// A target is known by its place in `list`.
pub trait Targets: Send + Sync {
    fn list(&self) -> &[Target];

    /// Each stage that a target has, in the order in which to report them.
    fn stages(&self) -> Vec<String>;

    /// For each input, those of `among` that give a wrong answer to it, in the same order.
    fn caught_by(&self, inputs: &[Input], among: &[usize]) -> Result<Vec<Vec<usize>>>;

    fn witness_file(&self) -> Option<&dyn WitnessFile> {
        None
    }
}

/// A built-in record of inputs that catch the rarest targets, which take too long to find each time.
pub trait WitnessFile {
    /// Its first line.
    fn header(&self) -> &str;

    /// Whether the recorded inputs show what the record says.
    fn check(&self) -> Check;

    fn search_again(&self, progress: OnProgress<'_>) -> WitnessSearch;
}

pub struct WitnessSearch {
    /// The new file.
    pub text: String,
    /// The targets that it leaves unproven.
    pub gaps: Vec<String>,
    /// What `counts` holds, in words.
    pub caption: String,
    pub counts: Table,
}
