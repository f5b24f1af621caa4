//! Tells whether a stored suite is still what the configuration asks for.

use super::manifest::{GenFlag, GroupRecord, Manifest};
use crate::config::SourceKind;
use crate::problem::{GroupPlan, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// `judge gen` would write the same cases.
    Current,
    /// It differs only as flags of `judge gen` asked.
    AsFlagsAsked,
    /// It differs, and nothing shows whether it was meant to.
    Unsure,
    /// With a few words on each thing that has changed since.
    Stale(Vec<String>),
}

impl Freshness {
    pub fn of(manifest: &Manifest, problem: &dyn Problem, plans: &[GroupPlan], seed: u64) -> Self {
        if manifest.problem != problem.name() {
            return Self::Stale(vec![format!("it is of another problem, `{}`", manifest.problem)]);
        }

        let mut changes = Vec::new();
        if manifest.definition != problem.definition_digest() {
            changes.push("the declaration, the reference or the validator has changed".to_owned());
        }
        let group_changes = changes_of_groups(manifest, problem, plans);
        if changes.is_empty() && group_changes.is_empty() && manifest.seed == seed {
            return Self::Current;
        }

        if !may_have_had(manifest, GenFlag::Count) {
            changes.extend(group_changes);
        } else if manifest.flags.is_some() && has_other_generator(manifest, problem) {
            changes.push("its generator has been edited, replaced or removed".to_owned());
        }
        if manifest.seed != seed && !may_have_had(manifest, GenFlag::Seed) {
            changes.push(format!("the seed was {}, and is now {seed}", manifest.seed));
        }
        match (changes.is_empty(), &manifest.flags) {
            (false, _) => Self::Stale(changes),
            (true, Some(_)) => Self::AsFlagsAsked,
            (true, None) => Self::Unsure,
        }
    }
}

/// Release 0.1 recorded no flags, so its suites get the benefit of the doubt.
fn may_have_had(manifest: &Manifest, flag: GenFlag) -> bool {
    match (&manifest.flags, flag, &manifest.groups[..]) {
        (Some(flags), _, _) => flags.contains(&flag),
        (None, GenFlag::Seed, _) => true,
        (None, GenFlag::Count, [only]) => {
            only.group.name == "random" && matches!(only.source, SourceKind::Random | SourceKind::Program)
        }
        (None, _, _) => false,
    }
}

/// `gen --count` sets the configured groups aside, but its one group still comes from the generator.
fn has_other_generator(manifest: &Manifest, problem: &dyn Problem) -> bool {
    let generator = problem.generator_recipe();
    manifest.groups.iter().any(|old| match &generator {
        Some(recipe) => !old.recipe.ends_with(recipe),
        None => old.source == SourceKind::Program,
    })
}

/// Points and scoring may differ, since they apply with no new cases.
fn changes_of_groups(manifest: &Manifest, problem: &dyn Problem, plans: &[GroupPlan]) -> Vec<String> {
    let old_names: Vec<&str> = manifest.groups.iter().map(|record| record.group.name.as_str()).collect();
    let new_names: Vec<&str> = plans.iter().map(|plan| plan.group.name.as_str()).collect();

    let mut changes = Vec::new();
    for plan in plans {
        let name = &plan.group.name;
        let new = GroupRecord::new(problem, plan);
        match manifest.groups.iter().find(|old| old.group.name == *name) {
            None => changes.push(format!("the group `{name}` is new")),
            Some(old) if old.source != new.source || old.recipe != new.recipe => {
                changes.push(format!("the group `{name}` has changed"));
            }
            Some(_) => {}
        }
    }
    for name in old_names.iter().filter(|name| !new_names.contains(name)) {
        changes.push(format!("the group `{name}` is no longer configured"));
    }
    if changes.is_empty() && old_names != new_names {
        changes.push("the groups are in another order".to_owned());
    }
    changes
}
