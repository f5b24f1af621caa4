//! How the engine meets a problem.

use super::{Argument, Diagnosis, Flaw, Group, Result, Signature};
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// ChaCha is specified bit for bit, so a seed means the same in every release.
pub type Random = rand_chacha::ChaCha8Rng;

/// A valid input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// As it is stored and as programs read it.
    pub text: String,
    /// The same on one line; `Problem::read` accepts it too.
    pub line: String,
    pub size: u8,
}

/// Which inputs are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub sizes: RangeInclusive<u8>,
    /// One of `Problem::varieties`.
    pub variety: String,
}

impl std::fmt::Display for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "size {}-{}, {}", self.sizes.start(), self.sizes.end(), self.variety)
    }
}

/// `3` or `1-4`, within `allowed`.
pub fn parse_sizes(text: &str, allowed: RangeInclusive<u8>) -> Result<RangeInclusive<u8>, String> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    match [least, most].map(|end| end.trim().parse().ok().filter(|size| allowed.contains(size))) {
        [Some(least), Some(most)] if least <= most => Ok(least..=most),
        _ => Err(format!(
            "expected a number or a rising range within {}-{}, found `{text}`",
            allowed.start(),
            allowed.end()
        )),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Samples,
    Listed(Vec<Input>),
    Random {
        count: usize,
        shape: Shape,
    },
    /// `most_largest` caps the cases of the problem's largest size, which are slow to judge.
    Mined {
        count: usize,
        shape: Shape,
        most_largest: usize,
    },
}

impl Source {
    /// The most cases that one group may ask for.
    pub const MOST_RANDOM: usize = 1_000_000;
    pub const MOST_MINED: usize = 2000;

    pub fn name(&self) -> &'static str {
        match self {
            Self::Samples => "samples",
            Self::Listed(_) => "listed",
            Self::Random { .. } => "random",
            Self::Mined { .. } => "mined",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupPlan {
    pub group: Group,
    pub source: Source,
}

/// A generated input, and why it was chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub input: Input,
    pub why: String,
    /// The known faults that it exposes.
    pub catches: Vec<String>,
}

/// A grid with one character a cell, `.` for an empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub rows: Vec<String>,
    /// Row and column.
    pub cursor: (usize, usize),
    pub selected: Option<(usize, usize)>,
}

/// One action of an optimal solution, and the picture after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: String,
    pub picture: Picture,
    /// What the step completes, if anything.
    pub milestone: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given<'a> {
    Right,
    Wrong(&'a str),
    /// It crashed or went over a limit.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    pub input: &'a str,
    pub given: Given<'a>,
}

/// Every input of one size, by number.
pub struct Space {
    pub count: u64,
    /// What is and is not among them, in words.
    pub description: String,
    pub nth: Box<dyn Fn(u64) -> Input + Send + Sync>,
}

/// What a problem package needs beside its cases.
#[derive(Clone, Debug)]
pub struct PackageFiles {
    pub title: &'static str,
    pub statement_tex: &'static str,
    pub solution_tex: &'static str,
    /// File name and source of a program that exits with 42 on a valid input.
    pub input_validator: (&'static str, &'static str),
    pub answer_validator: (&'static str, &'static str),
    /// Paths below `submissions/`, and sources.
    pub submissions: Vec<(&'static str, &'static str)>,
}

pub trait Problem: Sync {
    fn name(&self) -> &'static str;

    fn sizes(&self) -> RangeInclusive<u8>;

    /// The kinds of input that can be asked for; the first is the default.
    fn varieties(&self) -> &'static [&'static str];

    /// A size in words, such as "2 pairs".
    fn describe_size(&self, size: u8) -> String;

    fn read(&self, text: &str) -> Result<Input, Flaw>;

    /// The right output, with its final newline.
    fn answer(&self, input: &Input) -> String;

    /// Distinct inputs for `source`, none of them among `taken`.
    fn generate(&self, source: &Source, random: &mut Random, taken: &HashSet<Input>) -> Result<Vec<Draft>>;

    /// One random input, if the variety has any of that size.
    fn random_input(&self, size: u8, variety: &str, random: &mut Random) -> Option<Input>;

    fn is_of_variety(&self, _input: &Input, _variety: &str) -> bool {
        true
    }

    fn signature(&self) -> &Signature;

    fn arguments(&self, input: &Input) -> Vec<Argument>;

    fn enumerate(&self, _size: u8, _variety: &str) -> Option<Space> {
        None
    }

    /// Inputs known to break wrong solutions.
    fn hard_inputs(&self, _shape: &Shape) -> Vec<Input> {
        Vec::new()
    }

    /// Inputs like `input` and a size smaller.
    fn shrink(&self, _input: &Input, _variety: &str) -> Vec<Input> {
        Vec::new()
    }

    fn picture(&self, _input: &Input) -> Option<Picture> {
        None
    }

    fn explain(&self, _input: &Input) -> Vec<Step> {
        Vec::new()
    }

    /// `ask` runs the submission on one more input, and returns its output if it ends well.
    fn diagnose(
        &self,
        _observations: &[Observation<'_>],
        _ask: &mut dyn FnMut(&Input) -> Option<String>,
    ) -> Vec<Diagnosis> {
        Vec::new()
    }

    /// Holds only those wrong submissions that one of `inputs` is sure to catch.
    fn package_files(&self, _inputs: &[Input]) -> Option<PackageFiles> {
        None
    }
}
