//! The steps of mining one group, and what each may spend.

use super::catch::{Catches, Quota, Record, can_catch};
use super::choose::{Choice, choose};
use super::climb::Climb;
use super::plan::Factory;
use super::pool::{Candidate, Pool};
use super::reasons::reason_for;
use super::rehearse::Rehearsal;
use super::survey::{LARGEST_SMALL_MAGNITUDE, MOST_SMALL_VALUES, Survey, small_orders};
use crate::config::SourceKind;
use crate::model::{Cancelled, Error, Input, Progress, Random, Result};
use crate::problem::declared::group_maker::{SizedMaker, Sizes};
use crate::problem::declared::maker::{Maker, Rules};
use crate::problem::declared::programs::{Memory, Mutated, Reference};
use crate::problem::examiner::Examiner;
use crate::problem::source::{Bench, Fate, GroupMaker, MadeCase, MadeGroup, Quarry};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};

/// In the units of `Costs`, for a group with the usual effort.
struct Budgets {
    survey: u64,
    climb: u64,
    mutants: u64,
    most_surveyed: usize,
    most_climbed: usize,
}

const SMALL: Budgets =
    Budgets { survey: 2_500_000, climb: 4_000_000, mutants: 6_000_000, most_surveyed: 1200, most_climbed: 3000 };
const LARGE: Budgets =
    Budgets { survey: 7_000_000, climb: 1_500_000, mutants: 1_500_000, most_surveyed: 200, most_climbed: 600 };
const REHEARSAL_BUDGET: u64 = 2_500_000;
/// Of a group of any size, one case in so many is large.
const CASES_PER_LARGE_CASE: usize = 8;
const CATCHES_WANTED: usize = 4;
const MOST_TRIES_OF_A_MUTANT: usize = 400;
/// A mutant that one candidate in so many catches, or fewer, tells good cases from others.
const TRIES_PER_CATCH_OF_A_HARD_MUTANT: usize = 3;
const CHILDREN_OF_A_RARE_CATCHER: usize = 6;
/// How many candidates a wrong submission has met after each wave, where each is cheap and where each is dear.
const SUBMISSION_WAVES: [usize; 3] = [72, 400, 2000];
const DEAR_SUBMISSION_WAVES: [usize; 3] = [12, 48, 150];
const EXAMPLES_FOR_MUTANTS: usize = 6;

/// The reference and its mutants, which are built when they are first needed.
pub struct Laboratory {
    pub rules: Arc<Rules>,
    pub reference: Arc<Reference>,
    mutated: OnceLock<Mutated>,
}

impl Laboratory {
    pub fn new(rules: Arc<Rules>, reference: Arc<Reference>) -> Self {
        Self { rules, reference, mutated: OnceLock::new() }
    }

    /// `examples` gives a few valid inputs, on which the build is tested.
    pub fn mutated(&self, examples: impl FnOnce() -> Result<Vec<Input>>, cancelled: Cancelled<'_>) -> Result<&Mutated> {
        if let Some(mutated) = self.mutated.get() {
            return Ok(mutated);
        }
        let mutated = Mutated::new(&self.reference, &examples()?, cancelled)
            .map_err(|error| Error { failed_case: None, ..error })?;
        Ok(self.mutated.get_or_init(|| mutated))
    }
}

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
        format!("{}, with effort {}", self.plain.recipe(), self.effort)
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
        let mutated = self.owner.laboratory.mutated(|| self.examples(), cancelled)?;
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
        }
        self.make_sure_of_reference(&pool)?;

        self.announce("trying mutants and wrong submissions");
        let catches = self.catch(&mut pool, climb.as_ref(), random)?;
        let choices = self.choose(&pool, &catches, self.count);
        tracing::debug!(
            candidates = pool.candidates.len(),
            spent = pool.spent,
            mutants = mutated.mutants.len(),
            "mined"
        );

        group.cases.extend(choices.iter().map(|choice| self.made_case(choice, &pool, &catches)));
        for (quarry, fate) in self.fates(&pool, &catches, &choices) {
            group.quarry.entry(quarry).and_modify(|known| *known = fate.max(*known)).or_insert(fate);
        }
        Ok(())
    }

    fn budgets(&self) -> &'static Budgets {
        if self.is_large { &LARGE } else { &SMALL }
    }

    fn scaled(&self, amount: u64) -> u64 {
        (amount as f64 * self.owner.effort) as u64
    }

    fn announce(&self, step: &str) {
        let sizes = if self.is_large { "large" } else { "small" };
        (self.bench.progress)(Progress::began(format!("Mining {sizes} cases: {step}")));
    }

    /// The same whichever group comes first.
    fn examples(&self) -> Result<Vec<Input>> {
        let SizedMaker { rules, maker, .. } = &self.owner.plain;
        let orders = small_orders(rules, EXAMPLES_FOR_MUTANTS, &mut Random::seed_from_u64(0));
        let made = maker.make(rules, orders, Memory::Keep, self.bench.cancelled)?;
        Ok(made.into_iter().filter(|made| made.objection.is_none()).map(|made| made.input).collect())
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
        }))
    }

    /// A reference that crashes or hangs on a valid input is an error, whether or not that input is chosen.
    fn make_sure_of_reference(&self, pool: &Pool<'_>) -> Result<()> {
        let failed =
            pool.candidates.iter().filter(|candidate| candidate.observed.is_some() && candidate.answer().is_none());
        let (stopped, crashed): (Vec<&Candidate>, Vec<&Candidate>) =
            failed.partition(|candidate| candidate.steps() >= pool.mutated.most_steps());
        for kind in [crashed, if self.is_large { Vec::new() } else { stopped }] {
            if let Some(shortest) = kind.into_iter().min_by_key(|candidate| candidate.input.text.len()) {
                let inputs = std::slice::from_ref(&shortest.input);
                self.owner.laboratory.reference.settled_answers(inputs, &|_| (), self.bench.cancelled)?;
            }
        }
        Ok(())
    }

    fn choose(&self, pool: &Pool<'_>, catches: &Catches<'_>, count: usize) -> Vec<Choice> {
        // A small case is one that the reference answers soon.
        let mut among: Vec<usize> =
            (0..pool.candidates.len()).filter(|&number| pool.candidates[number].answer().is_some()).collect();
        if self.is_large || among.len() < self.count {
            among = (0..pool.candidates.len()).collect();
        }
        choose(pool, catches, &among, count, self.is_large)
    }

    /// The candidates that would be chosen now and a few more, and after them all the others.
    fn order(&self, pool: &Pool<'_>, catches: &Catches<'_>, random: &mut Random) -> (Vec<usize>, usize) {
        let mut order: Vec<usize> =
            self.choose(pool, catches, self.count * 3 / 2).iter().map(|choice| choice.candidate).collect();
        let shortlisted = order.len();
        let mut others: Vec<usize> = (0..pool.candidates.len()).filter(|number| !order.contains(number)).collect();
        others.shuffle(random);
        order.extend(others);
        (order, shortlisted)
    }

    fn catch<'a>(&'a self, pool: &mut Pool<'_>, climb: Option<&Climb>, random: &mut Random) -> Result<Catches<'a>> {
        let mut catches = Catches::new(pool, self.examiner);
        let budget = self.scaled(self.budgets().mutants);
        let mutants = self.mutants_worth_trying(pool, budget);
        let (order, _) = self.order(pool, &catches, random);
        let quota = Quota {
            catches: CATCHES_WANTED,
            tries: self.scaled(MOST_TRIES_OF_A_MUTANT as u64) as usize,
            budget: budget * 2 / 3,
        };
        catches.try_mutants(pool, &mutants, &order, quota)?;
        self.try_submissions(pool, &mut catches, &order)?;

        // What few candidates catch, inputs like those may catch too.
        let is_rare = |record: &Record| (1..CATCHES_WANTED).contains(&record.catchers().count());
        let rare: Vec<usize> = mutants.iter().copied().filter(|&mutant| is_rare(&catches.mutants[mutant])).collect();
        if let Some(climb) = climb.filter(|_| !self.is_large) {
            let records = catches.mutants.iter().chain(&catches.submissions).filter(|record| is_rare(record));
            let parents: BTreeSet<usize> = records.flat_map(Record::catchers).collect();
            let parents: Vec<usize> =
                parents.into_iter().filter(|&parent| pool.cost_of(&pool.candidates[parent]) < budget / 1000).collect();
            let first_child = pool.candidates.len();
            climb.add_children(pool, &parents.repeat(CHILDREN_OF_A_RARE_CATCHER), random)?;
            let children: Vec<usize> = (first_child..pool.candidates.len()).collect();
            catches.try_mutants(pool, &rare, &children, Quota { tries: usize::MAX, budget: budget / 12, ..quota })?;
            for submission in 0..catches.submissions.len() {
                if is_rare(&catches.submissions[submission]) {
                    catches.try_submission(
                        pool,
                        submission,
                        &children[..children.len().min(DEAR_SUBMISSION_WAVES[1])],
                    )?;
                }
            }
        }

        // Those on the shortlist are compared on equal terms.
        let (order, shortlisted) = self.order(pool, &catches, random);
        let is_hard = |record: &Record| {
            (1..=record.tried.len() / TRIES_PER_CATCH_OF_A_HARD_MUTANT).contains(&record.catchers().count())
        };
        let hard: Vec<usize> = mutants.into_iter().filter(|&mutant| is_hard(&catches.mutants[mutant])).collect();
        catches.try_mutants(
            pool,
            &hard,
            &order[..shortlisted],
            Quota { catches: usize::MAX, tries: usize::MAX, budget: budget / 4 },
        )?;
        Ok(catches)
    }

    /// On inputs that are too dear to try them all on, only those that small inputs are unlikely to catch.
    fn mutants_worth_trying(&self, pool: &Pool<'_>, budget: u64) -> Vec<usize> {
        let all = &pool.mutated.mutants;
        let usual_cost = pool.candidates.iter().map(|candidate| pool.cost_of(candidate)).sum::<u64>()
            / pool.candidates.len().max(1) as u64;
        let are_all_affordable = !self.is_large || usual_cost * (CATCHES_WANTED * all.len()) as u64 <= budget;
        (0..all.len()).filter(|&mutant| are_all_affordable || all[mutant].needs_large_values).collect()
    }

    fn try_submissions(&self, pool: &Pool<'_>, catches: &mut Catches<'_>, order: &[usize]) -> Result<()> {
        for (submission, wrong) in self.examiner.wrong_submissions().iter().enumerate() {
            let waves = match (self.is_large, wrong.is_dear) {
                // One that is slow costs its time limit here, which only one that small inputs miss is worth.
                (true, _) if self.fails_a_small_input(pool, submission)? => continue,
                (true, _) => &[self.count, 2 * self.count][..],
                (false, true) => &DEAR_SUBMISSION_WAVES,
                (false, false) => &SUBMISSION_WAVES,
            };
            for &tries in waves {
                if catches.submissions[submission].catchers().count() < CATCHES_WANTED / 2 {
                    catches.try_submission(pool, submission, &order[..tries.min(order.len())])?;
                }
            }
        }
        Ok(())
    }

    fn fails_a_small_input(&self, pool: &Pool<'_>, submission: usize) -> Result<bool> {
        let SizedMaker { rules, maker, .. } = &self.owner.plain;
        let orders = small_orders(rules, DEAR_SUBMISSION_WAVES[0] * 2, &mut Random::seed_from_u64(0));
        let made = maker.make(rules, orders, Memory::Keep, self.bench.cancelled)?;
        let mut small = Pool::new(rules, pool.mutated, &HashSet::new(), self.bench.cancelled);
        small.add(
            made.into_iter().filter(|made| made.objection.is_none()).map(|made| Candidate::new(made.input)).collect(),
        )?;
        let cases: Vec<_> = small.candidates.iter().filter_map(Candidate::answered).collect();
        Ok(self.examiner.failures(submission, &cases)?.is_none_or(|failures| failures.contains(&true)))
    }

    fn made_case(&self, choice: &Choice, pool: &Pool<'_>, catches: &Catches<'_>) -> MadeCase {
        let candidate = &pool.candidates[choice.candidate];
        let examiner = self.examiner;
        let reasons: Vec<_> = choice.reasons.iter().map(|want| reason_for(want, candidate, pool, examiner)).collect();
        let mut sentences: Vec<String> = reasons.iter().map(|reason| reason.sentence.clone()).collect();
        sentences.dedup();
        sentences.extend(candidate.command.iter().map(|command| format!("printed by `{command}`")));
        if sentences.is_empty() {
            sentences.push("random".to_owned());
        }

        let is_caught = |record: &Record| !record.is_slow && record.tried.get(&choice.candidate) == Some(&true);
        let mutants = pool.mutated.mutants.iter().zip(&catches.mutants).filter(|(_, record)| is_caught(record));
        let submissions =
            examiner.wrong_submissions().iter().zip(&catches.submissions).filter(|(_, record)| is_caught(record));
        let caught: BTreeSet<&str> =
            mutants.map(|(mutant, _)| mutant.family).chain(submissions.map(|(wrong, _)| wrong.name.as_str())).collect();
        MadeCase {
            input: candidate.input.clone(),
            why: sentences.join("; "),
            label: reasons
                .into_iter()
                .map(|reason| reason.label)
                .find(|label| !label.is_empty())
                .or(Some("random".to_owned())),
            catches: caught.into_iter().map(str::to_owned).collect(),
        }
    }

    fn fates(&self, pool: &Pool<'_>, catches: &Catches<'_>, choices: &[Choice]) -> BTreeMap<Quarry, Fate> {
        let fate = |record: &Record| match record.catchers().count() {
            _ if record.is_slow || choices.iter().any(|choice| record.tried.get(&choice.candidate) == Some(&true)) => {
                Fate::Caught
            }
            0 => Fate::Survived,
            _ => Fate::LeftOut,
        };
        let mut fates = BTreeMap::new();
        for (mutant, record) in catches.mutants.iter().enumerate() {
            let is_unreached = pool.mutated.mutants[mutant].least_count == 1
                && !(0..pool.candidates.len()).any(|number| can_catch(pool, number, mutant));
            if !record.tried.is_empty() || (is_unreached && !self.is_large) {
                fates.insert(Quarry::Mutant(mutant), fate(record));
            }
        }
        for (wrong, record) in self.examiner.wrong_submissions().iter().zip(&catches.submissions) {
            if !record.tried.is_empty() {
                fates.insert(Quarry::Submission(wrong.name.clone()), fate(record));
            }
        }
        fates
    }
}
