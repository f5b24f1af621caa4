//! The digests by which files, builds and results are recognised later.

use serde::Serialize;
use sha2::{Digest, Sha256};
use std::fmt::Write;

/// SHA-256 in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

/// A digest of several parts, which no other split of the same bytes shares.
pub fn digest_parts<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hexadecimal(&hasher.finalize())
}

/// A digest of a key, which is a struct that names all that the result depends on, and of the
/// contents of the files that go with it.
pub fn digest_key<'a>(key: &impl Serialize, contents: impl IntoIterator<Item = &'a [u8]>) -> String {
    let key = serde_json::to_vec(key).expect("a key holds only text, numbers and lists");
    let mut parts = vec![key.as_slice()];
    for content in contents {
        parts.push(content);
    }
    digest_parts(parts)
}

fn hexadecimal(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(2 * bytes.len());
    for byte in bytes {
        let _ = write!(text, "{byte:02x}");
    }
    text
}
