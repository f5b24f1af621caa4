//! Says whether warm cases are paying their way for a submission.
//!
//! Each one that passes saves a start of the runtime, and each that is run again is lost. Nothing is tried until a
//! fresh process has passed a case, which shows that the runtime itself starts well within the limits.

use crate::model::{CaseResult, Limits};
use std::time::Duration;

/// No runtime takes longer, so the rest of a case's time is its own.
const LONGEST_START: Duration = Duration::from_millis(200);
const SHORTEST_START: Duration = Duration::from_millis(10);
/// The most that can be saved up, in starts. So a row of slow cases soon ends the trying.
const MOST_CREDIT: f64 = 10.0;
/// What a fresh case earns that looks as if it could have been warm, in starts.
const CREDIT_FOR_MISSED_CHANCE: f64 = 0.125;

#[derive(Default)]
pub struct WarmBudget {
    /// As the quickest fresh case shows it.
    start: Option<Duration>,
    /// In starts.
    credit: f64,
}

impl WarmBudget {
    pub fn is_left(&self) -> bool {
        self.credit > 0.0
    }

    pub fn spend(&mut self, time: Duration) {
        self.credit -= time.div_duration_f64(self.start.unwrap_or(LONGEST_START));
    }

    pub fn note_warm_pass(&mut self) {
        self.earn(1.0);
    }

    /// A warm case may use one part in `share` of each limit.
    pub fn note_fresh_pass(&mut self, result: &CaseResult, limits: &Limits, share: u32) {
        let time = Duration::from_millis(result.cpu_ms);
        let is_quick = time <= (limits.time / share + LONGEST_START).min(limits.time / 2);
        if !is_quick || result.memory_kib * 1024 > limits.memory / 2 {
            return;
        }
        self.earn(if self.start.is_none() { MOST_CREDIT } else { CREDIT_FOR_MISSED_CHANCE });
        self.start = Some(time.clamp(SHORTEST_START, self.start.unwrap_or(LONGEST_START)));
    }

    fn earn(&mut self, starts: f64) {
        self.credit = (self.credit + starts).min(MOST_CREDIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{MIB, Verdict};

    fn note(budget: &mut WarmBudget, cpu_ms: u64, mebibytes: u64) {
        let result = CaseResult { cpu_ms, memory_kib: mebibytes * 1024, ..CaseResult::new("", Verdict::Ac) };
        budget.note_fresh_pass(&result, &Limits { time: Duration::from_secs(1), memory: 100 * MIB, ..Limits::RUN }, 10);
    }

    #[test]
    fn nothing_is_tried_until_a_fresh_case_is_well_within_the_limits() {
        let mut budget = WarmBudget::default();
        note(&mut budget, 400, 10);
        note(&mut budget, 20, 60);
        assert!(!budget.is_left());
        note(&mut budget, 20, 10);
        assert!(budget.is_left());
    }

    #[test]
    fn a_long_run_of_passes_does_not_pay_for_many_slow_cases_and_quick_ones_start_it_again() {
        let mut budget = WarmBudget::default();
        note(&mut budget, 20, 10);
        (0..1000).for_each(|_| budget.note_warm_pass());
        budget.spend(Duration::from_millis(210));
        assert!(!budget.is_left());

        (0..5).for_each(|_| note(&mut budget, 20, 10));
        assert!(budget.is_left());
    }
}
