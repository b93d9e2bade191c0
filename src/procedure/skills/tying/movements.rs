//! The movements that tying is made of. Each is called once a step, and says whether it has got there.

use super::{Coil, Standing};
use crate::geometry::{Pose, rotation};
use crate::procedure::Fingers;
use crate::procedure::hands::{BRISK_MM_S, GENTLE_N};
use crate::procedure::slack::lead_mm;
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::Frame;
use crate::sim::{STEP_S, World};
use glam::DVec3;

/// Enough to straighten an end, and too little to draw it through its track.
pub const SWING_N: f64 = 0.02;
/// What a hand on its way somewhere nudges things with.
const NUDGE_N: f64 = 0.05;
/// While a throw is laid, the ends of the last are held this far from the knot.
const KEEPING_MM: f64 = 1.5;
const TAIL_FINGER_N: f64 = 0.008;
const FISHING_N: f64 = 0.02;
/// Enough to draw it from between shut lips.
const FREEING_N: f64 = 0.15;
/// A hidden tail is picked up this far from the tissue, and run through the fingers from there.
pub const FISHING_FROM_MM: f64 = 3.0;
const SLACK_FINGER_N: f64 = 0.002;
/// Gathered thread is led towards a point this far from the knot, which is further than it reaches.
const GATHERED_TO_MM: f64 = 400.0;
const GATHERED_N: f64 = 6e-4;
const IN_LINE_MM: f64 = 1.0;
/// The tail is taken this far from its end.
const TAIL_HOLD_MM: f64 = 1.0;
/// A finger keeps no further ahead of the thread than this, which limits its speed.
const LEAD_MM: f64 = 1.2;
/// Slack is taken up at the speed that would use it all in this time.
const TAKING_UP_S: f64 = 0.7;
/// A hand that is slower than this has stopped.
const STOPPED_MM_S: f64 = 0.96;

/// A pulling hand is this far above the resting skin, plus this much of its distance from the knot.
const PULLING_LINES: [[f64; 2]; 2] = [[0.3, 0.0], [1.0, 0.02]];

/// A loop's limbs are felt this far from the jaws. It runs at up to this speed, once they differ by this share.
const LIMB_MM: f64 = 2.0;
const RUNNING_MM_S: f64 = 6.0;
const JAWS_GRIP: f64 = 0.15;

const PAIR: [Tool; 2] = [Tool::Holder, Tool::Forceps];

pub fn heading(azimuth: f64, elevation: f64) -> DVec3 {
    let ((north, east), (up, level)) = (libm::sincos(azimuth), libm::sincos(elevation));
    DVec3::new(east * level, north * level, up)
}

/// `from` turned about the vertical towards `to`, by at most `radians`. From straight opposite it goes by `side`.
fn turned_towards(from: DVec3, to: DVec3, side: DVec3, radians: f64) -> DVec3 {
    let (from, to) = (from.with_z(0.0).normalize_or(side), to.with_z(0.0).normalize());
    let sense = from.cross(if from.dot(to) < -0.7 { side } else { to }).z.signum();
    if from.distance(to) < radians { to } else { rotation(DVec3::Z, sense * radians) * from }
}

pub struct Movements<'a> {
    pub world: &'a mut World,
    fingers: &'a mut Fingers,
    /// Where the knot is, and the wound's frame there.
    pub site: DVec3,
    pub frame: Frame,
    /// 1, rising while a movement is overdue. A tail that has caught on an edge is led further and more firmly.
    insistence: f64,
}

impl<'a> Movements<'a> {
    /// Takes the fingers over for a step, `seconds` into a movement.
    pub fn new(site: DVec3, seconds: f64, world: &'a mut World, fingers: &'a mut Fingers) -> Self {
        fingers.let_go();
        Self { insistence: (seconds - 1.5).clamp(1.0, 4.0), ..Self::beside(site, world, fingers) }
    }

    /// Leaves any fingers where they are.
    pub fn beside(site: DVec3, world: &'a mut World, fingers: &'a mut Fingers) -> Self {
        Self { frame: world.wound().frame_at(site), world, fingers, site, insistence: 1.0 }
    }

    /// A force that suits a soft braid, scaled to suit this thread.
    pub fn firm(&self, force_n: f64) -> f64 {
        force_n * self.world.thread().material.firmness()
    }

    pub fn jaws(&self, tool: Tool) -> DVec3 {
        self.world.jaws(tool).position
    }

    /// The way that the forceps' shaft lies when they take the long end at `place`.
    pub fn outwards(&self, place: DVec3) -> DVec3 {
        ((place - self.site).normalize() + self.frame.vector(DVec3::new(-0.6, 0.0, 0.4))).normalize()
    }

    pub fn both_stalled(world: &World) -> bool {
        PAIR.iter().all(|&tool| world.is_stalled(tool))
    }

    pub fn both_stopped(world: &World) -> bool {
        let stopped = |&tool: &Tool| world.points.speed_mm_s(world.instrument(tool).point) < STOPPED_MM_S;
        Self::both_stalled(world) && PAIR.iter().all(stopped)
    }

    fn command(&mut self, tool: Tool, position: DVec3, shaft: DVec3, speed_mm_s: f64, force_limit_n: f64) {
        let rotation = self.world.jaws(tool).rotation;
        self.world.command(tool, Command { goal: Pose { position, rotation }, shaft, speed_mm_s, force_limit_n });
    }

    pub fn travel(&mut self, tool: Tool, to: DVec3, shaft: DVec3) -> bool {
        let distance = self.jaws(tool).distance(to);
        let speed_mm_s = (30.0 + 10.0 * distance).min(BRISK_MM_S.max(distance));
        self.command(tool, to, shaft, speed_mm_s, self.firm(NUDGE_N).min(GENTLE_N));
        distance < 0.2 && self.world.instrument(tool).shaft.distance(shaft) < 0.02
    }

    /// Keeps a hand where it has been sent, against the push of stiff thread. Clear of tissue, it need not be gentle.
    pub fn brace(&mut self, tool: Tool) {
        self.world.instrument_mut(tool).command.force_limit_n = self.firm(NUDGE_N);
    }

    /// Goes round the knot by `side`, with the handle outwards, so as not to sweep through the ends.
    pub fn circle_to(&mut self, tool: Tool, to: DVec3, shaft: DVec3, side: DVec3) -> bool {
        let pointing = self.world.instrument(tool).shaft;
        let onwards = turned_towards(pointing, shaft, side, 0.4);
        if onwards.dot(shaft) > 0.9 {
            return self.travel(tool, to, shaft);
        }
        let round = self.site.with_z(to.z + 4.0) + (onwards + side * 0.5).normalize() * 16.0;
        self.travel(tool, round, (onwards + DVec3::Z * 0.5).normalize());
        false
    }

    /// Leads a hand outwards along a ray from the knot. The thread, not the goal, stops it.
    pub fn tug(&mut self, tool: Tool, way: DVec3, speed_mm_s: f64, force_limit_n: f64) {
        let goal = self.site + way * (self.jaws(tool).distance(self.site) + (speed_mm_s * STEP_S).max(2.0));
        self.command(tool, goal, (way + DVec3::Z * 0.2).normalize(), speed_mm_s, force_limit_n);
    }

    /// The same, for an end that is `length_mm` long. It goes faster while much of that is slack.
    pub fn draw_out(&mut self, tool: Tool, way: DVec3, length_mm: f64, speed_mm_s: f64, force_limit_n: f64) {
        let slack_mm = length_mm - self.jaws(tool).distance(self.site);
        self.tug(tool, way, speed_mm_s.max(slack_mm / TAKING_UP_S), force_limit_n);
    }

    /// A tug with the wrist kept as it is.
    pub fn haul(&mut self, tool: Tool, way: DVec3, speed_mm_s: f64, force_limit_n: f64) {
        let shaft = self.world.instrument(tool).command.shaft;
        self.tug(tool, way, speed_mm_s, force_limit_n);
        self.world.instrument_mut(tool).command.shaft = shaft;
    }

    /// Pulls the tail along `tail_way` and the long end against it, on a line through the middle of the stitch. The hands
    /// keep low, whatever the knot does: following it upwards would lift the skin, and not close it.
    pub fn pull_apart(&mut self, standing: &Standing, tail_way: DVec3, speed_mm_s: f64, forces_n: [f64; 2]) {
        let (pairs, points) = (&self.world.track().pairs, &self.world.points);
        let first = pairs.iter().find(|pair| pair.along - self.world.swage_mm(0) <= standing.end_mm);
        let middle = first.zip(pairs.last()).map(|(a, b)| a.face_point(points).midpoint(b.face_point(points)));
        let off_line = middle.map_or(DVec3::ZERO, |middle| (middle - self.site).reject_from_normalized(tail_way));
        for ((tool, way), [height, slope]) in PAIR.into_iter().zip([tail_way, -tail_way]).zip(PULLING_LINES) {
            let reach = self.jaws(tool).distance(self.site);
            let low = (self.site + off_line + way * reach).with_z(height + slope * reach);
            self.tug(tool, (low - self.site).normalize(), speed_mm_s, forces_n[tool as usize]);
        }
    }

    /// A loop is let run through the jaws towards its tauter limb, as over a pulley, so that both limbs share the pull.
    pub fn even_loop(&mut self, standing: &Standing) {
        let held = self.world.instrument(Tool::Holder).held().filter(|_| standing.has_loop_for_tail(self.world));
        let Some(Held::Thread(place)) = held else { return };
        let thread = self.world.thread();
        let held_mm = thread.mm_at(place);
        let [near_n, far_n] = [-LIMB_MM, LIMB_MM].map(|mm| thread.tension(thread.locate(held_mm + mm).0).max(0.0));
        if near_n + far_n > SWING_N {
            let excess = (near_n - far_n) / (near_n + far_n);
            let slip = excess - excess.clamp(-JAWS_GRIP, JAWS_GRIP);
            let place = thread.place(held_mm + slip * RUNNING_MM_S * STEP_S);
            self.world.instrument_mut(Tool::Holder).let_run(place);
        }
    }

    /// Keeps an end taut while swinging it over the top of the knot, leaning to `side`, to point along `way`.
    pub fn swing_over(&mut self, tool: Tool, way: DVec3, side: DVec3) -> bool {
        let pointing = (self.jaws(tool) - self.site).normalize();
        let goal = if pointing.dot(way) < 0.1 { (DVec3::Z + side * 0.2).normalize() } else { way };
        self.tug(tool, pointing.move_towards(goal, 0.2).normalize(), BRISK_MM_S, self.firm(SWING_N));
        pointing.distance(way) < 0.1 && self.world.is_stalled(tool)
    }

    /// Backs along the shaft from `start`, until the thread in the jaws is taut.
    pub fn withdraw(&mut self, tool: Tool, start: DVec3, shaft: DVec3) -> bool {
        let out = (self.jaws(tool) - start).dot(shaft);
        self.command(tool, start + shaft * (out + 2.0), shaft, 50.0, self.firm(NUDGE_N));
        out > 3.0 && self.world.is_stalled(tool)
    }

    pub fn thread_at(&self, mm: f64) -> DVec3 {
        self.world.thread_at(mm)
    }

    /// Returns how far the thread still is from `to`.
    pub fn finger(&mut self, at_mm: f64, to: DVec3, force_n: f64) -> f64 {
        let at = self.thread_at(at_mm);
        self.fingers.lead(at_mm, at.move_towards(to, lead_mm(LEAD_MM, at.distance(self.site))), force_n);
        at.distance(to)
    }

    /// Keeps what has been gathered of the long end out to one side of the line that `way` pulls along.
    pub fn keep_gathered(&mut self, way: DVec3) {
        let Some(mm) = self.world.gathered_mm() else { return };
        let aside = way.cross(DVec3::Z);
        let aside = aside * -aside.dot(self.frame.across + self.frame.along).signum();
        self.fingers.lead(mm / 2.0, self.site + (aside + DVec3::Z * 0.1) * GATHERED_TO_MM, self.firm(GATHERED_N));
    }

    pub fn hold_knot(&mut self, standing: &Standing, tail_way: DVec3, force_n: f64) {
        let [long, tail] = standing.at_mm;
        for (at_mm, way) in [(tail + KEEPING_MM, tail_way), (long - KEEPING_MM, -tail_way)] {
            self.finger(at_mm, self.site + way * 20.0 + DVec3::Z * 4.0, force_n);
        }
    }

    fn tail_end_mm(&self, standing: &Standing) -> f64 {
        standing.end_mm - if standing.has_loop_for_tail(self.world) { 0.0 } else { TAIL_HOLD_MM }
    }

    fn stretch_tail(&mut self, standing: &Standing, level_way: DVec3) {
        let reach = standing.free_mm()[1] + 3.0;
        let to = self.site.with_z(self.site.z.max(0.0) + 3.0 * self.insistence) + level_way * reach;
        self.finger(self.tail_end_mm(standing), to, self.insistence * self.firm(TAIL_FINGER_N));
    }

    fn tail_way(&self, standing: &Standing) -> DVec3 {
        (self.thread_at(self.tail_end_mm(standing)) - self.site).with_z(0.0).normalize_or(-self.frame.along)
    }

    /// Whether the tail's end has slid into the wound, or under an edge.
    pub fn tail_is_hidden(&self, standing: &Standing) -> bool {
        self.thread_at(self.tail_end_mm(standing)).z < 0.0
    }

    /// Leads the point `mm` along the tail out to the wound's middle and up. Returns whether it is nearly there.
    pub fn fish_tail(&mut self, standing: &Standing, mm: f64, is_caught: bool) -> bool {
        let force_n = if is_caught { FREEING_N } else { FISHING_N };
        let [mouth, out, site] =
            [standing.places(self.world)[1], self.thread_at(standing.at_mm[1] + FISHING_FROM_MM), self.site]
                .map(|point| self.world.wound().chart(point));
        let side = (out.y - mouth.y).signum();
        let middle = mouth.with_x(site.x) + DVec3::Y * (1.5 * side);
        // It keeps below the long end and to its own side, or the two would be twisted together.
        let up = DVec3::new(0.25 * mouth.x.signum(), 0.75 * side, 0.6) * (mm - mouth.distance(middle)).max(0.0);
        let to = self.world.wound().point(mouth.move_towards(middle, mm) + up);
        // That pushes it towards its hole, so a second finger holds it there if friction cannot.
        let unheld_n = 2.0 * force_n - self.world.track().grip_n(0.0);
        if let Some(entry) = self.world.track().pairs.first().filter(|_| unheld_n > 0.0 && !standing.knotted) {
            self.finger(standing.at_mm[1], entry.face_point(&self.world.points), self.firm(unheld_n));
        }
        self.finger(standing.at_mm[1] + mm, to, self.firm(force_n)) < 2.0 + 0.1 * mm
    }

    pub fn steady_tail(&mut self, standing: &Standing) {
        self.stretch_tail(standing, self.tail_way(standing));
    }

    /// Keeps the tail stretched out while taking it round, by its own side of the knot, to lie along `way`. If the two
    /// holes lie in that line, it goes by the `coil`'s open side, or it would take a turn round the long end.
    pub(super) fn swing_tail(&mut self, standing: &Standing, way: DVec3, coil: &Coil) -> bool {
        let ([long, tail], lying) = (standing.places(self.world), self.tail_way(standing));
        let aside = (tail - long).reject_from_normalized(way).with_z(0.0);
        let is_in_line = !standing.knotted && aside.length() < IN_LINE_MM;
        let own_side = if is_in_line { coil.open_side() } else { aside.normalize_or(way.cross(DVec3::Z)) };
        self.stretch_tail(standing, turned_towards(lying, way, own_side, 0.3 * self.insistence));
        lying.dot(way) > 0.9
    }

    /// Presses the tail down where it stands furthest into the `coil`'s place, and returns how far that is.
    pub(super) fn press_tail(&mut self, standing: &Standing, coil: &Coil) -> f64 {
        let stations =
            (KEEPING_MM as u32 + 1..standing.free_mm()[1] as u32).map(|mm| standing.at_mm[1] + f64::from(mm));
        let intrusions = stations.map(|at_mm| (at_mm, coil.intrusion_mm(self.site, self.thread_at(at_mm))));
        let worst = intrusions.filter(|(_, mm)| *mm > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        worst.map_or(0.0, |(at_mm, mm)| self.finger(at_mm, self.thread_at(at_mm) - DVec3::Z * mm, self.firm(FISHING_N)))
    }

    /// Brings the tail's end to `to`, and keeps its slack out of the way, beyond the `coil`.
    /// Returns the place to take it by.
    pub(super) fn fold_tail(&mut self, standing: &Standing, to: DVec3, coil: &Coil) -> Place {
        let (end_mm, away) = (self.tail_end_mm(standing), -coil.shaft().with_z(0.0).normalize());
        let slack = end_mm - standing.at_mm[1] - standing.places(self.world)[1].distance(to);
        // Doubled straight back on itself, it would kink.
        let distance = self.thread_at(end_mm).distance(to);
        let berth = coil.tail_side() * (0.4 * distance - 1.0).clamp(0.0, 8.0);
        let unhooking = (away + DVec3::Z) * (0.2 * (self.insistence - 1.0) * (distance - 1.0).max(0.0));
        self.finger(end_mm, to + berth + unhooking, self.insistence * self.firm(TAIL_FINGER_N));
        if slack > 8.0 {
            self.finger(
                end_mm - slack / 2.0,
                to.with_z(to.z.min(self.site.z.max(0.0) + 2.0)) + away * slack,
                self.firm(SLACK_FINGER_N),
            );
        }
        self.world.thread().place(end_mm)
    }
}
