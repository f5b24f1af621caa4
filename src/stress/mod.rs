//! Hunts for an input that a submission gets wrong, and makes it as small as it can.

mod by_size;
mod climb;
mod cover;
mod evidence;
mod find;
mod hunt;
mod join;
mod probe;
mod search;
mod share;
mod shrink;
mod simplify;

pub use find::{Finding, find_counterexample};
pub use hunt::{ForStudent, Hunt, Plan};
pub use join::{join_shares, nothing_covered};
pub use share::{Broken, fewest_failing_all};
