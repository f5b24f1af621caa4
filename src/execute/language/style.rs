//! Tells a function from a program, by the outline of its code.

use super::definition::{Callee, Functions, Methods};
use super::syntax::{Function, Outline, PossibleFunction, Scope};
use crate::model::{Signature, Style, ValueType};

/// What a file turns out to be. The last two are refused, and hold the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Answer(Style),
    /// It runs, but cannot be answering the case.
    ProgramWithoutInput(String),
    Neither(String),
}

impl Form {
    pub fn style(&self) -> Option<Style> {
        match self {
            Self::Answer(style) => Some(*style),
            Self::ProgramWithoutInput(_) => Some(Style::Program),
            Self::Neither(_) => None,
        }
    }

    /// Why the file is not judged, even if it compiles.
    pub fn refusal(&self) -> Option<&str> {
        match self {
            Self::Answer(_) => None,
            Self::ProgramWithoutInput(cause) | Self::Neither(cause) => Some(cause),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub form: Form,
    /// For the log.
    pub reason: &'static str,
    /// The line that the reason speaks of.
    pub line: Option<usize>,
}

impl Choice {
    pub fn program(reason: &'static str, line: Option<usize>) -> Self {
        Self { form: Form::Answer(Style::Program), reason, line }
    }

    fn function(reason: &'static str, line: usize) -> Self {
        Self { form: Form::Answer(Style::Function), reason, line: Some(line) }
    }

    pub fn neither(cause: String) -> Self {
        Self { form: Form::Neither(cause), reason: "it fits no style", line: None }
    }
}

/// A file's outline, held against the function that the problem asks for.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub outline: &'a Outline,
    pub functions: &'a Functions,
    pub signature: &'a Signature,
}

impl<'a> Candidate<'a> {
    /// The first rule that applies decides.
    pub fn choose_style(self) -> Choice {
        let outline = self.outline;
        if !self.signature.expects_programs {
            let choice = self.as_function();
            if choice.form.refusal().is_none() {
                return choice;
            }
        }
        if outline.reading_line.is_some() && !self.has_official_function() {
            return Choice::program("it reads standard input", outline.reading_line);
        }

        if let Some(choice) = self.by_declaration().or_else(|| self.by_rejected_code()) {
            return choice;
        }
        // In a script any variable may hold the function. Beside a `main`, it seldom does.
        if outline.is_script()
            && let Some(choice) = self.by_other_name()
        {
            return choice;
        }

        if outline.start_line.is_some() && outline.possible_reading_line.is_some() {
            return Choice::program("it has no function, and may read standard input", outline.possible_reading_line);
        }

        if let Some(choice) = self.by_other_name() {
            return choice;
        }
        if outline.start_line.is_some() && self.misnamed().is_none() {
            return Choice {
                form: Form::ProgramWithoutInput(self.what_is_missing()),
                reason: "it runs, but has no function and reads nothing",
                line: outline.start_line,
            };
        }
        Choice::neither(self.what_is_missing())
    }

    /// For a file that is to be a function, whatever else it does.
    pub fn as_function(self) -> Choice {
        let choice = self.by_declaration().or_else(|| self.by_rejected_code()).or_else(|| self.by_other_name());
        choice.unwrap_or_else(|| Choice::neither(self.what_is_missing()))
    }

    /// The declaration that the harness will call.
    pub fn function(self) -> Option<&'a Function> {
        let is_at_top_level = |function: &&Function| function.scope == Scope::TopLevel;
        self.callable().find(is_at_top_level).or_else(|| self.callable().next())
    }

    pub fn callee(self) -> Callee<'a> {
        let declaration = self.function();
        let receiver = declaration.and_then(|function| self.functions.methods.receiver(function));
        Callee { signature: self.signature, name: self.name(), declaration, receiver: receiver.unwrap_or_default() }
    }

    /// The function's name as the file spells it. The problem's own spelling comes first.
    fn name(self) -> &'a str {
        let declared = self.signature.name.as_str();
        let mut names = self.outline.declarations.functions.iter().map(|function| function.name.as_str());
        if !self.functions.respells_names || names.clone().any(|name| name == declared) {
            return declared;
        }
        let letters = |name: &str| name.replace('_', "").to_lowercase();
        names.find(|name| letters(name) == letters(declared)).unwrap_or(declared)
    }

    fn namesakes(self) -> impl Iterator<Item = &'a Function> {
        self.outline.declarations.functions_named(self.name())
    }

    fn is_out_of_reach(self, function: &Function) -> bool {
        // Where the grammar lost its way, it may have missed the end of a class.
        self.functions.methods.receiver(function).is_none() && self.outline.is_complete
    }

    fn callable(self) -> impl Iterator<Item = &'a Function> {
        let count = self.signature.parameters.len();
        self.namesakes().filter(move |function| function.takes(count) && !self.is_out_of_reach(function))
    }

    /// Where the function may stand in code that the grammar rejects.
    fn possible_functions(self) -> Vec<&'a PossibleFunction> {
        if self.namesakes().any(|function| function.is_complete) {
            return Vec::new();
        }
        self.outline.possible_functions(&self.signature.name).collect()
    }

    /// Arrays decide, as a helper seldom takes them just so. With no arrays, every parameter must agree.
    fn has_official_function(self) -> bool {
        let Some(official_type) = self.functions.official_type else { return false };
        let types = self.signature.parameters.iter().map(|parameter| &parameter.value_type);
        let is_array = |value_type: &ValueType| matches!(value_type, ValueType::Array(_));
        let has_arrays = types.clone().any(is_array);
        let deciding: Vec<(usize, String)> = types
            .enumerate()
            .filter(|(_, value_type)| is_array(value_type) || !has_arrays)
            .map(|(index, value_type)| (index, official_type(value_type)))
            .collect();

        let is_official = |function: &Function| {
            let is_in_official_place =
                function.class().is_none() || matches!(self.functions.methods, Methods::OfAnyClass(_));
            is_in_official_place
                && deciding.iter().all(|(index, official)| {
                    function.parameters.get(*index).is_some_and(|declared| {
                        mentions(&self.outline.declarations.without_aliases(&declared.written_type), official)
                    })
                })
        };
        let may_be_official =
            |function: &PossibleFunction| deciding.iter().all(|(_, official)| mentions(&function.parameters, official));
        self.callable().any(is_official) || self.possible_functions().into_iter().any(may_be_official)
    }

    fn by_declaration(self) -> Option<Choice> {
        Some(Choice::function("it defines the function", self.function()?.line))
    }

    /// `solution = fewest`, or `export { fewest as solution }`.
    fn by_other_name(self) -> Option<Choice> {
        let name = &self.signature.name;
        let declarations = &self.outline.declarations;
        let variable = declarations.variables.iter().find(|variable| variable.is_top_level && variable.name == *name);
        if let Some(variable) = variable {
            return Some(Choice::function("it gives the function's name to a value", variable.line));
        }

        // Exporting a function does not mend its parameters.
        if self.namesakes().any(|function| function.class().is_none()) {
            return None;
        }
        let export = declarations.exports.iter().find(|export| export.name.as_ref().is_none_or(|own| own == name))?;
        Some(Choice::function("it exports the function", export.line))
    }

    /// Grammars reject some valid code, so the compiler is left to say whether the function is there.
    fn by_rejected_code(self) -> Option<Choice> {
        let line = self.possible_functions().first()?.line;
        Some(Choice::function("code that the grammar rejects may define the function", line))
    }

    /// A function with the right number of parameters, whose first is named as the problem names it.
    fn misnamed(self) -> Option<&'a Function> {
        let wanted = &self.signature.parameters;
        let first_name = &wanted.first()?.name;
        self.outline.declarations.functions.iter().find(|function| {
            function.parameters.len() == wanted.len() && function.parameters[0].name.contains(first_name)
        })
    }

    fn what_is_missing(self) -> String {
        let signature = self.signature;
        match (self.namesakes().next(), self.misnamed()) {
            (Some(function), _) if self.is_out_of_reach(function) => {
                format!("expected {signature} at the top level, but it is a method of a class")
            }
            (Some(function), _) => {
                let wanted = signature.parameters.len();
                format!("expected {signature} with {wanted} parameters, but it has {}", function.parameters.len())
            }
            (None, Some(function)) => {
                format!("no function {signature} is defined; is `{}` meant to be it?", function.name)
            }
            (None, None) => format!("no function {signature} is defined, and nothing reads standard input"),
        }
    }
}

/// Whether the code names the type, whatever its spaces and with or without C++'s namespace.
fn mentions(code: &str, official_type: &str) -> bool {
    let plain = |text: &str| text.replace("std::", "").replace(' ', "");
    plain(code).contains(&plain(official_type))
}
