//! Prepares a second run of a failed case, and reads from it where in the source things went wrong.
//!
//! A runtime's harness samples its own stack, and the runtime prints a crash's. A native program is built again
//! with debug information, and `watcher.c` or the sanitizers do both.

mod inspector;
mod native;
mod runtimes;
mod sanitizers;
mod trace;

pub use inspector::{Inspector, Look};
pub use trace::{Fault, FaultKind, Frame, Stack};
