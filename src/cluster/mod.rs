//! Runs the shards of one command as a Slurm array job. It knows nothing of what they do.
//!
//! `array.rs` directs the rest. It submits a batch script (`script.rs`) with Slurm's commands (`slurm.rs`), and
//! learns how each shard ended from the files in a folder that all the nodes share (`folder.rs`).

mod array;
mod folder;
mod options;
mod script;
mod slurm;

pub use array::{ArrayEvent, ArrayJob, ArrayStatus, Exit, Fate, Work, run_array};
pub use folder::WorkFolder;
pub use options::SbatchOptions;
pub use script::ShardCommand;
pub use slurm::require_slurm;
