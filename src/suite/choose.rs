//! Mines a group. It picks inputs one at a time, each for the most that is still wanted: first every
//! target, then the rare targets again and the properties that no chosen input has. Last, it exchanges
//! a few of its choices, so that no target hangs on one input.

use crate::model::{Input, Random, Result};
use crate::problem::{Candidate, Miner, Needs, Target};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// Steps of improving for a whole group, which bounds the time that mining takes.
const IMPROVING_STEPS: usize = 400_000;
/// A smaller group takes no more steps for each case than one of this size.
const SMALL_GROUP: usize = 50;
const IMPROVED_PER_CHOICE: usize = 4;
const PROPERTIES_NAMED: usize = 2;
/// A real solution differs from its model, so one input that catches the model may well miss it.
const CATCHES_WANTED: usize = 2;

pub struct Chosen {
    pub input: Input,
    pub why: String,
    /// Those that it catches.
    pub targets: Vec<usize>,
}

/// A candidate that has a place in the group.
struct Member {
    candidate: Candidate,
    why: String,
}

/// `count` inputs outside `taken`, aimed at the targets in `aims`.
///
/// A target of none of the stages is a rare form of another. It sways only the exchanges, so that adding one changes
/// few inputs.
pub fn choose(
    miner: &dyn Miner,
    count: usize,
    aims: &[usize],
    taken: &HashSet<Input>,
    random: &mut Random,
) -> Result<Vec<Chosen>> {
    let (list, stages) = (miner.targets().list(), miner.targets().stages());
    let (main_aims, rare_forms): (Vec<usize>, Vec<usize>) =
        aims.iter().partition(|&&target| stages.contains(&list[target].stage));

    let mut members = fill(miner, count, &main_aims, taken, random)?;

    // A group that is too small to catch everything once has no place to spare.
    let catches = count_catches(&members, list.len());
    if main_aims.iter().all(|&target| catches[target] > 0 || !miner.can_catch(target)) {
        let inputs: Vec<Input> = members.iter().map(|member| member.candidate.input.clone()).collect();
        for (member, forms) in members.iter_mut().zip(miner.targets().caught_by(&inputs, &rare_forms)?) {
            member.candidate.targets.extend(forms);
        }
        mend(&mut members, miner, aims, taken, random)?;
    }
    Ok(members.into_iter().map(|member| as_chosen(member, list)).collect())
}

/// With the targets of each family together.
fn as_chosen(Member { candidate, why }: Member, list: &[Target]) -> Chosen {
    let mut targets = candidate.targets;
    targets.sort_by_cached_key(|&target| list.iter().position(|other| other.family == list[target].family));
    Chosen { input: candidate.input, why, targets }
}

fn fill(
    miner: &dyn Miner,
    count: usize,
    aims: &[usize],
    taken: &HashSet<Input>,
    random: &mut Random,
) -> Result<Vec<Member>> {
    let survey = miner.survey(count, aims, taken, random)?;
    let mut candidates = assess(miner, survey.sample, aims)?;
    let needs = Needs::new(miner.targets().list().len(), &candidates, &survey.properties);
    candidates.extend(assess(miner, survey.promising, aims)?);

    let mut pool = Pool { candidates: Vec::new(), seen: HashSet::new(), needs, slow_left: miner.most_slow() };
    pool.add(candidates);

    let steps = IMPROVING_STEPS / IMPROVED_PER_CHOICE / count.max(SMALL_GROUP);
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let slow_rule = pool.slow_rule();
        pool.sort(&slow_rule);
        pool.add(assess(miner, pool.improve_the_best(miner, steps, random), aims)?);
        let Some(best) = pool.take_best(&slow_rule) else { break };

        let why = reasons_for(&best, miner, &pool.needs);
        pool.needs.meet(&best);
        // Another group's input is counted as met and passed over. So it sways no other choice, and
        // changing that group leaves the rest of this one alone.
        if taken.contains(&best.input) {
            continue;
        }
        if best.profile.is_slow {
            pool.slow_left = pool.slow_left.saturating_sub(1);
        }
        chosen.push(Member { candidate: best, why });
    }
    Ok(chosen)
}

fn assess(miner: &dyn Miner, inputs: Vec<Input>, aims: &[usize]) -> Result<Vec<Candidate>> {
    let caught = miner.targets().caught_by(&inputs, aims)?;
    let assessed = inputs.into_par_iter().zip(caught);
    Ok(assessed.map(|(input, targets)| Candidate { profile: miner.profile(&input), input, targets }).collect())
}

/// What was most wanted of the candidate.
fn reasons_for(candidate: &Candidate, miner: &dyn Miner, needs: &Needs) -> String {
    let mut reasons = Vec::new();
    if let Some(&target) = candidate.targets.iter().min_by_key(|&&target| Reverse(needs.of_target(target))) {
        reasons.push(format!("catches {}", miner.targets().list()[target].name));
    }

    let mut properties = candidate.profile.properties.clone();
    properties.sort_by_key(|&property| Reverse(needs.of_property(property)));
    reasons.extend(properties.into_iter().take(PROPERTIES_NAMED).map(|property| miner.describe_property(property)));
    reasons.join("; ")
}

/// Which slow candidates may be chosen next. The few places go first to the targets that need them.
enum SlowRule {
    NoneLeft,
    /// For each target, whether it is uncaught and only a slow candidate catches it.
    OnlyThoseCatching(Vec<bool>),
    Any,
}

impl SlowRule {
    fn admits(&self, candidate: &Candidate) -> bool {
        match self {
            _ if !candidate.profile.is_slow => true,
            Self::NoneLeft => false,
            Self::OnlyThoseCatching(wanted) => catches_any(candidate, wanted),
            Self::Any => true,
        }
    }
}

fn catches_any(candidate: &Candidate, wanted: &[bool]) -> bool {
    candidate.targets.iter().any(|&target| wanted[target])
}

struct Pool {
    candidates: Vec<Candidate>,
    /// Every input that is or was a candidate.
    seen: HashSet<Input>,
    needs: Needs,
    slow_left: usize,
}

impl Pool {
    fn add(&mut self, candidates: Vec<Candidate>) {
        for candidate in candidates {
            if self.seen.insert(candidate.input.clone()) {
                self.candidates.push(candidate);
            }
        }
    }

    fn slow_rule(&self) -> SlowRule {
        if self.slow_left == 0 {
            return SlowRule::NoneLeft;
        }

        let mut needs_slow = self.needs.uncaught();
        let quick = self.candidates.iter().filter(|candidate| !candidate.profile.is_slow);
        for &target in quick.flat_map(|candidate| &candidate.targets) {
            needs_slow[target] = false;
        }

        if self.candidates.iter().any(|candidate| catches_any(candidate, &needs_slow)) {
            SlowRule::OnlyThoseCatching(needs_slow)
        } else {
            SlowRule::Any
        }
    }

    fn sort(&mut self, slow_rule: &SlowRule) {
        self.candidates.sort_by_cached_key(|candidate| rank(candidate, &self.needs, slow_rule));
    }

    /// Of a sorted pool. Each has a seed of its own, so the threads' timing changes nothing.
    fn improve_the_best(&self, miner: &dyn Miner, steps: usize, random: &mut Random) -> Vec<Input> {
        let best = self.candidates.iter().take(IMPROVED_PER_CHOICE);
        let starts: Vec<(&Candidate, u64)> = best.map(|start| (start, random.random())).collect();
        starts
            .into_par_iter()
            .map(|(start, seed)| miner.improve(start, &self.needs, steps, &mut Random::seed_from_u64(seed)))
            .collect()
    }

    fn take_best(&mut self, slow_rule: &SlowRule) -> Option<Candidate> {
        let places = 0..self.candidates.len();
        let best = places.min_by_key(|&place| rank(&self.candidates[place], &self.needs, slow_rule))?;
        Some(self.candidates.remove(best))
    }
}

/// The most worth comes first, and those that may not be chosen last.
fn rank(candidate: &Candidate, needs: &Needs, slow_rule: &SlowRule) -> Reverse<Option<u64>> {
    if slow_rule.admits(candidate) { Reverse(Some(needs.of_candidate(candidate))) } else { Reverse(None) }
}

/// Exchanges members for spare inputs, for as long as that brings the targets nearer to being caught twice.
fn mend(
    members: &mut [Member],
    miner: &dyn Miner,
    aims: &[usize],
    taken: &HashSet<Input>,
    random: &mut Random,
) -> Result<()> {
    let list = miner.targets().list();
    let catches = count_catches(&*members, list.len());
    let mut short = aims.to_vec();
    short.retain(|&target| catches[target] < CATCHES_WANTED && miner.can_catch(target));

    let mut seen: HashSet<Input> = members.iter().map(|member| member.candidate.input.clone()).collect();
    let mut inputs = miner.survey(0, &short, taken, random)?.promising;
    inputs.retain(|input| !taken.contains(input) && seen.insert(input.clone()));
    let mut spares = assess(miner, inputs, aims)?;

    while let Some(Exchange { member, spare }) = best_exchange(members, &spares, miner) {
        let candidate = spares.remove(spare);
        let catches = count_catches(&*members, list.len());
        let neediest = candidate.targets.iter().min_by_key(|&&target| catches[target]);
        let why = neediest.map(|&target| format!("catches {}", list[target].name)).unwrap_or_default();
        members[member] = Member { candidate, why };
    }
    Ok(())
}

/// For each target, how many of the members catch it.
fn count_catches<'a>(members: impl IntoIterator<Item = &'a Member>, target_count: usize) -> Vec<usize> {
    let mut catches = vec![0; target_count];
    for &target in members.into_iter().flat_map(|member| &member.candidate.targets) {
        catches[target] += 1;
    }
    catches
}

/// The places of a member that leaves, and of the spare that comes in.
struct Exchange {
    member: usize,
    spare: usize,
}

/// The one that gains most, if any gains. Of equals, it takes the earliest spare and gives up the least.
fn best_exchange(members: &[Member], spares: &[Candidate], miner: &dyn Miner) -> Option<Exchange> {
    let target_count = miner.targets().list().len();
    let quick = || members.iter().filter(|member| !member.candidate.profile.is_slow);
    let catches = count_catches(members, target_count);
    let quick_catches = count_catches(quick(), target_count);
    let has_slow_place = members.len() - quick().count() < miner.most_slow();
    let own_properties = count_own_properties(members);

    let mut gainful = Vec::new();
    for (member, Member { candidate: leaving, .. }) in members.iter().enumerate() {
        for (spare, coming) in spares.iter().enumerate() {
            let fits = has_slow_place || leaving.profile.is_slow || !coming.profile.is_slow;
            let loses_a_target =
                leaving.targets.iter().any(|target| catches[*target] == 1 && !coming.targets.contains(target));
            if !fits || loses_a_target {
                continue;
            }

            // A catch that passes to a quick input may free one of the few slow places, so that is a gain too.
            let gains = (
                gain(&leaving.targets, &coming.targets, &catches),
                gain(targets_if_quick(leaving), targets_if_quick(coming), &quick_catches),
            );
            if gains > (0, 0) {
                let wastes_slow_place = leaving.profile.is_slow && !coming.profile.is_slow;
                gainful.push(((Reverse(gains), spare, wastes_slow_place, own_properties[member]), member));
            }
        }
    }
    gainful.into_iter().min().map(|((_, spare, ..), member)| Exchange { member, spare })
}

fn targets_if_quick(candidate: &Candidate) -> &[usize] {
    if candidate.profile.is_slow { &[] } else { &candidate.targets }
}

/// How many more of the wanted catches there would be, if an input that catches `coming` took the place of one that
/// catches `leaving`.
fn gain(leaving: &[usize], coming: &[usize], catches: &[usize]) -> isize {
    let won = coming.iter().filter(|target| catches[**target] < CATCHES_WANTED && !leaving.contains(target));
    let lost = leaving.iter().filter(|target| catches[**target] <= CATCHES_WANTED && !coming.contains(target));
    won.count() as isize - lost.count() as isize
}

/// For each member, how many of its properties no other has.
fn count_own_properties(members: &[Member]) -> Vec<usize> {
    let mut holders: HashMap<usize, usize> = HashMap::new();
    for &property in members.iter().flat_map(|member| &member.candidate.profile.properties) {
        *holders.entry(property).or_default() += 1;
    }

    let properties = members.iter().map(|member| &member.candidate.profile.properties);
    properties.map(|own| own.iter().filter(|property| holders[property] == 1).count()).collect()
}
