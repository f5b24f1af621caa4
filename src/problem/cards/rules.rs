//! The rules, key by key, and a second solver that searches them. It assumes nothing about optimal
//! play and shares no movement code with the reference, so each checks the other.

use super::board::{Board, CELLS, Cell, EMPTY, Instance, LAST_LINE, Mask, SIDE, SUBSETS, holds, row_and_column};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The next cell this way, if it is on the board.
    pub fn beyond(self, cell: Cell) -> Option<Cell> {
        let (row, column) = row_and_column(cell);
        match self {
            Self::Up if row > 0 => Some(cell - SIDE as u8),
            Self::Down if row < LAST_LINE => Some(cell + SIDE as u8),
            Self::Left if column > 0 => Some(cell - 1),
            Self::Right if column < LAST_LINE => Some(cell + 1),
            _ => None,
        }
    }

    /// How far along this direction a cell lies, from 0 to 3.
    pub fn progress(self, cell: Cell) -> u8 {
        let (row, column) = row_and_column(cell);
        match self {
            Self::Up => LAST_LINE - row,
            Self::Down => row,
            Self::Left => LAST_LINE - column,
            Self::Right => column,
        }
    }

    pub fn axis(self) -> Axis {
        match self {
            Self::Up | Self::Down => Axis::Vertical,
            Self::Left | Self::Right => Axis::Horizontal,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Up => "Up",
            Self::Down => "Down",
            Self::Left => "Left",
            Self::Right => "Right",
        }
    }
}

/// An arrow, with or without Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub direction: Direction,
    pub ctrl: bool,
}

impl Move {
    const ARROWS: usize = Direction::ALL.len();
    pub const COUNT: usize = 2 * Self::ARROWS;

    /// The plain arrows come first.
    pub fn numbered(number: usize) -> Self {
        Self { direction: Direction::ALL[number % Self::ARROWS], ctrl: number >= Self::ARROWS }
    }

    pub fn number(self) -> usize {
        let arrow = self.direction as usize;
        if self.ctrl { Self::ARROWS + arrow } else { arrow }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::numbered)
    }

    pub fn landing(self, cards: Mask, mut cursor: Cell) -> Cell {
        while let Some(next) = self.direction.beyond(cursor) {
            cursor = next;
            if !self.ctrl || holds(cards, cursor) {
                break;
            }
        }
        cursor
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modifier = if self.ctrl { "Ctrl+" } else { "" };
        write!(formatter, "{modifier}{}", self.direction.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Move(Move),
    Enter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    cards: Mask,
    /// The labels that are gone, one bit each.
    matched: u8,
    pub cursor: Cell,
    pub face_up: Option<Cell>,
}

impl Game {
    pub fn new(instance: &Instance) -> Self {
        let mut cards = 0;
        for (cell, &label) in instance.board.cells.iter().enumerate() {
            if label != EMPTY {
                cards |= 1 << cell;
            }
        }
        Self { board: instance.board, cards, matched: 0, cursor: instance.cursor, face_up: None }
    }

    pub fn label_at(&self, cell: Cell) -> Option<u8> {
        if holds(self.cards, cell) { Some(self.board.label_at(cell)) } else { None }
    }

    pub fn is_cleared(&self) -> bool {
        self.cards == 0
    }

    pub fn after(mut self, key: Key) -> Self {
        match key {
            Key::Move(step) => self.cursor = step.landing(self.cards, self.cursor),
            Key::Enter => self.press_enter(),
        }
        self
    }

    fn press_enter(&mut self) {
        let Some(label) = self.label_at(self.cursor) else { return };
        let Some(first) = self.face_up else {
            self.face_up = Some(self.cursor);
            return;
        };
        if first == self.cursor {
            return;
        }

        if self.label_at(first) == Some(label) {
            self.cards &= !((1 << first) | (1 << self.cursor));
            self.matched |= 1 << (label - 1);
        }
        self.face_up = None;
    }

    /// The card that is face up lies on any cell, or there is none.
    const FACE_UP_STATES: usize = CELLS + 1;
    const STATES: usize = SUBSETS * Self::FACE_UP_STATES * CELLS;

    /// A number below `STATES` that tells apart the games on one board.
    fn state(&self) -> usize {
        let face_up = self.face_up.map_or(CELLS, usize::from);
        (usize::from(self.matched) * Self::FACE_UP_STATES + face_up) * CELLS + usize::from(self.cursor)
    }
}

/// A game that the search has reached.
struct Visit {
    game: Game,
    /// `None` for the start.
    arrival: Option<Arrival>,
}

#[derive(Clone, Copy)]
struct Arrival {
    /// The place of an earlier visit.
    from: usize,
    key: Key,
}

/// A shortest sequence of keys that clears the board, by breadth-first search.
pub fn optimal_keys(instance: &Instance) -> Vec<Key> {
    let start = Game::new(instance);
    let mut seen = vec![false; Game::STATES];
    seen[start.state()] = true;

    // Those from `current` on are the queue.
    let mut visits = vec![Visit { game: start, arrival: None }];
    let mut current = 0;
    // Every board can be cleared, so the queue does not run out first.
    while !visits[current].game.is_cleared() {
        let game = visits[current].game;
        for key in [Key::Enter].into_iter().chain(Move::all().map(Key::Move)) {
            let next = game.after(key);
            if !seen[next.state()] {
                seen[next.state()] = true;
                visits.push(Visit { game: next, arrival: Some(Arrival { from: current, key }) });
            }
        }
        current += 1;
    }

    let mut keys = Vec::new();
    while let Some(arrival) = visits[current].arrival {
        keys.push(arrival.key);
        current = arrival.from;
    }
    keys.reverse();
    keys
}
