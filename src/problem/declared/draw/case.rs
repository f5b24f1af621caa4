//! Draws a whole case, trying again at other sizes until one is valid.

use super::drawer::{Drawer, Drawn};
use super::echo::Echoes;
use super::literals::Literals;
use super::obstacle::Obstacle;
use super::reach::{Fill, Reach};
use super::repair::Repair;
use super::style::{Intent, Magnitude, Style};
use crate::config::Mistake;
use crate::files;
use crate::model::{Random, Value, format_size};
use crate::problem::declared::expression::{Function, Range, Scope, Tests};
use crate::problem::declared::form::Form;
use crate::problem::declared::inputs::{Culprit, Inputs, Test};
use rand::{RngExt, SeedableRng};
use std::collections::BTreeMap;

const MOST_TRIES: u64 = 3000;
/// Trying also ends after so many items, and several times those of the first try. Unlike a time, that is the
/// same on every machine.
const MOST_ITEMS_TRIED: u64 = 10_000_000;
const FIRST_TRIES_WORTH: u64 = 12;
/// A reach that gives nothing so often is halved.
const TRIES_AT_A_REACH: u64 = 5;
const SMALL_REACH: u64 = 8;
/// One of many tests is drawn again so often, before they all are.
const TRIES_AT_A_TEST: usize = 30;
/// The first tries keep to what was asked for. The rest of those at a reach are plain, which is likeliest to be valid.
const TRIES_WITH_INTENT: u64 = 2;
const REPAIRS_PER_CONDITION: usize = 2;

struct Failure {
    culprit: Culprit,
    cause: String,
}

/// One try at a case.
struct Attempt<'a> {
    inputs: &'a Inputs,
    is_count: &'a [bool],
    reach: Reach,
    outer_reach: Reach,
    intent: Intent,
    tests: usize,
    random: &'a mut Random,
    /// Styles have a generator of their own, so that a seed gives the same ones at every reach.
    style_random: &'a mut Random,
    echoes: Echoes,
    literals: &'a Literals,
    items: u64,
    is_too_large: bool,
}

/// A case, and what it was drawn with in the end.
pub struct DrawnCase {
    pub tests: Vec<Test>,
    pub reach: Reach,
    pub intent: Intent,
}

/// The mistake names what stood in the way most often.
pub fn draw_case(
    inputs: &Inputs,
    literals: &Literals,
    reach: Reach,
    intent: Intent,
    random: &mut Random,
) -> Result<DrawnCase, Mistake> {
    let mut style_random = Random::from_rng(random);
    let literals = if intent == Intent::WithLiterals { literals.a_few(&mut style_random) } else { Literals::default() };
    let is_count = inputs.counts();
    // Under a bound on a sum or a size, the largest cases are both those of many small items and of few large ones.
    let wants_few_items = reach.is_largest && reach.fill == Fill::UpperHalf && inputs.bound_a_whole();
    let mut failures: BTreeMap<Culprit, (u64, String)> = BTreeMap::new();
    let mut items_left = MOST_ITEMS_TRIED;

    for tried in 0..MOST_TRIES {
        let reach = drifted(reach, tried, random);
        let outer_reach =
            if wants_few_items && tried < TRIES_AT_A_REACH { for_few_items(reach, random) } else { reach };
        let mut attempt = Attempt {
            inputs,
            is_count: &is_count,
            reach,
            outer_reach,
            intent: intent_of_try(intent, tried),
            tests: 1,
            random,
            style_random: &mut style_random,
            echoes: Echoes::default(),
            literals: &literals,
            items: 0,
            is_too_large: false,
        };
        let Failure { culprit, cause } = match attempt.case() {
            Ok(tests) => return Ok(DrawnCase { tests, reach, intent: attempt.intent }),
            Err(failure) if attempt.is_too_large => return Err(inputs.mistake_in(failure.culprit, &failure.cause)),
            Err(failure) => failure,
        };
        failures.entry(culprit).or_insert((0, cause)).0 += 1;

        items_left += if tried == 0 { FIRST_TRIES_WORTH * attempt.items } else { 0 };
        items_left = items_left.saturating_sub(attempt.items);
        if items_left == 0 {
            break;
        }
    }

    let tries: u64 = failures.values().map(|(times, _)| times).sum();
    let commonest = failures.into_iter().max_by_key(|(_, (times, _))| *times);
    let (culprit, (_, cause)) = commonest.expect("every try has failed");
    let advice = match culprit {
        Culprit::Condition(_) => "; if it can be met, put it into a bound, or write a generator",
        Culprit::Input(_) | Culprit::TestCount => "",
    };
    Err(inputs.mistake_in(culprit, &format!("no valid case was found in {tries} tries: {cause}{advice}")))
}

fn intent_of_try(intent: Intent, tried: u64) -> Intent {
    match tried {
        ..TRIES_WITH_INTENT => intent,
        _ if intent == Intent::Uniform || tried % TRIES_AT_A_REACH == TRIES_WITH_INTENT => Intent::Uniform,
        _ => Intent::Styled,
    }
}

/// From one item to about the square root of the most.
fn for_few_items(reach: Reach, random: &mut Random) -> Reach {
    Reach { length: 1 << random.random_range(0..=reach.length.max(1).ilog2() / 2), ..reach }
}

/// First ever smaller, since most conditions bound a size from above. Then small, with larger ones in between.
fn drifted(reach: Reach, tried: u64, random: &mut Random) -> Reach {
    let halvings = (tried / TRIES_AT_A_REACH).min(63);
    if halvings == 0 {
        return if tried <= TRIES_WITH_INTENT || reach.fill != Fill::Full {
            reach
        } else {
            Reach { fill: Fill::UpperHalf, ..reach }
        };
    }
    if reach.length >> halvings > SMALL_REACH {
        return Reach { length: reach.length >> halvings, ..reach };
    }
    let doublings = if random.random_ratio(1, 4) { random.random_range(0..=halvings.min(30)) } else { 0 };
    Reach { length: reach.length.clamp(2, SMALL_REACH) << doublings, fill: Fill::Any, is_largest: false }
}

impl Attempt<'_> {
    fn case(&mut self) -> Result<Vec<Test>, Failure> {
        self.tests = self.test_count();
        let mut tests = Vec::new();
        for _ in 0..self.tests {
            let mut test = self.test();
            for _ in 1..if self.tests > 1 { TRIES_AT_A_TEST } else { 0 } {
                if test.is_ok() || self.is_too_large {
                    break;
                }
                test = self.test();
            }
            tests.push(test?);
        }

        self.inputs.check(&tests).map_err(|invalid| Failure { culprit: invalid.culprit, cause: invalid.cause })?;
        Ok(tests)
    }

    /// Under a bound on a total, the largest cases are both those of few long tests and those of many short ones.
    fn test_count(&mut self) -> usize {
        let Some((least, most)) = self.inputs.tests.as_ref().and_then(Range::constant_ends) else { return 1 };
        let has_total = self.inputs.conditions.iter().any(|condition| condition.expression.calls(Function::Total));
        let reach = match self.random.random_range(0..3) {
            0 if has_total => Reach { length: 1, ..self.reach },
            1 if has_total => Reach { length: self.reach.length.min(SMALL_REACH), ..self.reach },
            _ => self.reach,
        };
        reach.choose_length(least, most, self.random) as usize
    }

    fn test(&mut self) -> Result<Test, Failure> {
        let styles = self.styles();
        self.echoes = Echoes::default();
        let mut values = Vec::new();
        let mut changed_counts = Vec::new();
        while values.len() < self.inputs.list.len() {
            let input = values.len();
            let drawn = self.input(&values, styles[input]);
            match drawn.and_then(|value| self.add_repaired(value, &mut values)) {
                Ok(()) => {}
                Err(Obstacle::Count { input: count, value, .. })
                    if !changed_counts.contains(&count) && self.may_be(count, value, &values) =>
                {
                    changed_counts.push(count);
                    values.truncate(count);
                    values.push(Value::Whole(value));
                }
                Err(obstacle) => return Err(self.failure(obstacle, input, &values)),
            }
        }
        Ok(values)
    }

    /// Where no length varies, the numbers themselves make a case small or large.
    fn styles(&mut self) -> Vec<Style> {
        let mut styles = Style::for_inputs(self.intent, self.inputs.list.len(), self.reach, self.style_random);
        if self.inputs.have_one_size() {
            for style in &mut styles {
                let is_high = self.style_random.random_ratio(2, 3) && self.intent == Intent::Styled;
                style.magnitude = match self.reach {
                    Reach { is_largest: false, length, .. } => Magnitude::AtMost(length),
                    Reach { fill: Fill::Full | Fill::UpperHalf, .. } if is_high => Magnitude::UpperHalf,
                    _ => Magnitude::Any,
                };
            }
        }
        styles
    }

    fn may_be(&self, input: usize, value: i64, values: &[Value]) -> bool {
        let Form::Whole { range, .. } = &self.inputs.list[input].form else { return false };
        range.ends(&Scope::new(values)).is_ok_and(|(least, most)| (least..=most).contains(&value.into()))
    }

    fn input(&mut self, earlier: &[Value], style: Style) -> Drawn<Value> {
        let input = earlier.len();
        let mut drawer = Drawer {
            random: self.random,
            scope: Scope::new(earlier).among(Tests::Alike(self.tests)),
            conditions: &self.inputs.conditions,
            reach: self.reach.with_fill(style.inner_fill),
            outer_reach: self.outer_reach.with_fill(style.fill),
            style,
            spread: style.spreads[0],
            echoes: &mut self.echoes,
            literals: self.literals,
            items: &mut self.items,
        };
        drawer.count_items(1)?;
        match &self.inputs.list[input].form {
            Form::Whole { range, .. } => drawer.whole_input(range, input, self.is_count[input]).map(Value::Whole),
            form => drawer.value_patiently(form, Some(input)),
        }
    }

    /// Adds the value, changed if need be to meet the conditions that can now be worked out.
    fn add_repaired(&mut self, value: Value, values: &mut Vec<Value>) -> Drawn<()> {
        let input = values.len();
        values.push(value);
        let conditions = &self.inputs.conditions;
        let mut repairs_left = REPAIRS_PER_CONDITION * conditions.len();
        loop {
            let scope = Scope::new(values).among(Tests::Alike(self.tests));
            let unmet =
                conditions.iter().position(|condition| condition.last_input == input && condition.is_unmet(&scope));
            let Some(unmet) = unmet else { return Ok(()) };

            let mut repair =
                Repair { form: &self.inputs.list[input].form, input, scope, conditions, random: self.random };
            match repair.toward(&conditions[unmet].expression) {
                Some(repaired) if repairs_left > 0 => values[input] = repaired,
                _ => return Err(Obstacle::Condition(unmet)),
            }
            repairs_left -= 1;
        }
    }

    fn failure(&mut self, obstacle: Obstacle, input: usize, values: &[Value]) -> Failure {
        match obstacle {
            Obstacle::Form(cause) | Obstacle::Count { cause, .. } => Failure { culprit: Culprit::Input(input), cause },
            Obstacle::Condition(number) => {
                let condition = &self.inputs.conditions[number];
                let cause = condition.why_unmet(&Scope::new(values));
                let cause = cause.unwrap_or_else(|| format!("`{}` does not hold", condition.text));
                Failure { culprit: Culprit::Condition(number), cause }
            }
            Obstacle::TooLarge => {
                self.is_too_large = true;
                let cause = format!("a case would pass the limit of {}", format_size(files::CASE.bytes));
                Failure { culprit: Culprit::Input(input), cause }
            }
        }
    }
}
