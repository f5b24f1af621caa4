//! Decides whether an output is right, and describes the mismatch when it is not.

mod compare;
mod program;

pub use compare::Mismatch;
pub use program::CheckerProgram;

use crate::execute::sandbox::{Jail, Sandbox};
use crate::model::Result;

#[derive(Clone, Debug)]
pub enum Checker {
    /// With a tolerance, numbers may differ by that much, absolutely or relatively.
    Tokens(Option<f64>),
    Exact,
    Program(CheckerProgram),
}

/// One worker's use of a checker. A checker program keeps its jail from case to case.
pub struct Checking<'a> {
    checker: &'a Checker,
    sandbox: &'a Sandbox,
    jail: Option<Jail>,
}

impl<'a> Checking<'a> {
    pub fn new(checker: &'a Checker, sandbox: &'a Sandbox) -> Self {
        Self { checker, sandbox, jail: None }
    }

    /// An error is the checker's own failure, and no verdict on the output.
    pub fn check(
        &mut self,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Mismatch>> {
        match self.checker {
            Checker::Tokens(tolerance) => Ok(compare::tokens(answer, output, *tolerance)),
            Checker::Exact => Ok(compare::exact(answer, output)),
            Checker::Program(checker) => {
                let mut jail = self.jail.take().map_or_else(|| self.sandbox.open(&checker.program, true), Ok)?;
                let objection = checker.objection(&mut jail, [input, answer, output], cancelled)?;
                self.jail = Some(jail);
                Ok(objection.map(|message| {
                    let nearby = compare::tokens(answer, output, None)
                        .unwrap_or_else(|| Mismatch::at(answer, 0, output, 0, String::new()));
                    Mismatch { message, ..nearby }
                }))
            }
        }
    }
}
