//! Says why a case was chosen: in a sentence for the manifest, and in a few words for its name.

use super::goal::Goal;
use super::pool::{Candidate, Pool};
use super::want::Want;
use crate::problem::declared::draw::Shape;
use crate::problem::examiner::Examiner;
use crate::wording::counted;
use std::path::Path;

const LONGEST_LABEL: usize = 56;

pub struct Reason {
    pub label: String,
    /// Completes "this case …", or stands alone.
    pub sentence: String,
}

pub fn reason_for(want: &Want, candidate: &Candidate, pool: &Pool<'_>, examiner: &dyn Examiner) -> Reason {
    let line_of = |site: usize| pool.mutated.sites[site].1;
    let (label, sentence) = match want {
        &Want::Submission(number) => {
            let name = &examiner.wrong_submissions()[number].name;
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let label = if as_label(&stem).is_empty() { "a submission" } else { &stem };
            (format!("fails {label}"), format!("catches {name}"))
        }
        &Want::Mutant(number) => {
            let mutant = &pool.mutated.mutants[number];
            (format!("{} line {}", mutant.family, mutant.line), format!("catches the mutant with {}", mutant.name))
        }
        &Want::Shape(shape) => {
            (name_of_shape(shape).to_owned(), format!("has the largest sizes, {}", describe_shape(shape)))
        }
        Want::Even => ("even spread".to_owned(), "has the largest sizes, with values spread evenly".to_owned()),
        Want::SmallestInput => ("smallest input".to_owned(), "has the fewest values of any input tried".to_owned()),
        &Want::ExtremeForSize(Goal::MostAt(site), _) | &Want::Count { site, .. } => {
            let count = candidate.count_at(site);
            match (pool.mutated.sites[site].0.is_width(), count) {
                (true, _) => (
                    format!("{count} bit value on line {}", line_of(site)),
                    format!("has a value of {count} bits on line {}", line_of(site)),
                ),
                (false, 0) => {
                    (format!("skips line {}", line_of(site)), format!("never reaches a part of line {}", line_of(site)))
                }
                (false, _) => (
                    format!("runs line {}", line_of(site)),
                    format!("has {} of a part of line {}", counted(count, "run"), line_of(site)),
                ),
            }
        }
        &Want::Extreme(goal) => {
            (name_of_goal(goal).to_owned(), format!("has the {} of any input tried", name_of_goal(goal)))
        }
        &Want::ExtremeForSize(goal, _) => (
            format!("{} for size", name_of_goal(goal)),
            format!("has the {} of the inputs of about its size", name_of_goal(goal)),
        ),
        &Want::Replayed(goal) => (
            format!("aims at {}", name_of_goal(goal)),
            format!("is modelled on a smaller input that had the {}", name_of_goal(goal)),
        ),
        Want::Delicate(_) => ("delicate answer".to_owned(), "has an answer that slight edits change".to_owned()),
        Want::CommonAnswer(answer) => {
            let spoken = answer.trim().replace('-', "minus ").replace("[]", "empty").replace("\"\"", "empty");
            (format!("answer {spoken}"), format!("has the answer {}", answer.trim()))
        }
        Want::OtherAnswer | Want::AnswerSize(_) => {
            ("new size of answer".to_owned(), "has an answer of a size that the group lacked".to_owned())
        }
        Want::Path(_) => ("rare path".to_owned(), "takes a combination of branches that the group lacked".to_owned()),
        Want::Fact(fact) | Want::FactWithAnswer(fact, _) => {
            (fact.words.replace("[i]", "").replace("[j]", ""), fact.words.clone())
        }
    };
    Reason { label: as_label(&label), sentence }
}

fn name_of_goal(goal: Goal) -> &'static str {
    match goal {
        Goal::LargestAnswer => "largest answer",
        Goal::SmallestAnswer => "smallest answer",
        Goal::MostWork | Goal::MostAt(_) => "most work",
    }
}

fn name_of_shape(shape: Shape) -> &'static str {
    match shape {
        Shape::Greatest => "greatest values",
        Shape::Equal => "all equal",
        Shape::Sorted => "sorted",
        Shape::Reversed => "reversed",
        Shape::Distinct => "distinct",
        Shape::Deep => "deep",
        Shape::Wide => "wide rows",
    }
}

fn describe_shape(shape: Shape) -> &'static str {
    match shape {
        Shape::Greatest => "with values as great as they can be",
        Shape::Equal => "with equal items",
        Shape::Sorted => "in ascending order",
        Shape::Reversed => "in descending order",
        Shape::Distinct => "with as few repeats as the range allows",
        Shape::Deep => "with edges that make a long path",
        Shape::Wide => "with rows that start low and end high",
    }
}

/// Lower-case ASCII words with hyphens between, which every file system and judge takes in a name.
fn as_label(text: &str) -> String {
    let mut label = String::new();
    for word in text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if label.len() + word.len() >= LONGEST_LABEL {
            break;
        }
        label += if label.is_empty() { "" } else { "-" };
        label += &word.to_ascii_lowercase();
    }
    label
}
