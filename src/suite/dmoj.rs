//! What DMOJ needs beside the cases, to score a submission as the judge does.

use crate::files::NewFile;
use crate::model::{CheckerSpec, Group, Scoring, Suite};

const CHECKER_FILE: &str = "judge_checker.py";

/// `names` are the cases' own in the export, in suite order.
pub fn dmoj_files(suite: &Suite, names: &[String], checker: &CheckerSpec, most_output: u64) -> Vec<NewFile> {
    let mut files = Vec::new();
    let mut settings = format!("output_limit_length: {most_output}\n");
    if let Some(arguments) = checker_arguments(checker) {
        settings += &format!("checker: {{name: {CHECKER_FILE}, args: {{{arguments}}}}}\n");
        files.push(NewFile::new(CHECKER_FILE, include_str!("dmoj_checker.py")));
    }
    // Or DMOJ would end each file with a newline, and turn a lone CR into one.
    if *checker == CheckerSpec::Exact {
        settings += "binary_data: true\n";
    }
    files.push(NewFile::new("init.yml", settings + &test_cases(suite, names)));
    files
}

fn checker_arguments(checker: &CheckerSpec) -> Option<String> {
    match checker {
        CheckerSpec::Tokens | CheckerSpec::Lines | CheckerSpec::Exact => Some(format!("compare: {checker}")),
        CheckerSpec::Float { tolerance } => Some(format!("compare: tokens, tolerance: '{tolerance:e}'")),
        CheckerSpec::Program { .. } => None,
    }
}

fn test_cases(suite: &Suite, mut names: &[String]) -> String {
    let mut groups = Vec::new();
    for (group, members) in suite.by_group() {
        let (own, later) = names.split_at(members.len());
        groups.push((group, own));
        names = later;
    }
    // DMOJ skips everything after a failed case that is worth nothing, so those come last.
    groups.sort_by_key(|(group, _)| group.points == 0.0);

    let entries: String = groups.into_iter().map(|(group, names)| entries_of(group, names)).collect();
    format!("test_cases:\n{entries}")
}

fn entries_of(group: &Group, names: &[String]) -> String {
    let mut text = String::new();
    if group.scoring == Scoring::All {
        text += &format!("- points: {}\n  batched:\n", group.points);
    }
    for name in names {
        let files = format!("in: {name}.in, out: {name}.out");
        text += &match group.scoring {
            Scoring::Each => format!("- {{{files}, points: {}}}\n", group.points / names.len() as f64),
            Scoring::All => format!("  - {{{files}}}\n"),
        };
    }
    text
}
