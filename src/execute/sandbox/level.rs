//! How much confinement the user asks for, and how much a machine gives.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The best level that works.
    #[default]
    Auto,
    /// Namespaces, or an error.
    Strict,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Namespaces,
    Landlock,
    /// Limits alone, as nothing better is available.
    Limits,
    /// Limits alone, by the user's choice.
    Off,
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Namespaces => "namespaces",
            Self::Landlock => "landlock",
            Self::Limits => "limits",
            Self::Off => "off",
        })
    }
}

impl Level {
    pub const HOW_TO_IMPROVE: &str = "For the full sandbox, allow user namespaces on Linux: on Ubuntu, \
        `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in Docker, `--security-opt seccomp=unconfined \
        --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.";

    /// What else is open, for those who ask.
    pub fn finer_points(self) -> &'static [&'static str] {
        const COMMAND_LINES: &str =
            "Compilers, warm workers and runs with `processes: true` can read each process's command line.";
        const DELETED_FILES: &str = "A deleted file escapes the scratch limit while it is only mapped, in a socket, \
            or held by a process that the judge may not inspect.";
        match self {
            Self::Namespaces => &[],
            Self::Landlock => &[COMMAND_LINES, DELETED_FILES],
            Self::Limits | Self::Off => &["Files outside the scratch folder escape its limit."],
        }
    }

    /// What a submission can do at this level that it cannot with namespaces.
    pub fn weakness(self) -> Option<&'static str> {
        match self {
            Self::Namespaces => None,
            Self::Landlock => {
                Some("submissions can see which files and processes exist, though not read or change your files")
            }
            Self::Limits | Self::Off => Some(
                "submissions can read and write your files, answers included, use the network and signal your processes",
            ),
        }
    }
}
