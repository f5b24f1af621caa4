//! Says why a submission fails, for a problem that has no library of faults.
//!
//! `experiment` runs it on more inputs. `condition` finds what the failing ones share, `likeness` how the wrong
//! answers relate to the right ones, and `growth` how the time of a slow one grows. Each claim comes with the
//! counts or times behind it, and is made only once fresh inputs have failed to refute it.

mod condition;
mod experiment;
mod findings;
mod growth;
mod likeness;

pub use findings::explain;
