//! `judge check`.

mod cases;
mod examples;
mod solver;

use super::outputs::JsonOutput;
use super::project::Project;
use super::{Status, judging};
use crate::model::{Result, SCHEMA, Verdict};
use crate::problem::cards::census::Tally;
use crate::report::terminal::{dim, verdict_colour};
use crate::wording::printable_line;
use serde::Serialize;
use std::path::PathBuf;

const FAILURES_SHOWN: usize = 10;
const FAILURES_KEPT: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Check this suite, in place of the project's suite and examples
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Also run the reference on all 447,416,160 instances
    #[arg(long)]
    exhaustive: bool,
    /// List every fault with the number of cases that catch it
    #[arg(long)]
    faults: bool,
    /// Write the result as JSON; `-` is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    judging: judging::Options,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    passed: bool,
    /// What was compared.
    summary: String,
    failures: Vec<String>,
    skipped: Vec<String>,
    /// For the terminal alone; the JSON has the same figures as fields.
    #[serde(skip)]
    details: String,
}

impl Check {
    fn new(name: &'static str, summary: String, mut failures: Vec<String>) -> Self {
        failures.truncate(FAILURES_KEPT);
        Self { name, passed: failures.is_empty(), summary, failures, skipped: Vec::new(), details: String::new() }
    }

    fn text(&self) -> String {
        let state =
            if self.passed { verdict_colour(Verdict::Ac, "ok    ") } else { verdict_colour(Verdict::Wa, "FAILED") };
        let mut lines: Vec<String> =
            self.failures.iter().take(FAILURES_SHOWN).map(|failure| printable_line(failure)).collect();
        lines.extend(self.failures.get(FAILURES_SHOWN).map(|_| dim("… and more; --json lists them")));
        lines.extend(self.skipped.iter().map(|reason| format!("skipped {}", printable_line(reason))));
        lines.extend(self.details.lines().map(str::to_owned));
        format!("{state} {:<13} {}\n", self.name, printable_line(&self.summary))
            + &lines.iter().map(|line| format!("{:7}{line}\n", "")).collect::<String>()
    }
}

#[derive(Serialize)]
struct Report {
    schema: u32,
    passed: bool,
    checks: Vec<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<cases::Strength>,
    #[serde(skip_serializing_if = "Option::is_none")]
    census: Option<Vec<Tally>>,
}

pub fn check(arguments: &Arguments, project: &Project) -> Result<Status> {
    let output = JsonOutput::claim(arguments.json.as_deref())?;
    let stored = project.suite(arguments.cases.as_deref(), project.config.problem.map(|problem| problem.name()))?;
    let (mut checks, mut strength, mut census) = (Vec::new(), None, None);
    let mut record = |check: Check| output.say(check.text()).map(|()| checks.push(check));
    record(cases::stored(&stored))?;
    if stored.problem.is_some() {
        let instances = cases::instances(&stored);
        solver::regressions(&crate::problem::cards::Instance::answer, &instances, project.config.seed)
            .try_for_each(&mut record)?;
        record(cases::witnesses())?;
        let measured = strength.insert(cases::Strength::of(&instances));
        record(
            measured
                .check(stored.manifest.as_ref().is_some_and(|manifest| manifest.has_mined_groups()), arguments.faults),
        )?;
    }
    if let Some(folder) =
        project.config.submissions.as_deref().filter(|_| arguments.cases.is_none() && stored.broken.is_empty())
    {
        record(examples::check(folder, &stored, project, &arguments.judging)?)?;
    }
    if arguments.exhaustive {
        let (check, tallies) = solver::exhaustive(crate::problem::cards::MOST_PAIRS, crate::problem::cards::answers);
        census = Some(tallies);
        record(check)?;
    }
    let passed = checks.iter().all(|check| check.passed);
    output.say(if passed { "Every check passed.\n" } else { "The check failed.\n" })?;
    output.write(&Report { schema: SCHEMA, passed, checks, strength, census }).map(|()| Status::of_check(passed))
}
