//! Turns a case into the bytes that a submission reads.

use super::converted_inputs::ConvertedInputs;
use crate::execute::language::{encode_arguments, encode_program_case};
use crate::execute::sandbox::StandardInput;
use crate::files;
use crate::model::{Case, Error, Input, Result, Style, Value};
use crate::problem::Problem;
use crate::suite::input_of_case;
use std::borrow::Cow;
use std::fs::File;

/// What a run reads.
pub enum CaseInput<'a> {
    Bytes(Cow<'a, [u8]>),
    File(File),
}

impl CaseInput<'_> {
    pub fn as_standard_input(&self) -> StandardInput<'_> {
        match self {
            Self::Bytes(bytes) => StandardInput::Bytes(bytes),
            Self::File(file) => StandardInput::File(file),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Feed<'a> {
    pub problem: Option<&'a dyn Problem>,
    pub style: Style,
    pub converted: Option<&'a ConvertedInputs>,
}

impl Feed<'_> {
    pub fn input_of<'c>(&self, case: &'c Case) -> Result<CaseInput<'c>> {
        let problem = self.problem;
        if self.style == Style::Function {
            let signature = problem.and_then(Problem::signature).ok_or_else(|| no_arguments(case))?;
            self.convert(case, || Ok(encode_arguments(signature, &self.arguments(case)?)))
        } else if let Some(translation) = problem.and_then(Problem::translation) {
            self.convert(case, || Ok(translation.program_input(&input_of_case(case)?)?.text.as_bytes().to_vec()))
        } else if let Some(file) = files::open_if_clean(&case.input)? {
            Ok(CaseInput::File(file))
        } else {
            Ok(CaseInput::Bytes(files::content(&case.input)?))
        }
    }

    fn convert(&self, case: &Case, conversion: impl FnOnce() -> Result<Vec<u8>>) -> Result<CaseInput<'static>> {
        let bytes = match self.converted {
            Some(converted) => converted.get(case, self.style, conversion)?,
            None => conversion()?,
        };
        Ok(CaseInput::Bytes(bytes.into()))
    }

    pub fn arguments(&self, case: &Case) -> Result<Vec<Value>> {
        self.problem.ok_or_else(|| no_arguments(case))?.arguments(&input_of_case(case)?)
    }

    pub fn encode_warm(&self, input: &Input) -> Result<Vec<u8>> {
        let problem = self.problem.ok_or_else(|| Error::judge("only a known problem is run warm"))?;
        Ok(match (self.style, problem.signature(), problem.translation()) {
            (Style::Function, Some(signature), _) => encode_arguments(signature, &problem.arguments(input)?),
            (_, _, Some(translation)) => encode_program_case(&translation.program_input(input)?.text, &[]),
            _ => encode_program_case(&input.text, &[]),
        })
    }
}

fn no_arguments(case: &Case) -> Error {
    Error::judge(format!("{} cannot be turned into arguments", case.name))
}
