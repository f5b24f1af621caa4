//! Checks of a suite: that its cases are sound, and what they catch.

use super::Check;
use crate::cli::console;
use crate::files::path_text;
use crate::problem::cards::faults::library;
use crate::problem::cards::mine::{catches, recorded};
use crate::problem::cards::{Instance, parse};
use crate::report::terminal::{Align, Table};
use crate::suite::Stored;
use crate::wording::counted;
use serde::Serialize;

const RAREST_SHOWN: usize = 4;

pub fn instances(stored: &Stored) -> Vec<Instance> {
    stored.suite.cases.iter().filter_map(|case| parse(case.input.text()?).ok()).collect()
}

pub fn stored(stored: &Stored) -> Check {
    let place = stored.folder.as_deref().map_or("the built-in suite".to_owned(), path_text);
    let aspects = [
        (true, "their form"),
        (stored.manifest.is_some(), "the manifest"),
        (stored.problem.is_some(), "the reference's answers"),
    ];
    let aspects: Vec<&str> = aspects.into_iter().filter(|&(applies, _)| applies).map(|(_, aspect)| aspect).collect();
    let broken = stored.broken.iter().map(|error| error.message.clone());
    let failures = broken.chain(stored.drift.iter().cloned()).chain(stored.disputed_answers()).collect();
    Check::new(
        "cases",
        format!(
            "{} in {place}: {}",
            counted(stored.suite.cases.len() + stored.broken.len(), "case"),
            aspects.join(", ")
        ),
        failures,
    )
}

pub fn witnesses() -> Check {
    Check::new(
        "witnesses",
        format!("{} on record for faults and rare properties", counted(recorded().boards().count(), "board")),
        recorded().flaws(),
    )
}

#[derive(Serialize)]
pub struct Strength {
    caught: usize,
    survivors: Vec<&'static str>,
    faults: Vec<Catch>,
}

#[derive(Serialize)]
struct Catch {
    /// The family's id.
    fault: &'static str,
    name: &'static str,
    cases: usize,
}

impl Strength {
    pub fn of(instances: &[Instance]) -> Self {
        let bar = console::progress(Some(instances.len() as u64), "cases").with_message("Trying every fault");
        let counts = library().iter().zip(catches(instances, &|| bar.inc(1)));
        let faults: Vec<Catch> =
            counts.map(|(fault, cases)| Catch { fault: fault.family, name: &fault.name, cases }).collect();
        let survivors: Vec<&str> = faults.iter().filter(|catch| catch.cases == 0).map(|catch| catch.name).collect();
        Self { caught: faults.len() - survivors.len(), survivors, faults }
    }

    pub fn check(&self, must_catch_all: bool, lists_all: bool) -> Check {
        let mut caught: Vec<&Catch> = self.faults.iter().filter(|catch| catch.cases > 0).collect();
        caught.sort_by_key(|catch| catch.cases);
        let once = caught.iter().filter(|catch| catch.cases == 1).count();
        let summary = format!(
            "catches {} of {}, {once} of them by one case alone",
            self.caught,
            counted(self.faults.len(), "known fault")
        );
        let survivors = self.survivors.iter().map(|name| format!("survives: {name}"));
        let (failures, mut details) = if must_catch_all {
            (survivors.collect(), String::new())
        } else {
            (Vec::new(), survivors.map(|line| line + "\n").collect())
        };
        let mut table = Table::new([Align::Right, Align::Left]);
        caught
            .iter()
            .take(if lists_all { caught.len() } else { RAREST_SHOWN })
            .for_each(|catch| table.add([counted(catch.cases, "case"), catch.name.to_owned()]));
        details +=
            &format!("{}\n{table}", if lists_all { "caught:" } else { "caught least often (--faults lists all):" });
        Check { details, ..Check::new("strength", summary, failures) }
    }
}
