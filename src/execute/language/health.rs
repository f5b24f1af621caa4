//! Remembers whether a language's toolchain works, as a program that is known to be right has shown.

use crate::model::{Blame, Result};
use parking_lot::Mutex;

/// How much a trial shows. The later implies the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// The program may have come from the cache.
    Runs,
    BuildsAndRuns,
}

#[derive(Default)]
pub(super) struct Health {
    /// Locked during a trial, so that workers which fail together wait for one, and do not each compile.
    trials: Mutex<Vec<(Proof, Result<()>)>>,
}

impl Clone for Health {
    fn clone(&self) -> Self {
        Self { trials: Mutex::new(self.trials.lock().clone()) }
    }
}

impl Health {
    /// `trial` is run only if no earlier one tells its outcome.
    pub fn prove(&self, wanted: Proof, trial: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut trials = self.trials.lock();
        let known = trials.iter().find(|(proof, outcome)| *proof == wanted || (*proof > wanted && outcome.is_ok()));
        if let Some((_, outcome)) = known {
            return outcome.clone();
        }

        let outcome = trial();
        let is_interrupted = outcome.as_ref().is_err_and(|error| error.blame == Blame::Interrupt);
        if !is_interrupted {
            trials.push((wanted, outcome.clone()));
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Error;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    fn broken() -> Result<()> {
        Err(Error::judge("broken"))
    }

    #[test]
    fn workers_that_ask_together_share_one_trial() {
        let (health, trials) = (Health::default(), AtomicUsize::new(0));
        let trial = || {
            trials.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(Duration::from_millis(20));
            broken()
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(health.prove(Proof::Runs, trial).is_err()));
            }
        });
        assert_eq!(trials.into_inner(), 1);
    }

    #[test]
    fn only_a_fresh_build_that_ran_settles_both_questions() {
        let outcome_of_second = |first, trial: fn() -> Result<()>, second, second_trial: fn() -> Result<()>| {
            let health = Health::default();
            let _ = health.prove(first, trial);
            health.prove(second, second_trial)
        };
        assert!(outcome_of_second(Proof::BuildsAndRuns, || Ok(()), Proof::Runs, broken).is_ok());
        assert!(outcome_of_second(Proof::Runs, || Ok(()), Proof::BuildsAndRuns, broken).is_err());
        assert!(outcome_of_second(Proof::BuildsAndRuns, broken, Proof::Runs, || Ok(())).is_ok());
    }

    #[test]
    fn an_interrupted_trial_is_not_remembered() {
        let health = Health::default();
        assert!(health.prove(Proof::Runs, || Err(Error::interrupted())).is_err());
        assert!(health.prove(Proof::Runs, || Ok(())).is_ok());
    }
}
