//! What every shader knows about the frame. It matches `Frame` in common.wgsl.

use crate::view::{Aids, Camera, FULL_STRAIN, Session};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3};

/// No strand is drawn thinner than 1.6 pixels, of the page or of the canvas.
const LEAST_RADIUS_PX: f32 = 0.8;
/// The skin that the drape leaves bare, beside the wound and beyond its tips.
const BARE_MM: Vec2 = Vec2::new(17.0, 6.5);
const ROUND_LESION_MM: Vec2 = Vec2::splat(29.0);
/// A knot board is all drape, far from any hem.
const NO_WINDOW_MM: Vec2 = Vec2::splat(-100.0);

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Frame {
    view_projection: Mat4,
    eye: Vec3,
    /// The size of one of the canvas's pixels, a millimetre from the eye.
    pixel_at_1_mm: f32,
    focus: Vec3,
    least_radius_at_1_mm: f32,
    skin: Vec3,
    /// A [`crate::view::View`].
    view: u32,
    /// Half of the drape's opening.
    window: Vec2,
    full_strain: f32,
    /// Zero if there is none.
    lesion_radius: f32,
}

impl Frame {
    pub fn of(session: &Session, pixels: UVec2) -> Self {
        let wound = session.operation.world.wound();
        let of_work = Self {
            focus: Aids(session).focus().as_vec3(),
            skin: Vec3::from_array(session.panes.look.skin.map(f32::from)) / 255.0,
            view: session.view() as u32,
            window: if session.operation.field().is_board() {
                NO_WINDOW_MM
            } else if wound.is_uncut {
                ROUND_LESION_MM
            } else {
                Vec2::new(wound.width_mm as f32, wound.length_mm as f32) / 2.0 + BARE_MM
            },
            full_strain: FULL_STRAIN,
            lesion_radius: session.operation.settings.uncut_lesion_mm().map_or(0.0, |mm| mm as f32 / 2.0),
            ..Self::zeroed()
        };
        of_work.seen_by(&session.panes.camera, pixels)
    }

    pub fn seen_by(self, camera: &Camera, pixels: UVec2) -> Self {
        let page_pixel = camera.pixel_at_1_mm() as f32;
        let pixel_at_1_mm = page_pixel * camera.size.x as f32 / pixels.x as f32;
        Self {
            view_projection: camera.view_projection().as_mat4(),
            eye: camera.eye().as_vec3(),
            pixel_at_1_mm,
            least_radius_at_1_mm: LEAST_RADIUS_PX * page_pixel.max(pixel_at_1_mm),
            ..self
        }
    }

    /// The size of a pixel at `point`, and the least radius that is drawn there. None if it is well out of sight.
    pub fn scale_at(&self, point: Vec3, margin_mm: f32) -> Option<[f32; 2]> {
        let (clip, distance) = (self.view_projection * point.extend(1.0), self.eye.distance(point));
        let margins = [0, 1].map(|row| margin_mm * self.view_projection.row(row).truncate().length());
        let in_sight = clip.w > 0.0 && clip.x.abs() < clip.w + margins[0] && clip.y.abs() < clip.w + margins[1];
        in_sight.then_some([self.pixel_at_1_mm * distance, self.least_radius_at_1_mm * distance])
    }
}
