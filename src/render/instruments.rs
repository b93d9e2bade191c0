//! The needle, a needle holder, toothed forceps, scissors, and a knot board's post.

use super::hooks::add_hooks;
use super::loft::{BAR, Profile, ROUND, Section, loft};
use super::scene::Steel;
use crate::procedure::Operation;
use crate::procedure::board::BOARD_MM;
use crate::sim::fixture::Post;
use crate::sim::instrument::{Held, Instrument, Tool};
use glam::{DVec3, Vec2, Vec3};

const NEEDLE: [u8; 4] = [255, 255, 255, 0];
const POST: [u8; 4] = [225, 228, 232, 0];
const TIP: [u8; 4] = [205, 208, 212, 110];
const SATIN: [u8; 4] = [215, 219, 224, 255];
const DARK: [u8; 4] = [120, 124, 130, 255];
const GOLD: [u8; 4] = [245, 205, 115, 255];
/// The share of the way to where they should be that jaws move in a sixtieth of a second.
const CLOSING: f32 = 0.3;

/// In mm: from the tips towards the handle, aside from the middle, half the width and half the thickness.
type Station = ([f32; 4], [u8; 4]);

const HOLDER_PIVOT_MM: f32 = 15.5;
const HOLDER_JAW: [Station; 5] = [
    ([-0.6, 0.04, 0.2, 0.36], TIP),
    ([0.0, 0.08, 0.27, 0.46], TIP),
    ([4.0, 0.24, 0.42, 0.68], SATIN),
    ([10.0, 0.56, 0.64, 0.95], SATIN),
    ([13.5, 0.7, 0.74, 1.05], SATIN),
];
const BOX_LOCK: [Station; 4] = [
    ([12.2, 0.0, 1.1, 1.15], DARK),
    ([13.2, 0.0, 1.52, 1.3], SATIN),
    ([18.2, 0.0, 1.56, 1.3], SATIN),
    ([19.2, 0.0, 1.2, 1.15], DARK),
];
const SHANK: [Station; 5] = [
    ([18.0, -0.7, 0.7, 0.95], SATIN),
    ([30.0, -0.95, 0.68, 0.9], SATIN),
    ([50.0, -2.0, 0.75, 0.9], SATIN),
    ([80.0, -4.6, 0.9, 0.95], SATIN),
    ([106.0, -7.0, 1.0, 1.0], SATIN),
];
const FORCEPS_MM: f32 = 118.0;
const FORCEPS_TINE: [Station; 5] = [
    ([-0.4, 0.0, 0.16, 0.3], TIP),
    ([3.0, 0.14, 0.22, 0.4], SATIN),
    ([14.0, 0.55, 0.32, 0.7], SATIN),
    ([24.0, 0.95, 0.4, 1.2], SATIN),
    ([31.0, 1.2, 0.45, 2.8], SATIN),
];
const SCISSORS_PIVOT_MM: f32 = 16.0;
const BLADE: [Station; 6] = [
    ([-2.2, 0.0, 0.06, 0.06], TIP),
    ([0.0, 0.08, 0.28, 0.12], TIP),
    ([5.0, 0.2, 0.6, 0.2], SATIN),
    ([12.0, 0.2, 0.95, 0.3], SATIN),
    ([16.0, 0.0, 1.15, 0.36], SATIN),
    ([21.0, -0.5, 0.8, 0.45], SATIN),
];

/// One half of an instrument.
struct Limb {
    tips: Vec3,
    shaft: Vec3,
    apart: Vec3,
    /// From the middle of the jaws to this one's tip.
    gape: Vec3,
    pivot_mm: f32,
}

impl Limb {
    fn flat(&self) -> Vec3 {
        self.shaft.cross(self.apart)
    }

    fn point(&self, mm: f32, aside: f32) -> Vec3 {
        self.tips + self.shaft * mm + self.apart * aside + self.gape * (1.0 - mm / self.pivot_mm)
    }

    fn sweep(&self, steel: &mut Steel, stations: impl IntoIterator<Item = Station>, profile: &Profile) {
        let section = |([mm, aside, width, thickness], finish): Station| Section {
            centre: self.point(mm, aside),
            size: Vec2::new(width, thickness),
            finish,
        };
        loft(steel, &Vec::from_iter(stations.into_iter().map(section)), self.flat(), profile);
    }

    fn finger_ring(&self, steel: &mut Steel, finish: [u8; 4]) {
        let round = (0..=20).map(|i| libm::sincosf(std::f32::consts::TAU * i as f32 / 20.0));
        self.sweep(steel, round.map(|(sin, cos)| ([115.0 - 10.5 * cos, -11.0 + 9.0 * sin, 1.0, 1.1], finish)), &ROUND);
    }

    /// The head of the joint's pin.
    fn pin(&self, steel: &mut Steel, radius: f32, height: f32) {
        let at = |out: f32| self.point(self.pivot_mm, 0.0) + self.flat() * out;
        let sections = [0.0, height].map(|out| Section { centre: at(out), size: Vec2::splat(radius), finish: DARK });
        loft(steel, &sections, self.shaft, &ROUND);
    }

    fn tooth(&self, steel: &mut Steel, aside: f32) {
        let root = self.point(-0.25, 0.0) + self.flat() * aside;
        let cone = [(0.0, 0.17), (0.5, 0.02)].map(|(inwards, radius)| Section {
            centre: root - self.apart * inwards,
            size: Vec2::splat(radius),
            finish: TIP,
        });
        loft(steel, &cone, self.shaft, &ROUND);
    }
}

fn add_holder(steel: &mut Steel, limbs: &[Limb; 2]) {
    for limb in limbs {
        limb.sweep(steel, HOLDER_JAW, &BAR);
        limb.pin(steel, 0.5, 1.12);
        limb.sweep(steel, SHANK, &BAR);
        limb.finger_ring(steel, GOLD);
    }
    Limb { gape: Vec3::ZERO, ..limbs[0] }.sweep(steel, BOX_LOCK, &BAR);
}

fn add_forceps(steel: &mut Steel, limbs: &[Limb; 2]) {
    let ribs = (0..28).map(|i| ([35.0 + 1.2 * i as f32, 1.3, 0.5, 3.8], if i % 2 == 0 { SATIN } else { DARK }));
    let spring = [([72.0, 1.25, 0.42, 3.7], SATIN), ([FORCEPS_MM, 0.36, 0.36, 2.4], SATIN)];
    for (limb, teeth) in limbs.iter().zip([&[0.0][..], &[-0.2, 0.2]]) {
        limb.sweep(steel, FORCEPS_TINE.into_iter().chain(ribs.clone()).chain(spring), &BAR);
        teeth.iter().for_each(|&aside| limb.tooth(steel, aside));
    }
}

fn add_scissors(steel: &mut Steel, limbs: &[Limb; 2]) {
    for limb in limbs {
        // The blades pass each other, so each lies to one side.
        let limb = Limb { tips: limb.tips + limb.flat() * 0.14, ..*limb };
        limb.sweep(steel, BLADE.into_iter().chain(SHANK.into_iter().skip(1)), &BAR);
        limb.pin(steel, 0.6, 0.3);
        limb.finger_ring(steel, SATIN);
    }
}

fn add_needle(steel: &mut Steel, operation: &Operation) {
    let (pose, shape) = (operation.world.needle().pose(&operation.world.points), operation.world.needle().shape);
    let section = |i: u32| {
        // Closer together towards the point, where it tapers.
        let along = shape.length_mm * f64::from(i * (i + 40)) / 3200.0;
        let size = Vec2::splat(shape.wire_radius(along) as f32);
        Section { centre: pose.point(shape.local(along)).as_vec3(), size, finish: NEEDLE }
    };
    loft(steel, &Vec::from_iter((0..=40).map(section)), (pose.rotation * DVec3::Y).as_vec3(), &ROUND);
}

/// A rod, on a foot at each end.
fn add_post(steel: &mut Steel, post: &Post) {
    let rod = |ends: [DVec3; 2], radius: f64| {
        ends.map(|end| Section { centre: end.as_vec3(), size: Vec2::splat(radius as f32), finish: POST })
    };
    loft(steel, &rod(post.ends, post.radius), Vec3::Z, &ROUND);
    for end in post.ends {
        loft(steel, &rod([end.with_z(BOARD_MM[0]), end], 0.7 * post.radius), Vec3::X, &ROUND);
    }
}

/// From the middle of the jaws to one of their tips, once they have closed on whatever they hold.
fn wanted_gape(instrument: &Instrument, operation: &Operation) -> DVec3 {
    let (points, needle) = (&operation.world.points, operation.world.needle());
    let level = instrument.shaft.cross(DVec3::Z).normalize_or(DVec3::X);
    match instrument.held() {
        Some(Held::Tissue) => {
            let teeth = Vec::from_iter(instrument.pinched().map(|tooth| tooth.position(points)));
            (teeth[0] + teeth[1] - teeth[2] - teeth[3]) / 4.0 * 1.15
        }
        Some(Held::Needle) => {
            (needle.pose(points).position - instrument.jaws(points).position).normalize()
                * (needle.shape.wire_mm / 2.0 + 0.17)
        }
        _ if instrument.open => level * 1.1,
        _ => level * if instrument.tool == Tool::Scissors { 0.02 } else { 0.21 },
    }
}

/// The simulation's jaws are open or shut. These move between the two.
#[derive(Default)]
pub struct Instruments {
    gapes: [Vec3; 3],
    ticks: u32,
}

impl Instruments {
    pub fn add_to(&mut self, steel: &mut Steel, operation: &Operation, ticks: u32) {
        let share = 1.0 - libm::powf(1.0 - CLOSING, ticks.wrapping_sub(self.ticks) as f32);
        self.ticks = ticks;
        add_needle(steel, operation);
        add_hooks(steel, &operation.world);
        operation.world.fixtures.posts.iter().for_each(|post| add_post(steel, post));
        for (instrument, gape) in operation.world.instruments.iter().zip(&mut self.gapes) {
            let wanted = wanted_gape(instrument, operation).as_vec3();
            *gape = gape.lerp(wanted * wanted.dot(*gape).signum(), share);
            let (tips, shaft) =
                (instrument.jaws(&operation.world.points).position.as_vec3(), instrument.shaft.as_vec3());
            let apart = gape.reject_from_normalized(shaft).normalize_or(shaft.any_orthonormal_vector());
            let limbs = |pivot_mm| {
                [1.0, -1.0].map(|side| Limb { tips, shaft, apart: apart * side, gape: *gape * side, pivot_mm })
            };
            match instrument.tool {
                _ if instrument.away => {}
                Tool::Holder => add_holder(steel, &limbs(HOLDER_PIVOT_MM)),
                Tool::Forceps => add_forceps(steel, &limbs(FORCEPS_MM)),
                Tool::Scissors => add_scissors(steel, &limbs(SCISSORS_PIVOT_MM)),
            }
        }
    }
}
