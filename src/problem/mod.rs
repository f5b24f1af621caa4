//! What the engine asks of a problem, and each kind of problem.

mod built_in;
mod cards;
mod explanation;
mod input_space;
mod miner;
mod needs;
mod package_files;
mod source;
mod targets;
mod traits;

pub use built_in::{Board, BuiltIn, built_in_problems, problem_names};
pub use explanation::{Advice, Picture, Step, Tile, Walkthrough};
pub use input_space::{Enumeration, InputSpace};
pub use miner::Miner;
pub use needs::{Candidate, Needs};
pub use package_files::PackageFiles;
pub use source::{GroupPlan, Source};
pub use targets::{Target, Targets, WitnessSearch};
pub use traits::Problem;
