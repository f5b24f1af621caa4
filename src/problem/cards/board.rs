//! A valid board, and a board with a cursor.

use std::fmt;

pub const SIDE: usize = 4;
pub const CELLS: usize = SIDE * SIDE;
pub const MOST_PAIRS: usize = 6;

/// Cells are numbered row by row from the top left.
pub type Cell = u8;
/// A set of cells, one bit each.
pub type Mask = u16;

/// The positions of the set bits, lowest first.
pub fn members(set: impl Into<u32>) -> impl Iterator<Item = u8> + Clone {
    let mut rest: u32 = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as u8);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}

pub fn row_and_column(cell: Cell) -> (u8, u8) {
    (cell / SIDE as u8, cell % SIDE as u8)
}

/// The number of plain arrows between two cells.
pub fn manhattan(a: Cell, b: Cell) -> u8 {
    (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)
}

/// A 4×4 board on which at least one label from 1 to 6 is in use, each exactly twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    pub(crate) cells: [u8; CELLS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    pub label: u8,
    /// In reading order.
    pub cells: [Cell; 2],
}

impl Pair {
    pub fn mask(self) -> Mask {
        1 << self.cells[0] | 1 << self.cells[1]
    }
}

/// The pairs of a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    list: [Pair; MOST_PAIRS],
    count: usize,
}

impl FromIterator<Pair> for Pairs {
    fn from_iter<I: IntoIterator<Item = Pair>>(pairs: I) -> Self {
        let mut all = Self::default();
        for pair in pairs {
            all.list[all.count] = pair;
            all.count += 1;
        }
        all
    }
}

impl std::ops::Deref for Pairs {
    type Target = [Pair];

    fn deref(&self) -> &[Pair] {
        &self.list[..self.count]
    }
}

impl Pairs {
    /// The subset that holds every pair, one bit each.
    pub fn all(&self) -> u8 {
        (1 << self.count) - 1
    }

    /// In the reading order of their second cells. Counting ranks takes no branch, as a sort would.
    pub fn by_last_cell(&self) -> Self {
        let mut sorted = *self;
        for pair in self.iter() {
            sorted.list[self.iter().filter(|other| other.cells[1] < pair.cells[1]).count()] = *pair;
        }
        sorted
    }

    /// The cells that each subset of the pairs occupies.
    pub fn masks(&self) -> [Mask; 1 << MOST_PAIRS] {
        let mut masks = [0; 1 << MOST_PAIRS];
        for (index, pair) in self.iter().enumerate() {
            let (without, with) = masks.split_at_mut(1 << index);
            for (mask, smaller) in with.iter_mut().zip(without) {
                *mask = *smaller | pair.mask();
            }
        }
        masks
    }
}

impl Board {
    /// The board with these rows (0 is an empty cell), or `None` if it is not a valid one.
    pub fn new(rows: [[u8; 4]; 4]) -> Option<Self> {
        let cells: [u8; CELLS] = std::array::from_fn(|cell| rows[cell / SIDE][cell % SIDE]);
        let is_paired =
            |label: u8| usize::from(label) <= MOST_PAIRS && cells.iter().filter(|&&other| other == label).count() == 2;
        let mut cards = cells.iter().filter(|&&label| label != 0).peekable();
        (cards.peek().is_some() && cards.all(|&label| is_paired(label))).then_some(Self { cells })
    }

    /// The fewest key presses that clear the board, for the cursor at each `[row][column]`.
    pub fn fewest_keys(&self) -> [[u8; 4]; 4] {
        let answers = super::solver::answers(&self.pairs());
        std::array::from_fn(|row| std::array::from_fn(|column| answers[row * SIDE + column]))
    }

    pub(crate) fn from_pairs(pairs: &[Pair]) -> Self {
        let mut cells = [0; CELLS];
        for pair in pairs {
            pair.cells.iter().for_each(|&cell| cells[usize::from(cell)] = pair.label);
        }
        Self { cells }
    }

    /// In label order.
    pub(crate) fn pairs(&self) -> Pairs {
        let mut masks = [0 as Mask; 8];
        for (cell, &label) in self.cells.iter().enumerate() {
            masks[usize::from(label & 7)] |= 1 << cell;
        }
        let pair = |label: usize| Pair {
            label: label as u8,
            cells: [masks[label].trailing_zeros() as u8, masks[label].ilog2() as u8],
        };
        (1..=MOST_PAIRS).filter(|&label| masks[label] != 0).map(pair).collect()
    }

    pub(crate) fn pair_count(&self) -> u8 {
        self.cells.iter().filter(|&&label| label != 0).count() as u8 / 2
    }

    /// Whether the labels are 1..k.
    pub(crate) fn is_dense(&self) -> bool {
        self.cells.iter().max() == Some(&self.pair_count())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instance {
    pub board: Board,
    pub cursor: Cell,
}

/// Rotations and mirror images of a square.
pub const SYMMETRIES: u8 = 8;

impl Instance {
    pub fn answer(&self) -> u8 {
        super::solver::answers(&self.board.pairs())[usize::from(self.cursor)]
    }

    pub fn pair_count(&self) -> u8 {
        self.board.pair_count()
    }

    /// The image under one of the `SYMMETRIES`; 0 is the instance itself.
    pub fn turned(&self, symmetry: u8) -> Self {
        let image = |cell: Cell| {
            let (row, column) = row_and_column(cell);
            let row = if symmetry & 1 == 0 { row } else { 3 - row };
            let column = if symmetry & 2 == 0 { column } else { 3 - column };
            if symmetry & 4 == 0 { row * 4 + column } else { column * 4 + row }
        };
        let mut cells = [0; CELLS];
        for (cell, &label) in self.board.cells.iter().enumerate() {
            cells[usize::from(image(cell as Cell))] = label;
        }
        Self { board: Board { cells }, cursor: image(self.cursor) }
    }

    /// With `labels` given to the pairs, in the order of their present labels.
    pub fn relabelled(&self, labels: &[u8]) -> Self {
        let renamed = |(pair, &label): (&Pair, &u8)| Pair { label, ..*pair };
        let pairs: Pairs = self.board.pairs().iter().zip(labels).map(renamed).collect();
        Self { board: Board::from_pairs(&pairs), cursor: self.cursor }
    }

    /// Four rows and the cursor, as programs read them.
    pub fn five_lines(&self) -> String {
        let mut text = String::with_capacity(36);
        let (row, column) = row_and_column(self.cursor);
        for line in self.board.cells.chunks(SIDE).chain([&[row, column][..]]) {
            line.iter().for_each(|&number| text.extend([char::from(b'0' + number), ' ']));
            text.pop();
            text.push('\n');
        }
        text
    }
}

/// `1003/2000/0002/3010 @1,0`
impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |row: &[u8]| row.iter().map(|&label| char::from(b'0' + label)).collect();
        let rows: Vec<String> = self.board.cells.chunks(SIDE).map(digits).collect();
        let (row, column) = row_and_column(self.cursor);
        write!(formatter, "{} @{row},{column}", rows.join("/"))
    }
}
