//! What drawing one input needs, and the numbers and lengths that every form is drawn from.

use super::arrangement::Arrangement;
use super::echo::Echoes;
use super::literals::Literals;
use super::obstacle::Obstacle;
use super::reach::Reach;
use super::spread::Spread;
use super::steer::Steering;
use super::style::{Magnitude, Style};
use crate::files;
use crate::model::Random;
use crate::problem::declared::expression::{Expression, Range, Scope};
use crate::problem::declared::inputs::Condition;
use rand::RngExt;

/// A value and what follows it take at least a byte each.
const MOST_ITEMS: u64 = files::CASE.bytes;
/// Chance gets so many tries to meet the conditions on a number, since steering favours their edges.
const TRIES_BEFORE_STEERING: usize = 8;
const USUAL_DECIMALS: usize = 6;

pub type Drawn<T> = Result<T, Obstacle>;

pub struct Drawer<'a> {
    pub random: &'a mut Random,
    pub scope: Scope<'a>,
    pub conditions: &'a [Condition],
    pub reach: Reach,
    /// For counts and the lengths of whole inputs, where `reach` is for the lengths within them.
    pub outer_reach: Reach,
    pub style: Style,
    /// That of the place being drawn.
    pub spread: Spread,
    pub echoes: &'a mut Echoes,
    pub literals: &'a Literals,
    /// How many items the case has had drawn, with those that were thrown away.
    pub items: &'a mut u64,
}

/// The lengths that something other than its own range allows a list.
pub struct Possible {
    pub least: i128,
    pub most: i128,
    /// Completes "it cannot have that length, since …".
    pub reason: &'static str,
}

impl Possible {
    pub const ANY: Self = Self { least: 0, most: i128::MAX, reason: "no length is negative" };
}

impl Drawer<'_> {
    /// Those of a range that has a value.
    pub fn ends(&self, range: &Range) -> Drawn<(i128, i128)> {
        let (least, most) = range.ends(&self.scope)?;
        if least > most {
            return Err(Obstacle::Form(format!("the range {} is empty", range.text)));
        }
        Ok((least, most))
    }

    pub fn whole_ends(&self, range: &Range) -> Drawn<(i128, i128)> {
        let (least, most) = self.ends(range)?;
        if i64::try_from(least).is_err() || i64::try_from(most).is_err() {
            return Err(Obstacle::Form(format!("the range {} does not fit 64 bits", range.text)));
        }
        Ok((least, most))
    }

    pub fn whole(&mut self, range: &Range) -> Drawn<i64> {
        let (least, most) = self.whole_ends(range)?;
        Ok(self.number(least, most) as i64)
    }

    pub fn number(&mut self, least: i128, most: i128) -> i128 {
        let (least, most) = self.style.magnitude.window(least, most, 0);
        let echo = if self.wants_echo() { self.echoes.number(self.random) } else { None };
        let is_allowed = |number: &i128| (least..=most).contains(number);
        let mut number = echo.filter(is_allowed).unwrap_or_else(|| self.spread.number(least, most, self.random));
        if self.wants_literal() {
            number = self.literals.number(number, self.random).filter(is_allowed).unwrap_or(number);
        }
        self.echoes.hear_number(number);
        number
    }

    pub fn wants_echo(&mut self) -> bool {
        self.style.echo_percent > 0 && self.random.random_ratio(self.style.echo_percent, 100)
    }

    pub fn wants_literal(&mut self) -> bool {
        self.style.literal_percent > 0 && self.random.random_ratio(self.style.literal_percent, 100)
    }

    /// For the place of a row or a template that is drawn next.
    pub fn turn_to_place(&mut self, place: usize) {
        self.spread = self.style.spreads[place % self.style.spreads.len()];
    }

    /// Where the style leaves too few values.
    pub fn widen(&mut self) {
        self.spread = Spread::Uniform;
        self.style = Style {
            magnitude: Magnitude::Any,
            spreads: [Spread::Uniform; 3],
            inner_arrangement: Arrangement::AsDrawn,
            literal_percent: 0,
            ..self.style
        };
    }

    /// An input that is one number. If it is a count, it grows with the reach.
    pub fn whole_input(&mut self, range: &Range, input: usize, is_count: bool) -> Drawn<i64> {
        let (least, most) = self.whole_ends(range)?;
        let measure = Expression::Input(input);
        let steering = Steering::new(&measure, self.conditions);

        let mut wanted = least;
        for _ in 0..TRIES_BEFORE_STEERING {
            wanted = match is_count {
                true => self.outer_reach.choose_length(least, most, self.random),
                false => self.number(least, most),
            };
            if steering.objection(wanted, &mut self.scope).is_none() {
                break;
            }
        }
        Ok(steering.nearest(wanted, (least, most), &mut self.scope).map_err(Obstacle::Condition)? as i64)
    }

    pub fn real(&mut self, range: &Range, decimals: Option<usize>) -> Drawn<f64> {
        let (least, most) = range.real_ends(&self.scope)?;
        if least > most {
            return Err(Obstacle::Form(format!("the range {} is empty", range.text)));
        }

        // A whole number of the smallest steps. Near zero the steps are coarse, so that such cases read well.
        let spread =
            if let Magnitude::AtMost(limit) = self.style.magnitude { Spread::NearZero(limit) } else { self.spread };
        let coarsest = if matches!(spread, Spread::NearZero(_)) { self.random.random_range(0..=1) } else { usize::MAX };
        let finest = decimals.unwrap_or(USUAL_DECIMALS);
        for decimals in [coarsest.min(finest), finest] {
            let scale = 10_u64.pow(decimals as u32) as f64;
            let [first, last] = [(least * scale).ceil(), (most * scale).floor()].map(|end| i128::from(end as i64));
            let is_within_64_bits = (least * scale).abs().max((most * scale).abs()) < i64::MAX as f64;
            if first <= last && is_within_64_bits {
                return Ok((spread.number(first, last, self.random) as f64 / scale).clamp(least, most));
            }
        }

        let share: f64 = self.random.random();
        let any = (least * (1.0 - share) + most * share).clamp(least, most);
        Ok(decimals.and_then(|decimals| format!("{any:.decimals$}").parse().ok()).unwrap_or(any))
    }

    /// A position in a list that is not empty.
    pub fn position(&mut self, length: usize) -> usize {
        self.spread.number(0, length as i128 - 1, self.random) as usize
    }

    /// `measure` is what conditions call this length, if they can name it.
    pub fn length(&mut self, range: &Range, possible: Possible, measure: Option<Expression>) -> Drawn<usize> {
        let (stated_least, stated_most) = self.ends(range)?;
        let (least, most) = (stated_least.max(possible.least), stated_most.min(possible.most));
        if least > most {
            let cause = format!("it cannot have a length of {}, since {}", range.text, possible.reason);
            return Err(Self::wrong_count(range, stated_least.max(possible.least).min(possible.most), cause));
        }

        let reach = if measure.is_some() { self.outer_reach } else { self.reach };
        let mut length = reach.choose_length(least, most, self.random);
        if let Some(measure) = &measure {
            let steering = Steering::new(measure, self.conditions);
            length = steering.nearest(length, (least, most), &mut self.scope).map_err(Obstacle::Condition)?;
        }
        self.count_items(length)
    }

    /// Where the length is simply an earlier input, that input can be changed to suit.
    pub fn wrong_count(range: &Range, better: i128, cause: String) -> Obstacle {
        match (range.only_value(), i64::try_from(better)) {
            (Some(&Expression::Input(input)), Ok(value)) => Obstacle::Count { cause, input, value },
            _ => Obstacle::Form(cause),
        }
    }

    /// Before they are made.
    pub fn count_items(&mut self, count: i128) -> Drawn<usize> {
        *self.items = self.items.saturating_add(count.try_into().unwrap_or(u64::MAX));
        if *self.items > MOST_ITEMS { Err(Obstacle::TooLarge) } else { Ok(count as usize) }
    }
}
