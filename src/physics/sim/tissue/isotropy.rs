//! Weights that make a patch of edge springs equally stiff in every direction.
//!
//! Springs along unit vectors n, with shares s of the volume, have the stiffness tensor Σ w s n⊗n⊗n⊗n (the Cauchy-Born
//! rule). It is isotropic when Σ w s m(n) = 1, where m is (5 x⁴, 5 y⁴, 5 z⁴, 15 y²z², 15 z²x², 15 x²y²). The odd moments
//! cancel between mirrored cells. The weights nearest to 1 that do this have the form w = 1 + λ · m(n).
//!
//! Unweighted, a flat cell is too stiff along its length and too soft in shear, so a stitch closes nothing beside it.

use super::mesh::Mesh;
use crate::geometry::{TET_EDGES, tet_volume};
use glam::DVec3;
use std::array::from_fn;

/// A very long cell has no isotropic set of springs, and would otherwise be given negative ones.
const WEIGHTS: [f64; 2] = [0.2, 4.0];
/// What a departure from equal weights costs, against a miss of the moments.
const RIDGE: f64 = 0.02;
/// Each pass holds the weights that left their range at its end, and fits the rest again.
const PASSES: usize = 4;

type Moments = [f64; 6];

fn moments(span: DVec3) -> Moments {
    let [x, y, z] = (span * span / span.length_squared()).to_array();
    [5.0 * x * x, 5.0 * y * y, 5.0 * z * z, 15.0 * y * z, 15.0 * z * x, 15.0 * x * y]
}

/// By tetrahedron, the weight of each of its [`TET_EDGES`].
pub fn edge_weights(mesh: &Mesh) -> Vec<[f64; 6]> {
    let mut order = Vec::from_iter(0..mesh.tets.len());
    order.sort_by_key(|&tet| mesh.tets[tet].patch);
    let mut weights = vec![[1.0; 6]; order.len()];
    for patch in order.chunk_by(|&a, &b| mesh.tets[a].patch == mesh.tets[b].patch) {
        let springs = patch.iter().flat_map(|&tet| {
            let corners = mesh.chart(mesh.tets[tet].nodes);
            TET_EDGES.map(|[a, b]| (tet_volume(corners), moments(corners[a] - corners[b])))
        });
        let fitted = fit(&Vec::from_iter(springs));
        patch.iter().zip(fitted.as_chunks().0).for_each(|(&tet, fitted)| weights[tet] = *fitted);
    }
    weights
}

/// Each spring is its tetrahedron's volume and its moments.
fn fit(springs: &[(f64, Moments)]) -> Vec<f64> {
    let total: f64 = springs.iter().map(|(volume, _)| volume).sum();
    let mut weights = vec![1.0; springs.len()];
    for _ in 0..PASSES {
        let mut matrix: [Moments; 6] = from_fn(|i| from_fn(|j| if i == j { RIDGE } else { 0.0 }));
        let mut miss = [1.0; 6];
        for ((volume, m), weight) in springs.iter().zip(&weights) {
            let (share, held) = (volume / total, WEIGHTS.contains(weight));
            (0..6).for_each(|i| miss[i] -= share * m[i] * if held { *weight } else { 1.0 });
            if !held {
                (0..6).for_each(|i| (0..6).for_each(|j| matrix[i][j] += share * m[i] * m[j]));
            }
        }
        let lambda = solve(matrix, miss);
        for ((_, m), weight) in springs.iter().zip(&mut weights).filter(|(_, weight)| !WEIGHTS.contains(weight)) {
            *weight = (1.0 + (0..6).map(|i| lambda[i] * m[i]).sum::<f64>()).clamp(WEIGHTS[0], WEIGHTS[1]);
        }
    }
    weights
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [Moments; 6], mut right: Moments) -> Moments {
    for pivot in 0..6 {
        for row in (0..6).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            right[row] -= factor * right[pivot];
        }
    }
    from_fn(|i| right[i] / matrix[i][i])
}
