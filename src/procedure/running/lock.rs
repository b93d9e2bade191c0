//! Locks an Aberdeen chain: the needle goes through the last loop as it would through tissue, from holder to forceps.

use super::{Chain, ChainPhase};
use crate::procedure::tying::Hands;
use crate::procedure::{Aim, Operation};
use crate::sim::instrument::{Command, Tool};
use crate::sim::tissue::Side;
use glam::DVec3;

/// The tip is put this far through the loop, and taken this far from its point.
const POKE_MM: f64 = 4.5;
const TAKEN_AT_MM: f64 = 1.5;
const TAKING_SHAFT: DVec3 = DVec3::new(-0.6, 0.48, 0.64);
const AWAY: DVec3 = DVec3::new(0.0, 0.8, 0.6);
const SLACK_N: f64 = 0.002;

impl Operation {
    pub(super) fn lead_lock(&mut self, chain: &mut Chain, site: DVec3) {
        let (needle, forceps) = (self.needle().clone(), self.jaws(Tool::Forceps));
        let (pose, busy) = (needle.pose(&self.world.points), self.plans.iter().any(|plan| !plan.tasks.is_empty()));
        let mut hands = Hands::new(site, 0.0, &mut self.world);
        chain.spread(&mut hands);
        let (centre, end_mm) = (chain.centre(&hands), chain.end_mm());
        if matches!(chain.phase, ChainPhase::Poke | ChainPhase::TakeTip | ChainPhase::TurnOut) {
            // The slack is kept on the side that the needle comes from, clear of the holder.
            hands.finger(end_mm / 2.0, site + DVec3::new(-0.35, -0.3, 0.15) * end_mm, hands.firm(SLACK_N));
        }
        match chain.phase {
            ChainPhase::Poke if self.aim.is_none() => {
                let aim =
                    Aim { entry: centre, towards: Side::Right, heading_deg: 0.0, swivel_deg: 90.0, lean_deg: 0.0 };
                self.setback = self.take_aim(aim).err();
            }
            ChainPhase::Poke if !busy && self.drive_mm < POKE_MM => self.drive_mm = POKE_MM,
            ChainPhase::Poke if !busy && hands.hand(Tool::Holder).arrived() => chain.enter(ChainPhase::TakeTip),
            ChainPhase::TakeTip => {
                let place = needle.point_at(TAKEN_AT_MM).position(&hands.world.points);
                if hands.travel(Tool::Forceps, place, TAKING_SHAFT.normalize()) {
                    hands.world.grasp_needle(Tool::Forceps);
                    hands.hand(Tool::Holder).release();
                    (self.aim, chain.taken) = (None, [pose.inverse().then(&forceps), pose]);
                    let aside = self.jaws(Tool::Holder).position + self.instrument(Tool::Holder).shaft * 12.0;
                    self.command(Tool::Holder, self.travel_to(Tool::Holder, aside));
                    chain.enter(ChainPhase::TurnOut);
                }
            }
            ChainPhase::TurnOut => {
                let [jaws, start] = chain.taken;
                let goal = needle.shape.driven(&start, needle.shape.length_mm - POKE_MM + 1.0).then(&jaws);
                let hand = hands.hand(Tool::Forceps);
                hand.command = Command { goal, speed_mm_s: 16.0, force_limit_n: 0.1, ..hand.command };
                if hand.arrived() {
                    chain.enter(ChainPhase::DrawEnd);
                }
            }
            ChainPhase::DrawEnd => {
                hands.tug(Tool::Forceps, AWAY, 60.0, hands.firm(0.02));
                if chain.steps > 20 && hands.world.instruments[Tool::Forceps as usize].stalled(&hands.world.points) {
                    self.plan_reload();
                    chain.enter(ChainPhase::HandBack);
                }
            }
            ChainPhase::HandBack if !busy => {
                (chain.turns, chain.tension_n) = (chain.turns + 1, 0.0);
                chain.enter(ChainPhase::Threaded);
            }
            _ => {}
        }
    }
}
