//! The `groups` list.

use super::set;
use super::yaml::Node;
use crate::model::{Flaw, Group, GroupPlan, Input, Problem, Scoring, Shape, Source, parse_sizes};

const MOST_POINTS: f64 = 1e6;
/// Of a mined group's cases, the share that may have the largest size unless it says otherwise.
const LARGEST_SHARE: usize = 7;

pub fn read(node: &Node<'_>, problem: Option<&dyn Problem>) -> Result<Vec<GroupPlan>, Flaw> {
    let problem = problem.ok_or_else(|| {
        node.flaw("no cases can be generated for `problem: any`; its groups are the folders in cases/")
    })?;
    let items = node.list("a list of groups, each starting with `- name:`")?;
    let mut plans: Vec<GroupPlan> = Vec::new();
    for item in &items {
        let plan = read_group(item, problem)?;
        // Some file systems would give both one folder.
        if plans.iter().any(|other| other.group.name.to_lowercase() == plan.group.name.to_lowercase()) {
            return Err(item
                .get("name")
                .unwrap_or(item.clone())
                .flaw(format_args!("a second group is named `{}`", plan.group.name)));
        }
        plans.push(plan);
    }
    Ok(plans)
}

fn read_group(item: &Node<'_>, problem: &dyn Problem) -> Result<GroupPlan, Flaw> {
    let [name, source, points, scoring, count, pairs, labels, max_six_pairs, boards] =
        item.fields(["name", "source", "points", "scoring", "count", "pairs", "labels", "max_six_pairs", "boards"])?;
    let missing = |key: &str| item.flaw(format_args!("this group needs a `{key}`"));
    let mut group =
        Group { name: read_name(&name.ok_or_else(|| missing("name"))?)?, points: 0.0, scoring: Scoring::Each };
    set(&mut group.points, points, |node| node.number("a number", 0.0..=MOST_POINTS))?;
    set(&mut group.scoring, scoring, |node| {
        Ok(if node.one_of(&["each", "all"])? == "all" { Scoring::All } else { Scoring::Each })
    })?;
    let kind = match source {
        Some(node) => node.one_of(&["samples", "random", "mined", "listed"])?,
        None if boards.is_some() => "listed",
        None => return Err(missing("source")),
    };
    let drawn = matches!(kind, "random" | "mined");
    for (node, belongs) in [
        (&count, drawn),
        (&pairs, drawn),
        (&labels, drawn),
        (&max_six_pairs, kind == "mined"),
        (&boards, kind == "listed"),
    ] {
        if let Some(node) = node.as_ref().filter(|_| !belongs) {
            return Err(node.flaw(format_args!("a group with `source: {kind}` takes no such key")));
        }
    }
    let mut shape = Shape { sizes: problem.sizes(), variety: problem.varieties()[0].to_owned() };
    set(&mut shape.sizes, pairs, |node| {
        node.parsed("a number or a range, like 3 or 1-4", |text| parse_sizes(text, problem.sizes()))
    })?;
    set(&mut shape.variety, labels, |node| node.one_of(problem.varieties()).map(str::to_owned))?;
    let count_up_to = |most: usize| count.as_ref().ok_or_else(|| missing("count"))?.number("a whole number", 1..=most);
    let source = match kind {
        "samples" => Source::Samples,
        "listed" => Source::Listed(read_inputs(&boards.ok_or_else(|| missing("boards"))?, problem)?),
        "random" => Source::Random { count: count_up_to(Source::MOST_RANDOM)?, shape },
        _ => {
            let count = count_up_to(Source::MOST_MINED)?;
            let mut most_largest = if shape.sizes.start() == problem.sizes().end() {
                count
            } else {
                count.div_ceil(LARGEST_SHARE).max(10)
            };
            set(&mut most_largest, max_six_pairs, |node| node.number("a whole number", 0..=Source::MOST_MINED))?;
            Source::Mined { count, shape, most_largest }
        }
    };
    Ok(GroupPlan { group, source })
}

/// It becomes a folder's name.
fn read_name(node: &Node<'_>) -> Result<String, Flaw> {
    const WHAT: &str = "a name of up to 64 letters, digits, `-` and `_`";
    let name = node.text(WHAT)?;
    let is_plain = name.chars().count() <= 64
        && name.len() < 200
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if is_plain { Ok(name) } else { Err(node.expected(WHAT)) }
}

fn read_inputs(node: &Node<'_>, problem: &dyn Problem) -> Result<Vec<Input>, Flaw> {
    let read = |item: &Node<'_>| problem.read(&item.flattened()).map_err(|flaw| item.flaw(flaw.cause));
    node.list("a list of boards, each in quotes")?.iter().map(read).collect()
}
