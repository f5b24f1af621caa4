//! One submission's progress through a suite: which case is next, and which no longer count.
//!
//! What is skipped depends only on the order in which cases start, never on which ends first, so
//! the results are the same for any number of workers.

use super::Policy;
use crate::model::work::lock;
use crate::model::{CaseResult, Suite, Verdict};
use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Clone, Copy)]
pub struct Turn {
    position: usize,
    pub case: usize,
    group: usize,
}

/// Small cases first. Within a size the groups take turns, so that an endless loop meets its one
/// time limit in several groups at once.
pub fn running_order(suite: &Suite) -> Vec<Turn> {
    let mut seen: HashMap<(usize, u8), usize> = HashMap::new();
    let members =
        suite.by_group().enumerate().flat_map(|(group, (_, cases))| cases.iter().map(move |case| (group, case.size)));
    let key = |(case, (group, size)): (usize, (usize, u8))| {
        (size, *seen.entry((group, size)).and_modify(|rank| *rank += 1).or_default(), case, group)
    };
    let mut keys: Vec<_> = members.enumerate().map(key).collect();
    keys.sort_unstable();
    keys.into_iter().enumerate().map(|(position, (_, _, case, group))| Turn { position, case, group }).collect()
}

pub struct Ledger<'a> {
    order: &'a [Turn],
    policy: Policy,
    /// For each group, the position after which its cases are skipped.
    cutoffs: Vec<AtomicUsize>,
    state: Mutex<State>,
}

struct State {
    results: Vec<Option<CaseResult>>,
    next: usize,
    taken: usize,
    running: usize,
    is_closed: bool,
}

impl<'a> Ledger<'a> {
    /// `known` holds a result for each case that need not run again.
    pub fn new(suite: &Suite, order: &'a [Turn], policy: Policy, known: Vec<Option<CaseResult>>) -> Self {
        let cutoffs = suite.groups.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let ledger = Self {
            order,
            policy,
            cutoffs,
            state: Mutex::new(State { results: Vec::new(), next: 0, taken: 0, running: 0, is_closed: false }),
        };
        for turn in order {
            known[turn.case].iter().for_each(|result| ledger.cut(turn, result.verdict));
        }
        lock(&ledger.state).results = known;
        ledger
    }

    fn cut(&self, turn: &Turn, verdict: Verdict) {
        let groups = match verdict {
            Verdict::Ce => &self.cutoffs[..],
            _ if verdict.is_failure() && self.policy.fail_fast => &self.cutoffs[..],
            Verdict::Tle if !self.policy.keep_going => &self.cutoffs[turn.group..=turn.group],
            _ => &[],
        };
        for cutoff in groups {
            cutoff.fetch_min(turn.position, Ordering::Relaxed);
        }
    }

    pub fn is_skipped(&self, turn: &Turn) -> bool {
        turn.position > self.cutoffs[turn.group].load(Ordering::Relaxed)
    }

    fn upcoming(&self, state: &mut State) -> Option<Turn> {
        let is_wanted = |turn: &Turn| state.results[turn.case].is_none() && !self.is_skipped(turn);
        state.next += self.order[state.next..].iter().take_while(|turn| !is_wanted(turn)).count();
        self.order.get(state.next).copied()
    }

    pub fn has_more(&self) -> bool {
        self.upcoming(&mut lock(&self.state)).is_some()
    }

    /// Every turn that is taken must be settled.
    pub fn take(&self) -> Option<Turn> {
        let mut state = lock(&self.state);
        let turn = self.upcoming(&mut state)?;
        state.next += 1;
        state.taken += 1;
        state.running += 1;
        Some(turn)
    }

    pub fn taken(&self) -> usize {
        lock(&self.state).taken
    }

    /// With no result, the turn was called off.
    pub fn settle(&self, turn: &Turn, result: Option<CaseResult>) {
        result.iter().for_each(|result| self.cut(turn, result.verdict));
        let mut state = lock(&self.state);
        state.results[turn.case] = result;
        state.running -= 1;
    }

    /// The results in suite order, given to the first caller once every case that counts has one.
    pub fn close(&self, suite: &Suite) -> Option<Vec<CaseResult>> {
        let mut state = lock(&self.state);
        if state.is_closed || state.running > 0 || self.upcoming(&mut state).is_some() {
            return None;
        }
        state.is_closed = true;
        let mut results = std::mem::take(&mut state.results);
        for turn in self.order.iter().filter(|turn| self.is_skipped(turn)) {
            results[turn.case] = Some(CaseResult::new(&suite.cases[turn.case].name, Verdict::Skip));
        }
        results.into_iter().collect()
    }
}
