//! All that `inputs`, `where` and `tests` say: which values make a valid case.

use super::expression::{Expression, Function, Names, Range, Scope, Tests, Unevaluable, is_name, parse_expression};
use super::form::{DeclaredInput, Form, FormReader, Kind, check};
use crate::config::{Declaration, FormEntry, Mistake};
use crate::model::{Signature, Value, ValueType};
use crate::wording::closest_spelling;
use indexmap::IndexMap;

/// A value for each input, in the order of the declaration. A case has one test, unless `tests` is given.
pub type Test = Vec<Value>;

pub struct Inputs {
    pub list: Vec<DeclaredInput>,
    pub conditions: Vec<Condition>,
    pub tests: Option<Range>,
}

/// An entry of `where`, or a part of one between `and`s.
pub struct Condition {
    pub expression: Expression,
    /// The place and the text of the whole entry.
    pub entry: usize,
    pub text: String,
    /// The last input that it names.
    pub last_input: usize,
}

/// Why some values are not a case.
pub struct Invalid {
    pub test: usize,
    pub culprit: Culprit,
    /// The item of the input that is at fault, if one is.
    pub item: Option<usize>,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Culprit {
    TestCount,
    Input(usize),
    Condition(usize),
}

impl Inputs {
    pub fn read(
        declaration: &Declaration,
        entries: &IndexMap<String, FormEntry>,
        signature: Option<&Signature>,
    ) -> Result<Self, Mistake> {
        let list = read_forms(entries, signature).map_err(|mistake| mistake.under("inputs"))?;
        let tests =
            declaration.tests.as_deref().map(read_tests).transpose().map_err(|mistake| mistake.under("tests"))?;
        let mut inputs = Self { list, conditions: Vec::new(), tests };

        for (entry, text) in declaration.conditions.iter().flat_map(|texts| &texts.0).enumerate() {
            let conditions = inputs.read_condition(entry, text);
            inputs.conditions.extend(conditions.map_err(|cause| Mistake::new(cause).in_item(entry).under("where"))?);
        }
        Ok(inputs)
    }

    pub fn names(&self) -> Names {
        let inputs = self.list.iter().map(|input| input.name.clone()).collect();
        Names { inputs, earlier: self.list.len(), locals: Vec::new() }
    }

    fn read_condition(&self, entry: usize, text: &str) -> Result<Vec<Condition>, String> {
        let mut conditions = Vec::new();
        for expression in parse_expression(text, &self.names())?.conjuncts() {
            let last_input = expression.inputs().pop().ok_or_else(|| format!("a part of `{text}` names no input"))?;
            if expression.calls(Function::Total) && self.tests.is_none() {
                return Err(
                    "`total` adds up the tests of one file, and the problem has no `tests`; use `sum`".to_owned()
                );
            }
            if expression.calls(Function::Total) && expression.names_an_input_outside_totals() {
                return Err(
                    "a condition on a `total` is about all tests, so it cannot name one test's input".to_owned()
                );
            }
            conditions.push(Condition { expression, entry, text: text.trim().to_owned(), last_input });
        }
        Ok(conditions)
    }

    /// Where in the `problem` section it is declared.
    pub fn mistake_in(&self, culprit: Culprit, cause: &str) -> Mistake {
        match culprit {
            Culprit::TestCount => Mistake::new(cause).under("tests"),
            Culprit::Input(input) => Mistake::new(cause).under(&self.list[input].name).under("inputs"),
            Culprit::Condition(condition) => {
                Mistake::new(cause).in_item(self.conditions[condition].entry).under("where")
            }
        }
    }

    pub fn check(&self, tests: &[Test]) -> Result<(), Invalid> {
        if let Some((least, most)) = self.tests.as_ref().and_then(Range::constant_ends)
            && !(least..=most).contains(&(tests.len() as i128))
        {
            let cause = format!("the number of tests is {}, expected {least}..{most}", tests.len());
            return Err(Invalid { test: 0, culprit: Culprit::TestCount, item: None, cause });
        }
        (0..tests.len()).try_for_each(|test| self.check_test(tests, test))
    }

    fn check_test(&self, tests: &[Test], test: usize) -> Result<(), Invalid> {
        let mut scope = Scope::new(&tests[test]).among(Tests::All(tests));
        for (index, (input, value)) in self.list.iter().zip(&tests[test]).enumerate() {
            if let Err(violation) = check(&input.form, value, &mut scope) {
                let item = violation.place.first().copied();
                return Err(Invalid {
                    test,
                    culprit: Culprit::Input(index),
                    item,
                    cause: violation.describe(&input.name),
                });
            }
        }

        for (index, condition) in self.conditions.iter().enumerate() {
            // A total is the same for every test, and takes them all to work out.
            let is_settled = test > 0 && condition.expression.calls(Function::Total);
            if !is_settled && let Some(cause) = condition.why_unmet(&scope) {
                return Err(Invalid { test, culprit: Culprit::Condition(index), item: None, cause });
            }
        }
        Ok(())
    }

    /// For each input, whether it is a number that decides how large others are.
    pub fn counts(&self) -> Vec<bool> {
        let mut is_count = vec![false; self.list.len()];
        for (index, input) in self.list.iter().enumerate().rev() {
            let mut ranges = input.form.size_ranges();
            if let (Form::Whole { range, .. }, true) = (&input.form, is_count[index]) {
                ranges.push(range);
            }
            for used in ranges.iter().flat_map(|range| range.expressions()).flat_map(Expression::inputs) {
                is_count[used] |= self.list[used].form.kind() == Kind::Whole;
            }
        }
        is_count
    }

    pub fn greatest_count(&self, tests: &[Test]) -> u64 {
        let is_count = self.counts();
        let counts = tests.iter().flat_map(|test| test.iter().zip(&is_count)).filter(|(_, is_count)| **is_count);
        counts.filter_map(|(value, _)| value.whole()).map(i64::unsigned_abs).max().unwrap_or(0)
    }

    /// Whether some array's items share a bound on their sum or their size.
    pub fn bound_a_whole(&self) -> bool {
        let is_on_whole = |expression: &Expression| expression.calls(Function::Sum) || expression.calls(Function::Size);
        self.conditions.iter().any(|condition| is_on_whole(&condition.expression))
            || self.list.iter().any(|input| matches!(&input.form, Form::Array(array) if array.sum.is_some()))
    }

    /// Whether all cases hold equally many values, so that a case is large by its numbers alone.
    pub fn have_one_size(&self) -> bool {
        let mut ranges = self.list.iter().flat_map(|input| input.form.size_ranges());
        ranges.all(|range| range.constant_ends().is_some_and(|(least, most)| least == most))
    }
}

impl Condition {
    /// One that needs an input that is not known yet is not unmet.
    pub fn is_unmet(&self, scope: &Scope<'_>) -> bool {
        !matches!(scope.holds(&self.expression), Ok(true) | Err(Unevaluable::NotYetKnown))
    }

    pub fn why_unmet(&self, scope: &Scope<'_>) -> Option<String> {
        match scope.holds(&self.expression) {
            Ok(true) | Err(Unevaluable::NotYetKnown) => None,
            Ok(false) => Some(format!("`{}` does not hold", self.text)),
            Err(cause) => Some(format!("`{}` cannot be worked out: {cause}", self.text)),
        }
    }
}

fn read_tests(text: &str) -> Result<Range, Mistake> {
    let range = Range::parse(text, &Names::default()).map_err(Mistake::new)?;
    match range.constant_ends() {
        Some((1.., _)) if !range.has_a_fraction() => Ok(range),
        _ => Err(Mistake::new(format_args!("expected whole numbers from 1 up, found `{text}`"))),
    }
}

fn read_forms(
    entries: &IndexMap<String, FormEntry>,
    signature: Option<&Signature>,
) -> Result<Vec<DeclaredInput>, Mistake> {
    let parameters = signature.map_or(&[][..], |signature| &signature.parameters);

    // A `boolean` needs no entry. It comes first, so that any bound may use it.
    let mut list = Vec::new();
    for parameter in parameters.iter().filter(|parameter| !entries.contains_key(&parameter.name)) {
        if parameter.value_type != ValueType::Boolean {
            return Err(missing_form(&parameter.name, entries, signature));
        }
        list.push(DeclaredInput { name: parameter.name.clone(), form: Form::Boolean });
    }

    let names: Vec<String> = list.iter().map(|input| &input.name).chain(entries.keys()).cloned().collect();
    for (name, entry) in entries {
        if !is_name(name) {
            return Err(
                Mistake::in_key(format_args!("expected a name of letters, digits and `_`, found `{name}`")).under(name)
            );
        }
        let declared =
            parameters.iter().find(|parameter| parameter.name == *name).map(|parameter| &parameter.value_type);
        let names = Names { inputs: names.clone(), earlier: list.len(), locals: Vec::new() };
        let form = FormReader { names, earlier: &list }.read(entry, declared).map_err(|mistake| mistake.under(name))?;
        list.push(DeclaredInput { name: name.clone(), form });
    }
    if list.is_empty() { Err(Mistake::new("expected at least one input")) } else { Ok(list) }
}

fn missing_form(parameter: &str, entries: &IndexMap<String, FormEntry>, signature: Option<&Signature>) -> Mistake {
    let is_parameter =
        |name: &&str| signature.iter().flat_map(|signature| &signature.parameters).any(|known| known.name == *name);
    let mut others = entries.keys().map(String::as_str).filter(|name| !is_parameter(name));
    match closest_spelling(parameter, others.clone()).or_else(|| others.next()) {
        Some(other) => {
            Mistake::new(format_args!("the parameter `{parameter}` has no form; is `{other}` meant for it?"))
        }
        None => Mistake::new(format_args!("the parameter `{parameter}` has no form")),
    }
}
