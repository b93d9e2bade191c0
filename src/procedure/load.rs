//! What it takes to shut a wound, worked out before it is stitched. Advice and a lesson's check both go by it.

use crate::sim::thread::ThreadMaterial;
use crate::sim::tissue::{SkinTension, Wound};

/// Per mm of skin, the force is a w + b w² for a wound w mm wide: a fit to this tissue, within 20% from 4 to 12 mm.
const CLOSING_N_MM: [f64; 2] = [0.08, 0.0033];
/// A sliding knot is pulled with this many times the closing force, since its own friction and the bites' take the rest.
pub const PULL_PER_CLOSING: f64 = 2.5;
/// What a flat double throw holds, and at what friction.
const DOUBLE_THROW: (f64, f64) = (1.25, 0.2);
/// A stitch narrows the wound this far either way, less and less.
const REACH_MM: f64 = 14.0;

/// The skin between a mattress's limbs sags out of line if they are more than this many skins apart, under this force.
const SAGGING: (f64, f64) = (1.75, 1.1);
/// No stitch is tied with less than this, however little the wound needs.
const LEAST_TIED_N: f64 = 0.8;
/// Limbs any nearer would tear into each other.
const NEAREST_LIMBS_MM: f64 = 3.0;

/// A slit in a stretched sheet opens in proportion to its length and to the stress across it. This is fitted to the tissue.
const GAPE_PER_MPA: f64 = 5.0;

pub fn gape_mm(tension: &SkinTension, length_mm: f64) -> f64 {
    GAPE_PER_MPA * tension.across_wound_mpa() * length_mm
}

/// Under a greater closing force, a flat double throw slips back before the next can lock it. The root is a fit.
pub fn double_throw_holds_n(thread: &ThreadMaterial) -> f64 {
    DOUBLE_THROW.0 * (thread.friction_on_itself / DOUBLE_THROW.1).sqrt()
}

/// How wide the wound lies at its middle, once it has fallen open.
pub fn open_mm(wound: &Wound) -> f64 {
    wound.width_mm + wound.tension.map_or(0.0, |tension| gape_mm(&tension, wound.length_mm))
}

/// The force across the wound that shuts it at `y`, beside the stitches that are `placed`.
pub fn closing_n(wound: &Wound, y: f64, placed: &[f64]) -> f64 {
    let left_open = |other: &f64| ((other - y).abs() / REACH_MM).min(1.0);
    let open = Wound { width_mm: open_mm(wound), ..*wound };
    let width_mm = 2.0 * open.half_width(y) * placed.iter().map(left_open).fold(1.0, f64::min).sqrt();
    wound.skin_mm * width_mm * (CLOSING_N_MM[0] + CLOSING_N_MM[1] * width_mm)
}

/// How far apart the limbs of a horizontal mattress at `y` may be. Its strands lie on top of the skin, and bend it as a
/// string bends a bow. With a pull F on skin of thickness t, a span L sags by about F L² / t², so L goes as t / √F.
pub fn limb_spacing_mm(wound: &Wound, y: f64, placed: &[f64]) -> f64 {
    (SAGGING.0 * wound.skin_mm * (SAGGING.1 / closing_n(wound, y, placed).max(LEAST_TIED_N)).sqrt())
        .max(NEAREST_LIMBS_MM)
}
