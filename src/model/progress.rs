//! How long work reports on itself, and learns that it should stop.

/// Asked often and from any thread: whether the work is no longer wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// One task runs at a time, so beginning one ends the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A task whose steps are not counted.
    Began {
        task: String,
    },
    /// A task of `total` steps, if it has an end. `unit` names the steps, like "cases".
    BeganCounting {
        task: String,
        total: Option<u64>,
        unit: &'static str,
    },
    Advanced {
        steps: u64,
    },
    Renamed {
        task: String,
    },
    Ended,
}

impl Progress {
    pub fn began(task: impl Into<String>) -> Self {
        Self::Began { task: task.into() }
    }

    pub fn began_counting(task: impl Into<String>, total: impl TryInto<u64>, unit: &'static str) -> Self {
        Self::BeganCounting { task: task.into(), total: total.try_into().ok(), unit }
    }

    /// With the part of a larger job that its task belongs to.
    pub fn of_part(mut self, part: &str) -> Self {
        if let Self::Began { task } | Self::BeganCounting { task, .. } | Self::Renamed { task } = &mut self {
            *task = format!("{part}: {task}");
        }
        self
    }

    pub fn advanced(steps: impl TryInto<u64>) -> Self {
        Self::Advanced { steps: steps.try_into().unwrap_or(0) }
    }
}
