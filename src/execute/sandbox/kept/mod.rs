//! A process that is started once and then given one task after another, such as a runtime or a compiler.
//!
//! Its standard streams and its scratch folder are an ordinary run's. For each task init refills the input, gathers
//! the output and measures the process, so that it sees no other task's input and cannot hide what it uses.
//! `handle` is the judge's side and `keeper` is init's. `docs/languages.md` has the lines that the process says.

mod handle;
mod input;
mod keeper;

pub use handle::{Kept, Served};
pub(super) use keeper::keep;
