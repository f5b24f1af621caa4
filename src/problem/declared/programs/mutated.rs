//! Runs the reference so that it counts what it does, or as one of its mutants. No answer from here is stored.

use super::costs::Costs;
use super::mutated_build::build_mutants;
use super::reference::Reference;
use super::setter_program::{Memory, Reply};
use crate::execute::language::{Build, Results, Returned, encode_program_case};
use crate::execute::sandbox::{Ending, Jail, Output, Run, StandardInput};
use crate::model::{Cancelled, Error, Input, Limits, MIB, Result, Style, digest};
use crate::mutate::{Mutant, RECORDS_FILE, RECORDS_FOLDER, Setting, SiteKind, read_counts, write_records};
use crate::problem::declared::in_order::map_in_parallel;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

/// A list of trials is cut into so many batches, unless they would pass these limits.
const USUAL_BATCHES: usize = 2;
const MOST_TRIALS_PER_BATCH: usize = 400;
const MOST_BYTES_PER_BATCH: usize = 2 * MIB as usize;
/// Steps do not count what a library does, so a mutant has this much CPU time too.
const TIME_FOR_A_MUTANT: Duration = Duration::from_secs(2);
const LONGEST_ANSWER_KEPT_OF_A_MUTANT: u64 = 4 * MIB;

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub input: &'a Input,
    /// Its place in `Mutated::mutants`.
    pub mutant: Option<usize>,
    pub most_steps: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Observed {
    /// There is none if it crashed or went over a limit.
    pub answer: Option<String>,
    /// For each site. Only the unmutated reference has them.
    pub counts: Vec<u32>,
    pub steps: u64,
    /// Whether it had to be stopped from outside, which is too dear to repeat.
    pub is_stuck: bool,
}

pub struct Mutated {
    reference: Arc<Reference>,
    build: Box<Build>,
    /// Of its source, to tell its cached results from the plain reference's.
    digest: String,
    is_warm: bool,
    pub mutants: Vec<Mutant>,
    /// The kind and the line of each.
    pub sites: Vec<(SiteKind, usize)>,
    /// Completes "the reference has no mutants, since …".
    pub obstacle: Option<String>,
    pub costs: Costs,
    idle_jails: Mutex<Vec<Jail>>,
}

impl Mutated {
    /// With no mutant, it must answer `examples` as the reference does. If it cannot be made to, it is the plain
    /// reference.
    pub fn new(reference: &Arc<Reference>, examples: &[Input], cancelled: Cancelled<'_>) -> Result<Self> {
        let expected = reference.settled_answers(examples, &|_| (), cancelled)?;
        let plain = Box::new(reference.program.build(cancelled)?.clone());
        let mut mutated = Self::with_build(reference, plain.clone(), String::new())?;

        let obstacle = match build_mutants(&reference.program, cancelled)? {
            Ok((schema, build)) => {
                mutated = Self::with_build(reference, build, digest(schema.text().as_bytes()))?;
                (mutated.mutants, mutated.sites) = (schema.mutants(), schema.sites());
                if mutated.settle_on_a_start(examples, &expected, cancelled)? {
                    return Ok(mutated);
                }
                mutated = Self::with_build(reference, plain, String::new())?;
                "it answers otherwise once its steps are counted".to_owned()
            }
            Err(obstacle) => obstacle,
        };
        mutated.settle_on_a_start(examples, &expected, cancelled)?;
        Ok(Self { obstacle: Some(obstacle), ..mutated })
    }

    fn with_build(reference: &Arc<Reference>, build: Box<Build>, digest: String) -> Result<Self> {
        Ok(Self {
            reference: Arc::clone(reference),
            costs: Costs::of(reference.program.source()?.language, build.style, false, false),
            is_warm: false,
            build,
            digest,
            mutants: Vec::new(),
            sites: Vec::new(),
            obstacle: None,
            idle_jails: Mutex::default(),
        })
    }

    /// Warm if that gives the expected answers, and otherwise fresh. Returns whether either does.
    fn settle_on_a_start(&mut self, examples: &[Input], expected: &[String], cancelled: Cancelled<'_>) -> Result<bool> {
        let source = self.reference.program.source()?;
        for is_warm in [self.build.takes_batches, false] {
            self.is_warm = is_warm;
            self.costs = Costs::of(source.language, self.build.style, is_warm, !self.sites.is_empty());
            let most_steps = self.most_steps();
            let trials: Vec<Trial<'_>> =
                examples.iter().map(|input| Trial { input, mutant: None, most_steps }).collect();
            let agrees = |(observed, expected): (&Observed, &String)| {
                observed.answer.as_ref() == Some(expected) || observed.steps >= most_steps
            };
            if self.batch(&trials, cancelled)?.iter().zip(expected).all(agrees) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For one run of the unmutated reference, which then takes about a second.
    pub fn most_steps(&self) -> u64 {
        self.costs.steps_for(1_000_000)
    }

    /// Of the reference itself, which has no limit of steps.
    pub fn plain_answers(&self, inputs: &[Input], cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        let answers = self.reference.settled_answers(inputs, &|_| (), cancelled);
        answers.map_err(|error| Error { failed_case: None, ..error })
    }

    /// The batches depend on the trials alone, and so do the results.
    pub fn run(&self, trials: &[Trial<'_>], cancelled: Cancelled<'_>) -> Result<Vec<Observed>> {
        let longest = trials.len().div_ceil(USUAL_BATCHES).min(MOST_TRIALS_PER_BATCH);
        let mut batches: Vec<Vec<Trial<'_>>> = Vec::new();
        let mut bytes = 0;
        for &trial in trials {
            bytes += trial.input.text.len();
            match batches.last_mut() {
                Some(batch) if batch.len() < longest && bytes <= MOST_BYTES_PER_BATCH => batch.push(trial),
                _ => {
                    batches.push(vec![trial]);
                    bytes = trial.input.text.len();
                }
            }
        }
        Ok(map_in_parallel(batches, |batch| self.batch(&batch, cancelled))?.concat())
    }

    fn batch(&self, trials: &[Trial<'_>], cancelled: Cancelled<'_>) -> Result<Vec<Observed>> {
        let settings: Vec<Setting> = trials.iter().map(|trial| self.setting(trial)).collect();
        let records = write_records(&settings, 0);
        let purpose = format!("observe {} {} {}", self.reference.format_digest, self.digest, self.is_warm);
        let parts = trials.iter().map(|trial| trial.input.text.as_bytes()).chain([&records[..]]);

        let program = &self.reference.program;
        let texts = program.remembered(Memory::Keep, &purpose, parts, || {
            Ok(vec![serde_json::to_string(&self.observe(trials, cancelled)?).expect("it is plain data")])
        })?;
        serde_json::from_str(&texts.concat()).or_else(|_| self.observe(trials, cancelled))
    }

    fn setting(&self, trial: &Trial<'_>) -> Setting {
        let mutant = trial.mutant.map(|mutant| (self.mutants[mutant].site, self.mutants[mutant].change));
        Setting { mutant, most_steps: trial.most_steps }
    }

    /// A trial at which a warm run ends is run alone, under CPU time, so a busy machine changes no result.
    fn observe(&self, trials: &[Trial<'_>], cancelled: Cancelled<'_>) -> Result<Vec<Observed>> {
        let mut results: Vec<Option<Observed>> = vec![None; trials.len()];
        let mut goes_alone = !self.is_warm;
        loop {
            let mut waiting: Vec<usize> = (0..trials.len()).filter(|&number| results[number].is_none()).collect();
            let Some(&first) = waiting.first() else { return Ok(results.into_iter().flatten().collect()) };
            waiting.truncate(if goes_alone { 1 } else { trials.len() });

            let chosen: Vec<Trial<'_>> = waiting.iter().map(|&number| trials[number]).collect();
            for (number, observed) in waiting.into_iter().zip(self.start(&chosen, cancelled)?) {
                results[number] = Some(observed);
            }
            if let Some(stuck @ Observed { is_stuck: true, .. }) = results[first].clone()
                && trials[first].mutant.is_some()
            {
                let same_mutant =
                    trials.iter().zip(&mut results).filter(|(trial, _)| trial.mutant == trials[first].mutant);
                for (_, result) in same_mutant {
                    result.get_or_insert(stuck.clone());
                }
            }
            goes_alone = !self.is_warm || !goes_alone;
        }
    }

    /// One start of the program. A trial that is alone always gets a result.
    fn start(&self, trials: &[Trial<'_>], cancelled: Cancelled<'_>) -> Result<Vec<Observed>> {
        let output = self.run_in_jail(trials, cancelled)?;
        let mut returned = Results::decode(&output.result, self.build.style).cases;
        if !self.is_warm && self.build.style == Style::Program && output.facts.ending == Ending::Exited(0) {
            returned.push(Returned::Printed(output.stdout));
        }
        let is_stuck = returned.is_empty() && matches!(output.facts.ending, Ending::Breached(_));
        if returned.is_empty() && trials.len() == 1 {
            returned.push(Returned::Failed);
        }

        let records = output.files.first().map_or(&[][..], |file| &file.bytes);
        let mut counts = read_counts(records, self.sites.len()).into_iter();
        let mut all = Vec::new();
        for (trial, returned) in trials.iter().zip(returned) {
            let counts = counts.next().unwrap_or_else(|| vec![0; self.sites.len()]);
            let steps = counts.iter().zip(&self.sites).filter(|(_, (kind, _))| !kind.is_width());
            let steps: u64 = steps.map(|(&count, _)| u64::from(count)).sum();
            // A program may catch what is thrown at its last step, or lose only a thread to it.
            let mut answer = self.reference.answer_in(Reply::Gave(returned)).ok().filter(|_| steps < trial.most_steps);
            if trial.mutant.is_some() {
                answer = answer
                    .filter(|answer| answer.len() as u64 <= LONGEST_ANSWER_KEPT_OF_A_MUTANT + 8 * trial.input.size);
            }
            all.push(Observed {
                answer,
                counts: if trial.mutant.is_none() { counts } else { Vec::new() },
                steps,
                is_stuck,
            });
        }
        Ok(all)
    }

    fn run_in_jail(&self, trials: &[Trial<'_>], cancelled: Cancelled<'_>) -> Result<Output> {
        let build = &self.build;
        let mut input = Vec::new();
        for of_one_input in trials.chunk_by(|first, second| std::ptr::eq(first.input, second.input)) {
            let own = of_one_input[0].input;
            let mut encoded = self.reference.encode(own, build).map_err(|error| error.followed_by(&own.quoted()))?;
            if self.is_warm && build.style == Style::Program {
                encoded = encode_program_case(&String::from_utf8_lossy(&encoded), &[]);
            }
            input.extend(encoded.repeat(of_one_input.len()));
        }

        let mut environment = build.environment.clone();
        if self.is_warm {
            environment.extend([Build::WARM, Build::TRUSTED].map(str::to_owned));
        }
        let program = &self.reference.program;
        let time_for_one = if trials[0].mutant.is_some() { TIME_FOR_A_MUTANT } else { program.limits.time };
        let limits = Limits { time: time_for_one * trials.len() as u32, ..program.limits };
        let settings: Vec<Setting> = trials.iter().map(|trial| self.setting(trial)).collect();
        let folder = format!("{RECORDS_FOLDER}/");
        let run = Run {
            input: StandardInput::Bytes(&input),
            environment: &environment,
            files: &[(&folder, &[]), (RECORDS_FILE, &write_records(&settings, self.sites.len()))],
            to_collect: Some(RECORDS_FOLDER),
            has_result_stream: self.is_warm || build.style == Style::Function,
            result_timeout: (trials.len() > 1).then_some(time_for_one),
            ..Run::new(&build.command, limits)
        };

        let idle = self.idle_jails.lock().pop();
        let mut jail = match idle {
            Some(jail) => jail,
            None => program.workshop.sandbox()?.open(&build.program, limits.processes)?,
        };
        let output = jail.run(&run, cancelled)?;
        self.idle_jails.lock().push(jail);
        Ok(output)
    }
}
