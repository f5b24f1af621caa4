//! The game, as the engine sees it.

use super::board::{Instance, MOST_PAIRS, SIDE, row_and_column};
use super::inputs::{input_of, instance_of, instances_of};
use super::mine::FaultLibrary;
use super::parse::parse;
use super::rules::Game;
use super::{checks, diagnose, explain, options, package, solver};
use crate::config::{GroupEntry, Listing, Mistake, ProblemOptions};
use crate::model::{
    Cancelled, Check, Diagnosis, Flaw, Input, Observation, OnProgress, Progress, Result, Signature, Size, Value,
    ValueType,
};
use crate::problem::explanation::{Advice, Picture, Walkthrough};
use crate::problem::ladder::SearchSpace;
use crate::problem::package_files::PackageFiles;
use crate::problem::source::Source;
use crate::problem::targets::Targets;
use crate::problem::traits::{AskSubmission, ExhaustiveCheck, Problem};
use crate::wording::counted;
use rayon::prelude::*;

const MOST_INPUT_BYTES: u64 = 64 << 10;
/// A board takes about a microsecond, so fewer are not worth handing to another thread.
const BOARDS_PER_TASK: usize = 1024;

pub struct CardPairs {
    signature: Signature,
}

impl CardPairs {
    pub fn new() -> Self {
        let parameters = [("board", ValueType::Int.array().array()), ("r", ValueType::Int), ("c", ValueType::Int)];
        Self { signature: Signature::new(ValueType::Int, "solution", &parameters) }
    }
}

impl Problem for CardPairs {
    fn name(&self) -> &str {
        "card-pairs"
    }

    fn read(&self, text: &str) -> Result<Input, Flaw> {
        parse(text).map(input_of)
    }

    fn answers(&self, inputs: &[Input], _cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        let inputs = inputs.par_iter().with_min_len(BOARDS_PER_TASK);
        Ok(inputs.map(|input| format!("{}\n", instance_of(input).answer())).collect())
    }

    fn smallest_size(&self) -> Size {
        1
    }

    fn describe_size(&self, size: Size) -> String {
        counted(size, "pair")
    }

    fn source_of(&self, group: &GroupEntry) -> Result<Source, Mistake> {
        options::source_of(group)
    }

    fn search_space(&self, options: &ProblemOptions) -> Result<SearchSpace, Mistake> {
        Ok(SearchSpace::BySize(Box::new(options::space_of(options)?)))
    }

    fn signature(&self) -> Option<&Signature> {
        Some(&self.signature)
    }

    fn arguments(&self, input: &Input) -> Result<Vec<Value>> {
        let Instance { board, cursor } = instance_of(input);
        let rows = board
            .cells
            .chunks(SIDE)
            .map(|row| Value::List(row.iter().map(|&label| Value::Whole(label.into())).collect()));
        let (row, column) = row_and_column(cursor);
        Ok(vec![Value::List(rows.collect()), Value::Whole(row.into()), Value::Whole(column.into())])
    }

    fn most_input_bytes(&self) -> u64 {
        MOST_INPUT_BYTES
    }

    fn one_line(&self, input: &Input) -> Option<String> {
        Some(instance_of(input).to_string())
    }

    fn listing(&self, input: &Input) -> Option<Listing> {
        Some(Listing { key: options::LIST_KEY.to_owned(), case: self.one_line(input)?.into() })
    }

    fn targets(&self) -> Option<&dyn Targets> {
        Some(&FaultLibrary)
    }

    fn check_reference(&self, stored: &[Input], seed: u64, progress: OnProgress<'_>) -> Result<Vec<Check>> {
        progress(Progress::began("Checking the reference solver"));
        Ok(checks::regressions(&Instance::answer, &instances_of(stored), seed))
    }

    fn exhaustive_checker(&self) -> Option<fn(OnProgress<'_>) -> ExhaustiveCheck> {
        Some(|progress| checks::exhaustive(MOST_PAIRS, solver::answers, progress))
    }

    fn picture(&self, input: &Input) -> Option<Picture> {
        Some(explain::picture(&Game::new(&instance_of(input))))
    }

    fn walkthrough(&self, input: &Input) -> Option<Walkthrough> {
        Some(explain::walkthrough(&instance_of(input)))
    }

    fn advice(&self, input: &Input, expected: &str, actual: &str) -> Option<Advice> {
        Some(explain::advice(&instance_of(input), expected, actual))
    }

    fn diagnose(&self, observations: &[Observation<'_>], ask: AskSubmission<'_>) -> Vec<Diagnosis> {
        diagnose::diagnose(observations, ask)
    }

    fn package_files(&self, inputs: &[Input]) -> Option<PackageFiles> {
        Some(package::files(&instances_of(inputs)))
    }
}
