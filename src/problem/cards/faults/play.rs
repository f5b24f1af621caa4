//! Plays one instance as a wrong solver would.

use super::choices::{Cache, Ceiling, Choices, Legs, Reading, Stoppers};
use super::order::Turn;
use super::{Trial, WrongSolver};
use crate::problem::cards::board::{CELLS, Cell, MOST_PAIRS, Mask, Pair, members, row_and_column};
use crate::problem::cards::table::UNREACHABLE;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The pairs still to clear, one bit each.
    pub left: u8,
    pub cursor: Cell,
    /// Cells that the solver wrongly believes to hold cards.
    ghosts: Mask,
    /// What the enumeration remembers.
    memory: u8,
}

impl State {
    pub const PLACES: usize = CELLS << MOST_PAIRS;

    pub fn place(self) -> usize {
        usize::from(self.left) * CELLS + usize::from(self.cursor)
    }
}

/// For each pair left and each way round: its keys and the state after, if the solver considers it.
pub type Successors = [[Option<(u8, State)>; 2]; MOST_PAIRS];

const UNKNOWN: u8 = 0;

pub struct Player<'a> {
    solver: &'a WrongSolver,
    choices: &'a Choices,
    trial: &'a Trial,
    /// The pairs that the solver sets out to clear.
    noticed: u8,
    rests: [u8; State::PLACES],
    unusual_rests: HashMap<State, u8>,
    /// Trips as the solver's own cache holds them, plus one.
    trips: Vec<u8>,
}

pub fn answer(solver: &WrongSolver, trial: &Trial) -> Option<u8> {
    let choices = &solver.choices;
    let (left, cursor) = as_read(choices.reading, trial)?;
    let trips = match choices.cache {
        Some(Cache::TripByEnds | Cache::TripByEndsAndPairCount | Cache::TripEitherWay) => {
            vec![UNKNOWN; State::PLACES * CELLS]
        }
        _ => Vec::new(),
    };
    let mut player = Player {
        solver,
        choices,
        trial,
        noticed: left,
        rests: [UNKNOWN; State::PLACES],
        unusual_rests: HashMap::new(),
        trips,
    };
    let start = State { left, cursor, ghosts: 0, memory: 0 };
    let keys = match choices.pruning {
        Some(pruning) => pruning.search(&mut player, start),
        None => player.rest(start),
    };
    let pairs = trial.pairs.len() as u8;
    let keys = keys.min(match choices.ceiling {
        None => UNREACHABLE,
        Some(Ceiling::Keys(most)) => most,
        Some(Ceiling::Moves(most)) => most + 2 * pairs,
        Some(Ceiling::KeysPerPair(most)) => most * pairs,
        Some(Ceiling::MovesPerPair(most)) => (most + 2) * pairs,
    });
    (keys != UNREACHABLE).then(|| match choices.reading {
        Some(Reading::EntersByLargestLabel) => {
            keys.saturating_add(2 * (trial.pairs[trial.pairs.len() - 1].label - pairs))
        }
        Some(Reading::FirstEnterFree) => keys - u8::from(trial.instance.board.cells[usize::from(cursor)] != 0),
        Some(Reading::LastEnterFree) => keys - 1,
        _ => keys,
    })
}

/// The pairs and the cursor that the solver believes it was given.
fn as_read(reading: Option<Reading>, trial: &Trial) -> Option<(u8, Cell)> {
    let (all, cursor) = (trial.pairs.all(), trial.instance.cursor);
    let (row, column) = row_and_column(cursor);
    let only = |keeps: &dyn Fn(u8, Pair) -> bool| {
        let kept = members(all).filter(|&index| keeps(index, trial.pairs[usize::from(index)]));
        (kept.fold(0, |left, index| left | 1 << index), cursor)
    };
    Some(match reading {
        Some(Reading::CursorSwapped) => (all, column * 4 + row),
        Some(Reading::CursorInCorner) => (all, 0),
        Some(Reading::CursorFromOne) => (all, row.saturating_sub(1) * 4 + column.saturating_sub(1)),
        Some(Reading::RowTwice) => (all, row * 5),
        Some(Reading::ColumnTwice) => (all, column * 5),
        Some(Reading::Misses(cells)) => only(&|_, pair| pair.mask() & cells == 0),
        Some(Reading::MissesLabel(label)) => only(&|_, pair| pair.label != label),
        Some(Reading::MissesCardUnderCursor) => only(&|_, pair| !pair.cells.contains(&cursor)),
        Some(Reading::StopsAtFirstGap) => only(&|index, pair| pair.label == index + 1),
        Some(Reading::NeedsDenseLabels) if !trial.instance.board.is_dense() => return None,
        _ => (all, cursor),
    })
}

impl Player<'_> {
    /// The fewest keys that the solver finds from here on.
    fn rest(&mut self, state: State) -> u8 {
        if state.left == 0 {
            return 0;
        }
        let filed = self.filed_under(state);
        let is_plain = filed.ghosts == 0 && filed.memory == 0;
        let known =
            if is_plain { self.rests[filed.place()] } else { *self.unusual_rests.get(&filed).unwrap_or(&UNKNOWN) };
        if known != UNKNOWN {
            return known;
        }
        let left = state.left.count_ones() as usize;
        let is_unlucky = self.choices.way.is_some_and(|way| way.is_unlucky(self.cleared(state), left));
        let mut best = UNREACHABLE;
        for ways in &self.successors(state)[..left] {
            let totals = ways.iter().flatten().map(|&(keys, next)| keys.saturating_add(self.rest(next)));
            best = best.min(if is_unlucky { totals.max() } else { totals.min() }.unwrap_or(UNREACHABLE));
        }
        if is_plain {
            self.rests[filed.place()] = best;
        } else {
            self.unusual_rests.insert(filed, best);
        }
        best
    }

    fn filed_under(&self, state: State) -> State {
        let (row, column) = row_and_column(state.cursor);
        let labels_left = members(state.left).map(|pair| self.trial.pairs[usize::from(pair)].label);
        match self.choices.cache {
            Some(Cache::RestByCursor { rows, columns }) => State { cursor: rows * row + columns * column, ..state },
            Some(Cache::RestByLastPair) => {
                State { cursor: self.trial.instance.board.cells[usize::from(state.cursor)], ..state }
            }
            Some(Cache::RestByPairCount) => State { left: state.left.count_ones() as u8, ..state },
            Some(Cache::RestByLabelSum) => State { left: labels_left.sum(), ..state },
            _ => state,
        }
    }

    fn cleared(&self, state: State) -> u32 {
        (self.noticed ^ state.left).count_ones()
    }

    pub fn successors(&mut self, state: State) -> Successors {
        let mut options = [[Turn::default(); 2]; MOST_PAIRS];
        for (ways, pair) in options.iter_mut().zip(members(state.left)) {
            *ways = [self.turn(state, pair, 0), self.turn(state, pair, 1)];
        }
        let options = &mut options[..state.left.count_ones() as usize];
        self.choices.narrow(options, state.cursor, self.cleared(state));
        let mut successors = Successors::default();
        for (slots, ways) in successors.iter_mut().zip(options) {
            *slots = [self.after(state, &ways[0]), self.after(state, &ways[1])];
        }
        successors
    }

    fn turn(&mut self, state: State, index: u8, way: u8) -> Turn {
        let pair = self.trial.pairs[usize::from(index)];
        let cells = [pair.cells[usize::from(way)], pair.cells[usize::from(1 - way)]];
        let approach = self.trip(state, pair, Legs::ToFirst, [state.cursor, cells[0]]);
        let between = match self.choices.cache {
            Some(Cache::PairOneWay(from)) => [pair.cells[from], pair.cells[1 - from]],
            _ => cells,
        };
        let keys = approach.saturating_add(self.trip(state, pair, Legs::ToSecond, between)).saturating_add(2);
        Turn { pair: index, way, cells, approach, keys }
    }

    fn trip(&mut self, state: State, pair: Pair, leg: Legs, [from, to]: [Cell; 2]) -> u8 {
        let route = self.choices.route.filter(|_| leg == Legs::ToFirst || !self.choices.is_right_to_second_card);
        let measure = || self.solver.distance(route, self.stoppers(state, pair, leg, to), from, to);
        let (board, ends) = match self.choices.cache {
            Some(Cache::TripByEnds) => (0, [from, to]),
            Some(Cache::TripByEndsAndPairCount) => (state.left.count_ones() as u8, [from, to]),
            Some(Cache::TripEitherWay) => (state.left, [from.min(to), from.max(to)]),
            _ => return measure(),
        };
        let slot = (usize::from(board) * CELLS + usize::from(ends[0])) * CELLS + usize::from(ends[1]);
        if self.trips[slot] == UNKNOWN {
            self.trips[slot] = measure().wrapping_add(1);
        }
        self.trips[slot].wrapping_sub(1)
    }

    fn stoppers(&self, state: State, target: Pair, leg: Legs, to: Cell) -> Mask {
        let Trial { pairs, masks, .. } = self.trial;
        let cards = masks[usize::from(state.left | (pairs.all() ^ self.noticed))];
        let labelled = |label: u8| pairs.iter().find(|pair| pair.label == label).map_or(0, |pair| pair.mask());
        match self.choices.stoppers {
            Some(Stoppers::OnlyLabel(label)) => cards & labelled(label),
            Some(Stoppers::ExceptLabel(label)) => cards & !labelled(label),
            Some(Stoppers::OnlyTargetPair(legs)) if legs.include(leg) => target.mask(),
            Some(Stoppers::ExceptTargetPair(legs)) if legs.include(leg) => cards & !target.mask(),
            Some(Stoppers::ExceptPartner) => cards & !target.mask() | 1 << to,
            Some(Stoppers::Transposed) => members(cards).fold(0, |mask, cell| mask | 1 << (cell % 4 * 4 + cell / 4)),
            Some(Stoppers::FirstBoard(legs)) if legs.include(leg) => masks[usize::from(pairs.all())],
            Some(Stoppers::PreviousPairToo(legs)) if !legs.include(leg) => cards,
            _ => cards | state.ghosts,
        }
    }

    fn after(&self, state: State, turn: &Turn) -> Option<(u8, State)> {
        if turn.keys == UNREACHABLE {
            return None;
        }
        let memory = match self.choices.enumeration {
            Some(enumeration) => enumeration.admit(state.memory, turn, &self.trial.pairs, state.left)?,
            None => 0,
        };
        let (cards, is_first): (Mask, bool) = (1 << turn.cells[0] | 1 << turn.cells[1], state.left == self.noticed);
        let ghosts = match self.choices.stoppers {
            Some(Stoppers::PreviousPairToo(_)) => cards,
            Some(Stoppers::OneCardStays(card)) => state.ghosts | 1 << turn.cells[card],
            Some(Stoppers::FirstPairStays) if is_first => cards,
            Some(Stoppers::LaterPairsStay) if !is_first => state.ghosts | cards,
            _ => state.ghosts,
        };
        Some((turn.keys, State { left: state.left ^ 1 << turn.pair, cursor: turn.cells[1], ghosts, memory }))
    }
}
