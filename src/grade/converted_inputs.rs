//! Keeps what each case was turned into, since every submission of a class reads the same bytes.

use crate::model::{Case, Result, Style};
use parking_lot::Mutex;
use std::collections::HashMap;

/// The cases past this are converted each time.
const MOST_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct ConvertedInputs(Mutex<Store>);

#[derive(Default)]
struct Store {
    /// By the digest of the case, and whether they are a function's arguments.
    inputs: HashMap<(String, bool), Vec<u8>>,
    bytes: usize,
}

impl ConvertedInputs {
    pub fn get(&self, case: &Case, style: Style, convert: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let key = (case.digest.clone(), style == Style::Function);
        if let Some(known) = self.0.lock().inputs.get(&key) {
            return Ok(known.clone());
        }

        let input = convert()?;
        let mut store = self.0.lock();
        if store.bytes + input.len() <= MOST_BYTES && store.inputs.insert(key, input.clone()).is_none() {
            store.bytes += input.len();
        }
        Ok(input)
    }
}
