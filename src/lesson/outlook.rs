//! What comes after an attempt: how its thread will last, and what the student should practise.

use super::{Attempt, Mode, Typed};
use crate::assess::{Fault, Quantity, Shortfall};
use crate::procedure::materials::{Material, Packet};
use crate::procedure::{Action, Site};
use serde::Serialize;

/// Thread that is not absorbed is drawn this far ahead.
const WEEKS: f64 = 6.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outlook {
    material: Material,
    /// Weeks, and what the knot bears then. It ends with the published figures.
    strength_n: Vec<[f64; 2]>,
    /// The most that any of its stitches carries at rest.
    load_n: f64,
    gone_in_days: Option<[u32; 2]>,
    /// When stitches on the surface are taken out, if there are any.
    out_in_days: Option<[u32; 2]>,
}

impl Outlook {
    pub fn of(attempt: &Attempt) -> Option<Self> {
        let (stitches, packet) = (&attempt.result.stitches, packet_of(attempt));
        let tensions =
            stitches.iter().flat_map(|stitch| &stitch.measures).filter(|measure| measure.quantity == Quantity::Tension);
        let load_n = tensions.map(|measure| measure.value).reduce(f64::max)?;
        let left = Some(packet.material.strength_left()).filter(|left| !left.is_empty()).unwrap_or(&[[WEEKS, 1.0]]);
        let in_newtons = |&[weeks, share]: &[f64; 2]| [weeks, share * packet.thread().knot_pull_n];
        let is_on_skin = stitches.iter().any(|stitch| !stitch.recognised.is_buried);
        Some(Self {
            material: packet.material,
            strength_n: [[0.0, 1.0]].iter().chain(left).map(in_newtons).collect(),
            load_n,
            gone_in_days: packet.material.gone_in_days(),
            out_in_days: is_on_skin.then_some(if attempt.lesson.site.0 == Site::Face { [3, 5] } else { [10, 14] }),
        })
    }
}

/// What the last stitch was made with.
pub fn packet_of(attempt: &Attempt) -> Packet {
    let latest_first = attempt.actions.iter().rev().map(|&(_, action)| action);
    let mut before_cut =
        latest_first.skip_while(|action| !matches!(action, Action::CutEars { .. } | Action::Cut { .. }));
    let opened =
        before_cut.find_map(|action| if let Action::FreshSuture(packet) = action { Some(packet) } else { None });
    opened.unwrap_or(attempt.lesson.packet())
}

/// The one thing to practise next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "on", content = "what", rename_all = "kebab-case")]
pub enum Focus {
    Shortfall(Shortfall),
    Fault(Fault),
    /// Going in once for each bite.
    Aiming,
    /// The same lesson with less help.
    Unshown,
    Test,
    MovingOn,
}

impl Focus {
    pub fn of(Attempt { result, lesson, mode, effort, .. }: &Attempt) -> Self {
        let made =
            |fault: Fault| result.stitches.iter().filter(|stitch| stitch.faults().any(|own| own == fault)).count();
        // Of faults that are as grave and as common, the first is made earliest in a stitch.
        let worst = result.faults().into_iter().rev().max_by_key(|&fault| (fault.fails(), made(fault)));
        match (result.shortfalls.first(), worst) {
            (_, Some(fault)) if fault.fails() => Self::Fault(fault),
            (Some(&shortfall), _) => Self::Shortfall(shortfall),
            (_, Some(fault)) => Self::Fault(fault),
            _ if result.handling.extra_punctures > 0 => Self::Aiming,
            _ if effort.steps_shown > 0 => Self::Unshown,
            _ if *mode == Mode::Practise && lesson.modes.contains(&Typed(Mode::Test)) => Self::Test,
            _ => Self::MovingOn,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buried_braid_keeps_a_quarter_of_its_strength_at_four_weeks_and_its_worst_fault_is_practised() {
        let attempt = Attempt::read(include_str!("../../tests/data/attempt-1.json")).unwrap();
        let outlook = Outlook::of(&attempt).unwrap();
        assert_eq!((outlook.strength_n[0], outlook.strength_n[3]), ([0.0, 9.32], [4.0, 2.33]));
        assert!(outlook.out_in_days.is_none() && (0.1..2.0).contains(&outlook.load_n));
        assert_eq!(Focus::of(&attempt), Focus::Fault(Fault::UpsideDown));
    }
}
