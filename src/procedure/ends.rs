//! The two ends of the stitch in hand: routing the tail, and tying them.

use super::task::Task;
use super::tying::{Standing, Throw, Tying};
use super::{Crossing, Operation, Refusal};
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::tissue::Surface;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// A routed tail passes this far below the skin, under the bridge.
const UNDER_BRIDGE_MM: f64 = 4.5;

/// A side of the strand that bridges the wound, as the student sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BridgeSide {
    /// Negative y.
    Near,
    Far,
}

impl BridgeSide {
    pub fn of(y: f64) -> Self {
        if y < 0.0 { Self::Near } else { Self::Far }
    }

    pub fn sign(self) -> f64 {
        if self == Self::Near { -1.0 } else { 1.0 }
    }

    pub fn opposite(self) -> Self {
        if self == Self::Near { Self::Far } else { Self::Near }
    }
}

/// For ends that are not yet tied: the way that each has gone round `bridge`, from straight below it. The nodes run
/// from the needle to the tail, and those in `looped` lie between the two ends.
pub fn sides_of_ends(nodes: &[DVec3], bridge: DVec3, looped: Range<usize>) -> [BridgeSide; 2] {
    let unwrap = |total: f64, node: &DVec3| {
        total + (libm::atan2(node.y - bridge.y, bridge.z - node.z) - total + PI).rem_euclid(TAU) - PI
    };
    let rounds =
        [nodes[..=looped.start].iter().rev().fold(0.0, unwrap), nodes[looped.end - 1..].iter().fold(0.0, unwrap)];
    rounds.map(BridgeSide::of)
}

impl Operation {
    /// The side that the tail has gone round, if the untied ends of a buried stitch are on either side of its bridge.
    pub(crate) fn straddling_tail(&self) -> Option<BridgeSide> {
        let [first, second] = self.bites()[..] else { return None };
        let (thread, swage) = (self.world.thread(), self.world.swage_mm(0));
        let buried = [first.entry, second.exit].iter().all(|end| end.surface == Surface::Under);
        let past = |crossing: Crossing| thread.locate(crossing.along - swage).0 + 1;
        let bridge = first.exit.position.midpoint(second.entry.position);
        let [long, tail] =
            sides_of_ends(thread.positions(&self.world.points), bridge, past(second.exit)..past(first.entry));
        (buried && self.throws.is_empty() && self.running.is_none() && long != tail).then_some(tail)
    }

    /// The lengths of thread outside the tissue: from the needle to the last exit, and from the first entry to the end.
    pub(crate) fn free_ends_mm(&self) -> Option<[f64; 2]> {
        let (pairs, needle) = (&self.world.track().pairs, self.needle().shape.length_mm);
        Some([pairs.last()?.along - needle, needle + self.world.thread().length() - pairs.first()?.along])
    }

    pub(super) fn throw(&mut self, throw: Throw) -> Result<(), Refusal> {
        if self.needle_in_tissue() {
            return Err(Refusal::NeedleInTissue);
        } else if self.bites().is_empty() {
            return Err(Refusal::NoStitch);
        }
        self.tying = Some(Tying::begin(throw, self.tying.as_ref(), DVec3::Y * self.tail_side.sign(), &self.world)?);
        self.throws.push(throw);
        self.log_throw();
        (self.fold, self.aim, self.plans) = (None, None, Default::default());
        Ok(())
    }

    pub(super) fn want_pull(&mut self, tension_n: f64) -> Result<(), Refusal> {
        if self.running.is_some() {
            return self.pull_run(tension_n);
        }
        self.tying.as_mut().ok_or(Refusal::EndsNotHeld)?.tension_n = tension_n.clamp(0.0, MAX_FORCE_N);
        Ok(())
    }

    pub(super) fn lead_tying(&mut self) {
        let Some(tying) = &mut self.tying else { return };
        let parted = !tying.has_both_ends(&self.world);
        if let Err(cause) = tying.lead(&mut self.world) {
            self.throws.pop();
            (self.tying, self.setback) = (None, Some(cause));
            self.let_go();
        } else if parted {
            self.let_go();
        }
    }

    /// Has a finger lead the tail under the bridge to its other side.
    pub(super) fn route_tail(&mut self) -> Result<(), Refusal> {
        let standing = Standing::of(&self.world).filter(|_| self.bitten_on_both_sides()).ok_or(Refusal::NoStitch)?;
        if standing.knotted {
            return Err(Refusal::AlreadyKnotted);
        }
        self.tail_side = self.straddling_tail().unwrap_or(self.tail_side);
        let (tail, from, stitch) =
            (standing.free_mm(&self.world)[1], self.tail_side.sign(), DVec3::Y * self.stitch_y());
        let way = [(5.0, 2.0), (2.0, -UNDER_BRIDGE_MM), (-2.0, -UNDER_BRIDGE_MM), (-4.0, 2.0), (6.0 - tail, 3.0)];
        let stops = way.map(|(y, z)| Task::LeadTail { to: stitch + DVec3::new(0.0, from * y, z) });
        self.let_go();
        self.plan(Tool::Forceps).tasks.extend(stops);
        self.tail_side = self.tail_side.opposite();
        Ok(())
    }

    pub(crate) fn routing(&self) -> bool {
        self.plans[Tool::Forceps as usize].tasks.iter().any(|task| matches!(task, Task::LeadTail { .. }))
    }
}
