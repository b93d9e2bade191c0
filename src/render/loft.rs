//! Solids of steel, made by sweeping a rounded section along a path.

use super::scene::{Steel, SteelVertex};
use glam::{Vec2, Vec3};

/// A quarter of a section of half-widths 1: places, each with its normal.
pub type Profile = [[Vec2; 2]; 3];

pub const ROUND: Profile = [[Vec2::new(0.966, 0.259); 2], [Vec2::splat(0.707); 2], [Vec2::new(0.259, 0.966); 2]];
pub const BAR: Profile = [
    [Vec2::new(1.0, 0.62), Vec2::new(1.0, 0.12)],
    [Vec2::splat(0.9), Vec2::splat(0.707)],
    [Vec2::new(0.62, 1.0), Vec2::new(0.12, 1.0)],
];
const SIDES: u32 = 12;

#[derive(Clone, Copy)]
pub struct Section {
    pub centre: Vec3,
    /// Half its width, then half its thickness.
    pub size: Vec2,
    pub finish: [u8; 4],
}

/// The sections' thickness lies as near `flat` as the path allows. Both ends are closed.
pub fn loft(steel: &mut Steel, sections: &[Section], flat: Vec3, profile: &Profile) {
    let (first, last) = (steel.vertices.len() as u32, sections.len() - 1);
    // Each ring is (index, how far it is tipped over the end), so that the caps are low domes.
    let rings =
        [(0, -1.0), (0, -0.6)].into_iter().chain((0..=last).map(|i| (i, 0.0))).chain([(last, 0.6), (last, 1.0f32)]);
    for (i, tip) in rings {
        let Section { centre, size, finish } = sections[i];
        let axis = (sections[(i + 1).min(last)].centre - sections[i.saturating_sub(1)].centre).normalize();
        let thick = flat.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
        let (wide, girth) = (thick.cross(axis), (1.0 - tip * tip).sqrt());
        for turn in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            steel.vertices.extend(profile.iter().map(|&[place, normal]| {
                let (place, normal) = (turn.rotate(place) * size * girth, turn.rotate(normal) * girth);
                SteelVertex {
                    position: centre + wide * place.x + thick * place.y + axis * (0.6 * tip * size.min_element()),
                    normal: wide * normal.x + thick * normal.y + axis * tip,
                    finish,
                }
            }));
        }
    }
    for ring in (first..steel.vertices.len() as u32 - SIDES).step_by(SIDES as usize) {
        for side in 0..SIDES {
            let (a, b) = (ring + side, ring + (side + 1) % SIDES);
            steel.indices.extend([a, b, b + SIDES, a, b + SIDES, a + SIDES]);
        }
    }
}
