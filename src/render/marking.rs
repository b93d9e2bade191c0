//! What is on whole skin while an excision is planned: the ellipse in ink, the folds that have been tried, and fingertips.

use super::scene::Sphere;
use crate::procedure::line_at;
use crate::view::Session;
use glam::DVec3;

const INK: [u8; 4] = [86, 30, 150, 255];
const INK_MM: f32 = 0.16;
const DOTS: i32 = 28;
/// Each fold is a dashed line through the lesion. The lowest and the highest reach this far.
const FOLD: [u8; 4] = [10, 120, 130, 255];
const FOLD_REACH_MM: [f64; 2] = [6.0, 19.0];
const FOLD_MM: f32 = 0.26;
const GLOVE: [u8; 4] = [120, 170, 230, 255];
const FINGER_MM: f32 = 2.6;

pub fn add_to(spheres: &mut Vec<Sphere>, session: &Session) {
    let (operation, world) = (&session.operation, &session.operation.world);
    let Some(lesion_mm) = operation.settings.uncut_lesion_mm() else { return };
    let fingertips = operation.pinching.fingertips(world);
    spheres.extend(fingertips.iter().map(|&at| Sphere::marker(at + DVec3::Z * f64::from(FINGER_MM), FINGER_MM, GLOVE)));
    if !fingertips.is_empty() {
        return;
    }
    let (plan, folds) = (session.sketch(), &operation.pinching.folds);
    let dot = |chart: DVec3, mm, colour| Sphere::marker(world.wound().point(chart), mm, colour);
    let shares = (-DOTS..=DOTS).map(|i| f64::from(i) / f64::from(DOTS));
    spheres.extend(
        shares.clone().flat_map(|share| [-1.0, 1.0].map(|sign| dot(plan.outline(lesion_mm, share, sign), INK_MM, INK))),
    );
    let [low, high] = folds.iter().fold([f64::MAX, 0.0], |[low, high], [_, mm]| [mm.min(low), mm.max(high)]);
    for &[deg, mm] in folds {
        let share = if high > low { (mm - low) / (high - low) } else { 0.5 };
        let reach = line_at(deg) * (FOLD_REACH_MM[0] + (FOLD_REACH_MM[1] - FOLD_REACH_MM[0]) * share * share);
        spheres.extend(
            shares
                .clone()
                .step_by(2)
                .map(|share| reach * share)
                .filter(|at| at.length() > lesion_mm)
                .map(|at| dot(at, FOLD_MM, FOLD)),
        );
    }
}
