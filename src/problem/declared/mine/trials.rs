//! Decides which mutants and wrong submissions are tried on which candidates.

use super::catch::{Catches, Quota, Record};
use super::choose::choose;
use super::climb::Climb;
use super::pool::{Candidate, Pool};
use super::survey::fixed_small_inputs;
use crate::model::{Random, Result};
use crate::problem::declared::maker::Maker;
use crate::problem::examiner::Examiner;
use rand::seq::SliceRandom;
use std::collections::{BTreeSet, HashSet};

const CATCHES_WANTED: usize = 4;
const MOST_TRIES_OF_A_MUTANT: usize = 400;
/// A mutant that one candidate in so many catches, or fewer, tells good cases from others.
const TRIES_PER_CATCH_OF_A_HARD_MUTANT: usize = 3;
const CHILDREN_OF_A_RARE_CATCHER: usize = 6;
/// How many candidates a wrong submission has met after each wave, where each is cheap and where each is dear.
const SUBMISSION_WAVES: [usize; 3] = [72, 400, 2000];
const DEAR_SUBMISSION_WAVES: [usize; 3] = [12, 48, 150];
const SMALL_INPUTS_BEFORE_LARGE: usize = 24;

pub struct Trials<'a> {
    pub examiner: &'a dyn Examiner,
    pub maker: &'a Maker,
    /// How many cases will be chosen.
    pub count: usize,
    pub is_large: bool,
    pub budget: u64,
    pub effort: f64,
}

impl<'a> Trials<'a> {
    /// The candidates that would be chosen now and a few more, and after them all the others.
    fn order(&self, pool: &Pool<'_>, catches: &Catches<'_>, random: &mut Random) -> (Vec<usize>, usize) {
        let mut order: Vec<usize> =
            choose(pool, catches, self.count * 3 / 2, self.is_large).iter().map(|choice| choice.candidate).collect();
        let shortlisted = order.len();
        let mut others: Vec<usize> = (0..pool.candidates.len()).filter(|number| !order.contains(number)).collect();
        others.shuffle(random);
        order.extend(others);
        (order, shortlisted)
    }

    pub fn run(&self, pool: &mut Pool<'_>, climb: Option<&Climb>, random: &mut Random) -> Result<Catches<'a>> {
        let mut catches = Catches::new(pool, self.examiner);
        let budget = self.budget;
        let mutants = self.mutants_worth_trying(pool, budget);
        let (order, _) = self.order(pool, &catches, random);
        let quota = Quota {
            catches: CATCHES_WANTED,
            tries: ((MOST_TRIES_OF_A_MUTANT as f64 * self.effort) as usize).max(2 * self.count),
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

    fn try_submissions(&self, pool: &mut Pool<'_>, catches: &mut Catches<'_>, order: &[usize]) -> Result<()> {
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
                    let wave = &order[..tries.min(order.len())];
                    if self.is_large {
                        pool.answer_all(wave)?;
                    }
                    catches.try_submission(pool, submission, wave)?;
                }
            }
        }
        Ok(())
    }

    fn fails_a_small_input(&self, pool: &Pool<'_>, submission: usize) -> Result<bool> {
        let inputs = fixed_small_inputs(pool.rules, self.maker, SMALL_INPUTS_BEFORE_LARGE, pool.cancelled)?;
        let mut small = Pool::new(pool.rules, pool.mutated, &HashSet::new(), pool.cancelled);
        small.add(inputs.into_iter().map(Candidate::new).collect())?;
        let cases: Vec<_> = small.candidates.iter().filter_map(Candidate::answered).collect();
        Ok(self.examiner.failures(submission, &cases)?.is_none_or(|failures| failures.contains(&true)))
    }
}
