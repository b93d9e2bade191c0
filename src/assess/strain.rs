//! A test of finished work under a rising load, until something gives way. It is run on a copy, and grades nothing.
//!
//! On a wound, the skin on either side of each stitch is tugged apart and let go, again and again, as it is when the patient
//! moves. A granny that would bear one steady pull works loose that way. On the knot board, the post is spread inside the loop.

use super::Stitch;
use crate::procedure::{Field, Operation, board};
use crate::sim::piece::thread_at;
use crate::sim::points::PointId;
use crate::sim::thread::Place;
use crate::sim::tissue::{Side, Surface};
use crate::sim::{Failures, STEP_S, STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::Serialize;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// The skin is loaded between these distances behind the cut edge, and this far along the wound from a stitch.
const BACK_MM: [f64; 2] = [6.0, 12.0];
const ALONG_MM: f64 = 4.5;
/// For each stitch, on each side.
const MOST_ON_SKIN_N: f64 = 12.0;
const TUGS_PER_S: f64 = 3.0;
const RISING_N_S: f64 = 1.0;
/// In the loop round the post.
const MOST_IN_LOOP_N: f64 = 10.0;
const SPREADING_MM_S: f64 = 1.0;
/// A knot has slipped once its loop has grown by this much. A sound one gives about a millimetre as it beds down.
const SLIPPED_MM: f64 = 3.0;
/// The tugs then go on while the wound is less open than this.
const RUN_OPEN_MM: f64 = 8.0;
const LOOKING_STEPS: u32 = 6;
/// It goes on for this long after the ending, so that what comes of it is seen.
const LINGERING_STEPS: u32 = 2 * STEPS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Slipped,
    Broke,
    Tore,
    Held,
}

/// How far a test has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Strained {
    pub on_board: bool,
    /// The greatest so far. It stops rising at the ending.
    pub load_n: f64,
    pub most_n: f64,
    pub ending: Option<Ending>,
    /// Where along the wound a stitch gave way.
    pub at_mm: Option<f64>,
}

#[derive(Clone)]
pub struct Strain {
    pub state: Strained,
    rig: Rig,
    failures: Failures,
    steps: u32,
    lingered_steps: u32,
    /// The load of the step in hand, and whether the loop had slipped when that began.
    borne: (f64, bool),
}

#[derive(Clone)]
enum Rig {
    /// Each node's load for a newton, and the stitches as they were.
    Skin(Vec<(PointId, DVec3)>, Vec<Stitch>),
    /// How far it had been spread when the loop came taut.
    Post(Place, Option<f64>),
}

impl Strain {
    pub fn begin(operation: &mut Operation) -> Self {
        if operation.field().is_board() {
            return Self::of_post(&operation.world, MOST_IN_LOOP_N);
        }
        operation.world.keep_awake();
        let stitches = Vec::from_iter(Stitch::all(operation).into_iter().filter(|stitch| !stitch.in_hand));
        let loads = skin_loads(stitches.iter().flat_map(Stitch::crossings_y), &operation.world);
        Self::new(Rig::Skin(loads, stitches), MOST_ON_SKIN_N, &operation.world)
    }

    pub fn of_post(world: &World, most_n: f64) -> Self {
        Self::new(Rig::Post(world.fixtures.taped.expect("a board's thread is taped"), None), most_n, world)
    }

    fn new(rig: Rig, most_n: f64, world: &World) -> Self {
        let state = Strained { on_board: matches!(rig, Rig::Post(..)), load_n: 0.0, most_n, ending: None, at_mm: None };
        Self { state, rig, failures: world.failures, steps: 0, lingered_steps: 0, borne: (0.0, false) }
    }

    pub fn is_over(&self) -> bool {
        self.lingered_steps >= LINGERING_STEPS
    }

    /// Call it after each step of a loaded wound. No hand moves in those, and nothing is tidied away.
    pub fn follow_stitches(&mut self, operation: &Operation) {
        self.follow(&operation.world);
        if let Rig::Skin(_, stitches) = &self.rig
            && self.state.at_mm.is_none()
            && self.steps.is_multiple_of(LOOKING_STEPS)
        {
            let now = Stitch::all(operation);
            self.state.at_mm = stitches.iter().find(|stitch| has_given_way(stitch, &now)).map(|stitch| stitch.y_mm);
            let is_sound = self.state.ending.is_none_or(|ending| ending == Ending::Held);
            self.state.ending = self.state.at_mm.filter(|_| is_sound).map(|_| Ending::Slipped).or(self.state.ending);
        }
    }

    /// Sets the load for the next step.
    pub fn load(&mut self, world: &mut World) {
        let (is_rising, state) = (self.state.ending.is_none(), &self.state);
        let (mut load_n, mut slipped) = (state.load_n + RISING_N_S * STEP_S, false);
        match &mut self.rig {
            Rig::Skin(loads, _) => {
                // A knot that has begun to slip is seen to run. Skin that nothing holds would be torn wide open.
                let is_running =
                    |y: f64| state.ending == Some(Ending::Slipped) && Field(world).gap_at(y, 1.0) < RUN_OPEN_MM;
                let is_borne =
                    state.ending.is_none_or(|ending| ending == Ending::Held) || state.at_mm.is_some_and(is_running);
                let borne_n = if is_borne { state.load_n } else { 0.0 };
                let tug = 0.5 + 0.5 * libm::cos(TAU * TUGS_PER_S * STEP_S * f64::from(self.steps));
                world.fixtures.skin_loads = loads.iter().map(|&(id, load)| (id, load * borne_n * tug)).collect();
            }
            Rig::Post(middle, taut_at) => {
                let thread = thread_at(&world.pieces, *middle).unwrap_or(world.thread());
                load_n = board::loop_tension_n(thread, *middle);
                let drawn_mm = board::girth_mm(world, thread) * (1.0 - load_n / thread.material.stretching_n);
                let is_taut = load_n > 0.02 || f64::from(self.steps) * STEP_S * SPREADING_MM_S > SLIPPED_MM;
                *taut_at = taut_at.or(is_taut.then_some(drawn_mm));
                slipped = taut_at.is_some_and(|taut_at| drawn_mm - taut_at > SLIPPED_MM);
                let goes_on = is_rising || state.ending == Some(Ending::Slipped);
                board::spread(world, if goes_on { SPREADING_MM_S / (1.0 + load_n) } else { 0.0 });
            }
        }
        self.borne = (load_n, slipped);
    }

    /// Takes up what has come of that step.
    pub fn follow(&mut self, world: &World) {
        let (is_rising, state, (load_n, slipped)) = (self.state.ending.is_none(), &mut self.state, self.borne);
        (self.steps, self.lingered_steps) = (self.steps + 1, self.lingered_steps + u32::from(!is_rising));
        state.load_n = if is_rising { load_n.clamp(state.load_n, state.most_n) } else { state.load_n };
        state.ending = match state.ending {
            Some(ending) if ending != Ending::Held => Some(ending),
            _ if world.failures.broken_threads > self.failures.broken_threads => Some(Ending::Broke),
            _ if world.failures.torn_bites > self.failures.torn_bites => Some(Ending::Tore),
            _ if slipped => Some(Ending::Slipped),
            _ => (state.load_n == state.most_n).then_some(Ending::Held),
        };
    }
}

fn has_given_way(was: &Stitch, now: &[Stitch]) -> bool {
    let is_locked = |stitch: &Stitch| stitch.run.as_ref().is_none_or(|run| run.is_tied());
    let holds = |now: &Stitch| was.loop_mm.zip(now.loop_mm).is_some_and(|(was, now)| now - was < SLIPPED_MM);
    !now.iter().any(|now| (now.y_mm - was.y_mm).abs() < 1.0 && holds(now) && is_locked(now))
}

/// Outwards, on the skin's surface. The share of each stitch is spread by area, and adds up to a newton on each side.
fn skin_loads(places: impl Iterator<Item = f64>, world: &World) -> Vec<(PointId, DVec3)> {
    let (mesh, mut loads) = (&world.tissue.mesh, BTreeMap::<PointId, DVec3>::new());
    for (y, side) in places.flat_map(|y| [Side::Left, Side::Right].map(|side| (y, side))) {
        let is_loaded = |&(id, _): &(PointId, f64)| {
            let chart = mesh.nodes[id].chart;
            (BACK_MM[0]..BACK_MM[1]).contains(&mesh.wound.back_mm(chart)) && (chart.y - y).abs() < ALONG_MM
        };
        let skin = mesh.faces.iter().filter(|face| (face.surface, face.side) == (Surface::Top, side));
        let areas = skin.flat_map(|face| {
            let [a, b, c] = mesh.rest(face.nodes);
            face.nodes.map(|id| (id, (b - a).cross(c - a).length()))
        });
        let areas = Vec::from_iter(areas.filter(is_loaded));
        let outwards = mesh.wound.frame(y).across * side.sign() / areas.iter().map(|(_, area)| area).sum::<f64>();
        areas.into_iter().for_each(|(id, area)| *loads.entry(id).or_default() += outwards * area);
    }
    loads.into_iter().collect()
}
