//! Remembers whether a language's toolchain works, as a program that is known to be right has shown.

use crate::model::{Blame, Result};
use parking_lot::Mutex;

#[derive(Clone, Default)]
pub(super) struct Health {
    /// The program may have come from the cache.
    pub runs: Trial,
    pub builds_and_runs: Trial,
}

#[derive(Default)]
pub(super) struct Trial {
    /// Locked meanwhile, so that workers which fail together wait for one trial, and do not each compile.
    outcome: Mutex<Option<Result<()>>>,
}

impl Clone for Trial {
    fn clone(&self) -> Self {
        Self { outcome: Mutex::new(self.outcome.lock().clone()) }
    }
}

impl Trial {
    /// `attempt` is run only until one has come to its end.
    pub fn once(&self, attempt: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut known = self.outcome.lock();
        if let Some(outcome) = &*known {
            return outcome.clone();
        }
        match attempt() {
            Err(error) if error.blame == Blame::Interrupt => Err(error),
            outcome => known.insert(outcome).clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Error;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    #[test]
    fn workers_that_ask_together_share_one_trial() {
        let (trial, attempts) = (Trial::default(), AtomicUsize::new(0));
        let attempt = || {
            attempts.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(Duration::from_millis(20));
            Err(Error::judge("broken"))
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(trial.once(attempt).is_err()));
            }
        });
        assert_eq!(attempts.into_inner(), 1);
    }

    #[test]
    fn an_interrupted_trial_is_not_remembered() {
        let trial = Trial::default();
        assert!(trial.once(|| Err(Error::interrupted())).is_err());
        assert!(trial.once(|| Ok(())).is_ok());
    }
}
