//! The students of a run, as its JSON report records them.

use super::observation::Diagnosis;
use super::verdict::Verdict;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// `None` for plain folders and archives.
    pub site: Option<Site>,
    pub rules: GradingRules,
    pub students: Vec<Student>,
    /// Files of the download that carry no student's name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_judged: Vec<NotJudged>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
}

impl Site {
    /// Whether its download says which work was late.
    pub fn marks_lateness(self) -> bool {
        self == Self::Canvas
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
        })
    }
}

/// How a student's files become one score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GradingRules {
    pub pick: Pick,
    /// Like `2026-03-01 23:59:00`, on the course site's clock.
    pub due: Option<String>,
    /// Like `10%/day`.
    pub late_penalty: Option<String>,
}

/// Which attempt counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    #[default]
    Best,
    Latest,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// As the download has it, or the roster for one who sent nothing.
    pub name: String,
    /// The course site's.
    pub id: Option<String>,
    /// The `folder` of each of their submissions. It is empty for one who is only in the roster.
    pub folder: String,
    /// The oldest comes first.
    pub attempts: Vec<Attempt>,
    pub not_judged: Vec<NotJudged>,
    /// `None` with no roster, or where no row of it is surely theirs.
    pub in_roster: Option<RosterEntry>,
    /// For one who is only in the roster: whether some work that has no row may be theirs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_claimed: bool,
    pub grade: Grade,
    /// Made for their feedback, where the suite has hidden cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
}

impl Student {
    /// The roster spells a name better than a file's name can.
    pub fn full_name(&self) -> &str {
        self.in_roster.as_ref().map(|entry| entry.name.as_str()).filter(|name| !name.is_empty()).unwrap_or(&self.name)
    }

    pub fn any_id(&self) -> Option<&str> {
        self.in_roster.as_ref().and_then(|entry| entry.id.as_deref()).or(self.id.as_deref())
    }
}

/// What a student handed in at one time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The `path` of each of its submissions.
    pub paths: Vec<String>,
    /// Only where the course site recorded it.
    pub time: Option<String>,
    /// Whether the course site says that it was late.
    pub is_marked_late: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotJudged {
    pub path: String,
    pub reason: String,
    /// Whether it may hold work that would score, as an archive that cannot be opened does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_be_work: bool,
}

impl NotJudged {
    pub fn new(path: &str, reason: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string(), may_be_work: false }
    }

    pub fn work(path: &str, reason: impl fmt::Display) -> Self {
        Self { may_be_work: true, ..Self::new(path, reason) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RosterEntry {
    pub name: String,
    pub id: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// The `path` of the submission that counts.
    pub path: Option<String>,
    /// After any penalty. `None` is no zero: there is nothing to judge, or the judge has no result that is sure.
    pub score: Option<f64>,
    pub score_before_penalty: Option<f64>,
    /// Like "2 days late", for an attempt that is.
    pub lateness: Option<String>,
    /// Whether a file that could change the score is still to be judged.
    pub is_unfinished: bool,
    /// What the instructor should know beside the score.
    pub remarks: Vec<String>,
}

impl Grade {
    /// The score that a penalty lowered.
    pub fn score_if_on_time(&self) -> Option<f64> {
        self.score_before_penalty.filter(|before| Some(*before) != self.score)
    }
}

/// Why a submission fails, worked out with no look at a hidden case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// Of the submission.
    pub path: String,
    /// A digest of the submission, the suite and what is hidden. The lesson holds while that stays the same.
    pub basis: String,
    pub diagnosis: Vec<Diagnosis>,
    pub example: Option<FailingExample>,
}

/// A small input that is not in the suite, and what the submission did with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailingExample {
    pub input: String,
    pub verdict: Verdict,
    pub message: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub output: Option<String>,
    pub dialogue: Option<String>,
}

/// One cell of a sheet.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// `None` is a blank.
    Number(Option<f64>),
}
