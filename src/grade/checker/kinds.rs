//! The checkers that are ready for use.

use super::compare;
use super::mismatch::Mismatch;
use super::program::CheckerProgram;
use super::values::compare_values;
use crate::execute::language::{Builder, Languages};
use crate::execute::sandbox::{Jail, Sandbox};
use crate::files;
use crate::model::{Cancelled, CheckerSpec, Content, Result, USUAL_TOLERANCE, Value, ValueType};

#[derive(Clone, Debug)]
pub enum Checker {
    /// With a tolerance, numbers may differ by that much, absolutely or relatively.
    Tokens {
        tolerance: Option<f64>,
    },
    Lines,
    Exact,
    Program(Box<CheckerProgram>),
}

impl Checker {
    /// Builds the checker if it is a program.
    pub fn prepare(
        spec: &CheckerSpec,
        builder: Builder<'_>,
        languages: &Languages,
        cancelled: Cancelled<'_>,
    ) -> Result<Self> {
        Ok(match spec {
            CheckerSpec::Tokens => Self::Tokens { tolerance: None },
            CheckerSpec::Float { tolerance } => Self::Tokens { tolerance: Some(*tolerance) },
            CheckerSpec::Lines => Self::Lines,
            CheckerSpec::Exact => Self::Exact,
            CheckerSpec::Program { protocol, source } => {
                Self::Program(Box::new(CheckerProgram::build(*protocol, source, builder, languages, cancelled)?))
            }
        })
    }

    /// What decides its verdicts beside its name: a program's source and headers.
    pub fn source_parts(&self) -> &[Vec<u8>] {
        match self {
            Self::Tokens { .. } | Self::Lines | Self::Exact => &[],
            Self::Program(program) => &program.source_parts,
        }
    }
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

    pub fn is_program(&self) -> bool {
        matches!(self.checker, Checker::Program(_))
    }

    /// As `find_mismatch`, for a value of the declared type. A checker program is given it in JSON.
    pub fn find_value_mismatch(
        &mut self,
        input: &Content,
        answer: &[u8],
        (result, result_type): (&Value, &ValueType),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Mismatch>> {
        let tolerance = match self.checker {
            Checker::Tokens { tolerance: Some(tolerance) } => *tolerance,
            Checker::Exact => 0.0,
            Checker::Tokens { tolerance: None } | Checker::Lines | Checker::Program(_) => USUAL_TOLERANCE,
        };
        if !self.is_program()
            && let Ok(mut answer) = Value::from_json(answer)
            && answer.conform(result_type).is_ok()
        {
            return Ok(compare_values(&answer, result, tolerance));
        }
        self.find_mismatch(input, answer, (result.json() + "\n").as_bytes(), cancelled)
    }

    /// `None` if the output is right. An error is the checker's own failure, and no verdict on the output.
    pub fn find_mismatch(
        &mut self,
        input: &Content,
        answer: &[u8],
        output: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Mismatch>> {
        match self.checker {
            Checker::Tokens { tolerance } => Ok(compare::tokens(answer, output, *tolerance)),
            Checker::Lines => Ok(compare::lines(answer, output)),
            Checker::Exact => Ok(compare::exact(answer, output)),
            Checker::Program(program) => {
                // Taken, so that a jail whose run went wrong is not used again.
                let mut jail = match self.jail.take() {
                    Some(jail) => jail,
                    None => program.open_jail(self.sandbox)?,
                };
                let output = &*compare::with_plain_line_ends(output);
                let objection = program.objection(&mut jail, &files::content(input)?, answer, output, cancelled)?;
                self.jail = Some(jail);
                Ok(objection.map(|message| compare::with_first_difference(message, answer, output)))
            }
        }
    }
}
