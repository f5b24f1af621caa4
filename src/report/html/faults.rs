//! Groups the students who failed by what is wrong.

use super::cause::kind_of_crash;
use crate::model::{SubmissionResult, Verdict};
use crate::report::common_faults::common_faults;
use crate::report::listing::sentence_html;
use crate::report::standing::Row;
use crate::wording::printable_line;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

pub struct FaultGroup {
    pub title: String,
    pub description_html: String,
    /// Their places in the grid.
    pub rows: Vec<usize>,
}

/// Every row that failed is in at least one. The named faults come first, and then the largest groups.
pub fn fault_groups(rows: &[Row<'_>]) -> Vec<FaultGroup> {
    let mut groups: Vec<FaultGroup> =
        common_faults(rows).into_iter().map(|fault| group(fault.id, fault.description, fault.rows)).collect();
    let explained: HashSet<usize> = groups.iter().flat_map(|group| &group.rows).copied().collect();

    let mut by_symptom: BTreeMap<(Verdict, Option<&str>), Vec<usize>> = BTreeMap::new();
    for (place, row) in rows.iter().enumerate() {
        if let Some(result) = row.result
            && result.verdict.is_failure()
            && !explained.contains(&place)
        {
            by_symptom.entry((result.verdict, symptom(result))).or_default().push(place);
        }
    }

    let mut others = Vec::new();
    for ((verdict, symptom), places) in by_symptom {
        let title = symptom.map_or(verdict.title().to_owned(), |symptom| format!("{}: {symptom}", verdict.title()));
        others.push(group(&title, description_of(verdict), places));
    }
    others.sort_by_key(|group| Reverse(group.rows.len()));
    groups.extend(others);
    groups
}

fn group(title: &str, description: &str, rows: Vec<usize>) -> FaultGroup {
    FaultGroup { title: printable_line(title), description_html: sentence_html(&printable_line(description)), rows }
}

/// What the first failure shows beside its verdict: an exception, or what the second look found.
fn symptom(result: &SubmissionResult) -> Option<&str> {
    let (_, case) = result.first_failure()?;
    let finding = result.diagnosis.iter().find(|finding| finding.case.as_ref() == Some(&case.name));
    kind_of_crash(case).or(finding.map(|finding| finding.fault.as_str()))
}

fn description_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ce => "No case was run.",
        Verdict::Je => "The judge failed, which says nothing about the submission.",
        _ => "These fail in the same way, though perhaps not for the same reason.",
    }
}
