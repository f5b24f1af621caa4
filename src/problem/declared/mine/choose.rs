//! Picks a group's cases one at a time, each for the most that is still wanted for its size.

use super::catch::{Catches, Record};
use super::goal::Goal;
use super::pool::{Candidate, Pool};
use super::want::Want;
use std::collections::{BTreeMap, HashMap};

/// A case is worth half as much once so many chosen ones have its answer.
const SAME_ANSWERS_TO_HALVE: f64 = 4.0;
/// Or are of its family.
const RELATIVES_TO_HALVE: f64 = 2.0;
/// Or once its text has been doubled in length so often.
const DOUBLINGS_TO_HALVE: f64 = 5.0;
const SHORT_TEXT: f64 = 16.0;
const REASONS_KEPT: usize = 3;

pub struct Choice {
    pub candidate: usize,
    /// What was most wanted of it. The first gives it its name.
    pub reasons: Vec<Want>,
}

struct Need {
    want: Want,
    rarity: f64,
    times_met: usize,
}

impl Need {
    fn worth(&self) -> f64 {
        self.rarity * self.want.weights().get(self.times_met).unwrap_or(&0.0)
    }
}

struct Chooser<'a> {
    pool: &'a Pool<'a>,
    needs: Vec<Need>,
    /// For each candidate that may still be chosen, the needs that it meets.
    meets: BTreeMap<usize, Vec<usize>>,
    /// How much a candidate's size counts for or against it.
    factors: Vec<f64>,
    answers_chosen: HashMap<&'a str, usize>,
    /// By founder.
    families_chosen: HashMap<usize, usize>,
}

/// At most `count` candidates, the most wanted first.
pub fn choose(pool: &Pool<'_>, catches: &Catches<'_>, count: usize, is_large: bool) -> Vec<Choice> {
    // A small case is one that the reference answers soon.
    let mut among: Vec<usize> =
        (0..pool.candidates.len()).filter(|&number| pool.candidates[number].answer().is_some()).collect();
    if is_large || among.len() < count {
        among = (0..pool.candidates.len()).collect();
    }

    let mut chooser = Chooser::new(pool, catches, &among, is_large);
    let mut choices = Vec::new();
    while choices.len() < count {
        // Required wants take no more than their share of a group, unless it is there for them.
        let required = chooser.next_required().filter(|_| is_large || choices.len() < count.div_ceil(4));
        let Some(candidate) = chooser.best(required) else { break };
        choices.push(chooser.take(candidate, required));
    }
    choices
}

impl<'a> Chooser<'a> {
    fn new(pool: &'a Pool<'a>, catches: &Catches<'_>, among: &[usize], is_large: bool) -> Self {
        let mut meets: BTreeMap<usize, Vec<usize>> = among.iter().map(|&number| (number, Vec::new())).collect();
        let mut needs = Vec::new();
        for (want, holders) in holders_of_wants(pool, catches, among, is_large) {
            let tried = match want {
                Want::Mutant(mutant) => catches.mutants[mutant].tried.len(),
                _ => among.len(),
            };
            let is_one_of_a_kind =
                want.is_required() || matches!(want, Want::ExtremeForSize(..) | Want::Replayed(_) | Want::Delicate(_));
            let rarity = if is_one_of_a_kind { 4.0 } else { 0.25 + (tried as f64 / holders.len() as f64).log2() };
            for holder in holders {
                meets.entry(holder).and_modify(|met| met.push(needs.len()));
            }
            needs.push(Need { want, rarity, times_met: 0 });
        }

        let most_bulk = pool.candidates.iter().map(|candidate| pool.bulk_of(candidate)).fold(1, u64::max) as f64;
        let most_steps = pool.candidates.iter().map(Candidate::steps).fold(1, u64::max) as f64;
        let factor = |candidate: &Candidate| match is_large {
            true => (0.25 + pool.bulk_of(candidate) as f64 / most_bulk) * (0.5 + candidate.steps() as f64 / most_steps),
            false => 1.0 / (1.0 + (1.0 + candidate.input.text.len() as f64 / SHORT_TEXT).log2() / DOUBLINGS_TO_HALVE),
        };
        Self {
            pool,
            needs,
            meets,
            factors: pool.candidates.iter().map(factor).collect(),
            answers_chosen: HashMap::new(),
            families_chosen: HashMap::new(),
        }
    }

    fn next_required(&self) -> Option<usize> {
        let is_open =
            |need: &Need| need.times_met == 0 && (need.want.is_required() || matches!(need.want, Want::Submission(_)));
        let open = (0..self.needs.len()).filter(|&need| is_open(&self.needs[need]));
        open.filter(|need| self.meets.values().any(|met| met.contains(need)))
            .min_by_key(|&need| urgency(&self.needs[need].want))
    }

    fn best(&self, required: Option<usize>) -> Option<usize> {
        let worths: Vec<f64> = self.needs.iter().map(Need::worth).collect();
        let worth = |number: usize, met: &[usize]| {
            let same_answers = self.pool.candidates[number].answer().and_then(|answer| self.answers_chosen.get(answer));
            let relatives = self.families_chosen.get(&self.pool.founder_of(number));
            let repetition = 1.0
                + *same_answers.unwrap_or(&0) as f64 / SAME_ANSWERS_TO_HALVE
                + *relatives.unwrap_or(&0) as f64 / RELATIVES_TO_HALVE;
            (1.0 + met.iter().map(|&need| worths[need]).sum::<f64>()) * self.factors[number] / repetition
        };
        let allowed = self.meets.iter().filter(|(_, met)| required.is_none_or(|need| met.contains(&need)));
        allowed
            .map(|(&number, met)| (worth(number, met), number))
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, number)| number)
    }

    fn take(&mut self, candidate: usize, required: Option<usize>) -> Choice {
        let mut met = self.meets.remove(&candidate).unwrap_or_default();
        met.sort_by(|&a, &b| {
            let is_required = |need: usize| required == Some(need);
            is_required(b).cmp(&is_required(a)).then(self.needs[b].worth().total_cmp(&self.needs[a].worth()))
        });
        let can_name_it = |&need: &usize| self.needs[need].want.is_telling() && self.needs[need].worth() > 0.0;
        if let Some(first) = met.iter().position(can_name_it) {
            met[..=first].rotate_right(1);
        }
        let reasons = met.iter().take(REASONS_KEPT).map(|&need| self.needs[need].want.clone()).collect();

        met.into_iter().for_each(|need| self.needs[need].times_met += 1);
        if let Some(answer) = self.pool.candidates[candidate].answer() {
            *self.answers_chosen.entry(answer).or_default() += 1;
        }
        *self.families_chosen.entry(self.pool.founder_of(candidate)).or_default() += 1;
        Choice { candidate, reasons }
    }
}

/// A small group may have no room for all that is required. What most inputs have is likely to come unasked.
fn urgency(want: &Want) -> u8 {
    match want {
        Want::Shape(_) => 1,
        Want::Submission(_) => 2,
        Want::Extreme(Goal::SmallestAnswer) => 5,
        Want::SmallestInput | Want::Extreme(_) => 3,
        Want::Even => 6,
        _ => 4,
    }
}

fn holders_of_wants(
    pool: &Pool<'_>,
    catches: &Catches<'_>,
    among: &[usize],
    is_large: bool,
) -> BTreeMap<Want, Vec<usize>> {
    let mut own: BTreeMap<&Want, Vec<usize>> = BTreeMap::new();
    for &number in among {
        pool.candidates[number].wants.iter().for_each(|want| own.entry(want).or_default().push(number));
    }
    let mut holders: BTreeMap<Want, Vec<usize>> =
        own.into_iter().map(|(want, holders)| (want.clone(), holders)).collect();

    let common = pool.common_answers();
    for kind in common.iter().map(Some).chain([None]) {
        let has_kind = |number: &usize| {
            pool.candidates[*number].answer().is_some_and(|answer| common.iter().find(|known| *known == answer) == kind)
        };
        let mut with_kind = vec![(
            kind.cloned().map_or(Want::OtherAnswer, Want::CommonAnswer),
            among.iter().copied().filter(has_kind).collect(),
        )];
        for (want, of_fact) in holders.iter().filter(|_| !common.is_empty()) {
            if let Want::Fact(fact) = want {
                with_kind.push((
                    Want::FactWithAnswer(fact.clone(), kind.cloned()),
                    of_fact.iter().copied().filter(has_kind).collect(),
                ));
            }
        }
        holders.extend(with_kind);
    }

    // An extreme answer that is a common one, such as 0 or `YES`, has a want of its own.
    let is_common = |goal: Goal, number: usize| {
        matches!(goal, Goal::LargestAnswer | Goal::SmallestAnswer)
            && common.iter().any(|known| Some(known.as_str()) == pool.candidates[number].answer())
    };
    for goal in Goal::MAIN {
        let best = pool.best(goal, among.iter().copied());
        holders.insert(Want::Extreme(goal), best.into_iter().filter(|&best| !is_common(goal, best)).collect());
    }
    for (goal, class, best) in pool.best_for_each_size(among.iter().copied()) {
        if !is_common(goal, best) {
            holders.insert(Want::ExtremeForSize(goal, class), vec![best]);
        }
    }
    if !is_large {
        let bulk = |number: usize| pool.bulk_of(&pool.candidates[number]);
        let least = among.iter().map(|&number| bulk(number)).min();
        holders
            .insert(Want::SmallestInput, among.iter().copied().filter(|&number| Some(bulk(number)) == least).collect());
    }

    let catchers = |record: &Record| record.catchers().filter(|_| !record.is_slow).collect();
    holders.extend(catches.mutants.iter().enumerate().map(|(mutant, record)| (Want::Mutant(mutant), catchers(record))));
    holders.extend(
        catches.submissions.iter().enumerate().map(|(number, record)| (Want::Submission(number), catchers(record))),
    );
    holders.retain(|_, holders| !holders.is_empty());
    holders
}
