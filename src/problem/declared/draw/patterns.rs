//! Gives drawn items the pattern that their style asks for, as far as their form allows it.

use super::arrangement::{Arrangement, Oddity};
use super::drawer::{Drawer, Drawn};
use super::style::Linking;
use crate::model::Value;
use crate::problem::declared::form::{Array, Form, check};
use rand::RngExt;
use std::collections::HashSet;

impl Drawer<'_> {
    /// `is_whole_input` tells an input's own items from those within them.
    pub fn arrangement(&self, is_whole_input: bool, may_repeat: bool) -> Arrangement {
        let wanted = if is_whole_input { self.style.arrangement } else { self.style.inner_arrangement };
        if wanted.repeats_items() && !may_repeat { Arrangement::AsDrawn } else { wanted }
    }

    pub fn arrange_numbers(&mut self, numbers: &mut [i64], arrangement: Arrangement, (least, most): (i128, i128)) {
        arrangement.apply(numbers, self.random);
        if let (Arrangement::AllButOne(place, oddity), [usual, _, ..]) = (arrangement, &*numbers) {
            let usual = i128::from(*usual);
            let odd = match oddity {
                Oddity::Far if usual == most => least,
                Oddity::Far => most,
                Oddity::Balancing => self.echoes.sum + usual * (numbers.len() as i128 - 1),
                Oddity::By(difference) => usual + i128::from(difference),
                Oddity::Any => self.random.random_range(least..=most),
            };
            numbers[place.position(numbers.len())] = odd.clamp(least, most) as i64;
        }
    }

    pub fn arrange_items(&mut self, items: &mut [Value], array: &Array, is_whole_input: bool) -> Drawn<()> {
        // Such an item is valid only at the position that it was drawn for.
        if array.has_index {
            return Ok(());
        }
        self.link_rows(items, array);
        let arrangement = self.arrangement(is_whole_input, !array.is_distinct && array.distinct_places.is_empty());
        arrangement.apply(items, self.random);
        if let (Arrangement::AllButOne(place, _), 2..) = (arrangement, items.len()) {
            self.widen();
            items[place.position(items.len())] = self.value_patiently(&array.each, None)?;
        }
        Ok(())
    }

    /// A row stays as it is where the linked one would not be valid.
    fn link_rows(&mut self, rows: &mut [Value], array: &Array) {
        let Form::Row(form) = &array.each else { return };
        let [Form::Whole { range, .. }, Form::Whole { .. }, ..] = &form.places[..] else { return };
        let Ok((least, _)) = self.whole_ends(range) else { return };
        if self.style.linking == Linking::None || !array.distinct_places.is_empty() {
            return;
        }

        let mut taken: HashSet<Value> = if array.is_distinct { rows.iter().cloned().collect() } else { HashSet::new() };
        for at in 0..rows.len() {
            let mut places = rows[at].items().to_vec();
            match self.style.linking {
                Linking::None => {}
                Linking::Forward => places[..2].sort_unstable(),
                Linking::Chain => places[0] = rows[at.saturating_sub(1)].items()[1].clone(),
                Linking::Steps => {
                    places[0] = Value::Whole((least as i64).saturating_add(at as i64));
                    places[1] = Value::Whole((least as i64).saturating_add(at as i64 + 1));
                }
            }
            let linked = Value::List(places);
            if check(&array.each, &linked, &mut self.scope).is_ok()
                && (!array.is_distinct || taken.insert(linked.clone()))
            {
                rows[at] = linked;
            }
        }
    }
}
