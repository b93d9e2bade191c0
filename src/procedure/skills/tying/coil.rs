//! The shape that the fingers give the long end as they wind it round the holder.
//!
//! It rises from the knot to the handle's end of the coil, winds towards the holder's tip, and runs on past it. The tail
//! is then drawn through the other way, which is what makes a throw and not a mere twist.

use super::{Standing, Throw, Wrap};
use crate::sim::World;
use crate::sim::tissue::Frame;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

pub const FINGER_N: f64 = 0.03;
/// The tail is kept this far below the coil, or it would be wound into it.
pub const CLEARANCE_MM: f64 = 1.0;
const FINGER_SPACING_MM: f64 = 1.5;
const RADIUS_MM: f64 = 1.9;
const PITCH_MM: f64 = 1.3;
/// The holder's tip is this far from the knot: up, and towards the tail.
const TIP_UP_MM: f64 = 6.0;
const TIP_OUT_MM: f64 = 4.0;
/// The coil ends this far from the tip, and the fingers lead the thread on this far past it.
const FROM_TIP_MM: f64 = 2.5;
const PAST_TIP_MM: f64 = 3.0;
/// The holder's handle is raised by this much.
const TILT_RAD: f64 = 0.25;
/// The long end must reach this far beyond the last finger.
const SPARE_MM: f64 = 6.0;
/// An end that leaves the tissue below this height comes up through the wound's middle.
const BURIED_MM: f64 = -0.5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Coil {
    /// Level, towards the holder's handle.
    way: DVec3,
    /// 1 if right-handed.
    hand: f64,
    /// Angles are measured from straight down. Winding starts at a right angle, and finishes on top.
    wound_rad: f64,
    full_rad: f64,
    /// Where the coil begins, in mm from the needle.
    start_mm: f64,
    leg_mm: f64,
}

impl Coil {
    pub fn new(throw: &Throw, standing: &Standing, world: &World, frame: &Frame) -> Self {
        let mut coil = Self {
            way: throw.tail_way(frame),
            hand: if throw.wrap == Wrap::Over { 1.0 } else { -1.0 },
            wound_rad: FRAC_PI_2,
            full_rad: TAU * f64::from(throw.turns) + PI,
            start_mm: 0.0,
            leg_mm: 0.0,
        };
        coil.measure_leg(standing, world);
        coil
    }

    pub fn measure_leg(&mut self, standing: &Standing, world: &World) {
        let site = standing.site(world);
        // Any slack in it could bow round the wrong side of the holder, and add a turn or take one away.
        let mouth = standing.places(world)[0];
        let by = if mouth.z < BURIED_MM || standing.knotted { site } else { mouth };
        self.leg_mm = mouth.distance(by) + by.distance(self.point(site, 0.0)) + 0.5;
        self.start_mm = standing.at_mm[0] - self.leg_mm;
    }

    pub fn thread_needed_mm(&self) -> f64 {
        self.leg_mm + self.fingered_mm(self.full_rad) + SPARE_MM
    }

    pub fn shaft(&self) -> DVec3 {
        let (up, level) = libm::sincos(TILT_RAD);
        self.way * level + DVec3::Z * up
    }

    /// The side that the holder keeps to when it changes ends.
    pub fn aside(&self, frame: &Frame) -> DVec3 {
        let across = self.way.cross(DVec3::Z);
        across * (frame.across.dot(across) - 0.1 * frame.along.dot(across)).signum()
    }

    pub fn tip(&self, site: DVec3) -> DVec3 {
        site.with_z(site.z.max(-1.0)) + DVec3::Z * TIP_UP_MM - self.way * TIP_OUT_MM
    }

    /// Where the holder waits, clear of the coil's place.
    pub fn staging(&self, site: DVec3) -> DVec3 {
        self.tip(site) + self.shaft() * 12.0
    }

    /// Where the tail's end waits, below the long end's sweep. It keeps off the wound's line, where it could hook under
    /// the next stitch.
    pub fn tail_waiting(&self, site: DVec3) -> DVec3 {
        self.tip(site) - self.way * 3.0 - DVec3::Z * 3.5 + self.tail_side() * 3.0
    }

    pub fn tail_side(&self) -> DVec3 {
        DVec3::Z.cross(self.way)
    }

    /// Away from the side by which the long end rises to the coil.
    pub fn open_side(&self) -> DVec3 {
        self.tail_side() * self.hand
    }

    /// How far a point must go down to be clear of all that the long end sweeps as it is wound.
    pub fn intrusion_mm(&self, site: DVec3, at: DVec3) -> f64 {
        let (from_tip, reach_mm) = (at - self.tip(site), RADIUS_MM + CLEARANCE_MM);
        let (back_mm, off) = (from_tip.dot(self.shaft()), from_tip.reject_from_normalized(self.shaft()));
        let is_alongside = (-PAST_TIP_MM..self.back_mm(FRAC_PI_2) + CLEARANCE_MM).contains(&back_mm)
            && off.dot(self.way.cross(DVec3::Z)).abs() < reach_mm;
        if is_alongside { off.z + reach_mm } else { 0.0 }
    }

    /// Returns whether it is finished.
    pub fn wind(&mut self, radians: f64) -> bool {
        self.wound_rad = (self.wound_rad + radians).min(self.full_rad);
        self.wound_rad == self.full_rad
    }

    fn mm_per_rad() -> f64 {
        libm::hypot(RADIUS_MM, PITCH_MM / TAU)
    }

    /// From the tip, back along the holder.
    fn back_mm(&self, rad: f64) -> f64 {
        FROM_TIP_MM + PITCH_MM * (self.full_rad - rad) / TAU
    }

    fn fingered_mm(&self, wound_rad: f64) -> f64 {
        (wound_rad - FRAC_PI_2) * Self::mm_per_rad() + self.back_mm(wound_rad) + PAST_TIP_MM
    }

    /// Where the thread `mm` into the coil belongs. Past what has been wound, it lies along the holder.
    fn point(&self, site: DVec3, mm: f64) -> DVec3 {
        let rad = (FRAC_PI_2 + mm / Self::mm_per_rad()).min(self.wound_rad);
        let back_mm = self.back_mm(rad) - (mm - (rad - FRAC_PI_2) * Self::mm_per_rad());
        let (down, (sin, cos)) = (DVec3::NEG_Z.reject_from_normalized(self.shaft()).normalize(), libm::sincos(rad));
        let round = down * cos + down.cross(self.shaft()) * (self.hand * sin);
        self.tip(site) + self.shaft() * back_mm + round * RADIUS_MM
    }

    /// Each finger's place on the thread, in mm from the needle, and where it leads that to.
    pub fn fingers(&self, site: DVec3) -> impl Iterator<Item = (f64, DVec3)> {
        let stations = (0..).map(|i| f64::from(i) * FINGER_SPACING_MM);
        let fingered = stations.take_while(|&mm| mm < self.fingered_mm(self.wound_rad));
        fingered.map(move |mm| (self.start_mm - mm, self.point(site, mm)))
    }
}
