//! The forceps move any strand, as when a cut stitch is drawn out. Offcuts are taken off the field.

use crate::procedure::hands::{Hands, Progress, Task, close_in, travel};
use crate::procedure::sequence::Clock;
use crate::procedure::{Field, Refusal};
use crate::sim::instrument::{Command, Held, Instrument, Tool};
use crate::sim::piece::{Piece, thread_at};
use crate::sim::thread::Place;
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Enough to draw a cut stitch out of its track.
const CARRYING_N: f64 = 1.5;
const CARRYING_MM_S: f64 = 50.0;
/// The space that a strand may be carried to.
const REACH_MM: [DVec3; 2] = [DVec3::new(-150.0, -150.0, -8.0), DVec3::splat(150.0)];
/// The forceps keep this far from the long end as they go round it.
const BERTH_MM: f64 = 6.0;
/// Thread that is in neither needle, jaws nor tissue is picked off the field after this long.
const LITTER_STEPS: u32 = 2 * STEPS_PER_SECOND;

/// Where the strand in the forceps is wanted.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Carry(DVec3);

impl Carry {
    pub fn to(to: DVec3) -> Self {
        Self(to.clamp(REACH_MM[0], REACH_MM[1]))
    }

    pub fn is_on_its_way(self, world: &World) -> bool {
        world.instrument(Tool::Forceps).command.goal.position != self.0 || !world.is_at_rest(Tool::Forceps)
    }

    /// Returns whether it has got there with an offcut, which is then finished with.
    pub fn lead(self, held: Place, world: &mut World) -> Result<bool, Refusal> {
        // The tissue strips it from the jaws. They could otherwise draw a loop out through the side of its track.
        if Field(world).is_buried(held, 0.0) {
            return Err(Refusal::OutOfReach);
        }
        let is_there = world.jaws(Tool::Forceps).position.distance(self.0) < 0.5;
        let is_finished = is_there && offcuts(world).any(|piece| piece.thread.has(held));
        if !is_finished {
            let command = travel(world, Tool::Forceps, self.0);
            world.command(Tool::Forceps, Command { speed_mm_s: CARRYING_MM_S, force_limit_n: CARRYING_N, ..command });
        }
        Ok(is_finished)
    }
}

/// Sends the forceps to a strand.
pub fn reach_for(place: Place, hands: &mut Hands, world: &World) -> Result<(), Refusal> {
    let at = Field(world).reach_for(place)?;
    let shaft = (world.instrument(Tool::Forceps).shaft * 0.3 + DVec3::Z).normalize();
    let (clear, over) = (world.jaws(Tool::Forceps).position + DVec3::Z * 3.0, at.with_z(at.z.max(0.0)) + shaft * 5.0);
    let stops = [clear].into_iter().chain(round_long_end(clear, over, world)).chain([over]);
    let moves = stops.map(|to| Task::Move(Command { shaft, ..travel(world, Tool::Forceps, to) }));
    hands.plan(Tool::Forceps, [Task::Open].into_iter().chain(moves).chain([Task::TakeThread(place)]));
    Ok(())
}

/// A stop behind the stitch, if going straight would sweep the forceps' shaft across the thread to the holder.
fn round_long_end(from: DVec3, to: DVec3, world: &World) -> Option<DVec3> {
    let exit = Field(world).crossings().last()?.position;
    let out = (world.jaws(Tool::Holder).position - exit).with_z(0.0).try_normalize()?;
    let across = out.cross(DVec3::Z) * (to - exit).dot(out.cross(DVec3::Z)).signum();
    let is_beyond = (from - exit).dot(across) < 0.0 && (to - exit).dot(across) > BERTH_MM / 4.0;
    is_beyond.then(|| exit + (across - out + 2.0 * DVec3::Z) * BERTH_MM)
}

pub fn take(place: Place, world: &mut World, clock: Clock) -> Progress {
    world.wake_at(place);
    let Some(thread) = thread_at(&world.pieces, place) else { return Progress::Done };
    let mark = travel(world, Tool::Forceps, thread.point_at(thread.mm_at(place)).position(&world.points));
    match close_in(Tool::Forceps, Command { speed_mm_s: 30.0, ..mark }, 0.2, world, clock) {
        None => Progress::Going,
        Some(true) if !Field(world).is_buried(place, 0.0) => {
            world.grasp_thread(Tool::Forceps, place);
            Progress::Done
        }
        Some(_) => Progress::GaveUp(Some(Refusal::OutOfReach)),
    }
}

fn offcuts(world: &World) -> impl Iterator<Item = &Piece> {
    world.pieces[1..].iter().filter(|piece| !Field(world).holds(piece))
}

pub fn discard_offcuts(world: &mut World) {
    let places = Vec::from_iter(offcuts(world).map(|piece| piece.thread.place(0.0)));
    places.into_iter().for_each(|place| world.discard(place));
}

/// For how many steps offcuts have been left lying.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Litter(u32);

impl Litter {
    pub fn clear(&mut self, hands: &Hands, world: &mut World) {
        let held = |hand: &Instrument| matches!(hand.held(), Some(Held::Thread(_)));
        let in_use =
            hands.is_busy(Tool::Scissors) || hands.carried(world).is_some() || world.instruments.iter().any(held);
        self.0 = if !in_use && offcuts(world).next().is_some() { self.0 + 1 } else { 0 };
        if self.0 > LITTER_STEPS {
            discard_offcuts(world);
        }
    }
}
