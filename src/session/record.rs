//! A run's report as it grows. It is valid at every moment, and is saved as it goes, so that no ending loses much.

use super::context::{Event, Notice, Session};
use super::report_files::ReportFiles;
use crate::execute::language::Entry;
use crate::files::Destination;
use crate::grade::note_failed_inputs;
use crate::model::{Error, Lesson, Result, RunReport, SubmissionResult, Suite};
use crate::report::json;
use parking_lot::{Mutex, MutexGuard};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const SAVING_PERIOD: Duration = Duration::from_secs(2);

pub struct Record<'a> {
    suite: &'a Suite,
    /// Of each path among the entries, whose order the results keep.
    places: HashMap<&'a str, usize>,
    report: Mutex<RunReport>,
    has_news: AtomicBool,
}

impl<'a> Record<'a> {
    /// Every entry starts as unfinished.
    pub fn new(mut report: RunReport, entries: &'a [Entry<'_>], suite: &'a Suite) -> Self {
        report.unfinished = entries.iter().map(|entry| entry.shown_path.clone()).collect();
        report.unfinished_folders =
            entries.iter().map(|entry| (entry.shown_path.clone(), entry.folder.clone())).collect();
        report.partial = !entries.is_empty();
        let places = entries.iter().enumerate().map(|(place, entry)| (entry.shown_path.as_str(), place)).collect();
        Self { suite, places, report: Mutex::new(report), has_news: AtomicBool::new(true) }
    }

    /// A second result for a path takes the place of the first.
    pub fn add(&self, result: SubmissionResult) {
        let Some(place) = self.places.get(result.path.as_str()) else { return };
        let mut report = self.change();
        note_failed_inputs(&mut report.suite, self.suite, &result);
        report.unfinished.retain(|path| *path != result.path);
        report.unfinished_folders.remove(&result.path);
        report.partial = !report.unfinished.is_empty();
        match report.submissions.binary_search_by_key(place, |other| self.places[other.path.as_str()]) {
            Ok(at) => report.submissions[at] = result,
            Err(at) => report.submissions.insert(at, result),
        }
    }

    pub fn add_lesson(&self, lesson: Lesson) {
        let mut report = self.change();
        let mut students = report.class.iter_mut().flat_map(|class| &mut class.students);
        if let Some(student) =
            students.find(|student| student.attempts.iter().any(|attempt| attempt.paths.contains(&lesson.path)))
        {
            student.lesson = Some(lesson);
        }
    }

    pub fn change(&self) -> MutexGuard<'_, RunReport> {
        let report = self.report.lock();
        self.has_news.store(true, Ordering::Relaxed);
        report
    }

    pub fn into_report(self) -> RunReport {
        self.report.into_inner()
    }

    /// Keeps the JSON report current while `work` goes on, if there is to be one.
    pub fn saving_during<T>(
        &self,
        session: &Session<'_>,
        files: &ReportFiles,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(destination) = files.json_file() else { return work() };
        let save = || {
            let mut report = self.report.lock();
            // An older report is worth more than an empty one.
            let would_lose =
                report.submissions.is_empty() && matches!(destination, Destination::File(path) if path.exists());
            if would_lose || !self.has_news.swap(false, Ordering::Relaxed) {
                return Ok(());
            }
            let saved =
                files.gradebook.settle(&mut report).and_then(|_| destination.write(|out| json::write(&*report, out)));
            // The disk may have room again next time.
            saved.inspect_err(|_| self.has_news.store(true, Ordering::Relaxed))
        };
        let frontend = session.frontend;

        let (is_working, ended) = mpsc::channel::<()>();
        let save_until_the_end = move || {
            let mut has_warned = false;
            loop {
                if let Err(error) = save()
                    && !std::mem::replace(&mut has_warned, true)
                {
                    frontend.hear(Event::Notice(Notice::ProgressNotSaved(error)));
                }
                if ended.recv_timeout(SAVING_PERIOD) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        };
        thread::scope(|scope| {
            let saver = thread::Builder::new().spawn_scoped(scope, save_until_the_end);
            saver.map_err(|error| Error::judge(format!("cannot start a thread to save the report: {error}")))?;
            // Dropping it stops the saver, after a panic too.
            let _is_working = is_working;
            work()
        })
    }
}
