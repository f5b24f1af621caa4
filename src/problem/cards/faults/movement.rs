//! Where one key takes the cursor, when the movement rule was misread.

use crate::problem::cards::board::{CELLS, Cell, LAST_LINE, Mask, SIDE, cell_at, holds, row_and_column};
use crate::problem::cards::rules::{Axis, Direction, Move};

/// The directions that one slip tends to touch: a shared helper, one branch, one axis, one bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const UP: Self = Self::only(Direction::Up);
    pub const DOWN: Self = Self::only(Direction::Down);
    pub const LEFT: Self = Self::only(Direction::Left);
    pub const RIGHT: Self = Self::only(Direction::Right);
    pub const VERTICAL: Self = Self::UP.and(Self::DOWN);
    pub const HORIZONTAL: Self = Self::LEFT.and(Self::RIGHT);
    pub const ALL: Self = Self::VERTICAL.and(Self::HORIZONTAL);

    const fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn include(self, direction: Direction) -> bool {
        self.0 & Self::only(direction).0 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySlip {
    ArrowMissing,
    ArrowWraps,
    ArrowAvoidsEdge,
    CtrlMissing,
    CtrlNeedsCard,
    CtrlNeedsEmptyLine,
    CtrlStuckOnCard,
    CtrlStuckOffCard,
    CtrlIgnoresCards,
    CtrlStopsBeforeCard,
    CtrlStopsPastCard,
    CtrlStopsShortOfEdge,
    CtrlSkipsNeighbour,
    CtrlSeesOnlyNeighbour,
    CtrlTakesFarthestCard,
    CtrlGoesTwoCells,
    CtrlWraps,
    CtrlFallsToOtherEdge,
    CtrlAlsoReachesEdge,
    /// Its bounds check takes these cells to be off the board.
    CtrlLosesCells(Mask, AtLostCells),
}

/// What Ctrl does at the cells that its bounds check loses. That depends on where in the loop the check stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtLostCells {
    StopsBefore,
    StopsBeforeAndNeverLeaves,
    IsDropped,
    IsDroppedAndNeverLeaves,
    StopsOn,
    SeesNoCard,
}

impl KeySlip {
    /// Whether every move that it makes is one that the rules allow.
    pub fn only_loses_moves(self) -> bool {
        use KeySlip::*;
        matches!(
            self,
            ArrowMissing
                | ArrowAvoidsEdge
                | CtrlMissing
                | CtrlNeedsCard
                | CtrlNeedsEmptyLine
                | CtrlStuckOnCard
                | CtrlStuckOffCard
        )
    }
}

/// The cards of one row or column, one bit each, from the left or from the top.
type Pattern = usize;

const PATTERNS: usize = 1 << SIDE;

fn row_pattern(cards: Mask, cell: Cell) -> Pattern {
    let (row, _) = row_and_column(cell);
    usize::from(cards >> cell_at(row, 0)) % PATTERNS
}

fn column_pattern(cards: Mask, cell: Cell) -> Pattern {
    const LEFT_COLUMN: usize = 0x1111;
    // Multiplying by this gathers bits 0, 4, 8 and 12 into bits 9 to 12.
    const GATHER: usize = 0x249;
    const GATHERED_AT: usize = 9;

    let (_, column) = row_and_column(cell);
    let spread_out = usize::from(cards >> column) & LEFT_COLUMN;
    ((spread_out * GATHER) >> GATHERED_AT) % PATTERNS
}

/// The last place on a `Line`.
const EDGE: u8 = LAST_LINE;

/// The cursor's row or column, with its places numbered in the direction of travel.
struct Line {
    direction: Direction,
    cursor: Cell,
    cards: Pattern,
}

impl Line {
    fn cursor_place(&self) -> u8 {
        self.direction.progress(self.cursor)
    }

    /// How far a place is from the left or from the top.
    fn offset_of(&self, place: u8) -> u8 {
        match self.direction {
            Direction::Up | Direction::Left => EDGE - place,
            Direction::Down | Direction::Right => place,
        }
    }

    fn cell_of(&self, place: u8) -> Cell {
        let (row, column) = row_and_column(self.cursor);
        match self.direction.axis() {
            Axis::Vertical => cell_at(self.offset_of(place), column),
            Axis::Horizontal => cell_at(row, self.offset_of(place)),
        }
    }

    fn holds_card(&self, place: u8) -> bool {
        self.cards & (1 << self.offset_of(place)) != 0
    }

    fn first_card(&self, mut places: impl Iterator<Item = u8>) -> Option<u8> {
        places.find(|&place| self.holds_card(place))
    }

    /// The place to which the plain arrow leads.
    fn arrow(&self, slip: Option<KeySlip>) -> u8 {
        let at = self.cursor_place();
        let next = (at + 1).min(EDGE);
        match slip {
            Some(KeySlip::ArrowMissing) => at,
            Some(KeySlip::ArrowWraps) if at == EDGE => 0,
            Some(KeySlip::ArrowAvoidsEdge) if next == EDGE => at,
            _ => next,
        }
    }

    /// The place to which Ctrl and the arrow lead.
    fn ctrl(&self, slip: Option<KeySlip>) -> u8 {
        use KeySlip::*;
        let at = self.cursor_place();
        let next = (at + 1).min(EDGE);
        let card = self.first_card(at + 1..=EDGE);
        let by_the_rules = card.unwrap_or(EDGE);

        let Some(slip) = slip else { return by_the_rules };
        match slip {
            ArrowAvoidsEdge if next == EDGE => at,
            CtrlMissing => at,
            CtrlNeedsCard if card.is_none() => at,
            CtrlNeedsEmptyLine if card.is_some() => at,
            CtrlStuckOnCard if self.holds_card(at) => at,
            CtrlStuckOffCard if !self.holds_card(at) => at,
            CtrlIgnoresCards => EDGE,
            CtrlStopsBeforeCard => card.map_or(EDGE, |card| card - 1),
            CtrlStopsPastCard => (by_the_rules + 1).min(EDGE),
            CtrlStopsShortOfEdge => card.unwrap_or(at.max(EDGE - 1)),
            CtrlSkipsNeighbour => self.first_card(at + 2..=EDGE).unwrap_or(EDGE),
            CtrlSeesOnlyNeighbour if !self.holds_card(next) => EDGE,
            CtrlTakesFarthestCard => self.first_card((at + 1..=EDGE).rev()).unwrap_or(EDGE),
            CtrlGoesTwoCells => by_the_rules.min(at + 2),
            CtrlWraps => card.or(self.first_card(0..at)).unwrap_or(EDGE),
            CtrlFallsToOtherEdge => card.unwrap_or(0),
            // The arrow already reaches a neighbouring card, which frees Ctrl to stand for the extra move.
            CtrlAlsoReachesEdge if by_the_rules == next => EDGE,
            CtrlLosesCells(cells, manner) => self.ctrl_losing(cells, manner, by_the_rules),
            _ => by_the_rules,
        }
    }

    fn ctrl_losing(&self, cells: Mask, manner: AtLostCells, by_the_rules: u8) -> u8 {
        use AtLostCells::*;
        let at = self.cursor_place();
        let first_lost = (at + 1..=by_the_rules).find(|&place| holds(cells, self.cell_of(place)));

        match manner {
            StopsBeforeAndNeverLeaves | IsDroppedAndNeverLeaves if holds(cells, self.cursor) => at,
            StopsBefore | StopsBeforeAndNeverLeaves => first_lost.map_or(by_the_rules, |place| place - 1),
            IsDropped | IsDroppedAndNeverLeaves => first_lost.map_or(by_the_rules, |_| at),
            StopsOn => first_lost.unwrap_or(by_the_rules),
            SeesNoCard => {
                self.first_card((at + 1..=EDGE).filter(|&place| !holds(cells, self.cell_of(place)))).unwrap_or(EDGE)
            }
        }
    }
}

/// Every key's landing cell, by the cursor and the cards on its line.
pub struct Landings {
    pub follow_the_rules: bool,
    by_key: [[[Cell; PATTERNS]; CELLS]; Move::COUNT],
    /// The union over the keys of each `Axis`.
    by_axis: [[[Mask; PATTERNS]; CELLS]; 2],
}

impl Landings {
    pub fn new(slip: Option<(Directions, KeySlip)>) -> Self {
        let mut landings = Self {
            follow_the_rules: slip.is_none(),
            by_key: [[[0; PATTERNS]; CELLS]; Move::COUNT],
            by_axis: [[[0; PATTERNS]; CELLS]; 2],
        };

        for key in Move::all() {
            match slip {
                Some((directions, slip)) if directions.include(key.direction) => landings.add(key, Some(slip)),
                _ => landings.add(key, None),
            }
        }
        landings
    }

    fn add(&mut self, key: Move, slip: Option<KeySlip>) {
        for cursor in 0..CELLS {
            for cards in 0..PATTERNS {
                let line = Line { direction: key.direction, cursor: cursor as Cell, cards };
                let place = if key.ctrl { line.ctrl(slip) } else { line.arrow(slip) };
                let landing = line.cell_of(place);

                self.by_key[key.number()][cursor][cards] = landing;
                self.by_axis[key.direction.axis() as usize][cursor][cards] |= 1 << landing;
            }
        }
    }

    pub fn of(&self, key: Move, stoppers: Mask, cell: Cell) -> Cell {
        let pattern = match key.direction.axis() {
            Axis::Vertical => column_pattern(stoppers, cell),
            Axis::Horizontal => row_pattern(stoppers, cell),
        };
        self.by_key[key.number()][usize::from(cell)][pattern]
    }

    pub fn of_every_key(&self, stoppers: Mask, cell: Cell) -> Mask {
        let vertical = self.by_axis[Axis::Vertical as usize][usize::from(cell)][column_pattern(stoppers, cell)];
        let horizontal = self.by_axis[Axis::Horizontal as usize][usize::from(cell)][row_pattern(stoppers, cell)];
        vertical | horizontal
    }
}
