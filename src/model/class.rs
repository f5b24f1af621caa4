//! The students of a run, as its JSON report records them.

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
    pub grade: Grade,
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
