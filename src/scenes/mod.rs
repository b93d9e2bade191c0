//! Scenes: set pieces that measure the simulation. The command line and the tests run the same ones.

mod approximate;
pub(crate) mod audit;
mod bench_top;
#[cfg(test)]
mod fault_tests;
mod files;
mod finished;
mod given;
#[cfg(test)]
mod hazard_tests;
mod knots;
mod loose_knot;
pub(crate) mod monkey;
mod overhand;
mod pull_through;
mod puncture;
mod report;
mod stitch;
#[cfg(test)]
mod stitch_tests;
#[cfg(test)]
mod syllabus_tests;
mod vtu;

pub use files::{SetLesson, check_lesson, replay_attempt, replay_attempt_against};
#[cfg(feature = "bench")]
pub(crate) use overhand::loose_overhand;
pub use report::Report;
#[cfg(test)]
pub(crate) use stitch::take_out;

use crate::error::SettingError;
use crate::sim::World;
use given::{Given, Setting};

struct Scene {
    name: &'static str,
    settings: &'static [Setting],
    run: fn(&Given) -> Result<Report, SettingError>,
}

const SCENES: [Scene; 12] = [
    puncture::SCENE,
    bench_top::HANG,
    bench_top::CANTILEVER,
    bench_top::CAPSTAN,
    pull_through::SCENE,
    approximate::SCENE,
    overhand::SCENE,
    loose_knot::SCENE,
    knots::KNOT,
    stitch::STITCH,
    stitch::CLOSURE,
    monkey::SCENE,
];

/// Runs the scene called `name`. Each of `assignments` is `KEY=VALUE`, and other settings keep their defaults.
pub fn run_scene(name: &str, assignments: &[impl AsRef<str>]) -> Result<Report, SettingError> {
    let unknown_scene = || {
        SettingError::worded(format!(
            "there is no scene \"{name}\"; the scenes are {}",
            SCENES.map(|scene| scene.name).join(", ")
        ))
    };
    let scene = SCENES.iter().find(|scene| scene.name == name).ok_or_else(unknown_scene)?;
    let report = (scene.run)(&Given::read(name, scene.settings, assignments)?)?;
    check_sound(&report.world).map(|()| report)
}

fn check_sound(world: &World) -> Result<(), SettingError> {
    let refusal = || SettingError::worded("a step of the simulation went wrong, so there is no result");
    (!world.gone_wrong).then_some(()).ok_or_else(refusal)
}

/// Every scene with its settings, their ranges and their defaults, for a help text.
pub fn describe_scenes() -> String {
    let setting = |setting: &Setting| format!("    {}\n", setting.describe());
    SCENES
        .iter()
        .map(|scene| format!("  {}\n{}", scene.name, scene.settings.iter().map(setting).collect::<String>()))
        .collect()
}

fn steps(seconds: f64) -> u32 {
    (seconds * f64::from(crate::sim::STEPS_PER_SECOND)).ceil() as u32
}
