//! The headless command: runs the simulation with no browser or GPU.

use clap::{Parser, Subcommand};
use deepstitch::{Report, SetLesson, SettingError};
use std::error::Error;
use std::fs::File;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;

#[derive(Parser)]
#[command(version, about = "Runs Deepstitch's suturing simulation with no browser or GPU")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a scene and prints its measurements as one JSON object
    #[command(after_help = format!("Scenes, with each setting's default and range:\n{}", deepstitch::describe_scenes()))]
    Run {
        scene: String,
        /// Changes one of the scene's settings
        #[arg(long = "set", value_name = "KEY=VALUE")]
        settings: Vec<String>,
        /// Writes the last frame as a VTK unstructured grid
        #[arg(long, value_name = "FILE.vtu")]
        export: Option<PathBuf>,
    },
    /// Demonstrates a lesson, as Watch mode does, and prints how it was graded
    Demonstrate {
        /// A lesson file, or the id of one of the course's lessons
        lesson: PathBuf,
        /// Writes the last frame as a VTK unstructured grid
        #[arg(long, value_name = "FILE.vtu")]
        export: Option<PathBuf>,
        /// Writes the work as an attempt, which the page can open
        #[arg(long, value_name = "FILE.json")]
        attempt: Option<PathBuf>,
    },
    /// Simulates a saved attempt again, and says whether its result agrees and may count for a grade
    Replay {
        attempt: PathBuf,
        /// The lesson that was set: a file, or the id of one of the course's lessons
        #[arg(long)]
        lesson: Option<PathBuf>,
        /// Writes the last frame as a VTK unstructured grid
        #[arg(long, value_name = "FILE.vtu")]
        export: Option<PathBuf>,
    },
    /// Checks a lesson file, and prints it with its defaults filled in
    Check { lesson: PathBuf },
}

type Outcome<T> = Result<T, Box<dyn Error>>;

fn with_file<T>(path: &Path, read: impl FnOnce(File) -> Result<T, SettingError>) -> Outcome<T> {
    let file = File::open(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    Ok(read(file).map_err(|cause| format!("{}: {cause}", path.display()))?)
}

/// Said before the simulation has run, and not after.
fn check_writable(path: &Path) -> Outcome<()> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(format!("cannot write {}: there is no folder {}", path.display(), folder.display()).into()),
        None if path.is_dir() => Err(format!("cannot write {}: it is a folder", path.display()).into()),
        None => Ok(()),
    }
}

fn write(path: &Path, text: String) -> Outcome<()> {
    Ok(std::fs::write(path, text).map_err(|cause| format!("cannot write {}: {cause}", path.display()))?)
}

fn simulate(export: Option<PathBuf>, simulation: impl FnOnce() -> Outcome<Report>) -> Outcome<Report> {
    export.as_deref().map(check_writable).transpose()?;
    let report = simulation()?;
    writeln!(std::io::stdout(), "{}", report.to_json())?;
    export.map(|path| write(&path, report.to_vtu())).transpose()?;
    Ok(report)
}

fn set_lesson(named: &Path) -> Outcome<SetLesson> {
    if named.is_file() {
        with_file(named, SetLesson::read)
    } else {
        Ok(SetLesson::of_course(&named.to_string_lossy())?)
    }
}

/// Goes to stderr. A terminal gets one line that counts up, and a log a line for each tenth.
fn progress() -> impl FnMut(f64) {
    let (every, end) = if std::io::stderr().is_terminal() { (1, '\r') } else { (10, '\n') };
    let mut shown = None;
    move |share| {
        let percent = (100.0 * share) as u32 / every * every;
        if shown.replace(percent) != Some(percent) {
            eprint!("Simulating: {percent}%{end}");
        }
    }
}

fn run(command: Command) -> Outcome<()> {
    match command {
        Command::Run { scene, settings, export } => {
            simulate(export, || Ok(deepstitch::run_scene(&scene, &settings)?)).map(drop)
        }
        Command::Demonstrate { lesson, export, attempt } => {
            attempt.as_deref().map(check_writable).transpose()?;
            let report = simulate(export, || Ok(deepstitch::demonstrate_lesson(set_lesson(&lesson)?)?))?;
            attempt.zip(report.to_attempt()).map_or(Ok(()), |(path, text)| write(&path, text))
        }
        Command::Replay { attempt, lesson, export } => {
            let set = lesson.as_deref().map(set_lesson).transpose()?;
            simulate(export, || with_file(&attempt, |file| deepstitch::replay_attempt_against(file, set, progress())))
                .map(drop)
        }
        Command::Check { lesson } => {
            Ok(writeln!(std::io::stdout(), "{}", with_file(&lesson, deepstitch::check_lesson)?)?)
        }
    }
}

fn main() -> ExitCode {
    run(Arguments::parse().command).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(BAD_INPUT)
        },
        |()| ExitCode::SUCCESS,
    )
}
