//! What is suggested to the student. It is read from the state and a recipe, and forbids nothing.
//!
//! [`Advice::next`] says what to do. This file has the amounts: where to bite, and how far to draw.

mod aiming;
mod next;
mod pulling;
mod step;

pub use aiming::Guidance;
pub use pulling::SAFE_SHARE;
pub use step::{Ends, Miss, Next, Purpose, Stage, Step, Until};

use super::hands::Task;
use super::load::{limb_spacing_mm, open_mm};
use super::recipe::Recipe;
use super::skills::draw;
use super::skills::running::Run;
use super::technique::{Pass, Route};
use super::{Bite, Field, Operation};
use crate::sim::World;
use crate::sim::instrument::Tool;
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::DVec3;

/// The blades press the skin down this far round the thread, or they would leave a stub.
const FLUSH_MM: f64 = 0.4;
/// Stitches are suggested this far apart, and no nearer than this to the wound's tips.
const SPACING_MM: f64 = 6.0;
/// The first draw is twice the needle's length, and this. Less would arch over the second bite, and the needle would come
/// out through it.
const FIRST_DRAW_MM: f64 = 2.0;
/// That will do for a wound as wide as this. Any more width takes twice as much thread, to be held as far aside.
const SPANNED_MM: f64 = 5.0;
/// A good draw goes this much past that, and a draw of all the slack this much past it.
const SPARE_DRAW_MM: [f64; 2] = [7.5, 15.0];
/// A sweep leaves a tail this long.
const JUDGED_MM: f64 = 90.0;
/// Rougher thread locks when it is drawn round two bites at once, so the first draw leaves only the tail.
const MOST_FRICTION_FOR_TWO_BITES: f64 = 0.4;
/// The tail for a flat knot. A sliding one takes more, and more again for each step of the thread's firmness.
const FLAT_TAIL_MM: f64 = 28.0;
const SLIDING_TAIL_MM: f64 = 15.0;
const FIRM_TAIL_MM: f64 = 0.7;
/// A longer tail than this wastes thread, and a longer strand between the bites gets in the way of a throw.
const LONGEST_TAIL_MM: f64 = 45.0;
const LONGEST_BRIDGE_MM: f64 = 28.0;
/// Thread that is drawn round a bite takes a little of the tail with it. This much more has to be stopped.
const OVERDRAWN_MM: f64 = 9.0;

#[derive(Clone, Copy)]
pub struct Advice<'a> {
    operation: &'a Operation,
    world: &'a World,
    field: Field<'a>,
    pub recipe: &'a Recipe,
}

/// The bite that is due.
pub struct NextBite {
    pub pass: Pass,
    route: Route,
    pub held_deg: f64,
    /// Where along the wound it enters, if an earlier bite settles that, and how far along it goes.
    y_mm: Option<f64>,
    length_mm: f64,
}

impl<'a> Advice<'a> {
    pub(super) fn on(operation: &'a Operation) -> Self {
        Self { operation, world: &operation.world, field: operation.field(), recipe: &operation.guidance.recipe }
    }

    /// How many of the technique's bites have been taken. One that is on the wrong side does not count.
    fn bites_taken(self) -> usize {
        let (passes, bites) = (self.recipe.technique.bites, self.field.bites());
        let crossings = bites.windows(2).map(|pair| pair[0].exit.side != pair[1].exit.side);
        let counts = |taken: usize, crosses| passes.get(taken).is_some_and(|pass| pass.crosses == crosses);
        crossings.fold(bites.len().min(1), |taken, crosses| taken + usize::from(counts(taken, crosses)))
    }

    pub fn next_bite(self) -> NextBite {
        let (recipe, wound, last) = (self.recipe, self.world.wound(), self.field.bites().last().copied());
        let (pass, instead, y_mm, length_mm) = match &self.operation.run {
            Some(Run { route, .. }) => {
                let ((pass, length_mm), turn) = (route.pass(self.world), route.bites(self.world).len() % 2);
                let instead = recipe.running_routes.filter(|_| pass.length_mm.is_none()).map(|routes| routes[turn]);
                (pass, instead, Some(route.y(self.world) - recipe.shear_mm), length_mm)
            }
            None => {
                let index = self.bites_taken().min(recipe.technique.bites.len() - 1);
                let (pass, instead) =
                    (&recipe.technique.bites[index], recipe.routes.and_then(|all| all.get(index).copied()));
                let entry_y = |last: Bite| {
                    last.exit.y_mm - self.advance_mm(pass.advance_mm, last.exit.y_mm - pass.advance_mm / 2.0)
                };
                (pass, instead, last.map(|last| entry_y(last) + recipe.shear_mm), 0.0)
            }
        };
        let pass = self.as_made(pass);
        let route = instead.unwrap_or(pass.route_after(last.as_ref(), wound, &self.world.needle().shape));
        NextBite { pass, route, held_deg: if instead.is_some() { 0.0 } else { pass.held_deg }, y_mm, length_mm }
    }

    /// A pass of the table, fitted to this wound and to the stitches that share it.
    fn as_made(self, pass: &Pass) -> Pass {
        let pass = *pass.over_deep.filter(|_| self.field.has_deep_stitch()).unwrap_or(pass);
        if self.recipe.is_beneath_run { pass.beneath_run() } else { pass }.in_wound(self.world.wound())
    }

    /// How far apart the limbs of a stitch at `y` should be, up to `most_mm`.
    fn advance_mm(self, most_mm: f64, y: f64) -> f64 {
        if most_mm > 0.0 {
            most_mm.min(limb_spacing_mm(self.world.wound(), y, &self.field.stitch_places()))
        } else {
            0.0
        }
    }

    /// The side that the next bite is due on, once there has been one.
    pub fn next_side(self) -> Option<Side> {
        let last = self.field.bites().last()?.exit.side;
        Some(if self.next_bite().pass.crosses { last.opposite() } else { last })
    }

    pub fn is_due(self, side: Side) -> bool {
        self.next_side().is_none_or(|next| next == side)
    }

    /// Where along the wound the next bite is due. A stitch that is not begun goes where it is `wanted`.
    pub fn next_y(self, wanted: Option<f64>) -> f64 {
        let begun = self.next_bite().y_mm.or(self.operation.fold.as_ref().map(|fold| fold.bite_y));
        let anchor = self.recipe.technique.run.map(|run| run.anchor_y(self.world.wound()));
        begun.unwrap_or_else(|| {
            let middle = wanted.or(anchor).unwrap_or_else(|| self.roomiest_y());
            middle + self.advance_mm(self.recipe.technique.span_mm(), middle) / 2.0
        })
    }

    /// The middle of the wound, then outwards from it at the usual spacing, and then the longest stretch left.
    fn roomiest_y(self) -> f64 {
        let (placed, reach) = (self.field.stitch_places(), self.world.wound().length_mm / 2.0 - SPACING_MM);
        let room = |y: f64| placed.iter().map(|other| (other - y).abs()).fold(SPACING_MM - 1.0, f64::min);
        let rungs = (0..).map(|i| SPACING_MM * f64::from(i)).take_while(|&y| y <= reach);
        let halves = rungs.clone().map(|y| y + SPACING_MM / 2.0).filter(|&y| y <= reach);
        let places = rungs.chain(halves).flat_map(|y| [y, -y]);
        places.reduce(|best, y| if room(y) > room(best) { y } else { best }).unwrap_or(0.0)
    }

    /// What must still be drawn before the next bite or the first throw.
    fn draw_due(self) -> Option<Until> {
        let taken = self.bites_taken();
        let [drawn, tail] = self.field.free_ends_mm().filter(|_| taken > 0 && self.operation.handling().has_tail)?;
        let is_looped = taken == self.recipe.technique.bites.len();
        let is_rough = self.world.thread().material.friction_on_tissue > MOST_FRICTION_FOR_TWO_BITES;
        let spanning_mm = 2.0 * (open_mm(self.world.wound()) - SPANNED_MM).max(0.0);
        let mm = 2.0 * self.world.swage_mm(0) + FIRST_DRAW_MM + spanning_mm;
        match () {
            () if is_looped && !self.operation.knot.throws.is_empty() => None,
            () if (is_looped || is_rough) && tail > LONGEST_TAIL_MM.max(self.tail_mm() + 2.0) => {
                Some(Until::TailIsShort)
            }
            () if is_looped => (self.field.bridge_slack_mm() > LONGEST_BRIDGE_MM).then_some(Until::SlackIsIn),
            () => (drawn < mm).then_some(Until::Drawn(mm)),
        }
    }

    /// The same for a run that crosses in two bites, with how much a good draw would take. The strand before a crossing is left as a loop
    /// until that is made, and the last until it is tied to.
    fn loop_draw(self, run: &Run) -> Option<(Until, f64)> {
        let (is_last, slack_mm) = (run.route.closing_bites(self.world).is_some(), self.field.bridge_slack_mm());
        let [loop_mm, bridge_mm] = run.route.pattern.left_slack_mm;
        let (until, left_mm) = match run.route.has_crossed(self.world) {
            false => (Until::LoopIsLeft, if is_last { loop_mm } else { LONGEST_BRIDGE_MM }),
            true => is_last.then_some((Until::SlackIsIn, bridge_mm))?,
        };
        let is_due = slack_mm > left_mm + SPARE_DRAW_MM[0] && self.operation.knot.throws.is_empty();
        // A long sweep stretches the thread, which runs on as it recoils. So it stops short, and a slow draw finishes.
        let is_sweep = is_last && until == Until::LoopIsLeft && slack_mm - left_mm > JUDGED_MM;
        is_due.then_some((until, slack_mm - left_mm - if is_sweep { JUDGED_MM / 2.0 } else { 0.0 }))
    }

    /// How much a good draw would take now, which is more than is due.
    pub fn to_draw_mm(self) -> Option<f64> {
        let (operation, [drawn, tail]) = (self.operation, self.field.free_ends_mm()?);
        let spare_tail_mm = tail - self.tail_mm();
        if let Some(run) = operation.run.as_ref().filter(|run| run.route.leaves_loop(self.world)) {
            return self.loop_draw(run).map(|(_, mm)| mm);
        }
        match self.draw_due() {
            _ if !operation.handling().has_tail => Some(self.field.slack_over_mm(SPARE_DRAW_MM[0]) + SPARE_DRAW_MM[1]),
            Some(Until::Drawn(mm)) => Some(mm + SPARE_DRAW_MM[0] - drawn),
            Some(Until::SlackIsIn) => Some(self.field.bridge_slack_mm() - self.world.wound().width_mm),
            _ if operation.needle_stuck() => Some(self.world.swage_mm(0)),
            _ if spare_tail_mm <= 2.0 || !operation.knot.throws.is_empty() => None,
            // A stuck draw has dragged the lips together, and they take thread from the tail as they part.
            _ => Some(spare_tail_mm * if operation.draw.is_stuck(&operation.hands, self.world) { 0.5 } else { 1.0 }),
        }
    }

    /// Most of a long thread is drawn in one sweep of the arm. Only the last of it takes any judgement.
    pub fn sweep_mm(self) -> f64 {
        let tail_mm = self.field.free_ends_mm().filter(|_| self.draw_due() == Some(Until::TailIsShort));
        tail_mm.map_or(0.0, |[_, tail]| (tail - JUDGED_MM).max(0.0))
    }

    /// How much further the holder has been sent to draw a thread that has a tail and no knot, and how long that tail is.
    fn drawing(self) -> Option<[f64; 2]> {
        let Operation { hands, knot, .. } = self.operation;
        let is_free = !self.operation.is_biting() && knot.throws.is_empty() && self.operation.handling().has_tail;
        let [_, tail] = self.field.free_ends_mm().filter(|_| is_free && !hands.is_clearing_up())?;
        let Some(Task::Move(command)) = hands.of(Tool::Holder).current() else { return Some([0.0, tail]) };
        Some([command.goal.position.distance(self.world.jaws(Tool::Holder).position), tail])
    }

    /// Whether a draw is going on past a good tail. Thread that has caught on something is drawn further than was meant.
    pub fn is_overdrawing(self) -> bool {
        self.drawing().is_some_and(|[to_go, tail]| to_go > OVERDRAWN_MM / 2.0 && tail < self.tail_mm() - OVERDRAWN_MM)
    }

    /// Whether slack has caught on the holder or on other thread, so that drawing does not take it in.
    pub fn is_snared(self) -> bool {
        let in_run = |run: &Run| run.route.loop_is_snared(self.world) || run.has_caught_strand(self.world);
        self.operation.run.as_ref().map_or_else(|| self.bridge_is_snared(), in_run)
    }

    fn bridge_is_snared(self) -> bool {
        let ([.., before, last], Some([drawn, _])) = (&self.field.bites()[..], self.field.free_ends_mm()) else {
            return false;
        };
        let middle = self.world.thread_at(before.exit.along.midpoint(last.entry.along) - self.world.swage_mm(0));
        let is_hung = middle.distance(self.world.jaws(Tool::Holder).position) < self.world.swage_mm(0) / 2.0;
        self.drawing().is_some_and(|[to_go, _]| to_go == 0.0)
            && is_hung
            && drawn > LONGEST_BRIDGE_MM
            && self.field.bridge_slack_mm() > 2.0 * drawn - LONGEST_BRIDGE_MM / 2.0
    }

    /// How long the tail will be when the holder has got where it was sent.
    pub fn coming_tail_mm(self) -> Option<f64> {
        let slack_mm = (self.field.bridge_slack_mm() - self.world.wound().width_mm).max(0.0);
        self.drawing().map(|[to_go, tail]| tail - (to_go - slack_mm).max(0.0))
    }

    /// Where to carry the needle to draw `mm` more thread.
    pub fn draw_goal(self, mm: f64) -> DVec3 {
        draw::goal(mm, self.world, &self.operation.stance())
    }

    pub fn draw_way(self) -> DVec3 {
        draw::way(self.world, &self.operation.stance())
    }

    pub fn tail_mm(self) -> f64 {
        let firmness = self.world.thread().material.firmness();
        let more = if self.needs_sliding() { SLIDING_TAIL_MM + FIRM_TAIL_MM * (firmness - 1.0) } else { 0.0 };
        self.recipe.tail_mm.unwrap_or((FLAT_TAIL_MM + more).min(LONGEST_TAIL_MM + 7.0))
    }

    /// Where to cut the needle's thread, as it last came out, so that the end lies under the skin.
    pub fn flush_place(self) -> Option<Place> {
        let exit = self.field.bites().last()?.exit;
        Some(self.world.thread().place(exit.along - self.world.swage_mm(0) + FLUSH_MM))
    }
}
