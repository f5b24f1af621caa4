//! The function that contestants write, and the values that it is called with.

use serde::Serialize;
use std::fmt;

/// The function returns a whole number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub value_type: ValueType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum ValueType {
    Integer,
    /// Rows of whole numbers.
    Grid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Integer(i64),
    Grid(Vec<Vec<i64>>),
}

impl Signature {
    pub fn new(name: &str, parameters: &[(&str, ValueType)]) -> Self {
        let parameters = parameters.iter().map(|&(name, value_type)| Parameter { name: name.to_owned(), value_type });
        Self { name: name.to_owned(), parameters: parameters.collect() }
    }
}

/// `solution(heights, gap)`
impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        write!(formatter, "{}({})", self.name, names.join(", "))
    }
}
