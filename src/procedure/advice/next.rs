//! The one place that says what comes next. The demonstration, the buttons, the handles and the instruction all read it.

use super::{Advice, Ends, Next, Purpose, Stage, Step, Until};
use crate::procedure::materials::{Material, Packet};
use crate::procedure::recipe::Removal;
use crate::procedure::skills::drive::DRIVE_MM_S;
use crate::procedure::skills::running::{Chain, ChainPhase, Run};
use crate::procedure::technique::{CHAIN_THROWS, LOCKING_TURNS};
use crate::procedure::tying::{SHORTEST_TAIL_MM, Tying};
use crate::procedure::{Action, BODY_SHOWS_MM, BridgeSide, Limb, Plan, Throw};
use crate::sim::STEP_S;
use crate::sim::instrument::Tool;

/// These shares of the pull that is suggested will do: to seat a throw on another, and to shut a wound.
const SEATED: f64 = 0.8;
const NEARLY: f64 = 0.97;
/// A pull above this share of what breaks the thread gets a warning.
const NEAR_BREAKING: f64 = 0.9;
const EAR_DIAMETERS: f64 = 5.0;

fn at(stage: Stage, steps: impl IntoIterator<Item = Option<Step>>) -> Next {
    Next { stage, steps: steps.into_iter().flatten().collect() }
}

impl Advice<'_> {
    pub fn next(self) -> Next {
        let operation = self.operation;
        if self.world.wound().is_uncut {
            let pinch = operation.pinching.untried().map(|(_, tried, of)| Step::Pinch { number: tried + 1, of });
            at(Stage::Plan, [pinch, Some(Step::Excise)])
        } else if let Some(step) = self.recipe.removal.and_then(|_| self.removal_step()) {
            at(Stage::Remove, [Some(step)])
        } else if let Some((run, chain)) = operation.run.as_ref().zip(operation.chain()) {
            self.in_chain(run, chain)
        } else if operation.hands.is_clearing_up() {
            at(Stage::Cut, [Some(if operation.run.is_some() { self.cut() } else { Step::Cut { ends: Ends::Ears } })])
        } else if let Some(tying) = operation.tying() {
            self.in_knot(tying)
        } else if self.field.is_board() {
            if self.field.is_threaded() { self.before_throw() } else { at(Stage::Cut, [Some(Step::Strain)]) }
        } else if operation.is_biting() || operation.needle_dropped() {
            self.in_bite()
        } else if operation.needle_stuck() {
            at(Stage::Draw, [Some(Step::Draw { until: Until::NeedleIsFree })])
        } else {
            operation.run.as_ref().map_or_else(|| self.in_loop(), |run| self.in_run(run))
        }
    }

    /// The action that takes a step, or goes on with it for one step of time. A pull is for its maker to judge.
    pub fn action(self, step: Step) -> Option<Action> {
        let (operation, ear_mm) = (self.operation, self.safe_ear_mm(self.recipe.ear_mm));
        Some(match step {
            Step::OpenSuture => Action::FreshSuture(self.packet()),
            Step::DrawOut { place } => Action::Take { place },
            Step::Fold { side, .. } => match (side, operation.fold.as_ref().map(|fold| fold.side)) {
                (due, Some(held)) if due.is_none_or(|due| due == held) => Action::Fold { share: self.fold_wanted() },
                _ => Action::GraspEdge {
                    side: side.unwrap_or(self.recipe.first_side),
                    y_mm: self.next_y(self.recipe.y_mm),
                },
            },
            Step::Aim { .. } | Step::Reaim { .. } => Action::Aim(self.ideal_aim()?),
            Step::Drive { .. } => self.drive_on()?,
            Step::BackOut { .. } => Action::Drive { mm: operation.handling().backing_out_mm },
            Step::Deliver { .. } => Action::Deliver,
            Step::Draw { .. } => Action::Draw { to: self.draw_goal(self.to_draw_mm()?) },
            Step::Reroute => Action::RouteTail,
            Step::Throw { throw, .. } => Action::Throw(throw),
            Step::Pull { to_n, .. } => Action::Pull { tension_n: to_n? },
            Step::PullBoth => Action::PullBoth,
            Step::Strain => return None,
            Step::Pinch { .. } => Action::Pinch { deg: operation.pinching.untried()?.0 },
            Step::Excise => Action::Excise(self.usual_plan()?),
            Step::Lift => match self.limb()? {
                limb if limb.is_held => Action::Carry { to: limb.lifted() },
                limb => Action::Take { place: limb.hold },
            },
            Step::CutAtSkin => Action::Cut {
                place: self.limb()?.cuts?[usize::from(self.recipe.removal == Some(Removal::CutBesideKnot))],
            },
            Step::DrawAcross => {
                let share = if self.recipe.removal == Some(Removal::DrawnAway) { -1.0 } else { 1.0 };
                Action::Carry { to: self.limb()?.drawn(share, self.world) }
            }
            Step::Chain { .. } => Action::Chain,
            Step::Lock { .. } => Action::Lock,
            Step::Cut { ends: Ends::Ears } => Action::CutEars { mm: ear_mm },
            Step::Cut { ends: Ends::Tail } => Action::CutTail { mm: ear_mm },
            Step::Cut { ends: Ends::Flush } => Action::Cut { place: self.flush_place()? },
        })
    }

    /// Longer than `usual_mm` if stiff thread would spring out of its last throw, in whole quarters, as the slider has them.
    pub fn safe_ear_mm(self, usual_mm: f64) -> f64 {
        usual_mm.max((4.0 * EAR_DIAMETERS * self.world.thread().material.diameter_mm).ceil() / 4.0)
    }

    /// Along the highest fold that has been raised.
    pub fn usual_plan(self) -> Option<Plan> {
        Some(Plan::usual(self.operation.settings.uncut_lesion_mm()?, self.operation.pinching.loosest_deg()))
    }

    fn limb(self) -> Option<Limb> {
        self.operation.limb(self.recipe.y_mm)
    }

    fn removal_step(self) -> Option<Step> {
        let operation = self.operation;
        let is_drawing = operation.carry.is_some_and(|carry| carry.is_on_its_way(self.world));
        match self.limb() {
            _ if operation.hands.is_busy(Tool::Scissors) => Some(Step::CutAtSkin),
            limb if is_drawing && limb.is_none_or(|limb| !limb.is_held) => Some(Step::DrawAcross),
            None => None,
            Some(limb) if !limb.is_held || operation.carry.is_none() => Some(Step::Lift),
            Some(limb) if limb.cuts.is_none() || self.is_content_with_cut() => Some(Step::DrawAcross),
            Some(_) => Some(Step::CutAtSkin),
        }
    }

    /// Whether a careless cut was meant, and has been made.
    fn is_content_with_cut(self) -> bool {
        let actions = self.operation.recording().actions.iter().rev().map(|&(_, action)| action);
        let mut since_taken = actions.take_while(|action| !matches!(action, Action::Take { .. }));
        self.recipe.removal == Some(Removal::CutBesideKnot)
            && since_taken.any(|action| matches!(action, Action::Cut { .. }))
    }

    /// The suture in hand, unless it is for the other layer.
    fn packet(self) -> Packet {
        let (held, is_absorbed) =
            (self.operation.settings.packet, |material: Material| material.gone_in_days().is_some());
        let material = self.recipe.material.filter(|&wanted| is_absorbed(wanted) != is_absorbed(held.material));
        Packet { material: material.unwrap_or(held.material), ..held }
    }

    pub fn drive_on(self) -> Option<Action> {
        Some(Action::Drive { mm: self.operation.drive?.mm + DRIVE_MM_S * STEP_S })
    }

    fn fold(self) -> Step {
        let bite = self.next_bite();
        let (pass, shows) = (bite.pass.name, bite.route[0].surface());
        Step::Fold { side: self.next_side(), pass, shows, part_way: bite.pass.fold < 1.0 }
    }

    /// A cut stitch is in the way until the needle has gone in.
    fn draw_out(self) -> Option<Step> {
        self.field.cut_stitch().filter(|_| self.field.crossings().is_empty()).map(|place| Step::DrawOut { place })
    }

    fn before_bite(self) -> Next {
        if self.operation.fold.as_ref().is_some_and(|fold| self.is_folded(fold)) {
            at(Stage::Aim, [Some(Step::Aim { pass: self.next_bite().pass.name }), self.draw_out()])
        } else {
            at(Stage::Fold, [self.draw_out(), Some(self.fold())])
        }
    }

    /// The needle is aimed, or on its way through.
    fn in_bite(self) -> Next {
        let (operation, pass, inside) = (self.operation, self.next_bite().pass.name, self.operation.needle_is_in());
        let deliver = Some(Step::Deliver { dropped: operation.needle_dropped() });
        let Some(drive) = operation.drive.filter(|_| !operation.needle_dropped()) else {
            return at(Stage::Deliver, [deliver]);
        };
        let is_spent = inside && drive.is_at_end();
        let lost = is_spent && !operation.can_deliver() && operation.at_goals();
        let strayed = self.has_strayed();
        let back_out = (strayed || lost).then_some(Step::BackOut { lost: !strayed });
        if self.shown_mm() >= BODY_SHOWS_MM || is_spent && operation.can_deliver() {
            return at(Stage::Deliver, [back_out, deliver]);
        }
        let unfolded =
            (operation.fold.as_ref().is_none_or(|fold| !self.is_due(fold.side)) && !inside).then(|| self.fold());
        let reaim = self.miss().map(|(miss, slight)| Step::Reaim { pass, miss, slight });
        let onwards = Some(Step::Drive { pass, inside, tenting: self.field.tenting_n().is_some() });
        at(Stage::Drive, [back_out, unfolded, reaim, onwards, self.draw_out()])
    }

    /// Between the bites of a technique, or after the last.
    fn in_loop(self) -> Next {
        let is_unfit = self.world.thread().length() < self.recipe.technique.least_thread_mm(self.world.wound())
            || self.packet().material != self.operation.settings.packet.material;
        match self.draw_due() {
            _ if self.is_secure() => at(Stage::Cut, [Some(self.throw_or_cut())]),
            Some(until) => at(Stage::Draw, [Some(Step::Draw { until })]),
            None if self.bites_taken() == self.recipe.technique.bites.len() => self.before_throw(),
            None if self.field.bites().is_empty() && (is_unfit || self.field.is_tangled()) => {
                at(Stage::Fresh, [self.draw_out(), Some(Step::OpenSuture)])
            }
            None => self.before_bite(),
        }
    }

    /// A sliding knot takes one more, since its own two hold less than two flat ones.
    fn throws_needed(self) -> usize {
        let slides = match self.operation.knot.throws[..] {
            [first, second, ..] => second.slides_on(first),
            [_] => self.slides_next(),
            [] => self.needs_sliding(),
        };
        self.world.thread().material.secure_throws + usize::from(slides)
    }

    fn is_secure(self) -> bool {
        self.operation.knot.throws.len() >= self.throws_needed()
    }

    /// Whether there are two ends that a throw would hold the wound with.
    pub fn is_ready_to_tie(self) -> bool {
        let has_loop = || self.field.last_loop_mm().is_some_and(|[from, to]| to - from > 2.0 * SHORTEST_TAIL_MM[1]);
        let has_tail = self.operation.run.as_ref().is_none_or(|run| run.route.has_crossed(self.world) && has_loop());
        has_tail && self.field.has_ends_to_tie()
    }

    fn before_throw(self) -> Next {
        let knot = &self.operation.knot;
        let is_straddling = || knot.throws.is_empty() && self.field.straddling_tail().is_some();
        let reroutes = if self.recipe.straddle { knot.tail_side == BridgeSide::Near } else { is_straddling() };
        at(Stage::Wrap, [reroutes.then_some(Step::Reroute), Some(self.throw_or_cut())])
    }

    fn throw_or_cut(self) -> Step {
        let (made, buried) = (self.operation.knot.throws.len(), self.recipe.technique.is_buried);
        let (throw, of) = match self.recipe.throws.as_slice() {
            [] => ((!self.is_secure()).then(|| self.usual_throw()), self.throws_needed()),
            throws => (throws.get(made).copied(), throws.len()),
        };
        let slides = |throw: Throw| match self.operation.knot.throws[..] {
            [] => self.needs_sliding(),
            [.., last] => throw.slides_on(last),
        };
        let (number, held) = (made + 1, made == 0 && self.needs_holding());
        throw.map_or(self.cut(), |throw| Step::Throw { number, of, throw, buried, sliding: slides(throw), held })
    }

    /// Whether the long end is kept after the knot, or has been.
    pub fn sews_on(self) -> bool {
        self.recipe.technique.spans_wound() || !self.operation.handling().has_tail
    }

    fn cut(self) -> Step {
        let is_last = self.operation.run.as_ref().is_some_and(|run| run.route.is_tied());
        let ends = match () {
            () if is_last => Ends::Flush,
            () if self.sews_on() && self.field.last_loop_mm().is_none() => Ends::Tail,
            () => Ends::Ears,
        };
        Step::Cut { ends }
    }

    /// The hands have the two ends of a throw.
    fn in_knot(self, tying: &Tying) -> Next {
        let (tension_n, onwards) = (tying.pull.tension_n, self.throw_or_cut());
        let to_n = self.enough_n();
        let (purpose, share) = match to_n {
            _ if !self.is_closing() => (Purpose::Seat, SEATED),
            Some(_) => (Purpose::Bed, NEARLY),
            None => (if self.is_sliding() { Purpose::Slide } else { Purpose::Close }, 1.0),
        };
        let is_enough = |to_n| tension_n >= share * to_n || self.is_closing() && self.loop_is_tight();
        let is_down = || to_n.map_or_else(|| self.operation.lips_meet(), is_enough);
        let purpose = if tension_n > NEAR_BREAKING * self.strength_n() { Purpose::Jammed } else { purpose };
        // A recipe's own knot is locked only if a flat throw is to follow.
        let is_followed = matches!(onwards, Step::Throw { .. }) && !self.slides_next();
        let lock = (self.is_sliding() && (is_followed || self.recipe.throws.is_empty())).then_some(Step::PullBoth);
        match () {
            () if !tying.is_laid() => self.before_throw(),
            () if !is_down() => at(Stage::Tighten, [Some(Step::Pull { purpose, to_n }), lock, Some(onwards)]),
            () if lock.is_some() => at(Stage::Tighten, [lock, Some(onwards)]),
            () if self.is_secure() => at(Stage::Cut, [Some(onwards)]),
            () => self.before_throw(),
        }
    }

    /// The pull that a run is still short of, if any. Failing that, it goes on to its next bite.
    fn tightening(self, run: &Run) -> Option<Next> {
        let (purpose, to_n) = self.run_pull(run);
        let is_short = to_n.is_none_or(|to_n| run.tension_n().unwrap_or(0.0) < NEARLY * to_n);
        is_short.then(|| at(Stage::Tighten, [Step::Pull { purpose, to_n }, self.fold()].map(Some)))
    }

    /// Between the bites of a run.
    fn in_run(self, run: &Run) -> Next {
        let world = self.world;
        let finish = |stage, step| self.tightening(run).unwrap_or_else(|| at(stage, [Some(step)]));
        match () {
            () if self.operation.fold.as_ref().is_some_and(|fold| self.is_due(fold.side)) => self.before_bite(),
            () if run.route.leaves_loop(world) => self.behind_loop(run),
            () if run.has_slack(world) => at(Stage::Draw, [Some(Step::Draw { until: Until::SlackIsIn })]),
            () if run.is_sunk(world) => finish(Stage::Cut, self.cut()),
            () if run.route.is_tied() || !run.is_open(world) && !run.route.has_reached_tip(world) => self.before_bite(),
            () => finish(Stage::Fold, self.fold()),
        }
    }

    /// A run has begun a crossing of two bites, or made its last. On the skin, that is tied as a stitch of its own would be.
    fn behind_loop(self, run: &Run) -> Next {
        match self.loop_draw(run) {
            Some((until, _)) => at(Stage::Draw, [Some(Step::Draw { until })]),
            None if !run.route.has_crossed(self.world) => self.before_bite(),
            None if run.has_loop(false, self.world) => {
                at(Stage::Chain, [Some(Step::Chain { number: 1, of: CHAIN_THROWS })])
            }
            None if self.is_secure() => at(Stage::Cut, [Some(self.throw_or_cut())]),
            None => self.before_throw(),
        }
    }

    /// The Aberdeen knot is being tied.
    fn in_chain(self, run: &Run, chain: &Chain) -> Next {
        let lock = Step::Lock { number: chain.turns + 1, of: LOCKING_TURNS };
        let locking = || at(Stage::Lock, [self.recipe.unlocked.then(|| self.fold()), Some(lock)]);
        let throwing = || at(Stage::Chain, [Some(Step::Chain { number: chain.throws + 1, of: CHAIN_THROWS })]);
        match chain.phase() {
            _ if chain.is_moving() && chain.is_locking() => locking(),
            _ if chain.is_moving() => throwing(),
            ChainPhase::Threaded if chain.turns < LOCKING_TURNS => locking(),
            phase => self.tightening(run).unwrap_or_else(|| match phase {
                ChainPhase::Hold if chain.throws < CHAIN_THROWS => throwing(),
                ChainPhase::Hold => locking(),
                _ => at(Stage::Fold, [Some(self.fold())]),
            }),
        }
    }
}
