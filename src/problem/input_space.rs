//! A set of valid inputs that can be drawn from, listed and shrunk within.

use crate::model::{Input, Random, Result, Size};
use std::collections::HashSet;

/// Every input of one size, by number.
pub struct Enumeration {
    pub count: u64,
    /// What is and is not among them, in words.
    pub description: String,
    pub nth: Box<dyn Fn(u64) -> Input + Send + Sync>,
}

/// A problem's inputs, narrowed by the keys of a group or the flags of a command.
pub trait InputSpace: Send + Sync {
    /// Names the narrowing. Manifests record it, to tell when the configuration has moved on.
    fn recipe(&self) -> String;

    /// Why a random case is in the suite, for the manifest.
    fn why_drawn(&self) -> String {
        "random".to_owned()
    }

    /// The sizes that a search tries, ascending. It is an error if there is none.
    fn sizes(&self) -> Result<Vec<Size>>;

    /// The sizes at which to look for a smaller counterexample, ascending, even outside the narrowing.
    fn sizes_below(&self, size: Size) -> Vec<Size>;

    /// `size` comes from `sizes` or `sizes_below`.
    fn draw(&self, size: Size, random: &mut Random) -> Result<Input>;

    /// That many inputs for a group, all different and none of them among `taken`.
    fn draw_distinct(&self, count: usize, taken: &HashSet<Input>, random: &mut Random) -> Result<Vec<Input>>;

    fn enumerate(&self, _size: Size) -> Option<Enumeration> {
        None
    }

    /// Inputs of these sizes that are known to break wrong solutions.
    fn hard_inputs(&self, _sizes: &[Size]) -> Vec<Input> {
        Vec::new()
    }

    /// Inputs like `input`, and smaller.
    fn shrink(&self, _input: &Input) -> Vec<Input> {
        Vec::new()
    }

    /// Whether a submission's answer to `input` helps to explain a failure found in this space.
    fn is_evidence(&self, _input: &Input) -> bool {
        true
    }
}
