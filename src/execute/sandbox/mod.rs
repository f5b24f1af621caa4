//! Starts programs, confines them, and reports what they did. It never grades.
//!
//! Each `Jail` is a small process, the judge's own binary started again as `init`. It confines and
//! watches one program's runs, one after another, so that the judge's memory is never charged to a
//! run and something is left to clean up if the judge is killed.
//!
//! To follow a run, read `selection` and `jail` on the judge's side, then `protocol`, then `init`,
//! `launch` and `watch` on init's side. `conversation` joins two runs, and `kept` gives one process many tasks.
//! `system` holds what differs between Linux and the rest.

mod cancellable;
mod caps;
mod child;
mod context;
mod conversation;
mod descriptor;
mod facts;
mod fairness;
mod folders;
mod host;
mod init;
mod input;
mod jail;
mod kept;
mod launch;
mod level;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other_unix;
mod pipes;
mod program;
mod protocol;
mod replies;
mod request;
mod run;
mod scratch;
mod selection;
mod system;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod transfer;
mod view;
mod watch;

pub use conversation::{Conversation, Halt, LastWord, Speaker, converse};
pub use facts::{Breach, Ending, Facts, Readiness};
pub use host::{lack_of_memory, machine_memory, shortages};
pub use init::serve_if_asked;
pub use jail::Jail;
pub use kept::{Kept, Served};
pub use level::{Level, Mode};
pub use program::{PROGRAM_FOLDER, Program, ProgramFile};
pub use run::{Output, Run, StandardInput};
pub use selection::{Sandbox, UnavailableLevel};
pub use system::own_executable;
