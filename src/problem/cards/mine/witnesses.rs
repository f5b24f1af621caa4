//! Boards on record for every fault and every rare property, so that mining need not search for
//! them. `judge mine` writes the file, and `judge check` verifies it.

use super::necessity::properties;
use super::property::{PROPERTY_COUNT, describe};
use crate::problem::cards::board::Instance;
use crate::problem::cards::faults::{Trial, aim, aims, library};
use crate::problem::cards::parse::parse;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

/// A target's boards are of no more than this many sizes.
const KEPT_SIZES: usize = 3;

/// What a witness shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A place in the library.
    Fault(usize),
    Property(usize),
    /// A place among the aims of mining. Its boards serve only to mend a group that is full.
    Spare(usize),
}

impl Target {
    fn faults() -> impl Iterator<Item = Self> {
        (0..library().len()).map(Self::Fault)
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::faults().chain((0..PROPERTY_COUNT).map(Self::Property)).chain((0..aims().count()).map(Self::Spare))
    }

    pub fn name(self) -> String {
        match self {
            Self::Fault(fault) => library()[fault].name.clone(),
            Self::Property(property) => describe(property),
            Self::Spare(fault) => format!("spare for {}", aim(fault).name),
        }
    }

    pub fn is_shown_by(self, instance: Instance) -> bool {
        let trial = Trial::new(instance);
        match self {
            Self::Fault(fault) | Self::Spare(fault) => aim(fault).solver.fails(&trial),
            Self::Property(property) => properties(&trial).has(property),
        }
    }
}

/// One line of the record.
#[derive(Clone, Debug)]
pub struct Entry {
    pub target: Target,
    pub boards: Vec<Instance>,
}

impl Entry {
    /// Keeps the first few distinct boards of each of the smallest sizes.
    pub fn of_smallest(target: Target, boards: Vec<Instance>, per_size: usize) -> Self {
        let mut by_size: BTreeMap<u8, Vec<Instance>> = BTreeMap::new();
        for board in boards {
            let kept = by_size.entry(board.pair_count()).or_default();
            if kept.len() < per_size && !kept.contains(&board) {
                kept.push(board);
            }
        }
        Self { target, boards: by_size.into_values().take(KEPT_SIZES).flatten().collect() }
    }

    fn read(line: &str, targets: &HashMap<String, Target>) -> Option<Self> {
        let mut fields = line.split('\t');
        let target = *targets.get(fields.next()?)?;
        let boards = fields.map(parse).collect::<Result<_, _>>().ok()?;
        Some(Self { target, boards })
    }

    fn line(&self) -> String {
        let mut fields = vec![self.target.name()];
        fields.extend(self.boards.iter().map(Instance::to_string));
        fields.join("\t")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Witnesses {
    pub entries: Vec<Entry>,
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
        let targets = Target::all().map(|target| (target.name(), target)).collect();

        let mut witnesses = Self::default();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            match Entry::read(line, &targets) {
                Some(entry) => witnesses.entries.push(entry),
                None => witnesses.unreadable.push(line.to_owned()),
            }
        }
        witnesses
    }

    pub fn write(&self) -> String {
        let mut text = Self::HEADER.to_owned();
        for entry in &self.entries {
            text.push_str(&entry.line());
            text.push('\n');
        }
        text
    }

    pub fn boards(&self) -> impl Iterator<Item = (Target, Instance)> {
        self.entries.iter().flat_map(|entry| entry.boards.iter().map(|&board| (entry.target, board)))
    }

    /// Whatever the record claims that is not so, and each fault that it leaves unproven.
    pub fn flaws(&self) -> Vec<String> {
        let mut flaws: Vec<String> = self.unreadable.iter().map(|line| format!("unreadable line: {line}")).collect();

        for (target, board) in self.boards() {
            if !target.is_shown_by(board) {
                flaws.push(format!("{board} does not show `{}`", target.name()));
            }
        }

        for fault in Target::faults() {
            if self.boards().all(|(target, _)| target != fault) {
                flaws.push(format!("no board proves `{}` wrong", fault.name()));
            }
        }
        flaws
    }
}
