//! Draws strings: from an alphabet, a pattern or a template.

use super::arrangement::Arrangement;
use super::drawer::{Drawer, Drawn, Possible};
use super::echo::in_other_case;
use super::obstacle::Obstacle;
use super::reach::Fill;
use crate::model::Value;
use crate::problem::declared::expression::{Expression, Range};
use crate::problem::declared::form::{
    Alphabet, Form, Pattern, PatternPart, Template, TemplatePart, Text, check, word_of_scalar,
};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// A pattern with no longest string and no `length` is drawn at most so much longer than its shortest.
const MOST_BEYOND_SHORTEST: u64 = 30;
/// Not every length between a pattern's shortest and longest has a string.
const TRIES_AT_A_PATTERN: usize = 8;

impl Drawer<'_> {
    fn letter(&mut self, alphabet: &Alphabet) -> char {
        let letter = alphabet.letters()[self.position(alphabet.letters().len())];
        let other = in_other_case(letter);
        if self.style.mixes_letter_case && alphabet.contains(other) && self.random.random() { other } else { letter }
    }

    /// In a case that is to be large, no echo makes a string shorter.
    pub fn text_or_echo(&mut self, drawn: Box<str>, form: &Form) -> Value {
        let mut echo = if self.wants_echo() { self.echoes.text(&drawn, self.random) } else { None };
        if self.reach.fill != Fill::Any && self.reach.is_largest {
            echo = echo.filter(|echo| echo.len() >= drawn.len());
        }
        let echo = echo.filter(|echo| check(form, &Value::Text(echo.as_str().into()), &mut self.scope).is_ok());
        let text = echo.map_or(drawn, Into::into);
        self.echoes.hear_text(&text);
        Value::Text(text)
    }

    pub fn text(&mut self, form: &Text, measure: Option<Expression>) -> Drawn<String> {
        let arrangement = self.arrangement(measure.is_some(), !form.is_distinct);
        let mut letters = Vec::new();
        if form.is_distinct {
            letters.extend(form.alphabet.letters());
            let possible = Possible { least: 0, most: letters.len() as i128, reason: "its letters are distinct" };
            let length = self.length(&form.length, possible, measure)?;
            letters.shuffle(self.random);
            letters.truncate(length);
        } else {
            let length = self.length(&form.length, Possible::ANY, measure)?;
            letters.extend((0..length).map(|_| self.letter(&form.alphabet)));
        }

        arrangement.apply(&mut letters, self.random);
        if let (Arrangement::AllButOne(place, _), length @ 2..) = (arrangement, letters.len()) {
            let others: Vec<char> =
                form.alphabet.letters().iter().copied().filter(|&other| other != letters[0]).collect();
            letters[place.position(length)] = *others.choose(self.random).unwrap_or(&letters[0]);
        }
        if !form.is_distinct && self.wants_literal() {
            letters = self.of_literals(form, letters)?;
        }
        form.order.arrange(&mut letters);
        Ok(letters.into_iter().collect())
    }

    /// Whole words, about as long as `drawn`. A large case may be at a bound on its total, so there it is no longer.
    fn of_literals(&mut self, form: &Text, drawn: Vec<char>) -> Drawn<Vec<char>> {
        let (least, most) = self.ends(&form.length)?;
        let most = if self.reach.is_largest { drawn.len() } else { most.try_into().unwrap_or(usize::MAX) };
        let Some(mut letters) = self.literals.text(&form.alphabet, drawn.len(), most, self.random) else {
            return Ok(drawn);
        };
        letters.extend(drawn.into_iter().take(least.max(0) as usize).skip(letters.len()));
        Ok(letters)
    }

    pub fn pool_item(&mut self, input: usize) -> Drawn<Value> {
        match self.scope.input(input).map(Value::items) {
            Some(pool @ [_, ..]) => {
                let item = &pool[self.position(pool.len())];
                self.count_items(item.length().unwrap_or(0) as i128)?;
                Ok(item.clone())
            }
            _ => Err(Obstacle::Form("the array to take an item from is empty".to_owned())),
        }
    }

    pub fn filled(&mut self, template: &Template<Form>) -> Drawn<String> {
        let mut text = String::new();
        let mut places = 0..;
        for part in &template.parts {
            if !matches!(part, TemplatePart::Fixed(_)) {
                self.turn_to_place(places.next().unwrap_or_default());
            }
            match part {
                TemplatePart::Fixed(fixed) => text += fixed,
                TemplatePart::Number { range, width } => text += &format!("{:0width$}", self.whole(range)?),
                TemplatePart::Item { input, .. } => word_of_scalar(&self.pool_item(*input)?, None, &mut text),
            }
        }
        self.turn_to_place(0);
        Ok(text)
    }

    pub fn matching(
        &mut self,
        pattern: &Pattern,
        stated: Option<&Range>,
        measure: Option<Expression>,
    ) -> Drawn<String> {
        let (shortest, longest) = pattern.root.lengths();
        let usual_longest =
            if longest == Pattern::ENDLESS { shortest.saturating_add(MOST_BEYOND_SHORTEST) } else { longest };
        let usual = Range::between(shortest.into(), usual_longest.into());
        let range = stated.unwrap_or(&usual);
        let (least, most) = self.ends(range)?;

        for _ in 0..TRIES_AT_A_PATTERN {
            let possible = Possible { least: shortest.into(), most: longest.into(), reason: "no such string matches" };
            let length = self.length(range, possible, measure.clone())?;
            let mut text = String::new();
            self.write_part(&pattern.root, length as u64, &mut text);
            if (least..=most).contains(&(text.chars().count() as i128)) && pattern.matches(&text) {
                return Ok(text);
            }
            self.widen();
        }
        Err(Obstacle::Form(format!("no string of length {} was found that matches `{}`", range.text, pattern.text)))
    }

    /// Writes about `length` letters, and returns how many.
    fn write_part(&mut self, part: &PatternPart, length: u64, text: &mut String) -> u64 {
        match part {
            PatternPart::Letter(alphabet) => {
                text.push(self.letter(alphabet));
                1
            }
            PatternPart::Sequence(parts) => {
                let mut written = 0;
                for (position, part) in parts.iter().enumerate() {
                    let after = PatternPart::lengths_in_a_row(&parts[position + 1..]);
                    let share = self.share(length.saturating_sub(written), part.lengths(), after, u64::MAX);
                    written += self.write_part(part, share, text);
                }
                written
            }
            PatternPart::Choice(parts) => {
                let least_miss = parts.iter().map(|part| miss(part, length)).min().unwrap_or(0);
                let best: Vec<&PatternPart> = parts.iter().filter(|part| miss(part, length) == least_miss).collect();
                best.choose(self.random).map_or(0, |part| self.write_part(part, length, text))
            }
            PatternPart::Repeated { part, least, most } => self.write_repeated(part, (*least, *most), length, text),
        }
    }

    fn write_repeated(&mut self, part: &PatternPart, (least, most): (u64, u64), length: u64, text: &mut String) -> u64 {
        let (shortest, longest) = part.lengths();
        let fewest = length.div_ceil(longest.max(1)).clamp(least, most);
        let times = self.random.random_range(fewest..=(length / shortest.max(1)).clamp(fewest, most));

        let mut written = 0;
        for later in (0..times).rev() {
            let left = length.saturating_sub(written);
            let after = (shortest.saturating_mul(later), longest.saturating_mul(later));
            let share = self.share(left, (shortest, longest), after, 2 * left / (later + 1));
            written += self.write_part(part, share, text);
        }
        written
    }

    /// How many of the letters that are `left` go to a part, so that it and those `after` it can take them all.
    fn share(&mut self, left: u64, own: (u64, u64), after: (u64, u64), preferably_at_most: u64) -> u64 {
        let least = left.saturating_sub(after.1).clamp(own.0, own.1);
        let most = left.saturating_sub(after.0).min(preferably_at_most).clamp(least, own.1);
        self.random.random_range(least..=most)
    }
}

/// How far the part's strings are from having this length.
fn miss(part: &PatternPart, length: u64) -> u64 {
    let (shortest, longest) = part.lengths();
    length.abs_diff(length.clamp(shortest, longest))
}
