//! Confinement and measurement on Linux.

mod confinement;
mod filter;
mod input_file;
mod namespaces;
mod own_process;
mod processes;
mod root;
mod ruleset;
mod spawn;
mod system_calls;

pub use confinement::{Confinement, confine};
pub use filter::filter_for_forks;
pub use input_file::seal_input_file;
pub use own_process::{close_descriptors_from, own_executable};
pub use processes::{
    kill_descendants, kills_for_memory, size_of_deleted_files, state, time_queued, usage, usage_of_kept,
};
pub use root::{forbids_programs, mount_scratch};
