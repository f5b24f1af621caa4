//! The kinds of property. Each is a sentence with blanks, and each way to fill them is one property.

use crate::problem::cards::board::{CELLS, Cell, MOST_PAIRS, row_and_column};
use crate::problem::cards::rules::Move;

/// The most keys that one trip takes.
const LONGEST_TRIP: usize = 5;
/// The largest difference between the two ways round a pair that has a property of its own.
pub const LARGEST_MARGIN: usize = 4;

/// What fills one blank in a property's description.
#[derive(Clone, Copy)]
pub enum Blank {
    /// A `Move::number`.
    Key,
    Cell,
    /// A number from 0 to this.
    UpTo(usize),
    /// A place in this list.
    Words(&'static [&'static str]),
    /// A `Sequence` of these two words.
    Sequence([&'static str; 2]),
}

impl Blank {
    /// Its values are the numbers below this.
    pub const fn size(self) -> usize {
        match self {
            Self::Key => Move::COUNT,
            Self::Cell => CELLS,
            Self::UpTo(most) => most + 1,
            Self::Words(words) => words.len(),
            Self::Sequence(_) => 1 << (LONGEST_TRIP + 1),
        }
    }

    pub fn describe(self, value: usize) -> String {
        match self {
            Self::Key => Move::numbered(value).to_string(),
            Self::Cell => {
                let (row, column) = row_and_column(value as Cell);
                format!("{row},{column}")
            }
            Self::UpTo(_) => value.to_string(),
            Self::Words(words) => words[value].to_owned(),
            Self::Sequence(words) => Sequence(value).describe(words),
        }
    }
}

/// One of two words for each key of a trip, in binary behind a leading 1.
#[derive(Clone, Copy)]
pub struct Sequence(usize);

impl Sequence {
    pub const EMPTY: Self = Self(1);

    /// With the word at that place added to its end.
    pub fn followed_by(self, word: usize) -> Self {
        Self((self.0 << 1) | word)
    }

    pub fn value(self) -> usize {
        self.0
    }

    fn describe(self, words: [&str; 2]) -> String {
        let length = self.0.checked_ilog2().unwrap_or(0);
        let in_order: Vec<&str> = (0..length).rev().map(|bit| words[(self.0 >> bit) & 1]).collect();
        in_order.join("-")
    }
}

/// Declares a blank of words together with the enum that chooses among them, so that the two agree.
macro_rules! words {
    ($($blank:ident: $name:ident { $($variant:ident $word:literal),* $(,)? })*) => {$(
        #[derive(Clone, Copy)]
        pub enum $name { $($variant),* }
        const $blank: Blank = Blank::Words(&[$($word),*]);
    )*};
}

words! {
    END: End { First "first", Last "last" }
    EXTREME: Extreme { Smallest "smallest", Largest "largest" }
    HEADING: Heading { Away "away from", OutOfLine "out of line with", Past "past" }
    LANDING: Landing { EmptyCell "an empty cell", Card "a card" }
    LEFT_FOR: LeftFor { Partner "its partner", AnotherPair "another pair" }
    LENGTH: Length { Shorter "shorter", Longer "longer" }
    MEASURE: Measure { Near "near", Cheap "cheap" }
    ORDER: Order {
        LabelsRise "first by label",
        LabelsFall "last by label",
        PlacesRise "first by place",
        PlacesFall "last by place",
    }
    OTHER_CARD: OtherCard { OfAnotherPair "another pair's card", Partner "the partner of the card sought" }
    PASSED: Passed { RemovedCard "the cell of a removed card", Start "the cell where the trip began" }
    TURN: WhichPair { First "the first pair", Second "the second pair", Later "a later pair", Last "the last pair" }
    UNIQUE: Unique { Order "order", OrderAndWays "order and way round", Route "route" }
}

/// In the order of `Card`.
const CARD: Blank = Blank::Words(&["first", "second"]);
/// In the order of `Way`.
const WAY: Blank = Blank::Words(&["in reading order", "against reading order"]);
/// In the order of `Axis`.
const AXES: Blank = Blank::Sequence(["across", "vertically"]);
const ARROWS_AND_CTRLS: Blank = Blank::Sequence(["arrow", "Ctrl"]);
const PAIRS: Blank = Blank::UpTo(MOST_PAIRS);
const OTHER_PAIRS: Blank = Blank::UpTo(MOST_PAIRS - 1);
const TRIP_KEYS: Blank = Blank::UpTo(LONGEST_TRIP);

/// The description of a kind of property, with `_` for each of its blanks.
pub struct Template {
    pub text: &'static str,
    pub blanks: &'static [Blank],
}

/// Declares `Kind` together with `TEMPLATES`, which it indexes, so that the two agree.
macro_rules! kinds {
    ($($kind:ident $text:literal [$($blank:expr),*];)*) => {
        #[derive(Clone, Copy)]
        pub enum Kind { $($kind),* }
        pub const TEMPLATES: &[Template] = &[$(Template { text: $text, blanks: &[$($blank),*] }),*];
    };
}

kinds! {
    KeyFrom "needs _ from _ onto _" [Blank::Key, Blank::Cell, LANDING];
    Detour "needs _ _ a pair's _ card" [Blank::Key, HEADING, CARD];
    KeyAfterKey "needs _ and then _" [Blank::Key, Blank::Key];
    ArrowsAndCtrls "needs a trip of _" [ARROWS_AND_CTRLS];
    Axes "needs a trip that goes _" [AXES];
    RestsOn "needs _ onto _" [Blank::Key, OTHER_CARD];
    SlidesOver "needs _ over _" [Blank::Key, PASSED];
    TripLength "needs _ keys to a pair's _ card" [TRIP_KEYS, CARD];
    PairLength "needs _ moves for _" [Blank::UpTo(2 * LONGEST_TRIP), TURN];
    BlockedLine "needs more than one key from _ to _" [Blank::Cell, Blank::Cell];
    OneWayTrip "needs a trip to a pair's _ card that is _ than the way back" [CARD, LENGTH];
    FartherCard "starts _ at the card that is _ keys farther" [TURN, Blank::UpTo(LARGEST_MARGIN)];
    DearerWay "takes _ the way round that is _ keys dearer" [TURN, Blank::UpTo(LARGEST_MARGIN)];
    BreaksTie "takes _ _ although the other way is as _" [TURN, WAY, MEASURE];
    PassesNearer "takes _ although _ others are nearer" [TURN, OTHER_PAIRS];
    PassesCheaper "takes _ although _ others are cheaper" [TURN, OTHER_PAIRS];
    FartherPair "takes _ although another is _ keys nearer" [TURN, TRIP_KEYS];
    LeavesCard "leaves the card under the cursor for _" [LEFT_FOR];
    EndLabel "of _ pairs, takes label number _ _" [PAIRS, PAIRS, END];
    LabelWay "takes label _ _" [PAIRS, WAY];
    AllOneWay "takes all _ pairs _" [PAIRS, WAY];
    OnlyOrder "has one optimal order of _ pairs, the _" [PAIRS, ORDER];
    Single "has one optimal _ of _ pairs" [UNIQUE, PAIRS];
    Extreme "has the _ answer for _ pairs" [EXTREME, PAIRS];
    Cursor "starts at _" [Blank::Cell];
    Finish "finishes at _" [Blank::Cell];
}
