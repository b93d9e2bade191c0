//! The demonstration itself: two buried bites, then both ends pulled until the lips meet.

use super::{Report, Scene};
use crate::procedure::{Demonstration, Operation, SettingError, Settings, Stage};

pub const SCENE: Scene = Scene {
    name: "approximate",
    settings: &[Settings::WOUND_LENGTH, Settings::WOUND_WIDTH],
    run: |values| run(Settings { wound_length_mm: values[0], wound_width_mm: values[1], ..Settings::default() }),
};

fn run(settings: Settings) -> Result<Report, SettingError> {
    let (mut operation, mut demonstration) = (Operation::new(settings)?, Demonstration::default());
    let mut closing_force_n = None;
    while demonstration.act(&mut operation) {
        operation.step();
        if closing_force_n.is_none() && operation.stage() == Stage::Closed {
            closing_force_n = Some(operation.closing_force_n());
        }
    }
    let (gap_mm, least_volume) =
        (operation.gap_mm(), operation.world.tissue.least_volume_ratio(&operation.world.points));
    let measurements = [
        ("closing_force_n", closing_force_n.into()),
        ("gap_mm", gap_mm.into()),
        ("least_volume_ratio", least_volume.into()),
    ];
    Ok(Report::new(operation.world, measurements))
}
