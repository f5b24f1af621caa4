//! Reports for a terminal. They hold colour codes, which are stripped when printed elsewhere.

mod check;
mod class;
mod failure;
mod layout;
mod picture;
mod run;
mod single;
mod stress;
mod stress_class;

pub use check::check;
pub use layout::{bold, dim, laid_out, verdict_colour};
pub use picture::walkthrough;
pub use run::run;
pub use stress::stress;
pub use stress_class::stress_class;
