//! How a layer of tissue resists stretching and crushing.

/// Soft tissue, in tonnes per mm³.
pub const DENSITY: f64 = 1.1e-9;
const POISSON: f64 = 0.45;

/// An edge shortened by this share has been squeezed solid.
pub const SQUEEZE_KNEE: f64 = -0.4;
/// The share of its volume at which a tetrahedron starts to resist collapse.
pub const CRUSH_KNEE: f64 = 0.6;
/// Below this share of length or volume the barriers continue as straight lines, so that forces stay finite.
const BARRIER_FLOOR: f64 = 0.04;

#[derive(Clone, Copy, Debug, Default)]
pub struct LayerMaterial {
    /// At small strain.
    pub young_mpa: f64,
    /// The modulus that scales stiffening past the knees. Zero gives linear springs.
    pub stiffening_mpa: f64,
    /// The strain at which its collagen straightens, and how steeply it then stiffens.
    pub stretch_knee: f64,
    pub steepness: f64,
}

impl LayerMaterial {
    /// The edge springs' modulus: a tetrahedron of volume V adds this times V / L² to each edge of length L.
    pub fn edge_modulus(young_mpa: f64) -> f64 {
        2.5 * young_mpa / (2.0 + 2.0 * POISSON)
    }

    /// λ - μ. Edge springs alone give λ = μ, and the volume springs supply the rest.
    pub fn volume_modulus(&self) -> f64 {
        self.young_mpa / (2.0 + 2.0 * POISSON) * (2.0 * POISSON / (1.0 - 2.0 * POISSON) - 1.0)
    }
}

/// What stiffening adds to an edge's strain, and its slope.
///
///   stretched:  steepness (e - knee)²        squeezed:  -4 (knee - e)² / (1 + e)
pub fn edge_stiffening(strain: f64, stretch_knee: f64, steepness: f64) -> (f64, f64) {
    if strain > stretch_knee {
        let past = strain - stretch_knee;
        (steepness * past * past, 2.0 * steepness * past)
    } else {
        let (push, slope) = barrier(1.0 + strain, 1.0 + SQUEEZE_KNEE);
        (-4.0 * push, 4.0 * slope)
    }
}

/// The pressure that resists collapse at volume ratio J, per unit of the stiffening modulus, and its slope.
///
///   30 (knee - J)² / J
pub fn crush_pressure(volume_ratio: f64) -> (f64, f64) {
    let (push, slope) = barrier(volume_ratio, CRUSH_KNEE);
    (30.0 * push, 30.0 * slope)
}

fn barrier(ratio: f64, knee: f64) -> (f64, f64) {
    let at = ratio.clamp(BARRIER_FLOOR, knee);
    let slope = knee * knee / (at * at) - 1.0;
    ((knee - at) * (knee - at) / at + slope * (at - ratio), slope)
}
