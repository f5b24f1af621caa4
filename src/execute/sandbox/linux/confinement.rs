//! Puts the parts of each level together: what init does once, and what each run does to itself.

use super::filter::{Filter, FilterKey};
use super::input_file;
use super::namespaces;
use super::ruleset;
use super::spawn::Spawner;
use crate::execute::sandbox::child::{Spawned, StartFailure};
use crate::execute::sandbox::context::ErrorContext;
use crate::execute::sandbox::folders::Folders;
use crate::execute::sandbox::level::Level;
use crate::execute::sandbox::protocol::{Request, Setup};
use crate::execute::sandbox::view::View;
use rustix::io::Errno;
use rustix::process::{Pid, Signal, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

pub struct Confinement {
    method: Method,
    filter_key: FilterKey,
    spawner: Spawner,
}

enum Method {
    /// Init is confined, and its runs inherit that.
    Namespaces,
    /// Each run confines itself.
    Landlock(LandlockRules),
    LimitsOnly,
}

struct LandlockRules {
    filter: Filter,
    view: View,
    /// `None` until there is a scratch folder.
    ruleset: Option<OwnedFd>,
}

/// Sets the jail up. `write_program` fills the folder that it is given.
pub fn confine(
    setup: &Setup,
    write_program: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<(Confinement, Folders)> {
    let spawner = Spawner::new()?;

    let method = match setup.level {
        Level::Namespaces => {
            namespaces::enter(&setup.view, write_program)?;
            let filter_key = install_shared_filter(setup.allows_processes)?;
            return Ok((Confinement { method: Method::Namespaces, filter_key, spawner }, Folders::in_namespaces()));
        }
        Level::Landlock => {
            let filter = Filter::for_host(setup.allows_processes)?;
            Method::Landlock(LandlockRules { filter, view: setup.view.clone(), ruleset: None })
        }
        Level::Limits | Level::Off => Method::LimitsOnly,
    };

    // Orphans then come to init, as they do to the first process of a namespace.
    set_child_subreaper(Some(Pid::INIT))?;
    let folders = Folders::on_host(&setup.temporary_folder, write_program)?;
    Ok((Confinement { method, filter_key: FilterKey::UNUSED, spawner }, folders))
}

/// Installing a filter costs half of what a run does, so runs inherit init's.
fn install_shared_filter(allows_processes: bool) -> io::Result<FilterKey> {
    let key = FilterKey::random()?;
    set_no_new_privs(true)?;
    Filter::for_namespaces(allows_processes, key)?.install().context("installing the seccomp filter")?;
    Ok(key)
}

impl Confinement {
    /// Call whenever the scratch folder is a new one.
    pub fn allow_new_scratch(&mut self, folders: &Folders) -> io::Result<()> {
        if let Method::Landlock(rules) = &mut self.method {
            rules.ruleset = Some(ruleset::build(&rules.view, folders).context("Landlock")?);
        }
        Ok(())
    }

    /// Confines the calling process, a child of init. It must not allocate, lock or log.
    pub fn enter(&mut self, _request: &Request) -> Result<(), Errno> {
        match &mut self.method {
            // It is confined already: it dies with init, and since its user is not root, `execve`
            // drops its capabilities.
            Method::Namespaces => Ok(()),
            Method::Landlock(rules) => {
                die_with_init()?;
                rules.enforce()
            }
            Method::LimitsOnly => die_with_init(),
        }
    }

    /// Runs `execute` in a child, and waits until that has executed its program or given up.
    pub fn spawn(&mut self, request: &Request, execute: impl Fn(&mut Self) -> StartFailure) -> io::Result<Spawned> {
        let spawner = self.spawner;
        spawner.spawn(request.memory, self.filter_key, &mut || execute(self))
    }

    pub fn create_input_file(&self) -> io::Result<File> {
        input_file::create_input_file(self.filter_key)
    }
}

impl LandlockRules {
    fn enforce(&mut self) -> Result<(), Errno> {
        let none = CapabilitySet::empty();
        set_no_new_privs(true)?;
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;

        ruleset::enforce(self.ruleset.as_ref().ok_or(Errno::BADF)?)?;
        self.filter.install()
    }
}

fn die_with_init() -> Result<(), Errno> {
    set_parent_process_death_signal(Some(Signal::KILL))
}
