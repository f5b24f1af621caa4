//! Ctrl-C, or a terminal that is closed. It ends the command at once, except during work that has something to save.

use super::status::Status;
use crate::model::{Error, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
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
    let hang_up = if is_hang_up_ignored() { None } else { Some(SIGHUP) };
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        flag::register_conditional_shutdown(signal, Status::Interrupted as i32, Arc::clone(&EXITS_AT_ONCE))?;
        flag::register(signal, Arc::clone(&IS_INTERRUPTED))?;
    }
    // Once this is caught, a file size limit is an error from `write` that names the file.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(())
}

/// As it is under `nohup`, whose job must outlive the terminal.
fn is_hang_up_ignored() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes the present one into it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// From now on the job must ask `has_come`, and stop by itself.
pub fn defer() {
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
}

pub fn has_come() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
