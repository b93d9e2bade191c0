//! The scissors.

use super::tying::Standing;
use crate::procedure::hands::{Progress, Task, travel};
use crate::procedure::sequence::Clock;
use crate::procedure::{Field, Refusal};
use crate::sim::World;
use crate::sim::instrument::{Command, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;

pub const SCISSORS_HOME: DVec3 = DVec3::new(16.0, 6.0, 42.0);
pub const SCISSORS_SHAFT: DVec3 = DVec3::new(0.0, -0.28, 0.96);
/// Blades that tissue keeps from their mark still cut this far from it.
const BLADE_REACH_MM: f64 = 1.5;
/// They also slide this share of the skin's thickness down between its edges.
const BLADE_DEPTH: f64 = 0.9;
/// A buried knot is drawn down by its ends, this far from it. Left between the lips, it would wedge them apart.
const TUCKING_MM: f64 = 0.8;

pub fn cut(places: &[Place], world: &World) -> Result<Vec<Task>, Refusal> {
    let (go, frame) = (|to| Task::Move(travel(world, Tool::Scissors, to)), world.wound().middle());
    let mut tasks = vec![Task::Slacken];
    for &place in places {
        let at = Field(world).reach_for(place)?;
        let over = go(at.with_z(at.z.max(0.0)) + frame.vector(SCISSORS_SHAFT) * 5.0);
        tasks.extend([Task::Open, over, Task::Snip(place), over]);
    }
    tasks.push(go(frame.point(SCISSORS_HOME)));
    Ok(tasks)
}

/// Cuts the tail, and if `count` is two the long end, `mm` from the knot. A loop that stood for the tail is cut on both limbs.
pub fn cut_ends(mm: f64, count: usize, world: &World) -> Result<Vec<Task>, Refusal> {
    let standing = Standing::of(world).filter(|standing| standing.knotted).ok_or(Refusal::NoKnot)?;
    let [long, tail] = standing.at_mm;
    let ends_at = |mm: f64| [world.thread().place(tail + mm), world.thread().place(long - mm)];
    let ends = ends_at(mm.max(0.0));
    let mut tasks = match standing.limbs_of_loop(mm.max(0.0), world) {
        Some(limbs) => cut(&[&ends[1..count], &limbs].concat(), world)?,
        None => cut(&ends[..count], world)?,
    };
    if Field(world).crossings().last().is_some_and(|exit| exit.surface != Surface::Top) {
        tasks.insert(1, Task::Tuck(ends_at(TUCKING_MM)));
    } else if count == 2 {
        tasks.insert(0, Task::DrawAside);
    }
    Ok(tasks)
}

pub fn snip(place: Place, world: &mut World, clock: Clock) -> Progress {
    let Some(at) = world.position_of(place) else { return Progress::Done };
    world.command(Tool::Scissors, Command { speed_mm_s: 25.0, ..travel(world, Tool::Scissors, at) });
    let (blocked, reach_mm) = (clock.is_out_of_patience(), BLADE_REACH_MM.max(BLADE_DEPTH * world.wound().skin_mm));
    let near = world.jaws(Tool::Scissors).position.distance(at) < if blocked { reach_mm } else { 0.15 };
    if near && Field(world).reach_for(place).is_ok() {
        world.cut(place);
        world.instrument_mut(Tool::Scissors).open = false;
        return Progress::Done;
    }
    if near || blocked { Progress::GaveUp(Some(Refusal::OutOfReach)) } else { Progress::Going }
}
