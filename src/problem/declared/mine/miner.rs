//! The steps of mining one group, and what each may spend.

use super::choose::choose;
use super::climb::Climb;
use super::delicate::DelicacyTest;
use super::laboratory::{EXAMPLES_FOR_MUTANTS, Laboratory};
use super::outcome::{fates, made_case};
use super::plan::Factory;
use super::pool::{Candidate, Pool};
use super::rehearse::Rehearsal;
use super::survey::{LARGEST_SMALL_MAGNITUDE, MOST_SMALL_VALUES, Survey, fixed_small_inputs};
use super::trials::Trials;
use crate::config::SourceKind;
use crate::model::{Cancelled, Input, Progress, Random, Result, digest_key};
use crate::problem::declared::group_maker::{SizedMaker, Sizes};
use crate::problem::declared::maker::Maker;
use crate::problem::examiner::Examiner;
use crate::problem::source::{Bench, GroupMaker, MadeGroup};
use std::collections::HashSet;
use std::sync::Arc;

/// In the units of `Costs`, for a group with the usual effort.
struct Budgets {
    usual_count: usize,
    survey: u64,
    climb: u64,
    mutants: u64,
    most_surveyed: usize,
    most_climbed: usize,
}

const SMALL: Budgets = Budgets {
    usual_count: 48,
    survey: 2_500_000,
    climb: 4_000_000,
    mutants: 6_000_000,
    most_surveyed: 1200,
    most_climbed: 3000,
};
const LARGE: Budgets = Budgets {
    usual_count: 12,
    survey: 7_000_000,
    climb: 1_500_000,
    mutants: 1_500_000,
    most_surveyed: 200,
    most_climbed: 600,
};
const LEAST_SHARE_OF_EFFORT: f64 = 0.4;
const REHEARSAL_BUDGET: u64 = 2_500_000;
const DELICACY_BUDGET: u64 = 2_000_000;
/// Of a group of any size, one case in so many is large.
const CASES_PER_LARGE_CASE: usize = 8;
const CASES_PER_DELICATE_CASE: usize = 3;
const LARGEST_SMALL_COUNT: u64 = 500;
const CRASHES_CONFIRMED: usize = 4;

pub struct MinedMaker {
    /// What would make the group if it were not mined.
    pub plain: SizedMaker,
    pub laboratory: Arc<Laboratory>,
    /// Multiplies the budgets.
    pub effort: f64,
}

impl GroupMaker for MinedMaker {
    fn kind(&self) -> SourceKind {
        SourceKind::Mined
    }

    fn recipe(&self) -> String {
        let recipe = format!("{}, with effort {}", self.plain.recipe(), self.effort);
        match &self.plain.rules.short_samples[..] {
            [] => recipe,
            samples => format!("{recipe} and samples {:.12}", digest_key(&samples, [])),
        }
    }

    fn is_large(&self) -> bool {
        self.plain.is_large()
    }

    fn doubts(&self, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        self.plain.doubts(cancelled)
    }

    fn make(&self, count: usize, taken: &HashSet<Input>, random: &mut Random, bench: Bench<'_>) -> Result<MadeGroup> {
        let large_count = match self.plain.sizes {
            Sizes::Small => 0,
            Sizes::Large => count,
            Sizes::Any => count.div_ceil(CASES_PER_LARGE_CASE),
        };
        let mut group = MadeGroup::default();
        let mut taken = taken.clone();
        for (sizes, count) in [(Sizes::Large, large_count), (Sizes::Small, count - large_count)] {
            if count > 0 {
                let mining =
                    Mining { owner: self, is_large: sizes == Sizes::Large, count, examiner: bench.examiner()?, bench };
                mining.add_to(&mut group, &taken, random)?;
                taken.extend(group.cases.iter().map(|case| case.input.clone()));
            }
        }
        // Every input that there is may belong to another group already.
        if group.cases.is_empty() { self.plain.make(count, &taken, random, bench) } else { Ok(group) }
    }
}

/// The mining of a group's small cases, or of its large ones.
struct Mining<'a> {
    owner: &'a MinedMaker,
    is_large: bool,
    count: usize,
    examiner: &'a dyn Examiner,
    bench: Bench<'a>,
}

impl Mining<'_> {
    fn add_to(&self, group: &mut MadeGroup, taken: &HashSet<Input>, random: &mut Random) -> Result<()> {
        let SizedMaker { rules, maker, .. } = &self.owner.plain;
        let cancelled = self.bench.cancelled;
        let mutated = self
            .owner
            .laboratory
            .mutated(|| fixed_small_inputs(rules, maker, EXAMPLES_FOR_MUTANTS, cancelled), cancelled)?;
        let mut pool = Pool::new(rules, mutated, taken, cancelled);

        self.announce("trying inputs in many styles");
        let cost_of_making = self.cost_of_making(true)?;
        let survey = Survey {
            factory: Factory { maker, cost_of_making, is_large: self.is_large },
            budget: self.scaled(self.budgets().survey),
            most_candidates: (self.scaled(self.budgets().most_surveyed as u64) as usize).max(2 * self.count),
        };
        if self.is_large {
            let rehearsed =
                Rehearsal { maker, budget: self.scaled(REHEARSAL_BUDGET), cost_of_making }.plans(&pool, random)?;
            survey.large(&mut pool, self.count, rehearsed, random)?;
        } else {
            survey.small(&mut pool, random)?;
        }
        if pool.candidates.len() < self.count {
            let plain = SizedMaker {
                sizes: if self.is_large { Sizes::Large } else { Sizes::Small },
                ..self.owner.plain.clone()
            };
            let more = plain.make(self.count, taken, random, self.bench)?;
            group.doubt = group.doubt.take().or(more.doubt);
            pool.admit(more.cases.into_iter().map(|case| Candidate::new(case.input)).collect());
        }

        let climb = self.climb_for(&pool)?;
        if let Some(climb) = &climb {
            self.announce("climbing toward rare behaviour");
            climb.run(&mut pool, random)?;
            if !self.is_large && self.count >= CASES_PER_DELICATE_CASE {
                let test = DelicacyTest {
                    count: self.count / CASES_PER_DELICATE_CASE,
                    budget: self.scaled(DELICACY_BUDGET),
                    cost_of_making: climb.cost_of_making,
                };
                test.mark(&mut pool, random)?;
            }
        }

        self.announce("trying mutants and wrong submissions");
        let Self { examiner, count, is_large, .. } = *self;
        let trials = Trials {
            examiner,
            maker,
            count,
            is_large,
            budget: self.scaled(self.budgets().mutants),
            effort: self.effort(),
        };
        let catches = trials.run(&mut pool, climb.as_ref(), random)?;
        self.make_sure_of_reference(&pool)?;
        let choices = choose(&pool, &catches, count, is_large);
        tracing::debug!(
            candidates = pool.candidates.len(),
            spent = pool.spent,
            mutants = mutated.mutants.len(),
            "mined"
        );

        group.cases.extend(choices.iter().map(|choice| made_case(choice, &pool, &catches)));
        for (quarry, fate) in fates(&pool, &catches, &choices, is_large) {
            group.quarry.entry(quarry).and_modify(|known| *known = fate.max(*known)).or_insert(fate);
        }
        Ok(())
    }

    fn budgets(&self) -> &'static Budgets {
        if self.is_large { &LARGE } else { &SMALL }
    }

    fn scaled(&self, amount: u64) -> u64 {
        (amount as f64 * self.effort()) as u64
    }

    /// A group of few cases gets less, so that many groups do not take many times as long.
    fn effort(&self) -> f64 {
        let share = self.count as f64 / self.budgets().usual_count as f64;
        self.owner.effort * share.sqrt().clamp(LEAST_SHARE_OF_EFFORT, 1.0)
    }

    fn announce(&self, step: &str) {
        let sizes = if self.is_large { "large" } else { "small" };
        (self.bench.progress)(Progress::began(format!("Mining {sizes} cases: {step}")));
    }

    /// What the validator adds to each candidate, and with `is_generated` the generator.
    fn cost_of_making(&self, is_generated: bool) -> Result<u64> {
        let SizedMaker { rules, maker, .. } = &self.owner.plain;
        let generator = match maker {
            Maker::Program(generator) if is_generated => Some(&generator.program),
            _ => None,
        };
        let programs = rules.validator.iter().map(|validator| &validator.program).chain(generator);
        programs.map(|program| program.cost_of_a_run(self.bench.cancelled)).sum()
    }

    fn climb_for(&self, pool: &Pool<'_>) -> Result<Option<Climb>> {
        let SizedMaker { rules, maker, .. } = &self.owner.plain;
        let Some(largest) = pool.candidates.iter().map(|candidate| candidate.input.size).max() else { return Ok(None) };
        if !maker.allows_edits(rules) {
            return Ok(None);
        }
        let has_small_numbers = !self.is_large && rules.format.inputs().is_some_and(|inputs| inputs.have_one_size());
        Ok(Some(Climb {
            budget: self.scaled(self.budgets().climb),
            most_candidates: self.scaled(self.budgets().most_climbed as u64) as usize,
            cost_of_making: self.cost_of_making(false)?,
            sizes: if self.is_large { largest * 3 / 4..=u64::MAX } else { 0..=largest.min(MOST_SMALL_VALUES) },
            farthest_number: if has_small_numbers { LARGEST_SMALL_MAGNITUDE } else { u64::MAX },
            farthest_count: if self.is_large { u64::MAX } else { LARGEST_SMALL_COUNT },
        }))
    }

    /// A reference that crashes or hangs on a valid input is an error, whether or not that input is chosen.
    fn make_sure_of_reference(&self, pool: &Pool<'_>) -> Result<()> {
        let failed =
            pool.candidates.iter().filter(|candidate| candidate.observed.is_some() && candidate.answer().is_none());
        let (stopped, crashed): (Vec<&Candidate>, Vec<&Candidate>) =
            failed.partition(|candidate| candidate.steps() >= pool.mutated.most_steps());
        // Counting its steps may itself be the cause, so the reference as it was written decides.
        for (mut kind, most) in [(crashed, CRASHES_CONFIRMED), (stopped, usize::from(!self.is_large))] {
            kind.sort_by_key(|candidate| candidate.input.text.len());
            for candidate in kind.into_iter().take(most) {
                pool.mutated.plain_answers(std::slice::from_ref(&candidate.input), self.bench.cancelled)?;
            }
        }
        Ok(())
    }
}
