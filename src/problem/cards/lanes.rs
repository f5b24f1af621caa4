//! The 16 cursors as one vector of bytes.

use super::board::CELLS;

/// One byte for each cursor.
pub type Row = [u8; CELLS];

/// A `Row` on which one instruction works at once.
pub type Lanes = wide::u8x16;

/// The keys of a trip or a play that cannot be made. Sums of keys saturate, so that it stays so.
pub const UNREACHABLE: u8 = u8::MAX;

/// The value in every lane. SSE2 has no byte broadcast, and one load beats the shuffles with which
/// `Lanes::splat` stands in for it.
#[inline(always)]
pub fn splat(value: u8) -> Lanes {
    static SPLATS: [Lanes; 256] = {
        let mut splats = [Lanes::ZERO; 256];
        let mut value = 0;
        while value < splats.len() {
            splats[value] = Lanes::from_array([value as u8; CELLS]);
            value += 1;
        }
        splats
    };
    SPLATS[usize::from(value)]
}

/// Asks for memory that will be read soon, so that several reads wait at once.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
