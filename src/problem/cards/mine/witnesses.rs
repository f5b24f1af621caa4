//! Boards on record for every fault and every rare property, so that mining need not search for
//! them. `judge mine` writes the file, and `judge check` verifies it.

use super::necessity::properties;
use super::property::{PROPERTY_COUNT, describe};
use crate::problem::cards::board::Instance;
use crate::problem::cards::faults::{Trial, library};
use crate::problem::cards::parse::parse;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A place in the library.
    Fault(usize),
    Property(usize),
}

impl Target {
    pub fn name(self) -> String {
        match self {
            Self::Fault(fault) => library()[fault].name.clone(),
            Self::Property(property) => describe(property),
        }
    }

    pub fn is_shown_by(self, instance: Instance) -> bool {
        let trial = Trial::new(instance);
        match self {
            Self::Fault(fault) => library()[fault].solver.fails(&trial),
            Self::Property(property) => properties(&trial).has(property),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Witnesses {
    pub entries: Vec<(Target, Vec<Instance>)>,
    /// Lines that name no target, or hold something other than boards.
    unreadable: Vec<String>,
}

pub fn recorded() -> &'static Witnesses {
    static RECORDED: LazyLock<Witnesses> = LazyLock::new(|| Witnesses::read(include_str!("witnesses.tsv")));
    &RECORDED
}

impl Witnesses {
    pub const HEADER: &str = "# Written by `judge mine`. Each line: a fault or a property, then boards that show it.\n";

    pub fn read(text: &str) -> Self {
        let targets = (0..library().len()).map(Target::Fault).chain((0..PROPERTY_COUNT).map(Target::Property));
        let by_name: HashMap<String, Target> = targets.map(|target| (target.name(), target)).collect();
        let mut witnesses = Self::default();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut fields = line.split('\t');
            let target = fields.next().and_then(|name| by_name.get(name));
            match (target, fields.map(parse).collect()) {
                (Some(&target), Ok(boards)) => witnesses.entries.push((target, boards)),
                _ => witnesses.unreadable.push(line.to_owned()),
            }
        }
        witnesses
    }

    pub fn write(&self) -> String {
        let line = |(target, boards): &(Target, Vec<Instance>)| {
            boards.iter().fold(target.name(), |line, board| format!("{line}\t{board}")) + "\n"
        };
        Self::HEADER.to_owned() + &self.entries.iter().map(line).collect::<String>()
    }

    pub fn boards(&self) -> impl Iterator<Item = (Target, Instance)> {
        self.entries.iter().flat_map(|(target, boards)| boards.iter().map(|&board| (*target, board)))
    }

    /// Whatever the record claims that is not so, and each fault that it leaves unproven.
    pub fn flaws(&self) -> Vec<String> {
        let unreadable = self.unreadable.iter().map(|line| format!("unreadable line: {line}"));
        let untrue = self.boards().filter(|&(target, board)| !target.is_shown_by(board));
        let unproven =
            (0..library().len()).map(Target::Fault).filter(|&fault| self.boards().all(|(target, _)| target != fault));
        unreadable
            .chain(untrue.map(|(target, board)| format!("{board} does not show `{}`", target.name())))
            .chain(unproven.map(|fault| format!("no board proves `{}` wrong", fault.name())))
            .collect()
    }
}
