//! The skin, needle and thread of the default lesson: an abdomen, a P-3 needle and 4-0 polyglactin.

use crate::sim::needle::NeedleShape;
use crate::sim::thread::ThreadMaterial;
use crate::sim::tissue::LayerMaterial;

/// Dermis, then fat. The dermis's modulus is fitted to published closing forces, on this mesh.
pub const LAYERS: [LayerMaterial; 2] =
    [LayerMaterial { young_mpa: 0.26, stiffening_mpa: 0.26 }, LayerMaterial { young_mpa: 0.003, stiffening_mpa: 0.02 }];

pub const P3_NEEDLE: NeedleShape = NeedleShape { length_mm: 13.0, arc_radius_mm: 5.5, wire_mm: 0.4 };

/// What a P-3 needle takes to pierce human skin.
pub const PUNCTURE_FORCE_N: f64 = 0.55;

pub const POLYGLACTIN_4_0: ThreadMaterial = ThreadMaterial {
    diameter_mm: 0.19,
    // 1.3 g/cm³
    tonnes_per_mm: 3.7e-11,
    stretching_n: 1000.0,
    bending_n_mm2: 0.02,
    torsion_n_mm2: 0.007,
    altitude_n_mm2: 0.06,
    friction_on_itself: 0.25,
    friction_on_tissue: 0.2,
};

pub const THREAD_LENGTH_MM: f64 = 150.0;
/// The radius of the coil that the thread keeps from its packet.
pub const PACKET_COIL_MM: f64 = 30.0;
