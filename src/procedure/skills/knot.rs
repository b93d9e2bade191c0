//! The knot of the stitch in hand: which side its tail is kept on, the throws that have been made, and the one being tied.

use super::fold;
use super::tying::{Standing, Throw, Tying};
use crate::procedure::hands::{Hands, Task};
use crate::procedure::{BridgeSide, Field, Fingers, Refusal};
use crate::sim::World;
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::tissue::Frame;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A routed tail passes this far below the skin, under the bridge.
const UNDER_BRIDGE_MM: f64 = 4.5;
/// What the hands keep on the ends while they are cut.
const STEADYING_N: f64 = 0.005;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Knotting {
    /// What has been asked for. What came of it is read from the thread.
    pub throws: Vec<Throw>,
    /// The throw whose ends the hands have.
    pub tying: Option<Tying>,
    pub tail_side: BridgeSide,
}

impl Knotting {
    pub fn throw(&mut self, throw: Throw, world: &World, frame: &Frame) -> Result<(), Refusal> {
        Field(world).check_needle_is_out()?;
        if Field(world).bites().is_empty() && !Field(world).is_board() {
            return Err(Refusal::NoStitch);
        }
        let last = (self.throws.last().copied(), self.tying.as_ref());
        self.tying = Some(Tying::begin(throw, last, frame.along * self.tail_side.sign(), world)?);
        self.throws.push(throw);
        Ok(())
    }

    pub fn pull(&mut self, tension_n: f64) -> Result<(), Refusal> {
        self.tying.as_mut().ok_or(Refusal::EndsNotHeld)?.pull.tension_n = tension_n.clamp(0.0, MAX_FORCE_N);
        Ok(())
    }

    pub fn lock(&mut self) -> Result<(), Refusal> {
        let pull = self.tying.as_mut().map(|tying| &mut tying.pull).filter(|pull| pull.is_sliding());
        pull.map(|pull| pull.lock()).ok_or(Refusal::NotSliding)
    }

    /// Returns whether the hands must let go, as they must once the thread has parted.
    pub fn lead(&mut self, world: &mut World, fingers: &mut Fingers) -> Result<bool, Refusal> {
        let Some(tying) = &mut self.tying else { return Ok(false) };
        let parted = !tying.has_both_ends(world);
        tying.lead(world, fingers).map(|()| parted).inspect_err(|_| {
            self.throws.pop();
            self.tying = None;
        })
    }

    /// A throw whose tail is not yet through comes undone.
    pub fn let_go(&mut self) {
        if self.tying.take().is_some_and(|tying| !tying.is_through()) {
            self.throws.pop();
        }
    }

    /// Returns whether it is finished. A knot of too few throws would slip, and is left where it is.
    pub fn draw_aside(&mut self, world: &World) -> bool {
        let is_secure = self.throws.len() >= world.thread().material.secure_throws;
        self.tying.as_mut().filter(|_| is_secure).is_none_or(|tying| tying.draw_aside(world))
    }

    /// Eases the pull, and leaves the hands where they are. Returns whether it is finished.
    pub fn slacken(&mut self, world: &mut World) -> bool {
        if self.tying.take_if(|tying| tying.is_slack()).is_some() {
            for hand in [Tool::Holder, Tool::Forceps] {
                world.instrument_mut(hand).command.force_limit_n = STEADYING_N;
            }
        }
        self.pull(0.0).is_err()
    }

    /// The forceps leave any edge that they `held`, and a finger leads the tail under the bridge to its other side.
    pub fn route_tail(
        &mut self,
        held: Option<&fold::Fold>,
        hands: &mut Hands,
        world: &World,
        frame: &Frame,
    ) -> Result<(), Refusal> {
        let standing = Standing::for_throw(!self.throws.is_empty(), world);
        let standing = standing.filter(|_| Field(world).bitten_on_both_sides()).ok_or(Refusal::NoStitch)?;
        if standing.knotted {
            return Err(Refusal::AlreadyKnotted);
        }
        let from = Field(world).straddling_tail().filter(|_| self.throws.is_empty()).unwrap_or(self.tail_side);
        let tail = standing.free_mm()[1];
        let way = [(5.0, 2.0), (2.0, -UNDER_BRIDGE_MM), (-2.0, -UNDER_BRIDGE_MM), (-4.0, 2.0), (6.0 - tail, 3.0)];
        let stops = way.map(|(y, z)| Task::LeadTail(frame.point(DVec3::new(0.0, from.sign() * y, z))));
        fold::withdraw(held, hands, world);
        hands.plan(Tool::Forceps, Vec::from_iter(hands.of(Tool::Forceps).left().chain(stops)));
        self.tail_side = from.opposite();
        Ok(())
    }
}
