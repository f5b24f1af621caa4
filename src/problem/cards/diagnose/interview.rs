//! Puts further small boards to a submission, chosen to tell the leading hypotheses apart. A suite
//! is made to catch faults, and often catches two alike with the same boards.

use super::evidence::{Ask, Evidence};
use super::fit::Fit;
use super::hypothesis::Hypothesis;
use crate::model::Random;
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::Trial;
use crate::problem::cards::generate::{Labels, random_instance};
use crate::problem::cards::mine::recorded;
use rand::SeedableRng;
use std::collections::HashSet;
use std::sync::LazyLock;

const OPENING_CASES: usize = 24;
const MOST_QUESTIONS: usize = 30;
/// A rival is questioned until it is this much dearer than the leader.
const SAFE_LEAD: usize = 26;
const MOST_RIVALS: usize = 12;
/// Predictions of a wrong answer that the leader must also get right.
const CONFIRMATIONS: usize = 4;
const RANDOM_BOARDS: usize = 900;
/// Boards of up to this many pairs count as equally small.
const FEW_PAIRS: u8 = 3;
/// A submission that has taken longer on six pairs is given no more such boards.
const QUICK_MS: u64 = 1000;

static QUESTIONS: LazyLock<Vec<Trial>> = LazyLock::new(list_questions);

/// Small boards first.
fn list_questions() -> Vec<Trial> {
    let mut random = Random::seed_from_u64(0);
    let mut boards = Vec::new();
    for pairs in (1..=FEW_PAIRS).cycle().take(RANDOM_BOARDS) {
        boards.push(random_instance(pairs, Labels::Dense, &mut random));
    }
    boards.extend(recorded().boards().map(|(_, board)| board));

    let mut seen = HashSet::new();
    boards.retain(|instance| instance.board.is_dense());
    boards.retain(|&instance| seen.insert(instance));
    boards.sort_by_key(|instance| instance.pair_count().max(FEW_PAIRS));
    boards.into_iter().map(Trial::new).collect()
}

/// After one typed board, or a run that stopped early, there is too little to start from.
pub fn top_up(cases: &mut Vec<Evidence>, ask: &mut Ask<'_>) {
    for trial in QUESTIONS.iter() {
        if cases.len() >= OPENING_CASES {
            return;
        }
        if cases.iter().any(|case| case.trial.instance == trial.instance) {
            continue;
        }

        let Some(case) = ask(trial.instance) else { return };
        let has_answer = case.given.is_some();
        cases.push(case);
        if !has_answer {
            return;
        }
    }
}

/// Adds the answers to `cases`, and leaves in `fits` those that are still close, cheapest first.
pub fn interview(fits: &mut Vec<Fit>, cases: &mut Vec<Evidence>, ask: &mut Ask<'_>) {
    let asked = cases.iter().map(|case| case.trial.instance).collect();
    let mut questioner = Questioner { asked, most_pairs: most_pairs_to_ask(cases), confirmations: 0 };

    for round in 0..MOST_QUESTIONS {
        let Some(trial) = questioner.next_question(fits, round) else { break };
        let Some(case) = ask(trial.instance).filter(|case| case.given.is_some()) else { break };
        questioner.asked.insert(trial.instance);

        for fit in fits.iter_mut() {
            fit.weigh(&case);
        }
        fits.sort_by_key(|fit| fit.cost);
        cases.push(case);
    }

    fits.retain(|fit| fit.is_close(cases));
}

/// Some faults show only with six pairs, on which most solutions take seconds.
fn most_pairs_to_ask(cases: &[Evidence]) -> usize {
    let slowest = cases.iter().filter(|case| case.pair_count() == MOST_PAIRS).map(|case| case.time_ms).max();
    if slowest.is_some_and(|time_ms| time_ms <= QUICK_MS) { MOST_PAIRS } else { MOST_PAIRS - 1 }
}

struct Questioner {
    asked: HashSet<Instance>,
    most_pairs: usize,
    confirmations: usize,
}

impl Questioner {
    /// A board that tells the leader from a rival, or else one that the leader is sure to fail.
    fn next_question(&mut self, fits: &[Fit], round: usize) -> Option<&'static Trial> {
        let (leader, others) = fits.split_first()?;

        for rival in others.iter().filter(|other| is_rival(other, leader)).take(MOST_RIVALS) {
            // Each in turn gets the chance to rule the other out.
            let question = if round.is_multiple_of(2) {
                self.telling_apart(&leader.hypothesis, &rival.hypothesis)
            } else {
                self.telling_apart(&rival.hypothesis, &leader.hypothesis)
            };
            if question.is_some() {
                return question;
            }
        }

        if self.confirmations == CONFIRMATIONS {
            return None;
        }
        self.confirmations += 1;
        self.first_unasked(|trial| is_sure_to_fail(&leader.hypothesis, trial))
    }

    /// A board on which `first` may rule out `second`, or else the other way round.
    fn telling_apart(&self, first: &Hypothesis, second: &Hypothesis) -> Option<&'static Trial> {
        self.first_unasked(|trial| allows_more(first, second, trial))
            .or_else(|| self.first_unasked(|trial| allows_more(second, first, trial)))
    }

    fn first_unasked(&self, is_wanted: impl Fn(&Trial) -> bool) -> Option<&'static Trial> {
        let mut questions = QUESTIONS.iter().take_while(|trial| trial.pairs.len() <= self.most_pairs);
        questions.find(|trial| !self.asked.contains(&trial.instance) && is_wanted(trial))
    }
}

/// Whether it is still near the leader, and would name other families.
fn is_rival(other: &Fit, leader: &Fit) -> bool {
    let has_leaders_families = leader.hypothesis.faults.iter().all(|fault| other.hypothesis.has_family_of(fault));
    other.cost < leader.cost + SAFE_LEAD && !has_leaders_families
}

/// Whether `wider` allows an answer that `narrower` does not. Two faults that leave ties open often
/// differ in no other way.
fn allows_more(wider: &Hypothesis, narrower: &Hypothesis, trial: &Trial) -> bool {
    match (wider.answers(trial), narrower.answers(trial)) {
        (Some(wider), Some(narrower)) => wider.start() < narrower.start() || wider.end() > narrower.end(),
        _ => false,
    }
}

fn is_sure_to_fail(hypothesis: &Hypothesis, trial: &Trial) -> bool {
    hypothesis.answers(trial).is_some_and(|answers| !answers.contains(&trial.right))
}
