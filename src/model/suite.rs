//! A suite: cases in their order, and the groups that score them.

use super::case::{Case, CaseSetup, Worth};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// Every case earns an equal share.
    #[default]
    Each,
    /// The points need every case.
    All,
    /// The case that earns the least decides.
    Min,
    /// The case that earns the most decides.
    Max,
    /// Every case earns an equal share, up to the first that is rejected.
    Prefix,
}

impl Scoring {
    /// Whether the cases after a rejected one can no longer change the group's score.
    pub fn is_settled_by_a_rejection(self) -> bool {
        matches!(self, Self::All | Self::Min | Self::Prefix)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    /// It earns nothing unless every case of these groups is accepted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    /// Whether its inputs, its answers and what a program prints for them are kept from students.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

impl Group {
    pub fn new(name: &str, points: f64, scoring: Scoring) -> Self {
        Self { name: name.to_owned(), points, scoring, requires: Vec::new(), hidden: false }
    }

    /// The name of the group that a case of this name is in.
    pub fn of_case(case_name: &str) -> &str {
        Case::group_in_name(case_name)
    }

    /// The most points that one of its `count` cases can be given.
    pub fn worth_of_a_case(&self, count: usize) -> f64 {
        match self.scoring {
            Scoring::Each | Scoring::Prefix => self.points / count as f64,
            Scoring::All | Scoring::Min | Scoring::Max => self.points,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// Each has at least one case.
    pub groups: Vec<Group>,
    /// In suite order, each group's cases together.
    pub cases: Vec<Case>,
}

impl Suite {
    /// A suite in which every case is worth the same, out of 100.
    pub fn evenly_scored(cases: Vec<Case>) -> Self {
        let mut groups = Vec::new();
        for members in cases.chunk_by(Case::is_in_group_of) {
            let points = 100.0 * members.len() as f64 / cases.len() as f64;
            groups.push(Group::new(members[0].group(), points, Scoring::Each));
        }
        Self { groups, cases }
    }

    pub fn max_score(&self) -> f64 {
        rounded(self.groups.iter().map(|group| group.points).sum())
    }

    /// The places of the groups that this one requires, and of those that they require, in suite order.
    pub fn required_by(&self, group: &Group) -> Vec<usize> {
        let mut places = BTreeSet::new();
        let mut unseen: Vec<&String> = group.requires.iter().collect();
        while let Some(name) = unseen.pop() {
            // A group that was not chosen for this run is not there.
            if let Some(place) = self.groups.iter().position(|other| other.name == *name)
                && places.insert(place)
            {
                unseen.extend(&self.groups[place].requires);
            }
        }
        places.into_iter().collect()
    }

    pub fn by_group(&self) -> impl Iterator<Item = (&Group, &[Case])> {
        self.groups.iter().zip(self.cases.chunk_by(Case::is_in_group_of))
    }

    pub fn has_hidden_groups(&self) -> bool {
        self.groups.iter().any(|group| group.hidden)
    }

    /// For each case in order, whether its group is hidden.
    pub fn hidden_cases(&self) -> impl Iterator<Item = bool> {
        self.by_group().flat_map(|(group, members)| members.iter().map(|_| group.hidden))
    }

    /// Tells each case what it is worth, for a checker that gives points. The groups' points must be final.
    pub fn settle_worths(&mut self) {
        for (group, members) in self.groups.iter().zip(self.cases.chunk_by_mut(Case::is_in_group_of)) {
            if group.points > 0.0 {
                let worth = Worth::AtMost(group.worth_of_a_case(members.len()));
                let setup = Arc::new(CaseSetup { worth, ..CaseSetup::PLAIN.clone() });
                for case in members {
                    case.setup.get_or_insert_with(|| Arc::clone(&setup));
                }
            }
        }
    }

    /// The cases that are wanted, each worth what it is in the whole suite.
    pub fn part(&self, is_wanted: impl Fn(&Case) -> bool) -> Self {
        let mut part = Self::default();
        for (group, members) in self.by_group() {
            let wanted: Vec<Case> = members.iter().filter(|case| is_wanted(case)).cloned().collect();
            if !wanted.is_empty() {
                let points = group.points * wanted.len() as f64 / members.len() as f64;
                part.groups.push(Group { points, ..group.clone() });
                part.cases.extend(wanted);
            }
        }
        part
    }
}

/// To the millionth, so that shares add up to their whole.
pub fn rounded(score: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (score * 1e6).round() / 1e6 + 0.0
}

/// With at most two decimals, and rounded down so that only a full score looks like one.
pub fn score_text(score: f64) -> String {
    ((score * 100.0 + 1e-6).floor() / 100.0).to_string()
}
