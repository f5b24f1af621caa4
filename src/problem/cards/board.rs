//! A valid board, and a board with a cursor.

use std::fmt;

pub const SIDE: usize = 4;
pub const CELLS: usize = SIDE * SIDE;
pub const MOST_PAIRS: usize = 6;
/// The subsets of a full board's pairs.
pub const SUBSETS: usize = 1 << MOST_PAIRS;
/// The number of the last row, and of the last column.
pub const LAST_LINE: u8 = SIDE as u8 - 1;
/// The label of a cell that holds no card.
pub const EMPTY: u8 = 0;
pub const ENTERS_PER_PAIR: u8 = 2;

/// Cells are numbered row by row from the top left.
pub type Cell = u8;
/// A set of cells, one bit each.
pub type Mask = u16;
/// Some of a board's pairs, one bit for each place in its `Pairs`.
pub type Subset = u8;

/// The positions of the set bits, lowest first.
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = u8> + Clone {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let lowest = rest.trailing_zeros() as u8;
        rest &= rest - 1;
        Some(lowest)
    })
}

pub fn holds(mask: Mask, cell: Cell) -> bool {
    mask & (1 << cell) != 0
}

pub const fn row_and_column(cell: Cell) -> (u8, u8) {
    (cell / SIDE as u8, cell % SIDE as u8)
}

pub fn cell_at(row: u8, column: u8) -> Cell {
    row * SIDE as u8 + column
}

/// The cell with its row and column swapped.
pub fn transposed(cell: Cell) -> Cell {
    let (row, column) = row_and_column(cell);
    cell_at(column, row)
}

/// The number of plain arrows between two cells.
pub fn manhattan(a: Cell, b: Cell) -> u8 {
    let (row_a, column_a) = row_and_column(a);
    let (row_b, column_b) = row_and_column(b);
    row_a.abs_diff(row_b) + column_a.abs_diff(column_b)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    pub label: u8,
    /// In reading order.
    pub cells: [Cell; 2],
}

impl Pair {
    pub fn mask(self) -> Mask {
        (1 << self.cells[0]) | (1 << self.cells[1])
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
            all.push(pair);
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
    pub fn push(&mut self, pair: Pair) {
        self.list[self.count] = pair;
        self.count += 1;
    }

    /// The subset that holds every pair.
    pub fn all(&self) -> Subset {
        (1 << self.count) - 1
    }

    /// In the reading order of their second cells. Counting ranks takes no branch, as a sort would.
    pub fn by_last_cell(&self) -> Self {
        let mut sorted = *self;
        for pair in self.iter() {
            let rank = self.iter().filter(|other| other.cells[1] < pair.cells[1]).count();
            sorted.list[rank] = *pair;
        }
        sorted
    }

    /// The cells that each subset of the pairs occupies.
    pub fn masks(&self) -> [Mask; SUBSETS] {
        let mut masks = [0; SUBSETS];
        for (index, pair) in self.iter().enumerate() {
            let (without_pair, with_pair) = masks.split_at_mut(1 << index);
            for (mask, smaller) in with_pair.iter_mut().zip(without_pair) {
                *mask = *smaller | pair.mask();
            }
        }
        masks
    }
}

/// A 4×4 board on which at least one label from 1 to 6 is in use, each exactly twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    pub(crate) cells: [u8; CELLS],
}

impl Board {
    /// The board with these rows (0 is an empty cell), or `None` if it is not a valid one.
    pub fn new(rows: [[u8; 4]; 4]) -> Option<Self> {
        let cells: [u8; CELLS] = std::array::from_fn(|cell| rows[cell / SIDE][cell % SIDE]);
        if cells == [EMPTY; CELLS] {
            return None;
        }

        for &label in cells.iter().filter(|&&label| label != EMPTY) {
            let times = cells.iter().filter(|&&other| other == label).count();
            if usize::from(label) > MOST_PAIRS || times != 2 {
                return None;
            }
        }
        Some(Self { cells })
    }

    pub(crate) fn from_pairs(pairs: &[Pair]) -> Self {
        let mut board = Self { cells: [EMPTY; CELLS] };
        for pair in pairs {
            board.fill(pair.cells, pair.label);
        }
        board
    }

    pub(crate) fn fill(&mut self, cells: [Cell; 2], label: u8) {
        for cell in cells {
            self.cells[usize::from(cell)] = label;
        }
    }

    pub(crate) fn label_at(&self, cell: Cell) -> u8 {
        self.cells[usize::from(cell)]
    }

    /// In label order.
    pub(crate) fn pairs(&self) -> Pairs {
        // Above every label, and a power of two, so that the remainder spares a bounds check.
        const SLOTS: usize = 8;
        let mut by_label: [Mask; SLOTS] = [0; SLOTS];
        for (cell, &label) in self.cells.iter().enumerate() {
            by_label[usize::from(label) % SLOTS] |= 1 << cell;
        }

        let mut pairs = Pairs::default();
        for label in 1..=MOST_PAIRS as u8 {
            let mask = by_label[usize::from(label)];
            if mask != 0 {
                pairs.push(Pair { label, cells: [mask.trailing_zeros() as Cell, mask.ilog2() as Cell] });
            }
        }
        pairs
    }

    pub(crate) fn pair_count(&self) -> u8 {
        self.cells.iter().filter(|&&label| label != EMPTY).count() as u8 / 2
    }

    /// Whether the labels are 1..k.
    pub(crate) fn is_dense(&self) -> bool {
        self.cells.iter().max() == Some(&self.pair_count())
    }
}

/// Rotations and mirror images of a square.
pub const SYMMETRIES: u8 = 8;

/// Where one of the `SYMMETRIES` takes a cell. Each bit of its number stands for one reflection.
fn image(cell: Cell, symmetry: u8) -> Cell {
    const FLIP_ROWS: u8 = 0b001;
    const FLIP_COLUMNS: u8 = 0b010;
    const TRANSPOSE: u8 = 0b100;

    let (mut row, mut column) = row_and_column(cell);
    if symmetry & FLIP_ROWS != 0 {
        row = LAST_LINE - row;
    }
    if symmetry & FLIP_COLUMNS != 0 {
        column = LAST_LINE - column;
    }
    if symmetry & TRANSPOSE != 0 { cell_at(column, row) } else { cell_at(row, column) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instance {
    pub board: Board,
    pub cursor: Cell,
}

impl Instance {
    pub fn pair_count(&self) -> u8 {
        self.board.pair_count()
    }

    /// The image under one of the `SYMMETRIES`; 0 is the instance itself.
    pub fn turned(&self, symmetry: u8) -> Self {
        let mut cells = [EMPTY; CELLS];
        for cell in 0..CELLS as Cell {
            cells[usize::from(image(cell, symmetry))] = self.board.label_at(cell);
        }
        Self { board: Board { cells }, cursor: image(self.cursor, symmetry) }
    }

    /// With `labels` given to the pairs, in the order of their present labels.
    pub fn relabelled(&self, labels: &[u8]) -> Self {
        let mut pairs = Pairs::default();
        for (pair, &label) in self.board.pairs().iter().zip(labels) {
            pairs.push(Pair { label, cells: pair.cells });
        }
        Self { board: Board::from_pairs(&pairs), cursor: self.cursor }
    }

    /// Four rows and the cursor, as programs read them.
    pub fn five_lines(&self) -> String {
        const LENGTH: usize = 2 * (CELLS + 2);
        let mut text = String::with_capacity(LENGTH);
        for row in self.board.cells.chunks(SIDE) {
            push_line(&mut text, row);
        }

        let (row, column) = row_and_column(self.cursor);
        push_line(&mut text, &[row, column]);
        text
    }
}

fn push_line(text: &mut String, numbers: &[u8]) {
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            text.push(' ');
        }
        text.push(digit(number));
    }
    text.push('\n');
}

fn digit(number: u8) -> char {
    char::from(b'0' + number)
}

/// `1003/2000/0002/3010 @1,0`
impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> =
            self.board.cells.chunks(SIDE).map(|row| row.iter().copied().map(digit).collect()).collect();
        let (row, column) = row_and_column(self.cursor);
        write!(formatter, "{} @{row},{column}", rows.join("/"))
    }
}
