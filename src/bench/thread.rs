//! Our thread on the pull that the other engines are given: pinned at its start and loaded along x, with no gravity.

use crate::geometry::knot_determinant;
use crate::procedure::materials::POLYGLACTIN_4_0;
use crate::scenes::loose_overhand;
use crate::sim::World;
use crate::sim::fixture::Pin;
use glam::DVec3;
use wasm_bindgen::prelude::*;

/// The loose knot is some 5 mm across, and with its leads the thread is 150 mm long.
const KNOT_SCALE: f64 = 0.8;
const LEAD_MM: f64 = 65.0;

fn points(flat: &[f64]) -> Vec<DVec3> {
    flat.chunks_exact(3).map(DVec3::from_slice).collect()
}

/// The points of a loose overhand knot, this far apart, as x, y, z by turns. Its far end is towards +x.
#[wasm_bindgen]
pub fn knotted_line(spacing_mm: f64) -> Vec<f64> {
    let (length, path) = loose_overhand(KNOT_SCALE, LEAD_MM);
    let way = (path(length).x - path(0.0).x).signum();
    let places = (0..=(length / spacing_mm) as u32).map(|i| path(spacing_mm * f64::from(i)));
    places.flat_map(|place| (place * DVec3::new(way, 1.0, 1.0)).to_array()).collect()
}

#[wasm_bindgen]
pub fn is_overhand(line: &[f64]) -> bool {
    let line = points(line);
    let ends = [line[0] - DVec3::X * 500.0, line[line.len() - 1] + DVec3::X * 500.0];
    knot_determinant(&[&ends[..1], &line, &ends[1..]].concat(), DVec3::Y) == 3
}

#[wasm_bindgen]
pub struct ThreadRun(World);

#[wasm_bindgen]
impl ThreadRun {
    #[wasm_bindgen(constructor)]
    pub fn new(line: &[f64], spacing_mm: f64) -> Self {
        let line = points(line);
        let path = |mm: f64| {
            let i = ((mm / spacing_mm) as usize).min(line.len() - 2);
            line[i].lerp(line[i + 1], mm / spacing_mm - i as f64)
        };
        let mut world = World::of_thread(POLYGLACTIN_4_0, spacing_mm * (line.len() - 1) as f64, path);
        world.gravity = DVec3::ZERO;
        world.fixtures.pins.push(Pin { at_mm: 0.0, position: line[0], velocity: DVec3::ZERO });
        Self(world)
    }

    pub fn step(&mut self, pull_n: f64) {
        self.0.fixtures.tail_load = DVec3::X * pull_n;
        self.0.step();
    }

    pub fn line(&self) -> Vec<f64> {
        self.0.thread().positions(&self.0.points).iter().flat_map(DVec3::to_array).collect()
    }
}
