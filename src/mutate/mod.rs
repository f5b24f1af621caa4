//! Faulty variants of a reference, as data.
//!
//! `find` walks the syntax tree for `Site`s, each with the changes that could be made there. A `Schema` is one
//! source that holds them all, so one build serves every mutant. Its `runtime` reads which to be from a file of
//! `records`, counts how often each site is reached, and stops a run that takes too many steps.

mod dialect;
mod expressions;
mod find;
mod numbers;
mod records;
mod schema;
mod site;
mod statements;
#[cfg(test)]
mod tests;

pub use dialect::Dialect;
pub use records::{RECORDS_FILE, RECORDS_FOLDER, Setting, read_counts, write_records};
pub use schema::{Mutant, Schema};
pub use site::SiteKind;
