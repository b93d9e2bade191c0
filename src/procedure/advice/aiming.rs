//! Advice on one bite: how far to fold its edge, its two targets, the aim that meets both, and whether the needle has.

use super::{Advice, Miss};
use crate::procedure::recipe::Recipe;
use crate::procedure::technique::Pass;
use crate::procedure::{Aim, Bite, Crossing, Fold, Lie, Operation, STANDOFF_MM, Spot};
use crate::sim::instrument::Tool;
use crate::sim::points::Stencil;
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// An edge is ready at this share of the fold that its bite asks for.
const FOLDED: f64 = 0.85;
/// What is tried for a level bite, on top of its own slope.
const RAISINGS: [f64; 6] = [0.0, 0.15, -0.15, 0.3, 0.45, 0.6];
/// Beside a deep stitch the lips may part at none of those. The needle then comes down over the other lip, and the bite sags.
const STEEP_RAISINGS: [f64; 3] = [0.75, 0.95, 1.3];
const DIVING_MARGIN: f64 = 0.15;
/// The way in is looked at this often, and the fold that is asked for grows by this much while it is not clear.
const ACCESS_STEPS: u32 = 10;
const FURTHER_FOLD: f64 = 0.15;
/// An edge that is rolled over its own entry is let down by this much at a time, and no further than this.
const LESSER_FOLD: f64 = -0.1;
const LEAST_FOLD: f64 = 0.55;
/// If an edge will fold no further, an upright bite enters higher on its cut face, by these shares: at a time, and at most.
const HIGHER_ENTRY: [f64; 2] = [0.06, 0.17];
/// It comes in down the slit between the lips, and must clear the other by this much.
const BERTH_MM: f64 = 0.2;
/// A bite into the skin follows the skin's twist, to enter it square. A deep one has angle to spare, and follows no
/// further than this, in radians, or it would be hard to deliver.
const MOST_TWIST: f64 = 0.2;
/// This much of the waiting needle must be clear of tissue.
const WAY_IN_MM: f64 = 4.0;
/// An aim that passes within the first of a target is on it. Beyond the second it is plainly off.
const ON_TARGET_MM: [f64; 2] = [0.2, 0.3];
/// A plane that passes further than this from a target leaves too little of that for the rest of the aim.
const ASIDE_MM: f64 = 0.15;
/// A tip that has been driven this far, and has not caught, has slid past.
const SKIDDED_MM: f64 = 2.5;

/// What advice remembers between steps.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Guidance {
    pub recipe: Recipe,
    pub(in crate::procedure) targets: Option<Targets>,
    /// How much more than its usual fold that edge has been found to need.
    further: f64,
    /// How much higher on its cut face the needle has to enter.
    higher: f64,
}

/// Points of the held edge's tissue.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::procedure) struct Targets {
    entry: Stencil,
    exit: Stencil,
    /// 1 mm behind the middle of those two.
    behind: Stencil,
    /// 1 mm along the wound either way from the entry.
    beside: [Stencil; 2],
}

impl Guidance {
    pub(in crate::procedure) fn for_new_edge(operation: &Operation) -> Self {
        let targets = operation.advice().targets_raised_by(0.0);
        Self { recipe: operation.guidance.recipe.clone(), targets, ..Self::default() }
    }

    /// Call once a step. It changes what is asked for until a folded edge gives the needle a clear way in.
    pub(in crate::procedure) fn seek_way_in(operation: &mut Operation) {
        let (further, is_too_low) = (operation.advice().further_fold(), operation.advice().needs_higher_entry());
        operation.guidance.further += further;
        if is_too_low {
            operation.guidance.higher += HIGHER_ENTRY[0];
            operation.guidance.targets = operation.advice().find_targets();
        }
    }
}

impl Advice<'_> {
    pub(in crate::procedure) fn find_targets(self) -> Option<Targets> {
        self.targets_raised_by(self.operation.guidance.higher)
    }

    fn targets_raised_by(self, share: f64) -> Option<Targets> {
        let (fold, bite, wound) = (self.operation.fold.as_ref()?, self.next_bite(), self.world.wound());
        let y = bite.y_mm.unwrap_or(fold.bite_y);
        let entry = if let Spot::Wall(depth) = bite.route[0] { Spot::Wall(depth - share) } else { bite.route[0] };
        let [entry, exit] =
            [(entry, y), (bite.route[1], y - bite.length_mm)].map(|(spot, y)| spot.place(wound, fold.side, y));
        let behind = entry.midpoint(exit) + wound.frame(y).across * fold.side.sign();
        let (along, point) = (wound.frame(y).along, |rest| self.world.tissue.mesh.material_point(rest));
        let beside = [entry - along, entry + along].map(point);
        Some(Targets { entry: point(entry), exit: point(exit), behind: point(behind), beside })
    }

    /// The held side, if it is the one that is due, and its targets as the tissue lies now.
    pub fn targets(self) -> Option<(Side, [DVec3; 3])> {
        let (fold, targets) = (self.operation.fold.as_ref()?, self.operation.guidance.targets?);
        self.is_due(fold.side).then_some(())?;
        Some((fold.side, [targets.entry, targets.exit, targets.behind].map(|at| at.position(&self.world.points))))
    }

    /// The way along the wound, as the skin lies at the entry. Near a tip or a stitch, a fold twists it.
    fn skin_along(self) -> Option<DVec3> {
        let [near, far] = self.operation.guidance.targets?.beside.map(|target| target.position(&self.world.points));
        (far - near).try_normalize()
    }

    /// How far the forceps should roll the edge for the next bite.
    pub fn fold_wanted(self) -> f64 {
        let further = self.operation.fold.as_ref().map_or(0.0, |_| self.operation.guidance.further);
        let refold = self.recipe.refold.filter(|&(bites, _)| bites == self.field.bites().len());
        (self.next_bite().pass.fold + further + refold.map_or(0.0, |(_, share)| share)).min(1.0)
    }

    /// Whether it is the edge that is due, and is far enough back for the bite.
    pub(super) fn is_folded(self, fold: &Fold) -> bool {
        let is_too_far = self.operation.guidance.further < 0.0 && fold.share > self.fold_wanted() - LESSER_FOLD / 2.0;
        (fold.share >= FOLDED * self.fold_wanted() || fold.is_tethered()) && !is_too_far && self.is_due(fold.side)
    }

    /// The held edge, if it is time to look at the way in to it.
    fn fold_to_inspect(&self) -> Option<&Fold> {
        let is_due = self.operation.drive.is_none() && self.operation.recording().steps.is_multiple_of(ACCESS_STEPS);
        self.operation.fold.as_ref().filter(|fold| is_due && !fold.is_moving() && self.is_folded(fold))
    }

    fn needs_higher_entry(self) -> bool {
        let is_spent = |fold: &&Fold| fold.is_tethered() || fold.share >= 1.0;
        let Some(fold) = self.fold_to_inspect().filter(is_spent) else { return false };
        let berth = self.world.wound().frame(fold.bite_y).across * -fold.side.sign() * BERTH_MM;
        let meets_other_lip = |aim: Aim| {
            let way_in = aim.pose_at(-WAY_IN_MM, &self.world.needle().shape).shifted(berth);
            self.field.predict(&way_in, WAY_IN_MM - 2.0 * BERTH_MM).iter().any(|at| at.side != fold.side)
        };
        self.next_bite().pass.lie == Lie::Upright
            && self.operation.guidance.higher < HIGHER_ENTRY[1]
            && self.ideal_aim().is_some_and(meets_other_lip)
    }

    /// How much more of a fold to ask for, or less, if the bite has no clear way in. It never changes its mind.
    fn further_fold(self) -> f64 {
        let Some(fold) = self.fold_to_inspect() else { return 0.0 };
        let change = match self.next_bite().pass.lie {
            // Beside a stitch, the other lip rises too.
            Lie::Level if self.clear_aim(&RAISINGS).is_none() => FURTHER_FOLD,
            Lie::Across | Lie::Upright => match self.ideal_aim().and_then(|aim| self.blocked_by(aim)) {
                Some(at) if at.side == fold.side && at.surface.is_dermal() => LESSER_FOLD,
                Some(_) => FURTHER_FOLD,
                None => 0.0,
            },
            Lie::Level => 0.0,
        };
        let has_room = if change > 0.0 { fold.share < 1.0 } else { self.fold_wanted() + change >= LEAST_FOLD };
        if has_room && change * self.operation.guidance.further >= 0.0 { change } else { 0.0 }
    }

    /// Whatever tissue lies on the needle's way in to an aim.
    fn blocked_by(self, aim: Aim) -> Option<Crossing> {
        let shape = self.world.needle().shape;
        let way_in = |mm: f64| self.field.predict(&shape.driven(&aim.pose_at(mm, &shape), -WAY_IN_MM), WAY_IN_MM);
        [-STANDOFF_MM, -STANDOFF_MM / 2.0].into_iter().find_map(|mm| way_in(mm).into_iter().next())
    }

    /// How the aimed needle misses its targets, and whether that is only slightly.
    pub fn miss(self) -> Option<(Miss, bool)> {
        let (drive, (_, [entry, exit, _]), shape) = (self.operation.drive?, self.targets()?, self.world.needle().shape);
        let (start, pose) = (drive.aim.entry, drive.aim.pose(&shape));
        let (local, is_ahead) = (pose.inverse().point(exit), (exit - start).dot(pose.rotation * DVec3::X) > 0.0);
        let off_circle = libm::hypot(local.with_y(0.0).length() - shape.arc_radius_mm, local.y);
        let errors = [entry.distance(start), if is_ahead { off_circle } else { exit.distance(start) }];

        let held_back_mm = self.world.needle().tip(&self.world.points).distance(start) - STANDOFF_MM;
        let is_there = !self.operation.hands.is_busy(Tool::Holder) && self.world.is_at_rest(Tool::Holder);
        let is_blocked = held_back_mm > ON_TARGET_MM[1] || self.field.needle_only_touches();
        let slipped = is_there && (drive.mm > SKIDDED_MM || drive.is_waiting() && is_blocked);
        let aside_mm = pose.inverse().point(entry).y.abs().max(local.y.abs());
        let miss = match () {
            () if self.operation.needle_is_in() => return None,
            () if errors[0].max(errors[1]) > ON_TARGET_MM[0] && (aside_mm > ASIDE_MM || !is_ahead) => Miss::Line,
            () if errors[0] > ON_TARGET_MM[0] => Miss::Entry,
            () if errors[1] > ON_TARGET_MM[0] => Miss::Angle,
            () => slipped.then_some(Miss::Slipped)?,
        };
        Some((miss, !(slipped || drive.is_waiting() && errors[0].max(errors[1]) > ON_TARGET_MM[1])))
    }

    /// How much of the needle shows where its bite should end. One that only dips under the dermis has further to go.
    pub fn shown_mm(self) -> f64 {
        let is_under = || self.field.crossings().last().is_some_and(|last| last.surface == Surface::Under);
        let emerged_mm = self.field.emerged_mm();
        if emerged_mm > 0.0 && is_under() && self.next_bite().pass.lie == Lie::Upright { 0.0 } else { emerged_mm }
    }

    /// Whether the needle that is being driven has crossed any surface but the two that the bite should.
    pub(super) fn has_strayed(self) -> bool {
        let made = self.field.crossings().into_iter().filter(|crossing| crossing.along < self.world.swage_mm(0));
        let (bite, folded) = (self.next_bite(), self.operation.fold.as_ref().map(|fold| fold.side));
        let side = folded.or_else(|| self.next_side()).or_else(|| Some(made.clone().next()?.side));
        let Some(side) = side.filter(|_| self.operation.drive.is_some()) else { return false };
        let dips = |at: &Crossing| bite.pass.lie == Lie::Upright && (at.side, at.surface) == (side, Surface::Under);
        // An edge that has not been freed has no underside to give away a needle that has gone too deep.
        let is_too_deep = |at: &Crossing| self.world.wound().undermined_mm == 0.0 && !at.entering;
        let dermal = made.filter(|at| (at.surface.is_dermal() || is_too_deep(at)) && !dips(at));
        let spots = bite.route.into_iter().filter(|spot| spot.surface().is_dermal());
        dermal.clone().any(|at| at.side != side) || dermal.zip(spots).any(|(at, spot)| !spot.is_met_by(&at))
    }

    /// Whether the thread runs through a bite that is not its technique's: by other surfaces, or on the wrong side.
    pub fn has_stray_bite(self) -> bool {
        let (bites, passes) = (self.field.bites(), self.recipe.technique.bites);
        let differs = |(bite, pass): (&Bite, &Pass)| {
            [bite.entry, bite.exit]
                .iter()
                .zip(self.as_made(pass).route)
                .any(|(at, spot)| at.surface.is_dermal() && at.surface != spot.surface())
        };
        self.operation.run.is_none() && (bites.len() > self.bites_taken() || bites.iter().zip(passes).any(differs))
    }

    /// The aim whose circle passes through both targets.
    pub fn ideal_aim(self) -> Option<Aim> {
        let ((side, [entry, exit, _]), bite) = (self.targets()?, self.next_bite());
        match bite.pass.lie {
            Lie::Upright => self.lengthwise_aim(DVec3::Z),
            Lie::Level => {
                self.clear_aim(&[&RAISINGS[..], &STEEP_RAISINGS].concat()).or_else(|| self.raised_aim(bite.pass.slope))
            }
            Lie::Across => {
                // On a folded edge, the needle goes out from the wound if it goes from deep to shallow.
                let towards =
                    if bite.route[0].round_edge() < bite.route[1].round_edge() { side } else { side.opposite() };
                // A fold is skewed near a tip or a stitch, so this is the plane nearest square that takes in the exit.
                let frame = self.world.wound().frame_at(entry);
                let along = match self.skin_along() {
                    Some(skin) if bite.held_deg < 0.0 => skin,
                    Some(skin) if bite.held_deg > 0.0 => frame.along.move_towards(skin, MOST_TWIST),
                    _ => frame.along,
                };
                let normal = along.reject_from(exit - entry).normalize_or(along);
                let aim = Aim { held_deg: bite.held_deg, ..Aim::in_plane(entry, towards, normal) };
                Some(aim.through(exit, &self.world.needle().shape))
            }
        }
    }

    /// Along the wound, in the plane that holds both targets and the direction `outwards`.
    fn lengthwise_aim(self, outwards: DVec3) -> Option<Aim> {
        let (_, [entry, exit, _]) = self.targets()?;
        let across = self.world.wound().frame_at(entry).across;
        let normal = outwards.cross(exit - entry).normalize_or(across);
        let aim = Aim::in_plane(entry, Side::Right, normal * normal.dot(across).signum());
        Some(aim.through(exit, &self.world.needle().shape))
    }

    /// In a plane that rises out of the cut face at this slope to the skin.
    fn raised_aim(self, slope: f64) -> Option<Aim> {
        let (side, [entry, exit, behind]) = self.targets()?;
        let outwards = (entry.midpoint(exit) - behind).normalize();
        self.lengthwise_aim(outwards + (entry - exit).cross(outwards).normalize() * side.sign() * slope)
    }

    /// One that is raised enough to clear the other lip, and not so much that it dives through the underside.
    fn clear_aim(self, raisings: &[f64]) -> Option<Aim> {
        let ((side, [entry, exit, _]), shape) = (self.targets()?, self.world.needle().shape);
        let crossings =
            |aim: Aim| self.field.predict(&shape.driven(&aim.pose(&shape), -STANDOFF_MM), entry.distance(exit) + 4.5);
        let usual = self.next_bite().pass.slope;
        raisings.iter().map(|raised| usual + raised).find_map(|slope| {
            let (aim, steeper) = (self.raised_aim(slope)?, self.raised_aim(slope + DIVING_MARGIN)?);
            let on_wall = |crossing: &Crossing| (crossing.side, crossing.surface) == (side, Surface::Wall);
            let dives = crossings(steeper).iter().any(|crossing| crossing.surface == Surface::Under);
            (!dives && crossings(aim).iter().all(on_wall)).then_some(aim)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::{Choice, Settings, Site, Stage, Technique};

    fn first_bite(mut operation: Operation, technique: &str, y_mm: f64) -> Vec<Crossing> {
        let recipe = Recipe { y_mm: Some(y_mm), ..Recipe::of(Technique::parse(technique).unwrap()) };
        operation.follow_until(recipe, |now| now.stage() == Stage::Draw);
        operation.field().crossings()
    }

    #[test]
    fn a_bite_in_the_skin_is_smaller_over_a_deep_stitch() {
        let [alone, over_deep] =
            [Operation::fresh(), Operation::stitched()].map(|at| first_bite(at, "interrupted", 4.5));
        assert!(matches!(alone[..], [Crossing { back_mm: 3.2.., .. }, _]), "{alone:?}");
        assert!(matches!(over_deep[..], [Crossing { back_mm: ..2.6, .. }, _]), "{over_deep:?}");
    }

    #[test]
    fn a_buried_bite_keeps_under_the_thinnest_skin() {
        let settings =
            Settings { site: Site::Forearm, wound_length_mm: 24.0, wound_width_mm: 7.0, ..Settings::default() };
        let crossings = first_bite(Operation::new(settings).unwrap(), "simple-buried", 3.6);
        assert_eq!(Vec::from_iter(crossings.iter().map(|at| at.surface)), [Surface::Under, Surface::Wall]);
    }
}
