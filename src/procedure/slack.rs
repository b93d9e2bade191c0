//! An assistant who follows the thread. Left to itself, slack falls in the holder's way and is wound round the needle.

use super::Operation;
use crate::sim::guide::Guide;
use crate::sim::instrument::Tool;
use glam::DVec3;

/// A shorter strand than this has no slack to speak of.
const SLACK_MM: f64 = 15.0;
const TRAILING_MM: f64 = 25.0;
/// Too little to kink the thread, let alone move tissue or draw thread through its track.
const LOOP_FORCE_N: f64 = 1.2e-3;
const TAIL_FORCE_N: f64 = 3e-4;
/// The finger keeps this far ahead of the thread, which limits its speed.
const LEAD_MM: f64 = 1.5;

impl Operation {
    pub(super) fn follow_slack(&mut self) {
        let (stitch, thread) = (DVec3::Y * self.stitch_y(), &self.world.thread);
        let guide = |at_mm: f64, goal: DVec3, force_n: f64| Guide {
            at_mm,
            towards: thread.point_at(at_mm).position(&self.world.points).move_towards(stitch + goal, LEAD_MM),
            force_n,
        };
        // During a later bite, the strand from the last one is held on the far side from the holder.
        let away = -self.instrument(Tool::Holder).command.shaft.y.signum();
        let strand = self
            .bites()
            .iter()
            .rev()
            .map(|bite| bite.exit.along - self.needle().shape.length_mm)
            .find(|&mm| mm > SLACK_MM);
        let strand = (self.aim.is_some() || self.delivering()).then(|| match strand {
            Some(mm) => guide(mm / 2.0, DVec3::new(0.0, away * 0.45, 0.25) * mm, LOOP_FORCE_N),
            // During the first, it is kept low, under the holder.
            None => guide(TRAILING_MM, DVec3::new(0.0, -0.8, 0.05) * TRAILING_MM, LOOP_FORCE_N / 2.0),
        });
        // The tail is kept stretched out towards the student, so that it makes no loops.
        let sewing = self.ends.is_none() && (self.aim.is_some() || !self.world.track.pairs.is_empty());
        let tail = sewing.then(|| guide(thread.length(), DVec3::NEG_Y * thread.length(), TAIL_FORCE_N));
        self.world.guides = strand.into_iter().chain(tail).collect();
    }
}
