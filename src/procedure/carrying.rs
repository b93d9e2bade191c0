//! Moving any strand with the forceps, as when a cut stitch is drawn out.

use super::task::{JAW_REACH_MM, Plan, Task};
use super::{Action, Operation, Refusal};
use crate::sim::STEPS_PER_SECOND;
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::piece::{Piece, thread_at};
use crate::sim::thread::Place;
use crate::sim::track::Buried;
use glam::DVec3;

/// Enough to draw a cut stitch out of its track.
const CARRYING_N: f64 = 1.5;
const DRAWN_OUT_MM: f64 = 22.0;
/// Jaws press the tissue back this far along a track.
const PRESSING_MM: f64 = 1.0;
const CARRYING_MM_S: f64 = 50.0;
/// The space that a strand may be carried to.
const REACH_MM: [DVec3; 2] = [DVec3::new(-150.0, -150.0, -8.0), DVec3::splat(150.0)];
/// The forceps keep this far from the long end as they go round it.
const BERTH_MM: f64 = 6.0;

impl Operation {
    /// Where a place on any piece of thread is now.
    pub(crate) fn position_of(&self, place: Place) -> Option<DVec3> {
        self.world.threads().find(|(piece, _)| piece.thread.has(place)).map(|(piece, nodes)| {
            let (segment, t) = piece.thread.locate(piece.thread.mm_at(place));
            nodes[segment].lerp(nodes[segment + 1], t)
        })
    }

    /// The same, unless it is inside tissue, where no jaws can close on it.
    pub(super) fn reach_for(&self, place: Place) -> Result<DVec3, Refusal> {
        let at = self.position_of(place).ok_or(Refusal::NoThreadThere)?;
        if self.is_buried(place, PRESSING_MM) { Err(Refusal::OutOfReach) } else { Ok(at) }
    }

    /// Whether a place is further than `mm` inside a bite.
    fn is_buried(&self, place: Place, mm: f64) -> bool {
        self.world.threads().enumerate().any(|(index, (piece, _))| {
            let along = || self.world.swage_mm(index) + piece.thread.mm_at(place);
            let within = |bite: &Buried| (bite.from + mm..bite.to - mm).contains(&along());
            piece.thread.has(place) && piece.track.buried(&self.world.tissue.mesh).iter().any(within)
        })
    }

    /// Whether a piece joins the two sides, and is tied.
    pub(super) fn is_a_stitch(&self, piece: &Piece) -> bool {
        let bites = self.bites_of(&piece.track, 0.0);
        bites.iter().any(|bite| bite.exit.side != bites[0].exit.side)
            && piece.thread.nodes.iter().any(|node| node.knotted)
    }

    /// A place to take each piece by that is still in the tissue, but is neither a stitch nor on the needle.
    pub(crate) fn cut_stitches(&self) -> Vec<Place> {
        let loose =
            self.world.pieces[1..].iter().filter(|piece| !piece.track.pairs.is_empty() && !self.is_a_stitch(piece));
        let hold = |Piece { thread, track, .. }: &Piece| {
            let (before, after) = (track.pairs[track.pairs.len() - 1].along, thread.length() - track.pairs[0].along);
            // The longer of its free ends, where the knot is.
            thread.place(if before > after { before / 2.0 } else { thread.length() - after / 2.0 })
        };
        loose.map(hold).collect()
    }

    /// Where to carry a cut stitch to draw it out.
    pub(crate) fn clear_above(&self, place: Place) -> DVec3 {
        self.position_of(place).unwrap_or_default().with_z(DRAWN_OUT_MM)
    }

    /// Cuts a stitch at its bridge, and draws it out by its knot.
    pub(crate) fn take_out(&mut self, bridge: Place) -> Result<(), Refusal> {
        self.carry_out(Action::Cut { place: bridge })?;
        // Cutting leaves two pieces, which are still tied together.
        for _ in 0..2 {
            let Some(place) = self.cut_stitches().first().copied() else { break };
            self.carry_out(Action::Take { place })?;
            self.carry_out(Action::Carry { to: self.clear_above(place) })?;
            (0..3 * STEPS_PER_SECOND / 2).for_each(|_| self.step());
            self.carry_out(Action::LetGo)?;
        }
        Ok(())
    }

    pub(super) fn take(&mut self, place: Place) -> Result<(), Refusal> {
        let at = self.reach_for(place)?;
        let shaft = (self.instrument(Tool::Forceps).shaft * 0.3 + DVec3::Z).normalize();
        let (clear, over) =
            (self.jaws(Tool::Forceps).position + DVec3::Z * 3.0, at.with_z(at.z.max(0.0)) + shaft * 5.0);
        let stops = [clear].into_iter().chain(self.round_long_end(clear, over)).chain([over]);
        let moves = stops.map(|to| Task::Move(Command { shaft, ..self.travel_to(Tool::Forceps, to) }));
        *self.plan(Tool::Forceps) = Plan::of([Task::Open].into_iter().chain(moves).chain([Task::TakeThread(place)]));
        (self.fold, self.carried_to) = (None, None);
        Ok(())
    }

    /// A stop behind the stitch, if going straight would sweep the forceps' shaft across the thread to the holder.
    fn round_long_end(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let exit = self.crossings().last()?.position;
        let out = (self.jaws(Tool::Holder).position - exit).with_z(0.0).try_normalize()?;
        let across = out.cross(DVec3::Z) * (to - exit).dot(out.cross(DVec3::Z)).signum();
        let is_beyond = (from - exit).dot(across) < 0.0 && (to - exit).dot(across) > BERTH_MM / 4.0;
        is_beyond.then(|| exit + (across - out + 2.0 * DVec3::Z) * BERTH_MM)
    }

    /// Returns whether it is finished, having taken the thread or given up.
    pub(super) fn take_thread(&mut self, place: Place) -> bool {
        self.world.wake_at(place);
        let Some(thread) = thread_at(&self.world.pieces, place) else { return true };
        let hold = thread.point_at(thread.mm_at(place));
        let at = hold.position(&self.world.points);
        self.command(Tool::Forceps, Command { speed_mm_s: 30.0, ..self.travel_to(Tool::Forceps, at) });
        let blocked = self.plan(Tool::Forceps).out_of_patience();
        let near = self.jaws(Tool::Forceps).position.distance(at) < if blocked { JAW_REACH_MM } else { 0.2 };
        if near && !self.is_buried(place, 0.0) {
            let forceps = &mut self.world.instruments[Tool::Forceps as usize];
            forceps.grasp(Held::Thread(place), [hold].into_iter(), &self.world.points);
        } else if near || blocked {
            self.setback = Some(Refusal::OutOfReach);
            self.let_go();
        } else {
            return false;
        }
        true
    }

    /// The strand that the forceps hold, or are on their way to.
    pub(crate) fn carried(&self) -> Option<Place> {
        let coming = self.plans[Tool::Forceps as usize].tasks.iter().find_map(|task| match task {
            Task::TakeThread(place) => Some(*place),
            _ => None,
        });
        match self.instrument(Tool::Forceps).held() {
            Some(Held::Thread(place)) => coming.or(Some(place)),
            _ => coming,
        }
    }

    pub(super) fn want_carry(&mut self, to: DVec3) -> Result<(), Refusal> {
        self.carried().ok_or(Refusal::NoThreadHeld)?;
        self.carried_to = Some(to.clamp(REACH_MM[0], REACH_MM[1]));
        Ok(())
    }

    pub(super) fn lead_carry(&mut self) {
        let holding = self.carried().is_some() && !self.has_tasks(Tool::Forceps);
        let Some(to) = self.carried_to.filter(|_| holding) else { return };
        let is_offcut =
            |piece: &Piece| piece.track.pairs.is_empty() && self.carried().is_some_and(|at| piece.thread.has(at));
        if self.carried().is_some_and(|place| self.is_buried(place, 0.0)) {
            // The tissue strips it from the jaws. They could otherwise draw a loop out through the side of its track.
            self.let_go();
            self.setback = Some(Refusal::OutOfReach);
        } else if self.jaws(Tool::Forceps).position.distance(to) < 0.5 && self.world.pieces[1..].iter().any(is_offcut) {
            self.let_go();
            self.discard_offcuts();
        } else {
            let command = self.travel_to(Tool::Forceps, to);
            self.command(Tool::Forceps, Command { speed_mm_s: CARRYING_MM_S, force_limit_n: CARRYING_N, ..command });
        }
    }
}
