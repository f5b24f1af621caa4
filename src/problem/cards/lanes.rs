//! The 16 cursors as one vector of bytes.

use super::board::CELLS;

/// One byte for each cursor.
pub type Row = [u8; CELLS];

pub trait Lanes: Copy {
    fn load(row: &Row) -> Self;
    fn store(self) -> Row;
    /// Saturates, so that 255 can stand for "unreachable".
    fn plus(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    /// The two bits of each byte that start at bit `shift`.
    fn two_bits(self, shift: u8) -> Self;

    /// SSE2 has no byte broadcast, and one load beats the shuffles that stand in for it.
    #[inline(always)]
    fn splat(value: u8) -> Self {
        static SPLATS: [Row; 256] = {
            let mut rows = [[0; CELLS]; 256];
            let mut value = 0;
            while value < rows.len() {
                rows[value] = [value as u8; CELLS];
                value += 1;
            }
            rows
        };
        Self::load(&SPLATS[usize::from(value)])
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[derive(Clone, Copy)]
pub struct Portable(Row);

#[cfg(any(test, not(target_arch = "x86_64")))]
impl Lanes for Portable {
    fn load(row: &Row) -> Self {
        Self(*row)
    }

    fn store(self) -> Row {
        self.0
    }

    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    fn least(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    fn two_bits(self, shift: u8) -> Self {
        Self(self.0.map(|byte| byte >> shift & 3))
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub type Native = Portable;

#[cfg(target_arch = "x86_64")]
pub type Native = std::arch::x86_64::__m128i;

#[cfg(target_arch = "x86_64")]
impl Lanes for Native {
    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are 16 bytes, and every bit pattern is valid in each.
        unsafe { std::mem::transmute::<Row, Self>(*row) }
    }

    #[inline(always)]
    fn store(self) -> Row {
        // SAFETY: as in `load`.
        unsafe { std::mem::transmute::<Self, Row>(self) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { std::arch::x86_64::_mm_adds_epu8(self, other) }
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { std::arch::x86_64::_mm_min_epu8(self, other) }
    }

    #[inline(always)]
    fn two_bits(self, shift: u8) -> Self {
        use std::arch::x86_64::{_mm_and_si128, _mm_cvtsi32_si128, _mm_set1_epi8, _mm_srl_epi16};
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_and_si128(_mm_srl_epi16(self, _mm_cvtsi32_si128(shift.into())), _mm_set1_epi8(3)) }
    }
}

/// Asks for memory that will be read soon, so that several reads wait at once.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
