//! Progress for a log file, where no bar can be drawn: a plain line now and then.

use crate::model::Progress;
use crate::wording::{printable_line, with_commas};
use parking_lot::Mutex;
use std::io::{self, Write};
use std::sync::Once;
use std::thread;
use std::time::{Duration, Instant};

/// A command that ends sooner prints none.
const FIRST_WAIT: Duration = Duration::from_secs(5);
const PERIOD: Duration = Duration::from_secs(15);

static TASK: Mutex<Option<Task>> = Mutex::new(None);
static PRINTER: Once = Once::new();

struct Task {
    name: String,
    /// `None` if its steps are not counted.
    unit: Option<&'static str>,
    done: u64,
    total: Option<u64>,
}

pub fn follow(progress: Progress) {
    let mut current = TASK.lock();
    match (progress, current.as_mut()) {
        (Progress::Began { task }, _) => *current = Some(Task { name: task, unit: None, done: 0, total: None }),
        (Progress::BeganCounting { task, total, unit }, _) => {
            *current = Some(Task { name: task, unit: Some(unit), done: 0, total });
        }
        (Progress::Advanced { steps }, Some(task)) => task.done += steps,
        (Progress::Renamed { task: name }, Some(task)) => task.name = name,
        (Progress::Ended, _) => *current = None,
        (Progress::Advanced { .. } | Progress::Renamed { .. }, None) => {}
    }
    if current.is_some() {
        // With no thread to spare, the work goes on in silence.
        PRINTER.call_once(|| _ = thread::Builder::new().spawn(print_now_and_then));
    }
}

fn print_now_and_then() {
    let start = Instant::now();
    thread::sleep(FIRST_WAIT);
    loop {
        let line = TASK.lock().as_ref().map(|task| task.line(start.elapsed()));
        let _ = io::stderr().write_all(line.unwrap_or_default().as_bytes());
        thread::sleep(PERIOD);
    }
}

impl Task {
    fn line(&self, elapsed: Duration) -> String {
        let count = match (self.unit, self.total) {
            (Some(unit), Some(total)) => format!(", {} of {} {unit}", with_commas(self.done), with_commas(total)),
            (Some(unit), None) => format!(", {} {unit}", with_commas(self.done)),
            (None, _) => String::new(),
        };
        let elapsed = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
        format!("progress: {}{count}, after {elapsed}\n", printable_line(&self.name))
    }
}
