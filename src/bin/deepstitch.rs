//! The headless command: runs the simulation with no browser or GPU.

use clap::{Parser, Subcommand};
use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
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
}

fn run(Command::Run { scene, settings, export }: Command) -> Result<(), Box<dyn Error>> {
    // Said now, not after the scene has run.
    if let Some(path) = &export
        && let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        return Err(format!("cannot write {}: there is no folder {}", path.display(), folder.display()).into());
    }
    let report = deepstitch::run_scene(&scene, &settings)?;
    writeln!(std::io::stdout(), "{}", report.to_json())?;
    if let Some(path) = export {
        std::fs::write(&path, report.to_vtu()).map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }
    Ok(())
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
