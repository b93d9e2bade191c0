//! Locks an Aberdeen chain: the needle goes through the last loop as it would through tissue, from holder to forceps.

use super::ChainPhase;
use crate::geometry::Pose;
use crate::procedure::hands::{Hands, Stance, travel};
use crate::procedure::skills::drive::Drive;
use crate::procedure::skills::loading;
use crate::procedure::skills::tying::Movements;
use crate::procedure::{Aim, Field};
use crate::sim::instrument::{Command, Tool};
use crate::sim::tissue::Side;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The needle is put this far through the loop, and taken by its body, this far from its tip.
const POKE_MM: f64 = TAKEN_AT_MM + 3.0;
const TAKEN_AT_MM: f64 = 2.4;
const TAKING_SHAFT: DVec3 = DVec3::new(-0.6, 0.48, 0.64);
/// It is drawn this far away. The rest of a long thread comes through as the knot is seated.
const CLEAR_MM: f64 = 45.0;
const AWAY: DVec3 = DVec3::new(0.0, 0.8, 0.6);

/// The forceps' jaws in the needle's frame, and the needle's pose, when they took it. Each movement says whether it is done.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lock(Option<[Pose; 2]>);

impl Lock {
    /// One step of a phase, `steps` into it. The loop's `centre` is being held open.
    pub fn lead(
        &mut self,
        (phase, steps, centre): (ChainPhase, u32, DVec3),
        movements: &mut Movements,
        (drive, hands): (&mut Option<Drive>, &mut Hands),
        stance: &Stance,
    ) -> bool {
        let world = &mut *movements.world;
        match (phase, &mut *drive) {
            (ChainPhase::Poke, None) => {
                let square = Aim::level(centre, Side::Right, &movements.frame);
                let along = Aim { swivel_deg: square.swivel_deg + 90.0, ..square };
                *drive = (!Field(world).needle_in_tissue()).then(|| Drive::aim(along, hands, world, stance));
                false
            }
            (ChainPhase::Poke, Some(drive)) if !hands.any_is_busy() => {
                std::mem::replace(&mut drive.mm, POKE_MM) >= POKE_MM && world.instrument(Tool::Holder).arrived()
            }
            (ChainPhase::TakeTip, _) => self.take_tip(movements).then(|| *drive = None).is_some(),
            (ChainPhase::TurnOut, _) => self.0.is_some_and(|[jaws, start]| {
                let shape = world.needle().shape;
                let goal = shape.driven(&start, shape.length_mm - POKE_MM + 1.0).then(&jaws);
                let forceps = world.instrument_mut(Tool::Forceps);
                forceps.command = Command { goal, speed_mm_s: 16.0, force_limit_n: 0.1, ..forceps.command };
                forceps.arrived()
            }),
            (ChainPhase::DrawEnd, _) => {
                movements.tug(Tool::Forceps, movements.frame.vector(AWAY), 60.0, movements.firm(0.02));
                let is_taut = steps > 20 && movements.world.is_stalled(Tool::Forceps);
                let is_clear = is_taut || movements.jaws(Tool::Forceps).distance(movements.site) > CLEAR_MM;
                is_clear.then(|| loading::hand_back(hands, movements.world, &stance.frame)).is_some()
            }
            _ => phase == ChainPhase::HandBack && !hands.any_is_busy(),
        }
    }

    fn take_tip(&mut self, movements: &mut Movements) -> bool {
        let (tip, shaft) = (movements.world.needle_at(TAKEN_AT_MM), movements.frame.vector(TAKING_SHAFT.normalize()));
        let (is_there, world) = (movements.travel(Tool::Forceps, tip, shaft), &mut *movements.world);
        if is_there {
            let pose = world.needle_pose();
            self.0 = Some([pose.inverse().then(&world.jaws(Tool::Forceps)), pose]);
            world.grasp_needle(Tool::Forceps);
            world.instrument_mut(Tool::Holder).release();
            let aside = world.jaws(Tool::Holder).position + world.instrument(Tool::Holder).shaft * 12.0;
            world.command(Tool::Holder, travel(world, Tool::Holder, aside));
        }
        is_there
    }
}
