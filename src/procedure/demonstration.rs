//! A model stitch. It takes the steps that a student is told to, with a student's actions, and does each one fully.

use super::materials::Packet;
use super::recipe::Recipe;
use super::skills::running::Run;
use super::skills::{draw, drive};
use super::tying::Tying;
use super::{Action, BODY_SHOWS_MM, DRIVE_RANGE_MM, Ends, Lie, Next, Operation, STANDOFF_MM, Stage, Step};
use crate::sim::instrument::Tool;
use crate::sim::{STEP_S, STEPS_PER_SECOND};

/// It lets the tissue settle, and the student look, for this long before a new action.
const PAUSE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// It drives until this much of the needle shows, or if it means to grasp the point, this much.
const EMERGED_MM: [f64; 2] = [BODY_SHOWS_MM + 0.3, 1.5];
/// The tension grows by this factor a second, plus this many newtons. Any faster, and it outruns the rocking.
const PULL_GROWTH: (f64, f64) = (0.2, 0.25);
/// The pull on a running stitch grows by this factor a second.
const RUN_GROWTH: f64 = 0.8;
/// It gives up if this many actions in a row do not move the stitch on, and stops rerouting a tail after half as many.
const MOST_REPEATS: u32 = 6;
/// It tries again this many times, in all, when assistance gives up.
const MOST_SETBACKS: u32 = 2;
/// It backs out of this many bites that miss, and takes no more actions than this to clear the way for a stitch.
const MOST_MISSES: u32 = 3;
const MOST_PREPARATIONS: u32 = 12;
/// It waits no longer than this for a pull to come to rest.
const SETTLING_STEPS: u32 = 12 * STEPS_PER_SECOND;
const CARRYING_STEPS: u32 = 2 * STEPS_PER_SECOND;
const EASED_FOLD: f64 = 0.87;
/// Whatever it is doing, it gives up after this long with no new bite or throw. A slow one takes half of it.
const LONGEST_STEPS: u32 = 60 * STEPS_PER_SECOND;

type Take<'a> = &'a mut dyn FnMut(&mut Operation, Action) -> bool;

/// Drives an [`Operation`] through one stitch, from wherever it has got to, until the ears are cut.
#[derive(Clone, Debug, Default)]
pub struct Demonstration {
    recipe: Recipe,
    /// Steps for which nothing has been moving to a goal.
    still: u32,
    /// The tension at which the lips first met, under the knot in hand.
    met_at_n: Option<f64>,
    repeats: (Option<Stage>, u32),
    setbacks: u32,
    is_set_back: bool,
    preparations: u32,
    misses: u32,
    backed_out: bool,
    /// The most bites and throws that there have been, and the steps since.
    done: usize,
    steps: u32,
    is_done: bool,
}

impl Demonstration {
    pub(crate) fn of(recipe: Recipe) -> Self {
        Self { recipe, ..Self::default() }
    }

    /// Makes a whole stitch. Returns whether it got to the end with nothing gone wrong.
    #[must_use]
    pub(crate) fn make(recipe: Recipe, operation: &mut Operation) -> bool {
        let mut demonstration = Self::of(recipe);
        while demonstration.act(operation) {
            operation.step();
        }
        demonstration.succeeded() && !operation.has_gone_wrong()
    }

    /// Whether it got to the end, as opposed to being stuck.
    pub(crate) fn succeeded(&self) -> bool {
        self.is_done
    }

    /// Takes the next action, if it is time for one. Call it before each step. Returns false once it has finished.
    pub fn act(&mut self, operation: &mut Operation) -> bool {
        self.act_through(operation, &mut |operation, action| operation.act(action).is_ok())
    }

    /// The same, with `take` doing each action and saying whether it was accepted.
    pub(crate) fn act_through(&mut self, operation: &mut Operation, take: Take) -> bool {
        operation.intend(&self.recipe);
        let is_backing_out = operation.drive.is_some_and(|drive| drive.is_waiting())
            && !operation.world.is_at_rest(Tool::Holder)
            && operation.field().needle_in_tissue();
        let is_carrying =
            self.recipe.removal.and(operation.carry).is_some_and(|carry| carry.is_on_its_way(&operation.world));
        let is_moving = operation.busy()
            || is_backing_out
            || is_carrying
            || operation.fold.as_ref().is_some_and(|fold| fold.is_moving());
        let done = work_done(operation);
        self.steps = if done > self.done { 0 } else { self.steps + 1 };
        (self.still, self.done) = (if is_moving { 0 } else { self.still + 1 }, done.max(self.done));
        self.setbacks += u32::from(operation.setback.is_some() && !self.is_set_back);
        self.is_set_back = operation.setback.is_some();
        let is_stuck = self.steps > LONGEST_STEPS || self.setbacks > MOST_SETBACKS;
        if operation.has_gone_wrong() || is_stuck || operation.advice().is_snared() {
            return false;
        } else if operation.advice().is_overdrawing() {
            return take(operation, Action::Draw { to: operation.world.jaws(Tool::Holder).position });
        } else if self.still <= PAUSE_STEPS || self.is_done {
            return self.still <= PAUSE_STEPS;
        }
        if let Some(mm) = self.recipe.bite_mm.take_if(|_| !operation.handling().has_tail) {
            take(operation, Action::SpaceBites { mm });
        }
        let next = operation.advice().next();
        if matches!(next.stage, Stage::Plan | Stage::Remove) {
            self.still = 0;
            return operation.advice().action(next.step()).is_some_and(|action| take(operation, action));
        } else if self.recipe.removal.is_some() {
            self.is_done = true;
            return operation.carried().is_some() && take(operation, Action::LetGo);
        }
        let pull = match (&operation.run, operation.tying()) {
            (_, Some(tying)) => self.pull_on_throw(tying, operation),
            (run, None) => run.as_ref().and_then(|run| self.pull_on_run(run, next.stage, operation)),
        };
        if let Some(more) = pull {
            more.is_none_or(|tension_n| take(operation, Action::Pull { tension_n }))
        } else if let Some(action) = self.preparation(operation, &next) {
            (self.preparations, self.still) = (self.preparations + 1, 0);
            self.preparations < MOST_PREPARATIONS && take(operation, action)
        } else if operation.carried().is_some() {
            self.still < CARRYING_STEPS || take(operation, Action::LetGo)
        } else {
            self.take_step(operation, &next, take)
        }
    }

    /// The tension to go on to, or None to wait for the hands. It gives neither once the throw is as tight as it should be.
    fn pull_on_throw(&mut self, tying: &Tying, operation: &Operation) -> Option<Option<f64>> {
        let (advice, tension_n) = (operation.advice(), tying.pull.tension_n);
        let (enough, more) = if advice.is_closing() {
            self.met_at_n = self.met_at_n.or_else(|| operation.lips_meet().then_some(tension_n));
            let bedded = self.met_at_n.map_or(advice.hardest_pull_n(), |met| advice.bedding_n(met));
            let enough = self.recipe.pulls_n[0].unwrap_or(if advice.loop_is_tight() { tension_n } else { bedded });
            (enough, tension_n + (PULL_GROWTH.0 * tension_n + PULL_GROWTH.1) * STEP_S)
        } else if advice.leaves_loose() {
            (0.0, 0.0)
        } else {
            [self.recipe.pulls_n[1].unwrap_or(advice.seating_n()); 2].into()
        };
        let is_settling = !tying.is_tight(&operation.world) && self.still < SETTLING_STEPS;
        if tension_n < enough { Some(Some(more)) } else { is_settling.then_some(None) }
    }

    /// The same, for a running stitch or its knot.
    fn pull_on_run(&mut self, run: &Run, stage: Stage, operation: &Operation) -> Option<Option<f64>> {
        let (tension_n, is_due) = (run.tension_n().unwrap_or(0.0), stage == Stage::Tighten);
        let rising = (tension_n.max(run.draw_n()) * (1.0 + RUN_GROWTH * STEP_S)).min(draw::hardest_n(&operation.world));
        let is_pulling = is_due || tension_n > 0.0 && operation.fold.is_none();
        let wanted =
            is_pulling.then(|| operation.advice().run_pull(run).1.unwrap_or(if is_due { rising } else { 0.0 }))?;
        if tension_n < wanted {
            self.still = self.still.min(PAUSE_STEPS + 1);
            return Some(Some(wanted));
        }
        // Thread that was still creeping out when its place was chosen would be cut too long.
        let is_sinking = run.is_sunk(&operation.world) && self.still < 4 * PAUSE_STEPS;
        ((is_due || is_sinking || !run.is_steady()) && self.still < SETTLING_STEPS).then_some(None)
    }

    /// Whatever must be done before the first bite: taking a stitch out, or changing the suture.
    fn preparation(&mut self, operation: &Operation, next: &Next) -> Option<Action> {
        if let Some(place) = self.recipe.replacing.take() {
            Some(Action::Cut { place })
        } else if let Some(place) = operation.carried() {
            operation.carry.is_none().then(|| Action::Carry { to: operation.field().clear_above(place) })
        } else if let Some(&step) = next.steps.iter().find(|step| matches!(step, Step::DrawOut { .. })) {
            operation.advice().action(step)
        } else {
            self.recipe.size.take().map(|size| Action::FreshSuture(Packet { size, ..operation.settings.packet }))
        }
    }

    /// Returns whether to carry on.
    fn take_step(&mut self, operation: &mut Operation, next: &Next, take: Take) -> bool {
        let Some(&step) = next.steps.iter().find(|&&step| !self.leaves_undone(step)) else { return false };
        let instead = if self.backed_out && next.stage == Stage::Drive { after_miss(operation) } else { None };
        let Some(action) = instead.unwrap_or_else(|| done_fully(operation, next.stage, step)) else { return false };
        self.backed_out = matches!(action, Action::Drive { mm } if mm <= -STANDOFF_MM);
        self.misses = match action {
            Action::Aim(_) if operation.drive.is_some() => self.misses + 1,
            Action::Deliver => 0,
            _ => self.misses,
        };
        self.met_at_n.take_if(|_| matches!(action, Action::CutTail { .. }));

        let goes_on = matches!(action, Action::Drive { .. } | Action::Throw(_) | Action::Chain);
        let repeated = self.repeats.0 == Some(next.stage) && !goes_on;
        self.repeats = (Some(next.stage), if repeated { self.repeats.1 + 1 } else { 0 });
        let taken = self.repeats.1 < MOST_REPEATS && take(operation, action);
        let is_last = matches!(step, Step::Cut { ends: Ends::Ears | Ends::Flush });
        self.is_done = taken && is_last && !matches!(action, Action::Draw { .. });
        taken
    }

    /// Whether it has done what it will about a step.
    fn leaves_undone(&self, step: Step) -> bool {
        match step {
            Step::Pull { .. } | Step::Reaim { slight: true, .. } => true,
            Step::Reaim { .. } | Step::BackOut { .. } => self.misses >= MOST_MISSES,
            Step::Reroute => !self.recipe.straddle && self.repeats.1 >= MOST_REPEATS / 2,
            _ => false,
        }
    }
}

/// A count that grows with each bite, each throw of either kind of knot, and each cut.
fn work_done(operation: &Operation) -> usize {
    let is_out = !operation.field().needle_in_tissue();
    operation.log.throws_and_cuts + if is_out { operation.field().bites().len() } else { 0 }
}

/// The action for a step, unless the last drive or draw, which will do for a student, could still be bettered.
fn done_fully(operation: &Operation, stage: Stage, step: Step) -> Option<Action> {
    let (advice, can_drive) = (operation.advice(), operation.drive.is_some_and(|drive| !drive.is_at_end()));
    let is_stopped = operation.fold.as_ref().is_some_and(|fold| drive::has_no_room(fold.side, &operation.world));
    let drives_on = can_drive && !is_stopped && advice.shown_mm() < EMERGED_MM[usize::from(advice.recipe.grasps_point)];
    match (step, advice.to_draw_mm().filter(|_| stage == Stage::Wrap)) {
        (Step::Drive { .. } | Step::Deliver { .. }, _) if drives_on => advice.drive_on(),
        (Step::Drive { .. }, _) => Some(Action::Deliver),
        (_, Some(mm)) => Some(Action::Draw { to: advice.draw_goal(mm) }),
        _ => advice.action(step),
    }
}

/// What to try in place of a step, just after backing out. It is None within if there is nothing left to try.
fn after_miss(operation: &Operation) -> Option<Option<Action>> {
    let (advice, drive) = (operation.advice(), operation.drive?);
    if operation.field().needle_in_tissue() {
        // Tissue that was pushed ahead of the tip follows it back.
        return Some(Some(*DRIVE_RANGE_MM.start()).filter(|&mm| mm < drive.mm).map(|mm| Action::Drive { mm }));
    }
    let (pass, share) = (advice.next_bite().pass, operation.fold.as_ref()?.wanted);
    Some(match () {
        // An edge that a neighbouring stitch holds down may need more lifting.
        () if pass.lie != Lie::Across && share < 1.0 => Some(Action::Fold { share: share + 0.15 }),
        // A tip that has skidded down a face meets it more squarely when that is rolled less.
        () if pass.lie == Lie::Across && pass.faces && share >= advice.fold_wanted() => {
            Some(Action::Fold { share: EASED_FOLD * share })
        }
        () => advice.ideal_aim().map(Action::Aim),
    })
}
