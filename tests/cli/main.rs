//! Tests of the real binary, with real compilers: one file for each command or promise.

mod browser;
mod check;
mod checkers;
mod chromium;
mod config;
mod course;
mod declared_cases;
mod declared_diagnosis;
mod declared_mining;
mod declared_mistakes;
mod declared_project;
mod declared_strength;
mod declared_stress;
mod declared_suites;
mod default_validator;
mod diagnosis;
mod downloads;
mod example_problems;
mod export;
mod export_back;
mod feedback;
mod generate;
mod gradescope;
#[cfg(target_os = "linux")]
mod hosts;
mod interactive;
mod languages;
mod layouts;
mod limits;
mod located;
mod long_runs;
#[cfg(target_os = "linux")]
mod old_kernels;
#[cfg(target_os = "linux")]
mod ordinary;
mod packages;
mod place;
mod quick_start;
mod releases;
mod reports;
mod rosters;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
mod scores;
mod setup;
mod several_files;
mod shapes;
#[cfg(target_os = "linux")]
mod shared_work;
#[cfg(target_os = "linux")]
mod slurm;
#[cfg(target_os = "linux")]
mod slurm_cluster;
mod solve;
mod sources;
mod stress;
mod suites;
#[cfg(target_os = "linux")]
mod toolchains;
#[cfg(target_os = "linux")]
mod troubled_hosts;
mod tutorial;
#[cfg(target_os = "linux")]
mod warm_cases;
