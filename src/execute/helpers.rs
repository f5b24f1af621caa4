//! The judge starts its own binary again for two jobs: as a jail's init, and to try a parse.

use super::language::parse_if_asked;
use super::sandbox::serve_if_asked;

/// Returns only if this process was not started for one of them.
pub fn help_if_asked() {
    serve_if_asked();
    parse_if_asked();
}

/// The unit tests' binary has no `main` of ours, yet is started again in the same way.
#[cfg(test)]
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static HELP_BEFORE_TESTS: extern "C" fn() = {
    extern "C" fn help() {
        help_if_asked();
    }
    help
};
