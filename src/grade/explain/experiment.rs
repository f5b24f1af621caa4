//! Guesses a condition from the inputs so far, and tries to refute it with fresh ones, until one stands.

use super::condition::{Clause, Condition, Counts, Sample};
use super::likeness::{Miss, does_wrap, likeness};
use crate::execute::language::Build;
use crate::files;
use crate::grade::grader::Grader;
use crate::grade::sweep::{Outcome, Sweep, with_time_at_most, words_of_answer};
use crate::model::{Case, CaseResult, Error, Input, MIB, Random, Result, Verdict};
use crate::problem::{Answered, Scale, Study};
use crate::suite::input_of_case;
use crate::wording::with_commas;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::collections::HashSet;
use std::time::{Duration, Instant};

const MOST_ROUNDS: u64 = 6;
/// No further round starts later.
const MOST_TIME: Duration = Duration::from_secs(15);
/// So that a slow program leaves time to test a guess.
const TIME_FOR_A_ROUND: Duration = Duration::from_secs(3);
const MOST_HALVINGS: usize = 14;
const TIME_FOR_AN_INPUT: Duration = Duration::from_secs(1);
const MOST_OVER_LIMIT: usize = 3;
const DRAWN_PER_ROUND: usize = 120;
const LARGE_DRAWN_PER_ROUND: usize = 6;
const VARIED_PER_ROUND: usize = 60;
/// Of so many more edits of failing inputs, those that break a clause are tried too.
const EDITS_TO_BREAK_A_CLAUSE: usize = 1500;
const CHALLENGES_PER_CLAUSE: usize = 80;
const VARIED_BYTES_PER_ROUND: usize = 6 * MIB as usize;
const PARENTS: usize = 8;
const LONG_ANSWERS_SEEN_AGAIN: usize = 4;
const LONGEST_TINY_INPUT: usize = 300;
const LONGEST_SMALL_INPUT: usize = 20_000;
/// The first batch shows whether the programs are slow.
const FIRST_BATCH: usize = 12;
const QUICK_BATCH: Duration = Duration::from_secs(1);

/// What the fresh inputs must show for a condition to be reported.
const LEAST_FAILURES: usize = 5;
const LEAST_OTHERS: usize = 15;
const LEAST_PRECISION: f64 = 0.1;
/// That failures which had nothing to do with the condition would all meet it.
const MOST_CHANCE: f64 = 1e-5;
const MOST_CHANCE_OF_COINCIDENCE: f64 = 1e-4;
/// A condition under which nearly all fail needs no such test. It may be about the very length.
const PRECISION_THAT_SUFFICES: f64 = 0.8;
const SHARE_OF_NEARLY_ALL: f64 = 0.95;

pub struct Experiment<'a> {
    grader: &'a Grader<'a>,
    study: &'a dyn Study,
    deadline: Instant,
    samples: Vec<Sample>,
    failing: Vec<Input>,
    misses: Vec<Miss>,
    seen: HashSet<Input>,
    /// Those that were made from a failing input.
    edited: HashSet<Input>,
    over_limit: usize,
    has_passed_a_limit: bool,
    has_crashed: bool,
    is_quick: bool,
}

impl<'a> Experiment<'a> {
    pub fn new(grader: &'a Grader<'a>, study: &'a dyn Study, has_passed_a_limit: bool) -> Self {
        Self {
            grader,
            study,
            deadline: Instant::now() + MOST_TIME,
            samples: Vec::new(),
            failing: Vec::new(),
            misses: Vec::new(),
            seen: HashSet::new(),
            edited: HashSet::new(),
            over_limit: 0,
            has_passed_a_limit,
            has_crashed: false,
            is_quick: false,
        }
    }

    pub fn run(mut self, build: &Build, judged: &[(&Case, &CaseResult)]) -> Result<Option<String>> {
        self.learn_from(judged)?;
        let from_suite = self.samples.len();
        let hurried = with_time_at_most(build, TIME_FOR_AN_INPUT);
        let mut sweep = Sweep::new(self.grader, &hurried);
        self.add_misses_of_suite(judged, &mut sweep)?;

        let claim = self.seek_condition(&mut sweep)?;
        // The side to which an overflow errs tells nothing more.
        let has_cause = claim.as_ref().is_some_and(|(condition, _)| condition.likely_cause().is_some());
        let likeness = likeness(&self.misses).filter(|_| !has_cause || does_wrap(&self.misses));
        let condition = claim.map(|(condition, counts)| self.in_words(&condition, counts));
        let sentences: Vec<String> =
            condition.or_else(|| self.nearly_always(from_suite)).into_iter().chain(likeness).collect();
        Ok((!sentences.is_empty()).then(|| sentences.join(" ")))
    }

    /// With the counts of the inputs that were tried after it was guessed.
    fn seek_condition(&mut self, sweep: &mut Sweep<'_>) -> Result<Option<(Condition, Counts)>> {
        self.try_round(sweep, 0, None)?;
        self.close_in_on_a_size(sweep)?;

        let mut claim = None;
        let mut best = Condition::find(&self.samples, does_wrap(&self.misses));
        let mut first_fresh = self.samples.len();
        for round in 1..MOST_ROUNDS {
            // However slow the programs are, a guess gets one test.
            let Some(guess) = best.filter(|_| round == 1 || Instant::now() < self.deadline) else { break };
            self.try_round(sweep, round, Some(&guess))?;
            let counts = guess.counts(&self.samples[first_fresh..]);
            tracing::debug!(guess = guess.words(), ?counts, "tested");
            let is_borne_out = is_convincing(counts) && !self.may_be_coincidence(&guess, counts);

            // The fresh inputs may have shown that another is better, which must then be tested in its turn.
            best = Condition::find(&self.samples, does_wrap(&self.misses));
            let is_still_best = best.as_ref() == Some(&guess);
            if is_borne_out {
                claim = Some((guess, counts));
            }
            if !is_still_best {
                first_fresh = self.samples.len();
            } else if is_borne_out {
                break;
            }
        }
        Ok(claim.filter(|(condition, _)| condition.counts(&self.samples).failed_outside == 0))
    }

    fn may_be_coincidence(&self, guess: &Condition, counts: Counts) -> bool {
        counts.precision() < PRECISION_THAT_SUFFICES
            && guess.chance_of_coincidence(&self.samples) > MOST_CHANCE_OF_COINCIDENCE
    }

    /// Small inputs go in one batch, and large ones must not keep them waiting.
    fn try_round(&mut self, sweep: &mut Sweep<'_>, round: u64, guess: Option<&Condition>) -> Result<()> {
        let (small, large): (Vec<Input>, Vec<Input>) =
            self.inputs_for(round, guess)?.into_iter().partition(|input| input.text.len() <= LONGEST_SMALL_INPUT);
        self.try_inputs(sweep, &small)?;
        // Before there is a guess, a few large ones show as much as many.
        self.try_inputs(sweep, &large[..if guess.is_some() { large.len() } else { large.len().min(LEAST_FAILURES) }])
    }

    /// A condition must hold of every case that failed. Large ones that passed are not worth reading.
    fn learn_from(&mut self, judged: &[(&Case, &CaseResult)]) -> Result<()> {
        for (case, result) in judged {
            let has_failed = matches!(result.verdict, Verdict::Wa | Verdict::Re);
            if has_failed || (result.verdict == Verdict::Ac && case.input.length() <= LONGEST_SMALL_INPUT as u64) {
                let (input, answer) = (input_of_case(case)?, files::content(&case.answer)?);
                self.has_crashed |= result.verdict == Verdict::Re;
                self.seen.insert(input.clone());
                self.add(Answered { input: &input, answer: &String::from_utf8_lossy(&answer) }, has_failed)?;
            }
        }
        Ok(())
    }

    /// What is said of each wrong answer must hold of the suite's too. A result keeps only the start of a long one,
    /// so the largest of those cases are run again.
    fn add_misses_of_suite(&mut self, judged: &[(&Case, &CaseResult)], sweep: &mut Sweep<'_>) -> Result<()> {
        let mut wrong: Vec<_> = judged.iter().filter(|(_, result)| result.verdict == Verdict::Wa).collect();
        wrong.sort_by_key(|(case, _)| std::cmp::Reverse(case.size));
        let mut runs_left = LONG_ANSWERS_SEEN_AGAIN;
        for (case, result) in wrong {
            let answer = String::from_utf8_lossy(&files::content(&case.answer)?).into_owned();
            let expected = words_of_answer(&answer);
            if let Some(actual) = result.actual.as_deref().filter(|_| result.expected.as_deref() == Some(answer.trim()))
            {
                self.misses.push(Miss { expected, given: words_of_answer(actual), is_independent: true });
            } else if runs_left > 0 {
                runs_left -= 1;
                if let Outcome::Wrong(given) =
                    sweep.fresh(Answered { input: &input_of_case(case)?, answer: &answer })?
                {
                    self.misses.push(Miss { expected, given, is_independent: true });
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, case: Answered<'_>, has_failed: bool) -> Result<()> {
        let (bytes, is_independent) = (case.input.text.len(), !self.edited.contains(case.input));
        self.samples.push(Sample { facts: self.study.facts(case)?, has_failed, bytes, is_independent });
        if has_failed {
            self.failing.push(case.input.clone());
        }
        Ok(())
    }

    /// None has been tried before. Some are drawn, and some are like those that failed.
    fn inputs_for(&mut self, round: u64, guess: Option<&Condition>) -> Result<Vec<Input>> {
        let (study, cancelled) = (self.study, self.grader.cancelled);
        let random = &mut Random::seed_from_u64(round);
        let mut inputs = study.fresh(Scale::Small, DRAWN_PER_ROUND, random, cancelled)?;

        self.failing.sort_by_key(|input| input.text.len());
        let shortest = self.failing.first().map_or(1, |input| input.text.len().max(1));
        if shortest > LONGEST_SMALL_INPUT {
            inputs.extend(study.fresh(Scale::Large, LARGE_DRAWN_PER_ROUND, random, cancelled)?);
        }
        let drawn = inputs.len();
        let short = &self.failing
            [..self.failing.partition_point(|input| input.text.len() <= LONGEST_SMALL_INPUT.max(2 * shortest))];
        let parents: Vec<Input> = short.iter().take(PARENTS).chain(short.sample(random, PARENTS)).cloned().collect();
        let affordable = VARIED_BYTES_PER_ROUND * parents.len()
            / parents.iter().map(|parent| parent.text.len()).sum::<usize>().max(1);
        inputs.extend(study.varied(
            &parents,
            VARIED_PER_ROUND.min(affordable.max(LEAST_FAILURES * 2)),
            random,
            cancelled,
        )?);

        if let Some(guess) = guess {
            let edits = study.varied(&parents, EDITS_TO_BREAK_A_CLAUSE.min(affordable / 4), random, cancelled)?;
            inputs.extend(self.challenges(&guess.0, edits)?);
        }
        self.edited.extend(inputs[drawn..].iter().cloned());
        inputs.retain(|input| self.seen.insert(input.clone()));
        inputs.shuffle(random);
        Ok(inputs)
    }

    /// Where no tiny input fails, halves the gap between the sizes that pass and fail, on copies of one.
    fn close_in_on_a_size(&mut self, sweep: &mut Sweep<'_>) -> Result<()> {
        let shortest = self.failing.iter().min_by_key(|input| input.text.len());
        let Some(input) = shortest.filter(|input| input.text.len() > LONGEST_TINY_INPUT) else { return Ok(()) };
        let Some(series) = self.study.series_up_to(input)?.into_iter().next() else { return Ok(()) };
        let end = Instant::now() + TIME_FOR_A_ROUND;
        let (mut passing, mut failing) = (0.0_f64, 1.0);
        for _ in 0..MOST_HALVINGS {
            let share = passing.midpoint(failing);
            let Some((input, _)) = series.at(share, self.grader.cancelled)? else { break };
            if Instant::now() > end || !self.seen.insert(input.clone()) {
                break;
            }
            self.edited.insert(input.clone());
            let failures = self.failing.len();
            self.try_inputs(sweep, &[input])?;
            *if self.failing.len() > failures { &mut failing } else { &mut passing } = share;
        }
        Ok(())
    }

    /// An input that is nearly a failing one, and breaks a clause, is the likeliest to refute it. A clause about
    /// the answer seems broken by every edit here, since none has its answer yet.
    fn challenges(&self, clauses: &[Clause], edits: Vec<Input>) -> Result<Vec<Input>> {
        let mut left = vec![CHALLENGES_PER_CLAUSE; clauses.len()];
        let mut challenges = Vec::new();
        for input in edits.into_iter().filter(|input| !self.seen.contains(input)) {
            let facts = self.study.facts(Answered { input: &input, answer: "" })?;
            if let Some(broken) = (0..clauses.len()).find(|&clause| left[clause] > 0 && !clauses[clause].holds(&facts))
            {
                left[broken] -= 1;
                challenges.push(input);
            }
        }
        Ok(challenges)
    }

    fn try_inputs(&mut self, sweep: &mut Sweep<'_>, mut inputs: &[Input]) -> Result<()> {
        let problem = self.grader.problem.ok_or_else(|| Error::judge("there is no reference"))?;
        let are_small = inputs.iter().all(|input| input.text.len() <= LONGEST_SMALL_INPUT);
        let mut length = if self.is_quick && are_small { inputs.len() } else { FIRST_BATCH };
        let end = Instant::now() + TIME_FOR_A_ROUND;
        while !inputs.is_empty() && self.over_limit < MOST_OVER_LIMIT && Instant::now() < end {
            let start = Instant::now();
            let batch = &inputs[..length.min(inputs.len())];
            let answers = problem.answers(batch, self.grader.cancelled)?;
            let cases: Vec<Answered<'_>> =
                batch.iter().zip(&answers).map(|(input, answer)| Answered { input, answer }).collect();

            let outcomes = sweep.outcomes(&cases)?;
            inputs = &inputs[outcomes.len()..];
            for (case, outcome) in cases.into_iter().zip(outcomes) {
                self.record(case, outcome)?;
            }
            let fitting = (length as f64 * QUICK_BATCH.div_duration_f64(start.elapsed())) as usize;
            self.is_quick |= fitting >= DRAWN_PER_ROUND;
            length = fitting.clamp(2 * FIRST_BATCH, 16 * length.max(FIRST_BATCH));
        }
        Ok(())
    }

    fn record(&mut self, case: Answered<'_>, outcome: Outcome) -> Result<()> {
        let has_failed = outcome.is_wrong_or_crashed();
        match outcome {
            Outcome::OverLimit => {
                self.over_limit += 1;
                return Ok(());
            }
            Outcome::Wrong(given) => self.misses.push(Miss {
                expected: words_of_answer(case.answer),
                given,
                is_independent: !self.edited.contains(case.input),
            }),
            Outcome::Crashed => self.has_crashed = true,
            Outcome::Right => {}
        }
        self.add(case, has_failed)
    }

    fn in_words(&self, condition: &Condition, counts: Counts) -> String {
        let start = if self.has_passed_a_limit || self.over_limit > 0 { "Limits aside, it" } else { "It" };
        let [failed, inside, outside] =
            [counts.failed_inside, counts.inside, counts.outside].map(|count| with_commas(count as u64));
        let cause = condition
            .likely_cause()
            .filter(|_| !self.has_crashed)
            .map(|cause| format!(": {cause}"))
            .unwrap_or_default();
        format!(
            "{start} fails only when {} ({failed} of {inside} such inputs, 0 of {outside} others){cause}.",
            condition.words()
        )
    }

    fn nearly_always(&self, first_fresh: usize) -> Option<String> {
        let fresh = &self.samples[first_fresh..];
        let failed = fresh.iter().filter(|sample| sample.has_failed).count();
        let is_so = fresh.len() >= DRAWN_PER_ROUND / 2 && failed as f64 >= SHARE_OF_NEARLY_ALL * fresh.len() as f64;
        is_so.then(|| format!("It fails on nearly any input ({failed} of {}).", fresh.len()))
    }
}

fn is_convincing(counts: Counts) -> bool {
    let share_inside = counts.inside as f64 / (counts.inside + counts.outside).max(1) as f64;
    let is_beyond_chance = share_inside.powi(counts.failed_inside as i32) <= MOST_CHANCE;
    counts.failed_inside >= LEAST_FAILURES
        && counts.failed_outside == 0
        && counts.outside >= LEAST_OTHERS
        && counts.precision() >= LEAST_PRECISION
        && is_beyond_chance
}
