//! Picks the result that counts for each student, and takes off what lateness costs.

use super::doubts::doubts_about;
use super::moment::parse_moment;
use super::penalty::{Lateness, Penalty};
use crate::model::{Attempt, Class, Error, Grade, GradingRules, Merit, Pick, Result, Student, SubmissionResult};
use crate::wording::counted;
use jiff::civil::DateTime;
use std::collections::HashMap;

struct Marker<'a> {
    results: HashMap<&'a str, &'a SubmissionResult>,
    max_score: f64,
    pick: Pick,
    due: Option<DateTime>,
    penalty: Option<Penalty>,
}

/// One of a student's files.
struct Candidate<'a> {
    path: &'a str,
    attempt: &'a Attempt,
    /// `None` until it is judged.
    result: Option<&'a SubmissionResult>,
    lateness: Option<Lateness>,
}

/// Returns sentences for the instructor about what could not be applied.
pub fn settle_grades(class: &mut Class, results: &[SubmissionResult], max_score: f64) -> Result<Vec<String>> {
    let GradingRules { pick, due, late_penalty } = &class.rules;
    let marker = Marker {
        results: results.iter().map(|result| (result.path.as_str(), result)).collect(),
        max_score,
        pick: *pick,
        due: due.as_deref().map(parse_moment).transpose().map_err(Error::input)?,
        penalty: late_penalty.as_deref().map(str::parse).transpose().map_err(Error::input)?,
    };
    for student in &mut class.students {
        student.grade = marker.grade(student);
    }
    Ok(doubts_about(class, marker.penalty, results))
}

impl<'a> Marker<'a> {
    fn grade(&self, student: &Student) -> Grade {
        let candidates = self.candidates(student);
        let judged = candidates.iter().filter_map(|candidate| Some((candidate, candidate.result?)));
        let best = judged.reduce(|best, other| if self.merit(other) > self.merit(best) { other } else { best });
        let best_score = best.map(|(candidate, result)| self.score_after(result.score, candidate.lateness));

        let may_be_better = |candidate: &&Candidate<'_>| {
            let is_open = candidate.result.is_none_or(SubmissionResult::has_judge_error);
            let most = self.score_after(self.max_score, candidate.lateness);
            is_open && best_score.is_none_or(|score| score < most)
        };
        let open: Vec<&Candidate<'_>> = candidates.iter().filter(may_be_better).collect();
        if open.iter().any(|candidate| candidate.result.is_none()) {
            return Grade { is_unfinished: true, ..Grade::default() };
        }
        let Some((best, result)) = best else {
            return Grade { remarks: vec![why_nothing_counts(student)], ..Grade::default() };
        };

        // The row then shows the judge's error, and not a score that may be too low.
        let unjudged = open.first().copied().or(result.has_judge_error().then_some(best));
        let counting = unjudged.unwrap_or(best);
        Grade {
            path: Some(counting.path.to_owned()),
            score: if unjudged.is_some() { None } else { best_score },
            score_before_penalty: if unjudged.is_some() { None } else { Some(result.score) },
            lateness: counting.lateness.map(|lateness| lateness.to_string()),
            is_unfinished: false,
            remarks: self.remarks(student, counting),
        }
    }

    fn candidates<'s>(&self, student: &'s Student) -> Vec<Candidate<'s>>
    where
        'a: 's,
    {
        let mut attempts: Vec<&Attempt> = student.attempts.iter().filter(|attempt| !attempt.paths.is_empty()).collect();
        if self.pick == Pick::Latest {
            attempts = Vec::from_iter(attempts.pop());
        }

        let mut candidates = Vec::new();
        for attempt in attempts {
            for path in &attempt.paths {
                let result = self.results.get(path.as_str()).copied();
                candidates.push(Candidate { path, attempt, result, lateness: self.lateness(attempt) });
            }
        }
        candidates
    }

    fn lateness(&self, attempt: &Attempt) -> Option<Lateness> {
        let time = attempt.time.as_deref().and_then(|time| parse_moment(time).ok());
        match self.due.zip(time) {
            Some((due, time)) if time > due => {
                Some(Lateness::Seconds(time.duration_since(due).as_secs().unsigned_abs()))
            }
            None if attempt.is_marked_late => Some(Lateness::Marked),
            _ => None,
        }
    }

    fn score_after(&self, score: f64, lateness: Option<Lateness>) -> f64 {
        self.penalty.zip(lateness).and_then(|(penalty, lateness)| penalty.score_after(score, lateness)).unwrap_or(score)
    }

    fn merit(&self, (candidate, result): (&Candidate<'_>, &SubmissionResult)) -> (f64, bool, Merit) {
        (self.score_after(result.score, candidate.lateness), !result.has_judge_error(), result.merit())
    }

    fn remarks(&self, student: &Student, counting: &Candidate<'_>) -> Vec<String> {
        let mut remarks = Vec::new();
        let attempts = &student.attempts;
        if attempts.len() > 1
            && let Some(place) = attempts.iter().position(|attempt| attempt == counting.attempt)
        {
            remarks.push(format!("attempt {} of {}", place + 1, attempts.len()));
        }
        if counting.attempt.paths.len() > 1 {
            remarks.push(format!("best of {}", counted(counting.attempt.paths.len(), "file")));
        }
        if student.not_judged.iter().any(|file| file.may_be_work) {
            remarks.push("some work could not be judged".to_owned());
        }
        remarks
    }
}

fn why_nothing_counts(student: &Student) -> String {
    let work = student.not_judged.iter().find(|file| file.may_be_work);
    match work.or(student.not_judged.first()) {
        Some(file) => format!("nothing was judged: {}", file.reason),
        None if student.is_claimed => "some work may be theirs, and is not matched".to_owned(),
        None => "sent nothing".to_owned(),
    }
}
