//! The order of cases and of submissions. Shards are dealt in it, so it must not change.

use std::cmp::Ordering;

/// Compares two paths as people count: `2` before `10`, and a folder's contents together.
pub fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    for (name_a, name_b) in a.split(is_slash).zip(b.split(is_slash)) {
        let order = pieces(name_a).cmp(pieces(name_b)).then(name_a.cmp(name_b));
        if order.is_ne() {
            return order;
        }
    }
    a.len().cmp(&b.len())
}

fn is_slash(byte: &u8) -> bool {
    *byte == b'/'
}

/// A run of digits, or one other byte. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece<'a> {
    /// Every number stands where `0` does among the other bytes.
    first_byte: u8,
    /// Without leading zeros, the number with fewer digits is the smaller.
    digit_count: usize,
    digits: &'a [u8],
}

fn pieces(name: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(Piece::new)
}

impl<'a> Piece<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        if !bytes[0].is_ascii_digit() {
            return Self { first_byte: bytes[0], digit_count: 0, digits: &[] };
        }
        let leading_zeros = bytes.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &bytes[leading_zeros..];
        Self { first_byte: b'0', digit_count: digits.len(), digits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_count_upward_and_a_folder_stays_together() {
        let mut names = ["a-1", "a/10", "10", "a/9", "02", "2", "a"];
        names.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
        assert_eq!(names, ["02", "2", "10", "a", "a/9", "a/10", "a-1"]);
    }
}
