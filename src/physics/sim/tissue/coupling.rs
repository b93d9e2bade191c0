//! S = G⁻¹, the stiffness between the ports, kept up as they come and go. It is symmetric, so only half is stored.
//!
//! With a new column g, its own entry γ, s = S g and σ = 1 / (γ - gᵀs), the inverse becomes [S + σ s sᵀ, -σ s; -σ sᵀ, σ].
//!
//! Source: the bordering method, as in Faddeev and Faddeeva, "Computational Methods of Linear Algebra", 1963.

use glam::DVec3;
use wide::f64x2;

#[derive(Clone, Default)]
pub struct Coupling {
    /// Row a has columns 0 to a.
    rows: Vec<Vec<f64>>,
}

impl Coupling {
    pub fn rows(&self) -> &[Vec<f64>] {
        &self.rows
    }

    pub fn between(&self, a: usize, b: usize) -> f64 {
        self.rows[a.max(b)][a.min(b)]
    }

    /// Takes a port's compliance with each of the others, and `alone`. Returns S g, how it follows each of them.
    pub fn border(&mut self, compliances: &[f64], alone: f64) -> Vec<f64> {
        let [shares] = self.times([compliances]);
        // G is summed in f32, so what is left of the port's own compliance can be lost in rounding.
        let taken: f64 = shares.iter().zip(compliances).map(|(share, compliance)| share * compliance).sum();
        let own = 1.0 / (alone - taken).max(1e-5 * alone);
        self.add_square(own, &shares);
        self.rows.push(shares.iter().map(|share| -own * share).chain([own]).collect());
        shares
    }

    /// Frees one port. The last takes its place.
    pub fn swap_remove(&mut self, index: usize) {
        let mut gone = Vec::from_iter((0..self.rows.len()).map(|other| self.between(index, other)));
        let (own, mut last) = (gone.swap_remove(index), self.rows.pop().expect("it has that port"));
        last.swap_remove(index);
        for (other, entry) in last.into_iter().enumerate().filter(|_| index < gone.len()) {
            self.rows[other.max(index)][other.min(index)] = entry;
        }
        self.add_square(-1.0 / own, &gone);
    }

    /// S += factor v vᵀ
    fn add_square(&mut self, factor: f64, vector: &[f64]) {
        for (row, value) in self.rows.iter_mut().zip(vector) {
            let scaled = factor * value;
            row.iter_mut().zip(vector).for_each(|(entry, other)| *entry += scaled * other);
        }
    }

    pub fn times_points(&self, points: &[DVec3]) -> Vec<DVec3> {
        let [x, y, z] = [0, 1, 2].map(|axis| Vec::from_iter(points.iter().map(|point| point[axis])));
        let [x, y, z] = self.times([&x, &y, &z]);
        (0..points.len()).map(|i| DVec3::new(x[i], y[i], z[i])).collect()
    }

    /// Each entry serves its row and its column in one pass.
    fn times<const N: usize>(&self, vectors: [&[f64]; N]) -> [Vec<f64>; N] {
        let mut products = vectors.map(|vector| vec![0.0; vector.len()]);
        for (a, row) in self.rows.iter().enumerate() {
            let (fours, odd) = row[..a].as_chunks::<4>();
            for (vector, product) in vectors.iter().zip(&mut products) {
                let (own, mut sums) = (f64x2::splat(vector[a]), [f64x2::ZERO; 2]);
                let columns = vector.as_chunks::<4>().0.iter().zip(product.as_chunks_mut::<4>().0);
                for (entries, (values, totals)) in fours.iter().zip(columns) {
                    for (half, sum) in sums.iter_mut().enumerate() {
                        let pair = |four: &[f64; 4]| f64x2::new([four[2 * half], four[2 * half + 1]]);
                        *sum += pair(entries) * pair(values);
                        [totals[2 * half], totals[2 * half + 1]] = (pair(totals) + pair(entries) * own).to_array();
                    }
                }
                let [even, uneven] = (sums[0] + sums[1]).to_array();
                product[a] = even + uneven + row[a] * vector[a];
                for (b, entry) in (4 * fours.len()..).zip(odd) {
                    product[a] += entry * vector[b];
                    product[b] += entry * vector[a];
                }
            }
        }
        products
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_the_inverse_of_the_compliance_as_ports_come_and_go() {
        let compliance = |a: f64, b: f64| 1.0 / (1.0 + (a - b).abs());
        let (mut coupling, mut places, mut random) = (Coupling::default(), Vec::new(), fastrand::Rng::with_seed(1));
        for place in (0..60).map(f64::from) {
            coupling.border(&Vec::from_iter(places.iter().map(|&other| compliance(other, place))), 1.0);
            places.push(place);
            if random.u8(..3) == 0 {
                let index = random.u32(..places.len() as u32) as usize;
                coupling.swap_remove(index);
                places.swap_remove(index);
            }
        }
        for &loaded in &places {
            let moves =
                Vec::from_iter(places.iter().map(|&place| DVec3::new(1.0, 2.0, 3.0) * compliance(place, loaded)));
            for (force, &place) in coupling.times_points(&moves).into_iter().zip(&places) {
                assert!(force.abs_diff_eq(DVec3::new(1.0, 2.0, 3.0) * f64::from(place == loaded), 1e-10), "{force}");
            }
        }
    }
}
