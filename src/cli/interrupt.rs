//! Ctrl-C. It ends the command at once, except during work that has something to save.

use super::Status;
use crate::model::{Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn listen() -> Result<()> {
    let register = |signal| {
        flag::register_conditional_shutdown(signal, Status::Interrupted as i32, Arc::clone(&EXITS_AT_ONCE))?;
        flag::register(signal, Arc::clone(&IS_INTERRUPTED)).map(drop)
    };
    // Caught, a file size limit is an error from `write` that names the file.
    let outcome =
        [SIGINT, SIGTERM].into_iter().try_for_each(register).and_then(|()| flag::register(SIGXFSZ, Arc::default()));
    outcome.map(drop).map_err(|error| Error::judge(format!("cannot listen for Ctrl-C: {error}")))
}

/// From now on the command must ask `has_come`, and stop by itself.
pub fn defer() {
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
}

pub fn has_come() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
