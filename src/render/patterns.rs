//! The surfaces' relief, made at start-up. Each pattern is a tile that repeats without a seam.
//!
//! A texel holds the slope along and across the wound, the height, and a slower tint.

use glam::{IVec2, Vec2, Vec4};

pub const SIZE: usize = 256;
/// In the order that tissue.wgsl names them. Each gives a height and a tint, from 0 to 1.
pub const PATTERNS: [fn(Vec2) -> Vec2; 4] = [skin, lobules, fibres, weave];
/// A height that changes by one over this many texels is the steepest that is stored.
const STEEPEST_TEXELS: f32 = 4.0;

/// Two numbers from 0 to 1 for a cell of a lattice that repeats every `cells`.
#[inline(always)]
fn random(cell: IVec2, cells: IVec2) -> Vec2 {
    // No cell is more than one tile away.
    let wrapped = |i: i32, count: i32| i + count * (i32::from(i < 0) - i32::from(i >= count));
    let cell = IVec2::new(wrapped(cell.x, cells.x), wrapped(cell.y, cells.y)).as_uvec2();
    let mut bits = (cell.x + 311 * cell.y + 7919 * cells.x as u32).wrapping_mul(0x9e37_79b1);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b);
    }
    Vec2::new((bits >> 20) as f32, (bits >> 8 & 0xfff) as f32) / 4096.0
}

fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn noise(at: Vec2, along: i32, across: i32) -> Vec2 {
    let cells = IVec2::new(along, across);
    let at = at * cells.as_vec2();
    let (cell, within) = (at.floor().as_ivec2(), (at - at.floor()).map(smooth));
    let row = |cell| random(cell, cells).lerp(random(cell + IVec2::X, cells), within.x);
    row(cell).lerp(row(cell + IVec2::Y), within.y)
}

/// Scattered cells: how far `at` is from the border of its own and from its middle, and that cell's own number.
fn cells(at: Vec2, along: i32, across: i32) -> [f32; 3] {
    let cells = IVec2::new(along, across);
    let (at, mut nearest, mut second) = (at * cells.as_vec2(), (f32::MAX, 0.0), f32::MAX);
    for neighbour in 0..9 {
        let cell = at.floor().as_ivec2() + IVec2::new(neighbour % 3 - 1, neighbour / 3 - 1);
        let seed = random(cell, cells);
        let distance = at.distance_squared(cell.as_vec2() + 0.1 + 0.8 * seed);
        second = second.min(distance.max(nearest.0));
        nearest = if distance < nearest.0 { (distance, (seed.x * 37.0).fract()) } else { nearest };
    }
    [second.sqrt() - nearest.0.sqrt(), nearest.0.sqrt(), nearest.1]
}

/// Plateaus between fine furrows, drawn out along the wound as tension lines are, with a pore in some.
fn skin(at: Vec2) -> Vec2 {
    let grain = noise(at, 40, 40);
    let [border, middle, own] = cells(at + 0.012 * grain, 13, 24);
    let pore = if own > 0.86 { 1.0 - smooth(middle * 4.5) } else { 0.0 };
    let furrow = (1.0 - smooth(border * 3.2)) * (0.25 + 0.75 * noise(at, 9, 14).x);
    Vec2::new(0.8 - 0.45 * furrow - 0.45 * pore + 0.2 * grain.x, 0.6 * noise(at, 5, 5).y + 0.4 * noise(at, 17, 17).x)
}

/// Lobules about 2 mm across, each made of smaller ones.
fn lobules(at: Vec2) -> Vec2 {
    let at = at + 0.045 * noise(at, 9, 9);
    let dome = |[border, middle, _]: [f32; 3]| smooth(border * 3.0).sqrt() * (1.0 - 0.8 * middle * middle);
    let (large, small) = (cells(at, 6, 5), cells(at, 17, 15));
    Vec2::new(dome(large) * (0.8 + 0.2 * dome(small)), 0.7 * large[2] + 0.3 * small[2])
}

/// Wavy bundles that run along the wound.
fn fibres(at: Vec2) -> Vec2 {
    let wavy = at + Vec2::Y * 0.03 * noise(at, 14, 8).x;
    Vec2::new(0.55 * noise(wavy, 10, 44).x + 0.45 * noise(wavy, 36, 80).y, noise(at, 13, 20).y)
}

fn weave(at: Vec2) -> Vec2 {
    let [warp, weft] = (at * 18.0 * std::f32::consts::TAU).to_array().map(libm::sinf);
    Vec2::new(0.4 + 0.22 * warp * weft + 0.2 * noise(at, 6, 72).x, noise(at, 72, 5).y)
}

/// Every level of one pattern's mipmap, largest first.
pub fn levels(pattern: fn(Vec2) -> Vec2) -> impl Iterator<Item = Vec<Vec4>> {
    let place = |i: usize| Vec2::new((i % SIZE) as f32, (i / SIZE) as f32) / SIZE as f32;
    let values = Vec::from_iter((0..SIZE * SIZE).map(|i| pattern(place(i))));
    let height = |x: usize, y: usize| values[y % SIZE * SIZE + x % SIZE].x;
    let texels = values.iter().enumerate().map(|(i, value)| {
        let (x, y) = (i % SIZE + SIZE, i / SIZE + SIZE);
        let slope = Vec2::new(height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1)) / 2.0;
        Vec4::from((0.5 + 0.5 * STEEPEST_TEXELS * slope, *value))
    });
    std::iter::successors(Some(Vec::from_iter(texels)), |above| {
        let size = above.len().isqrt();
        let corners = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
        (size > 1)
            .then(|| corners.map(|i| (above[i] + above[i + 1] + above[i + size] + above[i + size + 1]) / 4.0).collect())
    })
}
