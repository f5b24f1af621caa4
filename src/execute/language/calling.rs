//! What the judge and a harness say to each other. `docs/languages.md` describes the protocol.

use super::spelling::depth_of;
use crate::model::{Signature, Style, Value, ValueType};
use crate::wording::beginning;
use std::time::Duration;

const LONGEST_DESCRIPTION: usize = 120;
const LONGEST_CAUSE: usize = 300;
/// How much is shown of what comes before the part of a long result that is not JSON.
const CONTEXT_BYTES: usize = 20;
const COUNT_BYTES: usize = size_of::<u32>();

/// One case of a function. A warm harness takes any number of them, one after another.
///
/// The arguments must be of the signature's types, and an `int` must fit in 32 bits.
pub fn encode_arguments(signature: &Signature, arguments: &[Value]) -> Vec<u8> {
    let mut case = Case::new();
    case.count(signature.parameters.len());
    for parameter in &signature.parameters {
        case.count(letter_of(&parameter.value_type).into());
        case.count(depth_of(&parameter.value_type));
    }
    for (parameter, argument) in signature.parameters.iter().zip(arguments) {
        case.value(argument, &parameter.value_type);
    }
    case.finish()
}

/// One case of a program, for a warm harness. `command_line` is what follows the program's name.
pub fn encode_program_case(input: &str, command_line: &[String]) -> Vec<u8> {
    let mut case = Case::new();
    case.count(command_line.len());
    for word in command_line {
        case.text(word);
    }
    case.text(input);
    case.finish()
}

fn letter_of(value_type: &ValueType) -> u8 {
    match value_type {
        ValueType::Int => b'i',
        ValueType::Long => b'l',
        ValueType::Double => b'd',
        ValueType::Boolean => b'b',
        ValueType::String => b's',
        ValueType::Array(item) => letter_of(item),
    }
}

/// The bytes of a case, after room for their number.
struct Case(Vec<u8>);

impl Case {
    fn new() -> Self {
        Self(vec![0; COUNT_BYTES])
    }

    fn count(&mut self, count: usize) {
        self.0.extend(count_bytes(count));
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.extend(text.as_bytes());
    }

    fn value(&mut self, value: &Value, value_type: &ValueType) {
        match (value, value_type) {
            (&Value::Whole(number), ValueType::Int) => self.0.extend((number as i32).to_le_bytes()),
            (&Value::Whole(number), ValueType::Long) => self.0.extend(number.to_le_bytes()),
            (&Value::Whole(number), ValueType::Double) => self.0.extend((number as f64).to_le_bytes()),
            (&Value::Real(number), ValueType::Double) => self.0.extend(number.to_le_bytes()),
            (&Value::Boolean(truth), ValueType::Boolean) => self.0.push(truth.into()),
            (Value::Text(text), ValueType::String) => self.text(text),
            (Value::List(items), ValueType::Array(item_type)) => {
                self.count(items.len());
                for item in items {
                    self.value(item, item_type);
                }
            }
            _ => panic!("{} was passed as {value_type}", value.in_words()),
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let size = count_bytes(self.0.len() - COUNT_BYTES);
        self.0[..COUNT_BYTES].copy_from_slice(&size);
        self.0
    }
}

fn count_bytes(count: usize) -> [u8; COUNT_BYTES] {
    u32::try_from(count).expect("a case is far smaller than 4 GiB").to_le_bytes()
}

/// What a harness reported.
#[derive(Debug, Default)]
pub struct Results {
    /// The CPU time that it took to read the arguments, which is not the contestant's. A fresh process reports
    /// it once the file's top level has run, just before the call.
    pub reading_time: Option<Duration>,
    /// One for each case that it finished.
    pub cases: Vec<Returned>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Returned {
    /// `kind` is the language's name for its type.
    Value { kind: String, value: Value },
    /// Something that no `Value` can hold.
    Other { kind: String, shown: String },
    /// All that a warm program printed.
    Printed(Vec<u8>),
    /// Why there is nothing to call.
    Missing(String),
    /// A warm case that did not end well. Only a fresh process can say why.
    Failed,
}

impl Results {
    /// A record that is cut short is left out.
    pub fn decode(mut stream: &[u8], style: Style) -> Self {
        let mut results = Self::default();
        while let Some((line, rest)) = split_at_first(stream, b'\n') {
            stream = rest;
            match (line.split_first(), style) {
                (Some((b'@', digits)), _) => {
                    results.reading_time = Some(Duration::from_micros(number_in(digits).unwrap_or_default().into()));
                }
                (Some((b'>', digits)), Style::Program) => {
                    let parts = number_in(digits).and_then(|size| stream.split_at_checked(size as usize));
                    let Some((printed, rest)) = parts else { break };
                    results.cases.push(Returned::Printed(printed.to_vec()));
                    stream = rest;
                }
                (Some((&mark, text)), Style::Function) => results.cases.push(decode_result(mark, text)),
                _ => results.cases.push(Returned::Failed),
            }
        }
        results
    }
}

fn split_at_first(bytes: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let place = bytes.iter().position(|&byte| byte == separator)?;
    Some((&bytes[..place], &bytes[place + 1..]))
}

fn number_in(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.parse().ok()
}

fn decode_result(mark: u8, text: &[u8]) -> Returned {
    if mark == b'#' {
        return Returned::Missing(beginning(text, LONGEST_CAUSE));
    }
    let Some((kind, body)) = split_at_first(text, b'\t') else { return Returned::Failed };
    let kind = beginning(kind, LONGEST_DESCRIPTION);

    match mark {
        b'=' => match Value::from_json(body) {
            Ok(value) => Returned::Value { kind, value },
            Err(error) => Returned::Other { kind, shown: excerpt_around(body, error.column()) },
        },
        b'?' => Returned::Other { kind, shown: beginning(body, LONGEST_DESCRIPTION) },
        _ => Returned::Failed,
    }
}

/// Shows the part that JSON lacks, such as a NaN, however far into the text it is.
fn excerpt_around(text: &[u8], place: usize) -> String {
    if place + CONTEXT_BYTES < LONGEST_DESCRIPTION {
        return beginning(text, LONGEST_DESCRIPTION);
    }
    let rest = text.get(place - CONTEXT_BYTES..).unwrap_or_default();
    format!("…{}", beginning(rest, LONGEST_DESCRIPTION))
}
