//! Draws new cases for one run, which no table of known answers can hold.
//!
//! They join the groups that draw their own, so that each keeps to its group's bounds and shares its points.

use super::plan::plan_group;
use super::stored::input_of_case;
use crate::config::{GroupEntry, Mistake, ProblemOptions, SourceKind};
use crate::model::{Case, FreshCases, Group, Input, Progress, Random, Result, Scoring, Suite};
use crate::problem::{Bench, GroupPlan, Problem, Source};
use rand::SeedableRng;
use sha2::{Digest, Sha256};
use std::collections::HashSet;

/// Their group where no other can take them. It has no points.
pub const FRESH_GROUP: &str = "fresh";

pub struct Freshened {
    /// Fewer than were asked for, if the problem has no more inputs.
    pub added: usize,
    pub earn_points: bool,
}

/// `plans` are those of the groups that the suite was generated from.
pub fn add_fresh_cases(
    suite: &mut Suite,
    problem: &dyn Problem,
    plans: &[GroupPlan],
    FreshCases { count, seed }: FreshCases,
    bench: Bench<'_>,
) -> Result<Freshened> {
    let has_points = |name: &str| suite.groups.iter().any(|group| group.name == name && group.points > 0.0);
    let is_drawn = |source: &Source| matches!(source.kind(), SourceKind::Random | SourceKind::Program);
    let mut takers: Vec<&GroupPlan> =
        plans.iter().filter(|plan| is_drawn(&plan.source) && has_points(&plan.group.name)).collect();
    let earn_points = !takers.is_empty();
    let own_plan;
    if !earn_points {
        let source = plan_group(problem, &GroupEntry::random(count, ProblemOptions::default()))
            .map_err(Mistake::in_flag)?
            .source;
        own_plan = GroupPlan { group: Group { hidden: true, ..Group::new(FRESH_GROUP, 0.0, Scoring::Each) }, source };
        takers.push(&own_plan);
    }

    (bench.progress)(Progress::began("Drawing fresh cases"));
    let mut taken = suite.cases.iter().map(input_of_case).collect::<Result<HashSet<Input>>>()?;
    let mut added = 0;
    for (place, plan) in takers.iter().enumerate() {
        let share = (count - added).div_ceil(takers.len() - place);
        let mut random = Random::from_seed(Sha256::digest(format!("fresh {seed} {}", plan.group.name)).into());
        let mut inputs = draw(&plan.source, share, &taken, &mut random, bench)?;
        inputs.retain(|input| taken.insert(input.clone()));
        let answers = problem.settled_answers(&inputs, &|_| {}, bench.cancelled)?;
        added += inputs.len();
        join(suite, &plan.group, &inputs, &answers);
    }
    suite.settle_worths();
    Ok(Freshened { added, earn_points })
}

fn draw(
    source: &Source,
    count: usize,
    taken: &HashSet<Input>,
    random: &mut Random,
    bench: Bench<'_>,
) -> Result<Vec<Input>> {
    match source {
        Source::Random { space, .. } if count > 0 => space.draw_distinct(count, taken, random),
        Source::Made { maker, .. } if count > 0 => {
            Ok(maker.make(count, taken, random, bench)?.cases.into_iter().map(|case| case.input).collect())
        }
        _ => Ok(Vec::new()),
    }
}

/// At the group's end.
fn join(suite: &mut Suite, group: &Group, inputs: &[Input], answers: &[String]) {
    if inputs.is_empty() {
        return;
    }
    let mut end = suite.cases.len();
    for (place, case) in suite.cases.iter_mut().enumerate().filter(|(_, case)| case.group() == group.name) {
        // Each is now worth less.
        case.setup = None;
        end = place + 1;
    }
    if suite.groups.iter().all(|other| other.name != group.name) {
        suite.groups.push(group.clone());
    }

    let cases = inputs.iter().zip(answers).zip(1..).map(|((input, answer), number): (_, usize)| {
        Case::new(&FreshCases::case_name(&group.name, number), input, answer)
    });
    suite.cases.splice(end..end, cases);
}
