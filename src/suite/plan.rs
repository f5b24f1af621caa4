//! Has the problem read the configured groups.

use crate::config::{Config, GroupEntry, Mistake};
use crate::model::Result;
use crate::problem::{GroupPlan, Problem};
use std::collections::HashSet;

pub fn plan_group(problem: &dyn Problem, entry: &GroupEntry) -> Result<GroupPlan, Mistake> {
    let source = problem.source_of(entry)?;
    Ok(GroupPlan { group: entry.group()?, source })
}

pub fn plan_groups(problem: &dyn Problem, config: &Config) -> Result<Vec<GroupPlan>> {
    let mut names = HashSet::new();
    let mut plans = Vec::new();
    for (index, entry) in config.groups().unwrap_or_default().iter().enumerate() {
        let plan = plan_group(problem, entry).and_then(|plan| with_new_name(plan, &mut names));
        plans.push(plan.map_err(|mistake| config.error_at(&mistake.in_item(index).under("groups")))?);
    }
    Ok(plans)
}

fn with_new_name(plan: GroupPlan, names: &mut HashSet<String>) -> Result<GroupPlan, Mistake> {
    // Some file systems would give one folder to names that differ only in case.
    if names.insert(plan.group.name.to_lowercase()) {
        return Ok(plan);
    }
    Err(Mistake::new(format_args!("a second group is named `{}`", plan.group.name)).under("name"))
}
