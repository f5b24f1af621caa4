//! The inputs that a group is chosen from, and what the reference did on each.

use super::goal::{Goal, class_of};
use super::want::Want;
use crate::model::{Cancelled, Input, Result};
use crate::problem::declared::facts::{answer_size, facts_of, value_of_answer};
use crate::problem::declared::maker::Rules;
use crate::problem::declared::programs::{Mutated, Observed, Trial};
use crate::problem::examiner::Answered;
use crate::problem::facts::FactKind;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};

/// A value's bits are told apart in steps of this, which fall just past 32 bits and 64.
const BITS_PER_CLASS: u32 = 8;
/// An answer is common if one candidate in so many has it.
const CANDIDATES_PER_COMMON_ANSWER: usize = 8;
const LONGEST_COMMON_ANSWER: usize = 24;
const MOST_COMMON_ANSWERS: usize = 3;

pub struct Candidate {
    pub input: Input,
    /// The generator's command, if one printed it.
    pub command: Option<String>,
    /// If it came of edits, the number of the candidate that they began with.
    pub founder: Option<usize>,
    /// There is none for a large input that the budget did not reach.
    pub observed: Option<Observed>,
    /// Asked for only where a wrong submission needs it, and no answer was observed.
    pub plain_answer: Option<String>,
    pub answer_size: Option<f64>,
    /// Those that it meets by itself.
    pub wants: Vec<Want>,
}

pub struct Pool<'a> {
    pub rules: &'a Rules,
    pub mutated: &'a Mutated,
    pub cancelled: Cancelled<'a>,
    pub candidates: Vec<Candidate>,
    seen: HashSet<Input>,
    /// The cost of all runs so far.
    pub spent: u64,
}

impl Candidate {
    pub fn new(input: Input) -> Self {
        Self {
            input,
            command: None,
            founder: None,
            observed: None,
            plain_answer: None,
            answer_size: None,
            wants: Vec::new(),
        }
    }

    pub fn answer(&self) -> Option<&str> {
        self.observed.as_ref()?.answer.as_deref()
    }

    pub fn answered(&self) -> Option<Answered<'_>> {
        Some(Answered { input: &self.input, answer: self.answer().or(self.plain_answer.as_deref())? })
    }

    pub fn steps(&self) -> u64 {
        self.observed.as_ref().map_or(0, |observed| observed.steps)
    }

    pub fn count_at(&self, site: usize) -> u32 {
        self.observed.as_ref().map_or(0, |observed| observed.counts[site])
    }

    /// More is better.
    pub fn score(&self, goal: Goal) -> Option<f64> {
        match goal {
            Goal::LargestAnswer => self.answer_size,
            Goal::SmallestAnswer => self.answer_size.map(|size| -size),
            Goal::MostWork => Some(self.steps() as f64).filter(|&steps| steps > 0.0),
            Goal::MostAt(site) => Some(self.count_at(site).into()).filter(|&count| count > 0.0),
        }
    }
}

impl<'a> Pool<'a> {
    /// No input of `taken` is admitted.
    pub fn new(rules: &'a Rules, mutated: &'a Mutated, taken: &HashSet<Input>, cancelled: Cancelled<'a>) -> Self {
        Self { rules, mutated, cancelled, candidates: Vec::new(), seen: taken.clone(), spent: 0 }
    }

    /// Adds those that are new, without running them.
    pub fn admit(&mut self, mut candidates: Vec<Candidate>) {
        candidates.retain(|candidate| self.seen.insert(candidate.input.clone()));
        self.candidates.extend(candidates);
    }

    /// Adds those that are new, and runs the reference on them.
    pub fn add(&mut self, candidates: Vec<Candidate>) -> Result<()> {
        let first = self.candidates.len();
        self.admit(candidates);

        let (mutated, rules) = (self.mutated, self.rules);
        let new = &mut self.candidates[first..];
        let most_steps = mutated.most_steps();
        let trials: Vec<Trial<'_>> =
            new.iter().map(|candidate| Trial { input: &candidate.input, mutant: None, most_steps }).collect();
        let all = mutated.run(&trials, self.cancelled)?;

        self.spent += 2 * mutated.costs.start;
        self.spent +=
            new.iter().zip(&all).map(|(own, observed)| mutated.costs.of_run(&own.input, observed.steps)).sum::<u64>();
        new.par_iter_mut().zip(all).try_for_each(|(candidate, observed)| describe(candidate, observed, rules, mutated))
    }

    /// Makes sure that each of these is `answered`, however many steps the reference takes on it.
    pub fn answer_all(&mut self, numbers: &[usize]) -> Result<()> {
        let lacking: Vec<usize> =
            numbers.iter().copied().filter(|&number| self.candidates[number].answered().is_none()).collect();
        let inputs: Vec<Input> = lacking.iter().map(|&number| self.candidates[number].input.clone()).collect();
        for (number, answer) in lacking.into_iter().zip(self.mutated.plain_answers(&inputs, self.cancelled)?) {
            self.candidates[number].plain_answer = Some(answer);
        }
        Ok(())
    }

    /// Candidates with one founder are a family, and much alike.
    pub fn founder_of(&self, number: usize) -> usize {
        self.candidates[number].founder.unwrap_or(number)
    }

    /// Its number of values, or of bytes where every input has as many values, and greater numbers make it larger.
    pub fn bulk_of(&self, candidate: &Candidate) -> u64 {
        let has_one_size = self.rules.format.inputs().is_some_and(|inputs| inputs.have_one_size());
        if has_one_size { candidate.input.text.len() as u64 } else { candidate.input.size }
    }

    pub fn cost_of(&self, candidate: &Candidate) -> u64 {
        self.mutated.costs.of_run(&candidate.input, candidate.steps())
    }

    pub fn goals(&self) -> impl Iterator<Item = Goal> {
        Goal::MAIN.into_iter().chain((0..self.mutated.sites.len()).map(Goal::MostAt))
    }

    /// Of equally good ones, the shortest. There is none if all are equally good.
    pub fn best(&self, goal: Goal, among: impl Iterator<Item = usize>) -> Option<usize> {
        let scored: Vec<(f64, usize)> =
            among.filter_map(|number| Some((self.candidates[number].score(goal)?, number))).collect();
        let length = |number: usize| self.candidates[number].input.text.len();
        let &(score, best) = scored.iter().min_by(|a, b| b.0.total_cmp(&a.0).then(length(a.1).cmp(&length(b.1))))?;
        scored.iter().any(|other| other.0 < score).then_some(best)
    }

    /// For each goal and class of size.
    pub fn best_for_each_size(&self, among: impl Iterator<Item = usize>) -> Vec<(Goal, u32, usize)> {
        let mut classes: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for number in among {
            classes.entry(class_of(self.candidates[number].input.size)).or_default().push(number);
        }
        let mut bests = Vec::new();
        for (class, members) in classes {
            bests
                .extend(self.goals().filter_map(|goal| Some((goal, class, self.best(goal, members.iter().copied())?))));
        }
        bests
    }

    /// The commonest first. Where there are only a few different answers, the rare ones count too.
    pub fn common_answers(&self) -> Vec<String> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for answer in self.candidates.iter().filter_map(Candidate::answer) {
            *counts.entry(answer).or_default() += 1;
        }
        let total: usize = counts.values().sum();
        let are_few = counts.len() <= MOST_COMMON_ANSWERS && total >= CANDIDATES_PER_COMMON_ANSWER * counts.len();
        let mut counts: Vec<(&str, usize)> = counts.into_iter().collect();
        counts.retain(|&(answer, count)| {
            answer.len() <= LONGEST_COMMON_ANSWER
                && (are_few || (count > 2 && count * CANDIDATES_PER_COMMON_ANSWER >= total))
        });
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts.into_iter().take(MOST_COMMON_ANSWERS).map(|(answer, _)| answer.to_owned()).collect()
    }
}

fn describe(candidate: &mut Candidate, observed: Observed, rules: &Rules, mutated: &Mutated) -> Result<()> {
    let facts = facts_of(&rules.format, &candidate.input, observed.answer.as_deref())?;
    let wants = &mut candidate.wants;
    wants.extend(facts.those_that_hold().filter(|fact| fact.kind != FactKind::Answer).cloned().map(Want::Fact));

    candidate.answer_size = observed.answer.as_deref().map(|answer| answer_size(&value_of_answer(answer)));
    wants.extend(
        candidate
            .answer_size
            .map(|size| Want::AnswerSize(size.signum() as i64 * i64::from(class_of(size.abs() as u64)))),
    );

    let mut path: u64 = 0;
    for (site, (&count, (kind, _))) in observed.counts.iter().zip(&mutated.sites).enumerate() {
        let class = if kind.is_width() { count / BITS_PER_CLASS } else { class_of(count.into()) };
        wants.push(Want::Count { site, class });
        path = path.wrapping_mul(31).wrapping_add((count > 0 && !kind.is_width()).into());
    }
    wants.push(Want::Path(path));
    candidate.observed = Some(observed);
    Ok(())
}
