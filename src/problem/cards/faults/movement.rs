//! Where one key takes the cursor, when the movement rule was misread.

use crate::problem::cards::board::{CELLS, Cell, Mask};
use crate::problem::cards::rules::{Direction, Move};

/// A set of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways(u8);

impl Ways {
    pub const ALL: Self = Self(0b1111);

    /// The sets that one slip tends to touch: a shared helper, one branch, one axis, one bound.
    pub const NAMED: [(&str, Self); 9] = [
        ("", Self::ALL),
        ("up", Self(0b0001)),
        ("down", Self(0b0010)),
        ("left", Self(0b0100)),
        ("right", Self(0b1000)),
        ("vertical", Self(0b0011)),
        ("horizontal", Self(0b1100)),
        ("up-and-left", Self(0b0101)),
        ("down-and-right", Self(0b1010)),
    ];

    pub fn include(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u8 != 0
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
}

impl KeySlip {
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

/// Where an arrow and Ctrl lead from `at`, on a line of four cells numbered the way that they go.
fn along_line(slip: Option<KeySlip>, holds_card: impl Fn(u8) -> bool, at: u8) -> [u8; 2] {
    use KeySlip::*;
    const EDGE: u8 = 3;
    let card = (at + 1..=EDGE).find(|&place| holds_card(place));
    let (arrow, ctrl) = ((at + 1).min(EDGE), card.unwrap_or(EDGE));
    let Some(slip) = slip else { return [arrow, ctrl] };
    let only_if = |allowed: bool| if allowed { ctrl } else { at };
    match slip {
        ArrowMissing => [at, ctrl],
        ArrowWraps => [(at + 1) % 4, ctrl],
        ArrowAvoidsEdge => [if arrow == EDGE { at } else { arrow }, only_if(at + 1 != EDGE)],
        CtrlMissing => [arrow, at],
        CtrlNeedsCard => [arrow, only_if(card.is_some())],
        CtrlNeedsEmptyLine => [arrow, only_if(card.is_none())],
        CtrlStuckOnCard => [arrow, only_if(!holds_card(at))],
        CtrlStuckOffCard => [arrow, only_if(holds_card(at))],
        CtrlIgnoresCards => [arrow, EDGE],
        CtrlStopsBeforeCard => [arrow, card.map_or(EDGE, |card| card - 1)],
        CtrlStopsPastCard => [arrow, (ctrl + 1).min(EDGE)],
        CtrlStopsShortOfEdge => [arrow, card.unwrap_or(at.max(EDGE - 1))],
        CtrlSkipsNeighbour => [arrow, (at + 2..=EDGE).find(|&place| holds_card(place)).unwrap_or(EDGE)],
        CtrlSeesOnlyNeighbour => [arrow, if holds_card(arrow) { arrow } else { EDGE }],
        CtrlTakesFarthestCard => [arrow, (at + 1..=EDGE).rfind(|&place| holds_card(place)).unwrap_or(EDGE)],
        CtrlGoesTwoCells => [arrow, ctrl.min(at + 2)],
        CtrlWraps => [arrow, card.or((0..at).find(|&place| holds_card(place))).unwrap_or(EDGE)],
        CtrlFallsToOtherEdge => [arrow, card.unwrap_or(0)],
        // The arrow already reaches a neighbouring card, which frees Ctrl to stand for the extra move.
        CtrlAlsoReachesEdge => [arrow, if ctrl == arrow { EDGE } else { ctrl }],
    }
}

/// Every key's landing cell, by the cursor and the cards on its line.
pub struct Landings {
    by_key: [[[Cell; 16]; CELLS]; Move::COUNT],
    /// The union over the vertical keys, and over the horizontal ones.
    by_axis: [[[Mask; 16]; CELLS]; 2],
}

fn column_of(cards: Mask, cell: Cell) -> usize {
    // The product gathers bits 0, 4, 8 and 12 into bits 9 to 12.
    (((u32::from(cards >> (cell & 3)) & 0x1111) * 0x249) >> 9 & 15) as usize
}

fn row_of(cards: Mask, cell: Cell) -> usize {
    usize::from(cards >> (cell & 12) & 15)
}

impl Landings {
    pub fn new(slip: Option<(Ways, KeySlip)>) -> Self {
        let mut landings = Self { by_key: [[[0; 16]; CELLS]; Move::COUNT], by_axis: [[[0; 16]; CELLS]; 2] };
        for direction in Direction::ALL {
            let slip = slip.filter(|(ways, _)| ways.include(direction)).map(|(_, slip)| slip);
            let index_at =
                |place: u8| if matches!(direction, Direction::Up | Direction::Left) { 3 - place } else { place };
            for (cell, line) in (0..CELLS).flat_map(|cell| (0..16).map(move |line| (cell, line))) {
                let places =
                    along_line(slip, |place| line & 1 << index_at(place) != 0, direction.progress(cell as Cell));
                for (ctrl, index) in [false, true].into_iter().zip(places.map(index_at)) {
                    let landing =
                        if direction.is_vertical() { index * 4 + cell as u8 % 4 } else { cell as u8 / 4 * 4 + index };
                    landings.by_key[Move { direction, ctrl }.number()][cell][line] = landing;
                    landings.by_axis[usize::from(!direction.is_vertical())][cell][line] |= 1 << landing;
                }
            }
        }
        landings
    }

    pub fn of(&self, key: Move, stoppers: Mask, cell: Cell) -> Cell {
        let line = if key.direction.is_vertical() { column_of(stoppers, cell) } else { row_of(stoppers, cell) };
        self.by_key[key.number()][usize::from(cell)][line]
    }

    pub fn of_every_key(&self, stoppers: Mask, cell: Cell) -> Mask {
        let [vertical, horizontal] = &self.by_axis;
        vertical[usize::from(cell)][column_of(stoppers, cell)] | horizontal[usize::from(cell)][row_of(stoppers, cell)]
    }
}
