//! Whatever changes how many pieces of thread there are: scissors, overload, and a fresh suture.

use super::World;
use super::instrument::Held;
use super::needle::{Needle, NeedleShape};
use super::piece::Piece;
use super::thread::{Place, Thread, ThreadMaterial};
use super::track::Track;
use crate::geometry::Pose;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// How many times each thing has given way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Failures {
    pub broken_threads: u32,
    pub torn_bites: u32,
    /// Of either kind, on the thread that is on the needle.
    pub in_hand: u32,
}

impl World {
    /// Returns whether there was enough thread there to cut.
    pub fn cut(&mut self, place: Place) -> bool {
        self.wake_at(place);
        let Some(index) = self.pieces.iter().position(|piece| piece.thread.has(place)) else { return false };
        let swage = self.swage_mm(index);
        let beyond = self.pieces[index].cut(place, swage, &self.tissue.mesh, &mut self.points);
        let cut = beyond.map(|beyond| self.pieces.insert(index + 1, beyond)).is_some();
        self.renumber_threads();
        cut
    }

    pub(super) fn fail_under_load(&mut self) {
        for index in (0..self.pieces.len()).rev() {
            let swage = self.swage_mm(index);
            let torn = self.pieces[index].track.tear(swage, &self.tissue.mesh);
            let broken = self.pieces[index].breaking_place().is_some_and(|place| self.cut(place));
            self.failures.torn_bites += u32::from(torn);
            self.failures.broken_threads += u32::from(broken);
            self.failures.in_hand += u32::from(index == 0 && (torn || broken));
        }
    }

    /// Takes a piece off the field. The needle's own can only be replaced.
    pub fn discard(&mut self, place: Place) {
        if let Some(index) = self.pieces.iter().position(|piece| piece.thread.has(place)).filter(|&index| index > 0) {
            self.pieces.remove(index).thread.lift_out(&mut self.points);
            self.renumber_threads();
        }
    }

    /// Exchanges the needle for one in `pose`, with a new thread in the shape of `path`. Old thread that runs through
    /// tissue stays there.
    pub fn exchange_suture(
        &mut self,
        (needle, pose): (NeedleShape, &Pose),
        track: Track,
        material: ThreadMaterial,
        length_mm: f64,
        path: impl Fn(f64) -> DVec3,
    ) {
        let swage = self.swage_mm(0);
        let old = &mut self.pieces[0];
        old.track = old.track.cut(swage, &self.tissue.mesh);
        let lifted: Vec<_> = self.pieces.iter().rev().map(|piece| piece.thread.lift_out(&mut self.points)).collect();
        let needle_first = self.needle.as_ref().map_or(self.points.now.len(), |needle| needle.first);
        self.points.truncate(needle_first);

        self.needle = Some(Needle::new(needle, pose, &mut self.points));
        self.sutures_opened += 1;
        let thread = Thread::unpacked(material, length_mm, path, &mut self.points).numbered(self.sutures_opened);
        let old = std::mem::replace(&mut self.pieces, vec![Piece::new(thread, track)]);
        for (mut piece, positions) in old.into_iter().zip(lifted.iter().rev()) {
            if !piece.track.pairs.is_empty() {
                piece.thread.put_back(positions, &Pose::at(DVec3::ZERO), &mut self.points);
                self.pieces.push(piece);
            }
        }
        self.instruments.iter_mut().filter(|hand| hand.held() == Some(Held::Needle)).for_each(|hand| hand.release());
        self.renumber_threads();
    }

    pub(super) fn renumber_threads(&mut self) {
        let mut first = self.first_thread_point();
        for piece in &mut self.pieces {
            piece.thread.first = first;
            first = piece.thread.ids().end;
        }
        self.instruments.iter_mut().for_each(|instrument| instrument.follow_remesh(&self.pieces));
    }
}
