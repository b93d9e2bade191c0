//! The wound as it is seen from above: how the skin's two cut edges lie against each other, from tip to tip.

use crate::sim::World;
use glam::{DVec3, Vec3Swizzles};
use std::ops::RangeInclusive;

/// One place along the wound.
#[derive(Clone, Copy, Debug, Default)]
pub struct Station {
    /// In the undeformed tissue.
    pub y_mm: f64,
    /// Midway between the edges, on the wound's chart.
    pub middle: DVec3,
    /// Between them, seen from above. It is zero where one overhangs the other.
    pub gap_mm: f64,
    /// Of the right edge above the left.
    pub step_mm: f64,
}

/// A station for each row of the mesh, from the student's end.
pub struct WoundSurface(pub Vec<Station>);

impl WoundSurface {
    pub(super) fn of(world: &World) -> Self {
        let (mesh, points) = (&world.tissue.mesh, &world.points);
        let [left, right] =
            [0, 1].map(|side| Vec::from_iter(mesh.cut_edges.iter().map(|ids| mesh.wound.chart(points.now[ids[side]]))));
        let station = |(row, &[id, _]): (usize, &[usize; 2])| {
            // The edges can slide along each other, so each node is measured to the nearest point of the other edge.
            let spans = [nearest_on(&right, left[row]) - left[row], right[row] - nearest_on(&left, right[row])];
            let gap = |span: DVec3| if span.x > 0.0 { span.xy().length() } else { 0.0 };
            Station {
                y_mm: mesh.nodes[id].chart.y,
                middle: left[row].midpoint(right[row]),
                gap_mm: gap(spans[0]).max(gap(spans[1])),
                step_mm: spans[0].z.midpoint(spans[1].z),
            }
        };
        Self(mesh.cut_edges.iter().enumerate().map(station).collect())
    }

    /// The part of it that lies along a stretch of the wound.
    pub fn within(&self, stretch: RangeInclusive<f64>) -> Self {
        Self(self.0.iter().copied().filter(|station| stretch.contains(&station.y_mm)).collect())
    }

    pub fn nearest(&self, y: f64) -> Station {
        self.0.iter().copied().min_by(|a, b| (a.y_mm - y).abs().total_cmp(&(b.y_mm - y).abs())).unwrap_or_default()
    }

    pub fn widest(&self) -> Station {
        self.0.iter().copied().max_by(|a, b| a.gap_mm.total_cmp(&b.gap_mm)).unwrap_or_default()
    }

    pub fn most_stepped(&self) -> Station {
        self.0.iter().copied().max_by(|a, b| a.step_mm.abs().total_cmp(&b.step_mm.abs())).unwrap_or_default()
    }

    pub fn open_mm2(&self) -> f64 {
        let strip = |ends: &[Station]| ends[0].gap_mm.midpoint(ends[1].gap_mm) * (ends[1].middle.y - ends[0].middle.y);
        self.0.windows(2).map(strip).sum()
    }
}

/// The point of a line that is nearest to `point`, seen from above.
fn nearest_on(line: &[DVec3], point: DVec3) -> DVec3 {
    let on_segment = |ends: &[DVec3]| {
        let span = (ends[1] - ends[0]).xy();
        ends[0].lerp(ends[1], ((point - ends[0]).xy().dot(span) / span.length_squared()).clamp(0.0, 1.0))
    };
    let miss = |at: &DVec3| (*at - point).xy().length_squared();
    line.windows(2).map(on_segment).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(point)
}

#[cfg(test)]
mod tests {
    use crate::procedure::Operation;

    #[test]
    fn an_untouched_wound_is_as_open_as_it_was_cut() {
        let surface = Operation::fresh().field().surface();
        let (widest, lens_mm2) = (surface.widest(), 2.0 / 3.0 * 36.0 * 5.0);
        assert!((widest.gap_mm - 5.0).abs() < 0.01 && widest.y_mm == 0.0 && surface.most_stepped().step_mm == 0.0);
        assert!((surface.open_mm2() / lens_mm2 - 1.0).abs() < 0.03, "{}", surface.open_mm2());
    }
}
