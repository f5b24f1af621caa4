//! The file in which a shard of an exhaustive search tells its parent how many inputs it has tried.

use crate::files;
use crate::model::{Progress, Result};
use parking_lot::Mutex;
use std::path::Path;
use std::time::{Duration, Instant};

const LABEL: &str = "inputs tried: ";
const TIME_BETWEEN_WRITES: Duration = Duration::from_secs(1);

pub struct Tally<'a> {
    path: &'a Path,
    count: Mutex<Count>,
}

#[derive(Default)]
struct Count {
    is_searching: bool,
    tried: u64,
    written: Option<Instant>,
}

impl<'a> Tally<'a> {
    /// The file must be new, or the tally of an earlier attempt.
    pub fn create(path: &'a Path) -> Result<Self> {
        if read_tally(path).is_none() {
            files::write_new(path, format!("{LABEL}0\n").as_bytes())?;
        }
        Ok(Self { path, count: Mutex::default() })
    }

    /// Of a hunt's tasks, only the search knows its total. What is tried while shrinking does not count.
    pub fn hear(&self, progress: &Progress) {
        let mut count = self.count.lock();
        match progress {
            Progress::Advanced { steps } if count.is_searching => {
                count.tried += steps;
                if count.written.is_none_or(|written| written.elapsed() >= TIME_BETWEEN_WRITES) {
                    // Without it the parent only waits for longer.
                    let _ = files::replace(self.path, |out| writeln!(out, "{LABEL}{}", count.tried));
                    count.written = Some(Instant::now());
                }
            }
            Progress::Advanced { .. } | Progress::Renamed { .. } => {}
            Progress::BeganCounting { total, .. } => count.is_searching = total.is_some(),
            Progress::Began { .. } | Progress::Ended => count.is_searching = false,
        }
    }
}

pub fn read_tally(path: &Path) -> Option<u64> {
    std::fs::read_to_string(path).ok()?.strip_prefix(LABEL)?.trim().parse().ok()
}
