//! The phases of one substep, which [`super::StepInHand`] calls in order.
//!
//! Source: backward Euler, as in Baraff and Witkin, "Large Steps in Cloth Simulation", 1998, but iterated.

use super::World;
use super::collision::Collisions;
use super::instrument::Instrument;
use super::needle::Needle;
use super::newton::Progress;
use super::piece::Piece;
use super::points::PointId;
use super::thread::{follow_curves, follow_track, keep_on_drape};
use super::track::{Suture, Track};
use crate::geometry::larger;
use glam::DVec3;

/// One move turns no segment further than this, in radians.
const LONGEST_TURN: f64 = 0.5;
const LONGEST_MOVE_MM: f64 = 3.0;
/// A prediction follows the thread's curves, so it may go this many times as far as a linear model can be trusted.
const PREDICTION_TRUST: f64 = 5.0;
/// No substep is lengthened so that a hand or a fitting goes further than this in it.
const LONGEST_TRAVEL_MM: f64 = 1.0;

impl World {
    pub(super) fn move_hands(&mut self) {
        self.instruments.iter_mut().for_each(|instrument| instrument.move_hand(&self.points));
        self.fixtures.advance(self.points.substep_s);
    }

    /// As the tip meets a face and tents it, a long substep would overshoot the force at which that gives way.
    pub(super) fn longest_substep_s(&self) -> f64 {
        let hands = self.instruments.iter().map(|instrument| instrument.coming_speed_mm_s(&self.points));
        let speed_mm_s = hands.fold(self.fixtures.speed_mm_s(), larger);
        let is_meeting = speed_mm_s > 0.0 && self.collisions.tip_is_near_tissue();
        let is_tenting = self.track().pairs.last().is_some_and(|pair| pair.intact.is_some());
        if is_meeting || is_tenting || self.is_delicate { 0.0 } else { LONGEST_TRAVEL_MM / speed_mm_s }
    }

    /// Repeats the last substep's motion, as far as is safe, and finds the contacts there. `growth` is this substep's
    /// length over the last one's.
    pub(super) fn predict_motion(&mut self, growth: f64) {
        let first = self.tissue.node_count();
        self.coasting.clear();
        self.coasting.extend((first..self.points.now.len()).map(|id| self.points.moved(id) * growth));
        self.points.before[first..].copy_from_slice(&self.points.now[first..]);
        self.restring_beads();
        self.coast(growth);
    }

    /// Tells the collisions what there is to collide.
    fn restring_beads(&mut self) {
        let mesh = &self.tissue.mesh;
        self.collisions.buried = self.pieces.iter().map(|piece| piece.track.buried(mesh)).collect();
        let Collisions { beads, obstacles, .. } = &mut self.collisions;
        obstacles.iter_mut().zip(&self.tissue.proxies).for_each(|(obstacle, proxy)| obstacle.follow(proxy.motion()));
        let changed = beads.restring(
            &self.pieces,
            self.needle.as_ref(),
            &self.instruments,
            &self.fixtures.posts,
            obstacles,
            mesh.skin_mm,
        );
        self.collisions.begin_substep(changed, mesh, &self.points);
    }

    fn coast(&mut self, growth: f64) {
        let (first, mesh) = (self.tissue.node_count(), self.tissue.mesh.clone());
        let mut moves = self.coasting.clone();
        for (index, Piece { thread, track, .. }) in self.pieces.iter().enumerate() {
            let (coasting, moves) = (&self.coasting[thread.first - first..], &mut moves[thread.first - first..]);
            let slides = track.pairs.iter().rev().map(|pair| (pair.along - self.swage_mm(index), pair.slid_mm));
            follow_curves(thread, &self.points, moves);
            follow_track(thread, slides, &self.points, (coasting, growth), moves);
            keep_on_drape(thread, &self.points, moves);
        }
        let step = |id: PointId| id.checked_sub(first).map_or(DVec3::ZERO, |index| moves[index]);
        let trusted = (self.trusted_share(step) * PREDICTION_TRUST).min(1.0);
        let share = self.collisions.safe_share(trusted, step, &mesh, &self.points);
        self.points.now[first..].iter_mut().zip(&moves).for_each(|(point, &step)| *point += step * share);
        self.collisions.after_prediction(&mesh, &self.points);
    }

    pub(super) fn touch_tissue(&mut self) {
        self.pieces.iter().for_each(|piece| piece.track.touch_tissue(&mut self.tissue, &mut self.points));
        for pinched in self.instruments.iter().flat_map(Instrument::pinched) {
            self.tissue.touch(pinched, &mut self.points);
        }
    }

    /// Returns what it changed, and whether the whole of its move was safe to make. None if the solve failed.
    pub(super) fn take_newton_step(&mut self, is_first: bool) -> Option<(Progress, bool)> {
        self.assemble();
        self.solve(is_first).then_some(())?;
        let mut progress = self.update_forces();

        let step = |id| self.system.step(id);
        let share = self.collisions.safe_share(self.trusted_share(step), step, &self.tissue.mesh, &self.points);
        self.system.steps().for_each(|(id, step)| self.points.now[id] += step * share);
        self.collisions.after_iteration(&self.tissue.mesh, &self.points, &mut progress);
        Some((progress, share == 1.0))
    }

    /// With hundreds of tissue nodes touched, leaving out their weak couplings can spoil the matrix. Most substeps need only
    /// their first iteration, which has little to overshoot, so that is spared the check.
    fn solve(&mut self, is_first: bool) -> bool {
        self.system.solve() && (is_first || !self.tissue.overshoots(&self.system)) || {
            self.tissue.make_definite(&mut self.system);
            self.system.solve()
        }
    }

    fn assemble(&mut self) {
        self.collisions.linearise(self.thread().material.friction_on_tissue, &mut self.tissue, &mut self.points);
        let (points, system, first) = (&self.points, &mut self.system, self.tissue.node_count());
        system.reset(first..points.now.len(), self.tissue.ports());
        self.tissue.assemble(points, system);
        if let Some(needle) = &mut self.needle {
            needle.assemble(points, &self.coasting[needle.first - first..], self.gravity, system);
            let swage = needle.shape.length_mm;
            self.pieces[0].thread.seat(&needle.point_at(swage), &needle.slope_at(swage), points, system);
        }
        for Piece { thread, .. } in &mut self.pieces {
            thread.assemble(points, &self.coasting[thread.first - first..], self.gravity, system);
        }
        tracks(&mut self.pieces, &self.needle).for_each(|(track, suture)| track.assemble(&suture, points, system));
        self.instruments.iter().for_each(|instrument| instrument.assemble(points, system));
        self.fixtures.assemble(&self.pieces[0].thread, points, system);
        self.guides.iter().for_each(|guide| guide.assemble(&self.pieces, points, system));
        self.collisions.assemble(points, system);
    }

    /// Tensions and contact forces are unknowns too, and take the whole linear step even if the move is cut short.
    fn update_forces(&mut self) -> Progress {
        let mut progress = Progress::default();
        for piece in &mut self.pieces {
            piece.thread.update(&self.system, &mut progress);
            piece.track.update(&self.points, &self.system, &mut progress);
        }
        self.needle.iter_mut().for_each(|needle| needle.update(&self.system));
        self.collisions.update(&self.points, &self.system, &mut progress);
        if self.instruments.iter().any(|hand| hand.is_left_behind(self.system.step(hand.point), &self.points)) {
            progress.interrupt();
        }
        progress
    }

    /// The share of a move over which its linear model can be trusted.
    fn trusted_share(&self, step: impl Fn(PointId) -> DVec3) -> f64 {
        let turns = self.pieces.iter().flat_map(|Piece { thread, .. }| {
            (0..thread.nodes.len() - 1).map(|i| {
                (step(thread.first + i + 1) - step(thread.first + i)).length_squared()
                    / (thread.segment_length(i) * thread.segment_length(i))
            })
        });
        let (turn, ids) = (turns.fold(0.0, larger).sqrt(), self.tissue.node_count()..self.points.now.len());
        let travel = ids.map(|id| step(id).length_squared()).fold(0.0, larger).sqrt();
        (LONGEST_TURN / turn).min(LONGEST_MOVE_MM / travel).min(1.0)
    }

    pub(super) fn commit_friction_and_set(&mut self) {
        self.collisions.commit();
        self.pieces.iter_mut().for_each(|piece| piece.thread.take_set(&self.points));
        let slips = tracks(&mut self.pieces, &self.needle).map(|(track, suture)| track.commit(&suture, &self.points));
        self.slid_mm += slips.fold(0.0, f64::max);
    }

    pub(super) fn feel_forces(&mut self, is_first: bool) {
        self.instruments.iter_mut().for_each(|instrument| instrument.feel(is_first, &self.points));
    }

    pub(super) fn follow_tips(&mut self) {
        for (track, suture) in tracks(&mut self.pieces, &self.needle) {
            track.follow_tip(&suture, self.collisions.face_under_tip(), &self.tissue.mesh, &self.points);
        }
    }
}

/// Each piece's track, and the curve that runs through it.
fn tracks<'a>(
    pieces: &'a mut [Piece],
    needle: &'a Option<Needle>,
) -> impl Iterator<Item = (&'a mut Track, Suture<'a>)> {
    pieces.iter_mut().enumerate().map(|(index, Piece { thread, track, .. })| {
        (track, Suture { needle: needle.as_ref().filter(|_| index == 0), thread })
    })
}
