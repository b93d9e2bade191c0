//! What is on whole skin while an excision is planned: the ellipse in ink, the folds that have been tried, and fingertips.

use super::scene::Sphere;
use crate::procedure::line_at;
use crate::view::Session;
use glam::DVec3;

const INK: [u8; 4] = [86, 30, 150, 255];
const INK_MM: f32 = 0.16;
const DOTS: i32 = 28;
/// Each fold is a dashed line through the lesion. The highest reaches this far, and the rest fall off steeply.
const FOLD: [u8; 4] = [10, 120, 130, 255];
const FOLD_REACH_MM: f64 = 17.0;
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
    let dot = |chart: DVec3, colour| Sphere::marker(world.wound().point(chart), INK_MM, colour);
    let shares = (-DOTS..=DOTS).map(|i| f64::from(i) / f64::from(DOTS));
    spheres.extend(
        shares.clone().flat_map(|share| [-1.0, 1.0].map(|sign| dot(plan.outline(lesion_mm, share, sign), INK))),
    );
    let highest_mm = folds.iter().map(|[_, mm]| *mm).fold(f64::MIN_POSITIVE, f64::max);
    for &[deg, mm] in folds {
        let reach = line_at(deg) * FOLD_REACH_MM * (mm / highest_mm).powi(3);
        spheres.extend(
            shares
                .clone()
                .step_by(2)
                .map(|share| reach * share)
                .filter(|at| at.length() > lesion_mm)
                .map(|at| dot(at, FOLD)),
        );
    }
}
