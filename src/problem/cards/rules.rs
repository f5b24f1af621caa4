//! The rules, key by key, and a second solver that searches them. It assumes nothing about optimal
//! play and shares no movement code with the reference, so each checks the other.

use super::board::{Board, CELLS, Cell, Instance, MOST_PAIRS, Mask};
use std::collections::VecDeque;
use std::fmt;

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
        match self {
            Self::Up => (cell >= 4).then(|| cell - 4),
            Self::Down => (cell < 12).then(|| cell + 4),
            Self::Left => (!cell.is_multiple_of(4)).then(|| cell - 1),
            Self::Right => (cell % 4 < 3).then(|| cell + 1),
        }
    }

    /// How far along this direction a cell lies, from 0 to 3.
    pub fn progress(self, cell: Cell) -> u8 {
        match self {
            Self::Up => 3 - cell / 4,
            Self::Down => cell / 4,
            Self::Left => 3 - cell % 4,
            Self::Right => cell % 4,
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// An arrow, with or without Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub direction: Direction,
    pub ctrl: bool,
}

impl Move {
    pub const COUNT: usize = 8;

    /// The plain arrows come first.
    pub fn numbered(number: usize) -> Self {
        Self { direction: Direction::ALL[number % 4], ctrl: number >= 4 }
    }

    pub fn number(self) -> usize {
        self.direction as usize + 4 * usize::from(self.ctrl)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::numbered)
    }

    pub fn landing(self, cards: Mask, mut cursor: Cell) -> Cell {
        while let Some(next) = self.direction.beyond(cursor) {
            cursor = next;
            if !self.ctrl || cards & 1 << cursor != 0 {
                break;
            }
        }
        cursor
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{:?}", if self.ctrl { "Ctrl+" } else { "" }, self.direction)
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
        let holds_card = |cell: &usize| instance.board.cells[*cell] != 0;
        let cards = (0..CELLS).filter(holds_card).fold(0, |cards, cell| cards | 1 << cell);
        Self { board: instance.board, cards, matched: 0, cursor: instance.cursor, face_up: None }
    }

    pub fn label_at(&self, cell: Cell) -> Option<u8> {
        (self.cards & 1 << cell != 0).then(|| self.board.cells[usize::from(cell)])
    }

    pub fn is_cleared(&self) -> bool {
        self.cards == 0
    }

    pub fn after(mut self, key: Key) -> Self {
        match (key, self.label_at(self.cursor), self.face_up) {
            (Key::Move(step), ..) => self.cursor = step.landing(self.cards, self.cursor),
            (Key::Enter, Some(_), None) => self.face_up = Some(self.cursor),
            (Key::Enter, Some(label), Some(first)) if first != self.cursor => {
                if self.label_at(first) == Some(label) {
                    self.cards &= !(1 << first | 1 << self.cursor);
                    self.matched |= 1 << (label - 1);
                }
                self.face_up = None;
            }
            (Key::Enter, ..) => {}
        }
        self
    }

    const STATES: usize = (1 << MOST_PAIRS) * (CELLS + 1) * CELLS;

    fn state(&self) -> usize {
        let face_up = self.face_up.map_or(CELLS, usize::from);
        (usize::from(self.matched) * (CELLS + 1) + face_up) * CELLS + usize::from(self.cursor)
    }
}

/// A shortest sequence of keys that clears the board, by breadth-first search.
pub fn optimal_keys(instance: &Instance) -> Vec<Key> {
    let start = Game::new(instance);
    let mut seen = vec![false; Game::STATES];
    // Each entry: the entry that it was reached from, and by which key.
    let mut trail: Vec<(usize, Key)> = vec![(0, Key::Enter)];
    let mut queue = VecDeque::from([(start, 0)]);
    seen[start.state()] = true;
    let mut keys = Vec::new();
    while let Some((game, mut entry)) = queue.pop_front() {
        if game.is_cleared() {
            while entry != 0 {
                keys.push(trail[entry].1);
                entry = trail[entry].0;
            }
            break;
        }
        for key in [Key::Enter].into_iter().chain(Move::all().map(Key::Move)) {
            let next = game.after(key);
            if !std::mem::replace(&mut seen[next.state()], true) {
                queue.push_back((next, trail.len()));
                trail.push((entry, key));
            }
        }
    }
    keys.reverse();
    keys
}
