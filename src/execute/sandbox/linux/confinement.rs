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
use crate::execute::sandbox::protocol::{Processes, Request, Setup};
use crate::execute::sandbox::view::View;
use rustix::io::Errno;
use rustix::process::{Pid, Signal, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

/// Each run adds a rule of its own, which makes later ones a little slower to start.
const RUNS_FOR_A_RULESET: usize = 64;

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
    sees_all_processes: bool,
    /// `None` until there is a scratch folder.
    ruleset: Option<OwnedFd>,
    runs_with_ruleset: usize,
    /// The latest run's folder in `/proc`. Its rule holds only while the kernel remembers that folder.
    process_folder: Option<File>,
}

/// Sets the jail up. `write_program` fills the folder that it is given.
pub fn confine(
    setup: &Setup,
    write_program: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<(Confinement, Folders)> {
    let spawner = Spawner::new()?;
    let allows_processes = setup.processes != Processes::One;

    let method = match setup.level {
        Level::Namespaces => {
            namespaces::enter(&setup.view, write_program)?;
            let filter_key = install_shared_filter(allows_processes)?;
            return Ok((Confinement { method: Method::Namespaces, filter_key, spawner }, Folders::in_namespaces()));
        }
        Level::Landlock => {
            let filter = Filter::for_host(allows_processes)?;
            Method::Landlock(LandlockRules {
                filter,
                view: setup.view.clone(),
                sees_all_processes: setup.processes == Processes::Any,
                ruleset: None,
                runs_with_ruleset: 0,
                process_folder: None,
            })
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
    pub fn forget_scratch(&mut self) {
        if let Method::Landlock(rules) = &mut self.method {
            rules.ruleset = None;
        }
    }

    pub fn prepare_run(&mut self, folders: &Folders) -> io::Result<()> {
        let Method::Landlock(rules) = &mut self.method else { return Ok(()) };
        if rules.ruleset.is_none() || rules.runs_with_ruleset == RUNS_FOR_A_RULESET {
            rules.ruleset = Some(ruleset::build(&rules.view, folders, rules.sees_all_processes).context("Landlock")?);
            rules.runs_with_ruleset = 0;
        }
        rules.runs_with_ruleset += 1;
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
        let spawned = spawner.spawn(request.memory, self.filter_key, &mut || execute(self))?;
        if let Method::Landlock(rules) = &mut self.method {
            rules.process_folder = File::open(format!("/proc/{}", spawned.child.pid.as_raw_pid())).ok();
        }
        Ok(spawned)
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

        let rules = self.ruleset.as_ref().ok_or(Errno::BADF)?;
        ruleset::allow_own_process(rules)?;
        ruleset::enforce(rules)?;
        self.filter.install()
    }
}

fn die_with_init() -> Result<(), Errno> {
    set_parent_process_death_signal(Some(Signal::KILL))
}
