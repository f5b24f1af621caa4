//! The result of `run`. These types are its JSON report, field for field:
//! a new field needs a default, so that stored reports still open.

use super::class::Class;
use super::observation::Diagnosis;
use super::suite::Group;
use super::verdict::{Style, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The format of every JSON report.
pub const SCHEMA: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    pub schema: u32,
    pub problem: String,
    pub sandbox: String,
    /// Whether the run was interrupted; `unfinished` then lists what has no result.
    pub partial: bool,
    pub shard: Option<Shard>,
    pub settings: Settings,
    pub max_score: f64,
    pub passed_over: Vec<String>,
    pub unfinished: Vec<String>,
    /// The student's folder of each unfinished path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub unfinished_folders: BTreeMap<String, String>,
    /// Students' folders that hold nothing to judge.
    pub empty_folders: Vec<String>,
    pub submissions: Vec<SubmissionResult>,
    pub suite: SuiteSummary,
    /// Where the submissions are a class's download.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
}

/// One of `count` equal shares of some work, as `--shard K/N` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
    /// A digest of the paths that were split.
    pub roster: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    pub checker: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interactor: Option<String>,
    pub fail_fast: bool,
    pub keep_going: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fresh_cases: Option<FreshCases>,
    /// A digest of everything but the submission and the case that can change a case's verdict.
    pub digest: String,
}

/// Cases that were drawn for one run, and joined the suite's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreshCases {
    pub count: usize,
    pub seed: u64,
}

impl FreshCases {
    const NAME_START: &str = "/fresh-";

    pub fn case_name(group: &str, number: usize) -> String {
        format!("{group}{}{number:02}", Self::NAME_START)
    }

    pub fn is_name_of_one(name: &str) -> bool {
        name.contains(Self::NAME_START)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SuiteSummary {
    pub digest: String,
    pub groups: Vec<Group>,
    pub cases: Vec<CaseSummary>,
}

impl SuiteSummary {
    /// Whether the result has one entry for each case and each group, as reports rely on.
    pub fn fits(&self, result: &SubmissionResult) -> bool {
        result.cases.len() == self.cases.len()
            && result.groups.len() == self.groups.len()
            && result.groups.iter().all(|group| group.passed <= group.total)
            && result.groups.iter().map(|group| group.total).eq(self.group_sizes())
    }

    pub fn has_hidden_groups(&self) -> bool {
        self.groups.iter().any(|group| group.hidden)
    }

    /// How many cases each group has.
    pub fn group_sizes(&self) -> impl Iterator<Item = usize> {
        self.cases.chunk_by(|a, b| Group::of_case(&a.name) == Group::of_case(&b.name)).map(<[_]>::len)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseSummary {
    pub name: String,
    pub digest: String,
    /// The start of the input, for a case that some submission failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub path: String,
    /// The student's folder, or the path itself for a file in none.
    pub folder: String,
    pub language: String,
    pub style: Option<Style>,
    /// A digest of the file and of how it is built and run.
    pub digest: String,
    pub verdict: Verdict,
    pub score: f64,
    /// Why it could not be built or judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// What the compiler said of a source that built.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warnings: Option<String>,
    pub diagnosis: Vec<Diagnosis>,
    pub groups: Vec<GroupScore>,
    /// One for each case of the suite, in its order.
    pub cases: Vec<CaseResult>,
    /// The file, and then the contestant's own helpers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceFile>,
    /// Equal for submissions that are the same but for names, comments and layout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likeness: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    /// Whether `text` is only the start of a long file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_cut: bool,
}

/// Higher is better, by the first field that differs. A group may be worth nothing, so the score alone does not say.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Merit {
    score: f64,
    is_accepted: bool,
    passed: usize,
    compiles: bool,
}

impl SubmissionResult {
    pub fn first_failure(&self) -> Option<(usize, &CaseResult)> {
        self.cases.iter().enumerate().find(|(_, case)| case.verdict.is_failure())
    }

    /// Whether the file itself could not be read, which is why it has no digest. Where the judge
    /// failed to read a sound file, the digest is `unknown`.
    pub fn is_unreadable(&self) -> bool {
        self.verdict == Verdict::Je && self.digest.is_empty()
    }

    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.cases.iter().any(|case| case.verdict == Verdict::Je)
    }

    pub fn merit(&self) -> Merit {
        let verdict = self.verdict;
        Merit {
            score: self.score,
            is_accepted: verdict == Verdict::Ac,
            passed: self.passed(),
            compiles: verdict != Verdict::Ce,
        }
    }

    pub fn passed(&self) -> usize {
        self.groups.iter().map(|group| group.passed).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    pub score: f64,
    /// The groups that it requires, and that have a case which is not accepted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmet: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// Whether it ran in a runtime that had already started. Its times then leave that start out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Box<str>>,
    /// For a failure, the answer around the first difference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Box<str>>,
    /// For a failure, what else the program printed, cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<Box<str>>,
    /// Whether a function's file ran out of time at its top level, as it then would on any case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub before_call: bool,
    /// The share of the case's points that it earns, if the checker gave a score. A case that is partly right is WA.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<f64>,
    /// For a failure in an interactive problem, what the two sides said, cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<Box<str>>,
}

impl CaseResult {
    /// A result with no measurements.
    pub fn new(name: &str, verdict: Verdict) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            cpu_ms: 0,
            wall_ms: 0,
            memory_kib: 0,
            warm: false,
            message: None,
            expected: None,
            actual: None,
            output: None,
            before_call: false,
            credit: None,
            dialogue: None,
        }
    }

    /// The share of the case's points that it earns.
    pub fn share(&self) -> f64 {
        self.credit.unwrap_or(if self.verdict == Verdict::Ac { 1.0 } else { 0.0 })
    }

    /// A case that the checker scored is not rejected, however little it earns.
    pub fn is_rejected(&self) -> bool {
        self.verdict.is_failure() && self.credit.is_none()
    }

    pub fn is_partly_right(&self) -> bool {
        self.verdict.is_failure() && self.share() > 0.0
    }
}
