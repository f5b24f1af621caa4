//! What comes of mining: the chosen cases, and how each mutant and wrong submission fared.

use super::catch::{Catches, Record, can_catch};
use super::choose::Choice;
use super::pool::Pool;
use super::reasons::reason_for;
use crate::problem::source::{Fate, MadeCase, Quarry};
use std::collections::{BTreeMap, BTreeSet};

pub fn made_case(choice: &Choice, pool: &Pool<'_>, catches: &Catches<'_>) -> MadeCase {
    let candidate = &pool.candidates[choice.candidate];
    let examiner = catches.examiner;
    let reasons: Vec<_> = choice.reasons.iter().map(|want| reason_for(want, candidate, pool, examiner)).collect();
    let mut sentences: Vec<String> = reasons.iter().map(|reason| reason.sentence.clone()).collect();
    let mut said = BTreeSet::new();
    sentences.retain(|sentence| said.insert(sentence.clone()));
    sentences.extend(candidate.command.iter().map(|command| format!("printed by `{command}`")));
    if sentences.is_empty() {
        sentences.push("random".to_owned());
    }

    let is_caught = |record: &Record| !record.is_slow && record.tried.get(&choice.candidate) == Some(&true);
    let mutants = pool.mutated.mutants.iter().zip(&catches.mutants).filter(|(_, record)| is_caught(record));
    let submissions =
        examiner.wrong_submissions().iter().zip(&catches.submissions).filter(|(_, record)| is_caught(record));
    let caught: BTreeSet<&str> =
        mutants.map(|(mutant, _)| mutant.family).chain(submissions.map(|(wrong, _)| wrong.name.as_str())).collect();
    MadeCase {
        input: candidate.input.clone(),
        why: sentences.join("; "),
        label: reasons
            .into_iter()
            .map(|reason| reason.label)
            .find(|label| !label.is_empty())
            .or(Some("random".to_owned())),
        catches: caught.into_iter().map(str::to_owned).collect(),
    }
}

pub fn fates(pool: &Pool<'_>, catches: &Catches<'_>, choices: &[Choice], is_large: bool) -> BTreeMap<Quarry, Fate> {
    let fate = |record: &Record| match record.catchers().count() {
        _ if record.is_slow || choices.iter().any(|choice| record.tried.get(&choice.candidate) == Some(&true)) => {
            Fate::Caught
        }
        0 => Fate::Survived,
        _ => Fate::LeftOut,
    };
    let mut fates = BTreeMap::new();
    for (mutant, record) in catches.mutants.iter().enumerate() {
        // A narrower type is no fault where no value is too wide for it.
        let is_narrower = pool.mutated.mutants[mutant].least_count > 1;
        let within_reach = (0..pool.candidates.len()).filter(|&number| can_catch(pool, number, mutant)).count();
        let fate = match fate(record) {
            // Few mutants meet many large inputs, so surviving those shows nothing.
            Fate::Survived if is_large || (within_reach == 0 && is_narrower) => continue,
            Fate::Survived if record.tried.len() < within_reach.min(choices.len()) => Fate::TooSlow,
            fate => fate,
        };
        fates.insert(Quarry::Mutant(mutant), fate);
    }
    for (wrong, record) in catches.examiner.wrong_submissions().iter().zip(&catches.submissions) {
        if record.is_slow {
            fates.insert(Quarry::Submission(wrong.name.clone()), Fate::TooSlow);
        } else if !record.tried.is_empty() {
            fates.insert(Quarry::Submission(wrong.name.clone()), fate(record));
        }
    }
    fates
}
