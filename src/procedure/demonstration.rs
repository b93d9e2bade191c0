//! A model stitch, made by watching the operation and taking the actions that a student would.

use super::holder::DRIVE_MM_S;
use super::materials::Packet;
use super::recipe::Recipe;
use super::running::SLACK_DRAW_N;
use super::{Action, BridgeSide, DRIVE_RANGE_MM, Draw, Operation, STANDOFF_MM, Stage, Technique, Throw};
use crate::sim::instrument::Tool;
use crate::sim::{STEP_S, STEPS_PER_SECOND};

/// It lets the tissue settle, and the student look, for this long before a new action.
const PAUSE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// It drives until this much of the needle shows.
const EMERGED_MM: f64 = 2.5;
/// The tension grows by this factor a second, plus this many newtons.
const PULL_GROWTH: (f64, f64) = (0.35, 0.25);
/// A first throw's loop is tight at this many times the tension that closed the wound, and never under this.
const TIGHTEST_LOOP: f64 = 2.0;
const LEAST_TIGHT_N: f64 = 1.2;
/// The pull on a running stitch grows by this factor a second.
const RUN_GROWTH: f64 = 0.8;
/// It gives up if this many actions in a row do not move the stitch on.
const MOST_REPEATS: u32 = 6;
/// It tries again this many times, in all, when assistance gives up.
const MOST_SETBACKS: u32 = 2;
/// It backs out of this many bites that miss, and takes no more actions than this to clear the way for a stitch.
const MOST_MISSES: u32 = 3;
const MOST_PREPARATIONS: u32 = 12;
/// A mattress's second bite can graze the cut face on its way in. Folded this much, the face is more square to it.
const EASED_FOLD: f64 = 0.69;
/// It draws this much more after the first bite than it must.
const SPARE_DRAW_MM: f64 = 7.5;
const CARRYING_STEPS: u32 = 2 * STEPS_PER_SECOND;
/// Whatever happens, it stops after twice as long as a running stitch takes.
const LONGEST_STEPS: u32 = 600 * STEPS_PER_SECOND;

type Take<'a> = &'a mut dyn FnMut(&mut Operation, Action) -> bool;

/// Drives an [`Operation`] through one stitch, from wherever it has got to, until the ears are cut.
#[derive(Clone, Debug, Default)]
pub struct Demonstration {
    recipe: Recipe,
    /// Steps for which nothing has been moving to a goal.
    still: u32,
    /// The tension at which the lips first met.
    met_at_n: Option<f64>,
    repeats: (Option<Stage>, u32),
    setbacks: u32,
    preparations: u32,
    misses: u32,
    backed_out: bool,
    steps: u32,
    ears_cut: bool,
}

impl Demonstration {
    pub(crate) fn of(recipe: Recipe) -> Self {
        Self { recipe, ..Self::default() }
    }

    /// Whether it got to the end, as opposed to being stuck.
    pub(crate) fn succeeded(&self) -> bool {
        self.ears_cut
    }

    /// Takes the next action, if it is time for one. Call it before each step. Returns false once it has finished.
    pub fn act(&mut self, operation: &mut Operation) -> bool {
        self.act_through(operation, &mut |operation, action| operation.act(action).is_ok())
    }

    /// The same, with `take` doing each action and saying whether it was accepted.
    pub(crate) fn act_through(&mut self, operation: &mut Operation, take: Take) -> bool {
        if operation.has_gone_wrong() {
            return false;
        }
        operation.intend(self.recipe.intent);
        let stage = operation.stage();
        let backing_out = operation.aim.is_some()
            && operation.drive_mm <= -STANDOFF_MM
            && !operation.instrument(Tool::Holder).arrived()
            && !operation.instrument(Tool::Holder).stalled(&operation.world.points)
            && operation.needle_in_tissue();
        let folding = backing_out || operation.fold.as_ref().is_some_and(|fold| fold.is_moving());
        self.still = if operation.busy() || folding { 0 } else { self.still + 1 };
        self.steps += 1;
        if self.steps > LONGEST_STEPS {
            return false;
        } else if self.still <= PAUSE_STEPS {
            return true;
        } else if self.ears_cut {
            return false;
        }
        if let Some(going) = self.pull_on_run(operation, stage, take) {
            return going;
        } else if let Some(tying) = &operation.tying {
            if self.met_at_n.is_none() && operation.lips_meet() {
                self.met_at_n = Some(tying.tension_n);
            }
            let enough = match (operation.throws.len(), self.met_at_n) {
                (1, met) => {
                    let bedded = met.map_or(operation.hardest_pull_n(), |met| operation.bedding_from(met));
                    self.recipe.pulls_n[0].unwrap_or(if operation.loop_is_tight() { tying.tension_n } else { bedded })
                }
                _ => self.recipe.pulls_n[1].unwrap_or(operation.seating_n()),
            };
            let growth = (PULL_GROWTH.0 * tying.tension_n + PULL_GROWTH.1) * STEP_S;
            let more = if operation.throws.len() == 1 { tying.tension_n + growth } else { enough };
            if tying.tension_n < enough {
                return take(operation, Action::Pull { tension_n: more });
            } else if !tying.is_tight(&operation.world) && self.still < 12 * STEPS_PER_SECOND {
                return true;
            }
        }
        if let Some(action) = self.preparation(operation) {
            self.preparations += 1;
            self.still = 0;
            return self.preparations < MOST_PREPARATIONS && take(operation, action);
        } else if operation.carried().is_some() {
            return self.still < CARRYING_STEPS || take(operation, Action::LetGo);
        }
        let Some(action) = self.next_action(operation, stage) else { return false };
        self.backed_out = matches!(action, Action::Drive { mm } if mm <= -STANDOFF_MM);
        self.misses = match action {
            Action::Aim(_) if operation.aim.is_some() => self.misses + 1,
            Action::Deliver => 0,
            _ => self.misses,
        };
        self.setbacks += u32::from(operation.setback.is_some());
        let repeated =
            self.repeats.0 == Some(stage) && !matches!(action, Action::Drive { .. } | Action::Throw(_) | Action::Chain);
        self.repeats = (Some(stage), if repeated { self.repeats.1 + 1 } else { 0 });
        let taken = self.repeats.1 < MOST_REPEATS && self.setbacks <= MOST_SETBACKS && take(operation, action);
        // A knot with too few throws has its ears cut before that stage.
        self.ears_cut =
            taken && matches!((stage, action), (_, Action::CutEars { .. }) | (Stage::Cut, Action::Cut { .. }));
        taken
    }

    /// Tightens a running stitch or its knot. Returns whether to carry on, or None if it is as tight as it should be.
    fn pull_on_run(&mut self, operation: &mut Operation, stage: Stage, take: Take) -> Option<bool> {
        operation.running.as_ref()?;
        let tension_n = operation.run_tension_n().unwrap_or(0.0);
        let pulling = stage == Stage::Tighten || tension_n > 0.0 && operation.fold.is_none();
        let rising = (tension_n.max(SLACK_DRAW_N) * (1.0 + RUN_GROWTH * STEP_S)).min(operation.most_running_n());
        let closing = if stage == Stage::Tighten { rising } else { tension_n };
        let wanted = pulling.then(|| operation.run_asks_n().unwrap_or(closing))?;
        if tension_n < wanted {
            self.still = self.still.min(PAUSE_STEPS + 1);
            return Some(take(operation, Action::Pull { tension_n: wanted }));
        }
        ((stage == Stage::Tighten || !operation.run_is_steady()) && self.still < 8 * STEPS_PER_SECOND).then_some(true)
    }

    /// Whatever must be done before the first bite: taking a stitch out, or changing the suture.
    fn preparation(&mut self, operation: &Operation) -> Option<Action> {
        if let Some(place) = self.recipe.replacing.take() {
            return Some(Action::Cut { place });
        } else if let Some(place) = operation.carried() {
            return operation.carried_to.is_none().then(|| Action::Carry { to: operation.clear_above(place) });
        }
        let leftover = operation.cut_stitches().first().copied().filter(|_| operation.crossings().is_empty());
        leftover.map(|place| Action::Take { place }).or_else(|| {
            let packet = operation.settings.packet;
            self.recipe.size.take().map(|size| Action::FreshSuture(Packet { size, ..packet }))
        })
    }

    fn next_action(&self, operation: &Operation, stage: Stage) -> Option<Action> {
        let (side, y_mm) = operation.next_bite(self.recipe.first_side, self.recipe.y_mm);
        let to_draw_mm = self.to_draw_mm(operation);
        let fold_share = operation.fold.as_ref().map_or(1.0, |fold| fold.wanted);
        let can_drive = operation.aim.is_some() && operation.drive_mm < *DRIVE_RANGE_MM.end();
        let grazes = self.recipe.intent.technique == Technique::BuriedMattress && operation.next_side().is_some();
        Some(match stage {
            Stage::Fresh => Action::FreshSuture(operation.settings.packet),
            Stage::Fold if operation.fold.as_ref().is_some_and(|fold| fold.side == side) => {
                Action::Fold { share: operation.fold_wanted() }
            }
            Stage::Fold => Action::GraspEdge { side, y_mm },
            Stage::Aim => Action::Aim(operation.ideal_aim()?),
            // Tissue that was pushed ahead of the tip follows it back.
            Stage::Drive if self.backed_out && operation.needle_in_tissue() => {
                Action::Drive { mm: Some(*DRIVE_RANGE_MM.start()).filter(|&mm| mm < operation.drive_mm)? }
            }
            Stage::Drive | Stage::Deliver if self.misses < MOST_MISSES && operation.has_strayed() => {
                // A running bite's edge is about to be folded further, and must not meet the waiting tip.
                Action::Drive { mm: if operation.running.is_some() { *DRIVE_RANGE_MM.start() } else { -STANDOFF_MM } }
            }
            Stage::Drive if operation.fold.is_none() && !operation.needle_in_tissue() => {
                Action::GraspEdge { side, y_mm }
            }
            // An edge that a neighbouring stitch holds down may need more lifting.
            Stage::Drive if self.backed_out && operation.running.is_some() && fold_share < 1.0 => {
                Action::Fold { share: fold_share + 0.15 }
            }
            Stage::Drive if self.backed_out && grazes && fold_share > EASED_FOLD => Action::Fold { share: EASED_FOLD },
            Stage::Drive if self.backed_out || self.misses < MOST_MISSES && operation.needs_aiming() => {
                Action::Aim(operation.ideal_aim()?)
            }
            Stage::Drive | Stage::Deliver if can_drive && operation.emerged_mm() < EMERGED_MM => {
                Action::Drive { mm: operation.drive_mm + DRIVE_MM_S * STEP_S }
            }
            Stage::Drive | Stage::Deliver => Action::Deliver,
            Stage::Draw if operation.running.is_some() => {
                Action::Draw { to: operation.draw_goal(operation.bridge_slack_mm() + 15.0) }
            }
            Stage::Tighten if operation.running.is_some() => Action::GraspEdge { side, y_mm },
            Stage::Chain => Action::Chain,
            Stage::Lock if self.recipe.unlocked => Action::GraspEdge { side, y_mm },
            Stage::Lock => Action::Lock,
            Stage::Cut if operation.running.is_some() => Action::Cut { place: operation.flush_place()? },
            Stage::Draw | Stage::Wrap if to_draw_mm.is_some() => Action::Draw { to: operation.draw_goal(to_draw_mm?) },
            Stage::Draw | Stage::Wrap if self.recipe.straddle && operation.tail_side == BridgeSide::Near => {
                Action::RouteTail
            }
            Stage::Wrap if !self.recipe.straddle && self.repeats.1 < 3 && operation.straddling_tail().is_some() => {
                Action::RouteTail
            }
            _ => match (self.next_throw(operation), self.recipe.intent.technique) {
                (Some(throw), _) => Action::Throw(throw),
                (None, Technique::Subcuticular) => Action::CutTail { mm: self.recipe.ear_mm },
                (None, _) => Action::CutEars { mm: self.recipe.ear_mm },
            },
        })
    }

    fn to_draw_mm(&self, operation: &Operation) -> Option<f64> {
        let [drawn, tail] = operation.free_ends_mm()?;
        let spare_tail_mm = tail - self.recipe.tail_mm;
        match operation.draw_due() {
            Some(Draw::Drawn { mm }) => Some(mm + SPARE_DRAW_MM - drawn),
            Some(Draw::SlackIsIn) => Some(operation.bridge_slack_mm() - operation.settings.wound_width_mm),
            _ if operation.needle_stuck() => Some(operation.needle().shape.length_mm),
            _ if spare_tail_mm <= 2.0 || !operation.throws.is_empty() => None,
            // A stuck draw has dragged the lips together, and they take thread from the tail as they part.
            _ => Some(spare_tail_mm * if operation.draw_is_stuck() { 0.5 } else { 1.0 }),
        }
    }

    fn next_throw(&self, operation: &Operation) -> Option<Throw> {
        match self.recipe.throws.as_slice() {
            [] => (operation.throws.len() < operation.throws_needed()).then(|| operation.suggested_throw()),
            throws => throws.get(operation.throws.len()).copied(),
        }
    }
}

impl Operation {
    /// Returns whether it got to the end with nothing gone wrong.
    #[must_use]
    pub(crate) fn demonstrate(&mut self, recipe: Recipe) -> bool {
        let mut demonstration = Demonstration::of(recipe);
        while demonstration.act(self) {
            self.step();
        }
        demonstration.succeeded() && !self.has_gone_wrong()
    }

    /// Whether more pull would strangle the bite. Lips that catch on their way meet late, and the pull then misleads.
    fn loop_is_tight(&self) -> bool {
        let (piece, most) = (&self.world.pieces[0], TIGHTEST_LOOP.max(1.25 * self.intent.technique.bedding()));
        let tension_n = piece.loop_tension_n(self.world.swage_mm(0), None);
        tension_n > LEAST_TIGHT_N && self.first_contact_n(piece).is_some_and(|contact_n| tension_n > most * contact_n)
    }
}
