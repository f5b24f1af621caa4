//! Ctrl-C. It ends the command at once, except during work that has something to save.

use super::status::Status;
use crate::model::{Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn listen() -> Result<()> {
    register_handlers().map_err(|error| Error::judge(format!("cannot listen for Ctrl-C: {error}")))
}

fn register_handlers() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, Status::Interrupted as i32, Arc::clone(&EXITS_AT_ONCE))?;
        flag::register(signal, Arc::clone(&IS_INTERRUPTED))?;
    }
    // Once this is caught, a file size limit is an error from `write` that names the file.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(())
}

/// From now on the job must ask `has_come`, and stop by itself.
pub fn defer() {
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
}

pub fn has_come() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
