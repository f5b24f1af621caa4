//! The steps of a run that is set up: recalling, judging here or on a cluster, and preparing feedback.

use super::context::{Notice, Session};
use super::lessons::Tutor;
use super::record::Record;
use super::report_files::ReportFiles;
use super::run_shards::{ShardedRun, judge_in_shards};
use super::shards::ClusterRequest;
use super::submissions::{Submissions, roster_of};
use crate::execute::language::Entry;
use crate::grade::{self, Grader, Journal, StopPolicy};
use crate::model::{FreshCases, Lesson, Result, RunReport, SubmissionResult, Suite};
use std::ffi::OsString;
use std::time::Duration;

/// A run that is ready to start.
pub struct Run<'a> {
    pub session: &'a Session<'a>,
    pub submissions: &'a Submissions<'a>,
    pub suite: &'a Suite,
    pub grader: &'a Grader<'a>,
    pub policy: StopPolicy,
    /// The report to resume, if it was judged as this run will be.
    pub earlier: Option<&'a RunReport>,
    pub record: &'a Record<'a>,
}

impl<'a> Run<'a> {
    /// Takes over what the earlier report settles, and returns the rest.
    pub fn recall(&self) -> Vec<Entry<'a>> {
        let entries = &self.submissions.found.entries;
        let Some(earlier) = self.earlier else { return entries.clone() };

        let mut left = Vec::new();
        for (entry, result) in entries.iter().zip(grade::recall(self.grader, entries, self.suite, self.policy, earlier))
        {
            match result {
                Some(result) => self.record.add(result),
                None => left.push(entry.clone()),
            }
        }
        self.session.notify(Notice::Resumed { unchanged: entries.len() - left.len(), submissions: entries.len() });
        left
    }

    pub fn judge(&self, entries: &[Entry<'a>]) -> Result<()> {
        let (record, submissions) = (self.record, self.submissions);
        let on_result = |result: &SubmissionResult| record.add(submissions.with_own_names(result.clone()));
        let journal = Journal { earlier: self.earlier, on_result: &on_result };
        grade::grade(self.grader, entries, self.suite, self.policy, Some(journal), &self.session.on_progress())
            .map(drop)
    }

    /// Each shard finds the submissions again, and resumes by itself.
    pub fn judge_on_cluster(&self, cluster: &ClusterRequest, time_limit: Option<Duration>) -> Result<()> {
        let expected = self.record.change().clone();
        // What was settled here, and what each node might settle otherwise. A package's limit may have been measured.
        let mut extra_arguments: Vec<OsString> = Vec::new();
        extra_arguments.extend(time_limit.map(|limit| format!("--time-limit={}ns", limit.as_nanos()).into()));
        if let Some(FreshCases { count, seed }) = expected.settings.fresh_cases {
            extra_arguments.extend([format!("--fresh-cases={count}").into(), format!("--fresh-seed={seed}").into()]);
        }
        extra_arguments.extend(expected.class.as_ref().map(|_| "--class".into()));

        let entries = &self.submissions.found.entries;
        let run = ShardedRun {
            cluster,
            extra_arguments: &extra_arguments,
            expected: &expected,
            earlier: self.earlier,
            submissions: entries.len(),
            roster: roster_of(entries),
        };
        judge_in_shards(self.session, &run, self.record)
    }

    /// With no hidden case, each result's own diagnosis may be shown.
    pub fn prepare_feedback(&self, files: &ReportFiles, whole: &Suite, seeks_examples: bool, seed: u64) -> Result<()> {
        if !self.suite.has_hidden_groups() {
            return Ok(());
        }
        let tutor = Tutor::new(self.grader, self.suite, whole, seeks_examples, seed)?;
        let earlier_students = self.earlier.iter().flat_map(|report| &report.class).flat_map(|class| &class.students);
        let earlier_lessons: Vec<&Lesson> = earlier_students.filter_map(|student| student.lesson.as_ref()).collect();

        let mut pupils = Vec::new();
        for result in self.failures_that_count(files)? {
            let basis = tutor.basis_for(&result);
            if let Some(&lesson) = earlier_lessons.iter().find(|lesson| lesson.basis == basis) {
                self.record.add_lesson(lesson.clone());
            } else if let Some(entry) =
                self.submissions.found.entries.iter().find(|entry| entry.shown_path == result.path)
            {
                pupils.push((entry, result));
            }
        }
        let record = self.record;
        tutor.teach_all(&pupils, &|lesson| record.add_lesson(lesson), &self.session.on_progress())
    }

    fn failures_that_count(&self, files: &ReportFiles) -> Result<Vec<SubmissionResult>> {
        let mut report = self.record.change();
        files.gradebook.settle(&mut report)?;
        let students = report.class.iter().flat_map(|class| &class.students);
        let counting: Vec<&String> = students.filter_map(|student| student.grade.path.as_ref()).collect();
        let failures =
            report.submissions.iter().filter(|result| result.first_failure().is_some() && !result.has_judge_error());
        Ok(failures.filter(|result| counting.contains(&&result.path)).cloned().collect())
    }
}
