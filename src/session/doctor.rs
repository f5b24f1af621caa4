//! `judge doctor`: what this machine offers.

use super::context::{Event, Session};
use super::judging::{Execution, cores};
use super::project::Project;
use crate::execute::language::{Builder, Language};
use crate::execute::sandbox::{Mode, Sandbox, shortages};
use crate::model::{Error, Limits, Progress, Result, Style};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

pub struct MachineHealth {
    pub sandbox: Sandbox,
    /// Each way in which the host cannot give a run the configured limits.
    pub shortages: Vec<String>,
    /// `None` for the built-in configuration.
    pub config_path: Option<PathBuf>,
    pub cache_folder: Option<PathBuf>,
    pub cores: usize,
    pub languages: Vec<LanguageHealth>,
}

pub struct LanguageHealth {
    pub id: String,
    pub styles: Vec<Style>,
    pub state: LanguageState,
}

pub enum LanguageState {
    Ready {
        version: Option<String>,
        path: Option<PathBuf>,
    },
    /// It is installed, and fails on a trivial program.
    Broken(Error),
    Missing(Error),
}

pub fn doctor(session: &Session<'_>) -> Result<MachineHealth> {
    let project = Project::open(session)?;
    let execution = Execution::open(&project, Mode::Auto, &[])?;

    session.frontend.hear(Event::Progress(Progress::began("Trying each toolchain")));
    let builder = execution.builder(Limits::COMPILE, project.config.limits());
    let languages = project.languages.sources().par_iter().map(|language| LanguageHealth {
        id: language.id.clone(),
        styles: language.styles().to_vec(),
        state: try_out(language, &builder),
    });

    Ok(MachineHealth {
        languages: languages.collect(),
        sandbox: execution.sandbox.clone(),
        shortages: shortages(&project.config.limits()),
        config_path: project.config.path.clone(),
        cache_folder: execution.cache.folder().map(Path::to_owned),
        cores: cores(),
    })
}

fn try_out(language: &Language, builder: &Builder<'_>) -> LanguageState {
    let toolchain = match language.toolchain() {
        Ok(toolchain) => toolchain,
        Err(error) => return LanguageState::Missing(error),
    };
    match builder.verify_compiler(language, &|| false) {
        Ok(()) => LanguageState::Ready { version: toolchain.version(), path: toolchain.path().map(Path::to_owned) },
        Err(error) => LanguageState::Broken(error),
    }
}
