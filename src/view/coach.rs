//! Mistakes that are in the work as it stands, each with the action that made it. They are read from the state, so each
//! is told for as long as it is there. Nothing is forbidden.

use super::Session;
use super::notice::Notice;
use crate::assess::{Appraisal, Fault, Stitch, Verdict};
use crate::lesson::Study;
use crate::procedure::{Action, DRIVE_RANGE_MM, Ends, Grip, Operation, Refusal, Step, Throw};
use crate::sim::instrument::Tool;
use crate::sim::needle::POINT_MM;
use serde::Serialize;

/// A tail that is this much shorter than suggested will not last the knot.
const TAIL_SPARE_MM: f64 = 11.0;
/// A pull is too hard once it is past enough by this factor and this force, or past this share of what breaks the thread.
const TOO_HARD: (f64, f64) = (1.5, 1.6);
const NEAR_BREAKING: f64 = 0.92;
/// Any nearer to a stitch, and the lips are too close to bring a needle out between them.
const CROWDED_MM: f64 = 3.0;
/// A throw is tight enough to be read from this tension on.
const READABLE_N: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "made", rename_all = "kebab-case")]
pub enum Mistake {
    Broke,
    Tore,
    PulledOut,
    Crowded,
    StrayBite,
    Blunted,
    Stuck,
    /// These three and `LostTurn` can happen to anyone.
    Fruitless,
    Snared,
    RanBack,
    ShortTail,
    Straddling,
    /// These three are of a first throw.
    WrongWrap,
    WrongTurns {
        wanted: u8,
    },
    WrongWay,
    SameWrap,
    SameHands,
    LostTurn,
    LetGoOpen,
    LockedOpen,
    TooHard,
    KeptLongEnd,
    CutLongEnd,
    /// A slider has been moved, so that the next throw or cut would go wrong.
    OddChoice,
    /// In a finished stitch, which it fails.
    Faulty {
        fault: Fault,
    },
    /// In a plan or a removal.
    Flawed {
        fault: Fault,
    },
}

/// A mistake, and the index of the action to go back to, if it takes that.
pub type Caught = (Mistake, Option<usize>);

/// What cannot be read again from the state, or is too dear to.
#[derive(Default)]
pub struct Coach {
    /// The last action before the thread broke, tore out or came right through.
    pub mishap_at: Option<usize>,
    /// A fault that fails the stitch which has just been cut.
    failing: Option<Fault>,
}

impl Coach {
    pub fn inspect(&mut self, stitch: Option<&Stitch>, operation: &Operation, study: &Study) {
        let is_cut = matches!(last_action(operation, study), Some(Action::CutEars { .. })) && !operation.busy();
        let stitch = stitch.filter(|stitch| is_cut && !stitch.in_hand && stitch.run.is_none());
        let is_own = |stitch: &&Stitch| (stitch.y_mm - operation.stitch_y()).abs() < 1.0;
        let verdict = stitch.filter(is_own).map(|stitch| Verdict::of(stitch, operation, &study.lesson.limits));
        self.failing = verdict.and_then(|verdict| {
            let costs_the_pass = verdict.most_score().round() < f64::from(study.lesson.pass_mark);
            verdict.faults().find(|fault| fault.fails() || costs_the_pass)
        });
    }
}

fn last_action(operation: &Operation, study: &Study) -> Option<Action> {
    operation.recording().actions.last().filter(|&&(at, _)| at >= study.start_step).map(|&(_, action)| action)
}

fn is_readable(operation: &Operation) -> bool {
    operation.tying().is_some_and(|tying| tying.pull.tension_n >= READABLE_N && tying.is_tight(&operation.world))
}

/// Whether the first throws, which are being pulled, have fewer turns in them than were wrapped.
pub fn has_lost_a_turn(operation: &Operation, stitch: Option<&Stitch>) -> bool {
    let (made, read) = (&operation.knot.throws, stitch.and_then(|stitch| stitch.knot.as_ref()));
    let turns: u8 = read.iter().flat_map(|knot| &knot.throws).map(|throw| throw.turns).sum();
    stitch.is_some() && is_readable(operation) && made.len() <= 2 && turns < made.iter().map(|throw| throw.turns).sum()
}

/// The mistake that the student should put right first, if they are being guided.
pub fn caught(session: &Session) -> Option<Caught> {
    let is_coached = session.aided() && session.hands_on() && !session.is_demonstrating() && session.drill().is_none();
    let last = last_action(&session.operation, &session.study).filter(|_| is_coached)?;
    let work = Work { session, operation: &session.operation, last };
    work.mishap()
        .or_else(|| work.in_errand())
        .or_else(|| work.in_place())
        .or_else(|| work.in_needle())
        .or_else(|| Some((Mistake::Fruitless, Some(session.detour.is_due(&session.operation)?))))
        .or_else(|| work.in_bites())
        .or_else(|| work.in_knot())
        .or_else(|| work.in_cut())
        .or_else(|| work.in_choices())
}

/// Whether the student can go back from a mistake, or must start again.
pub fn can_go_back((_, action): Caught, session: &Session) -> bool {
    action.is_none() || session.can_undo()
}

struct Work<'a> {
    session: &'a Session,
    operation: &'a Operation,
    last: Action,
}

impl Work<'_> {
    /// The indices of the actions before `end` that are of a kind, latest first.
    fn before(&self, end: usize, is: impl Fn(Action) -> bool) -> impl Iterator<Item = usize> {
        let actions = &self.operation.recording().actions;
        (0..end.min(actions.len())).rev().filter(move |&index| is(actions[index].1))
    }

    fn latest(&self, is: impl Fn(Action) -> bool) -> Option<usize> {
        self.before(usize::MAX, is).next()
    }

    fn by_last(&self, mistake: Mistake) -> Caught {
        (mistake, self.latest(|_| true))
    }

    fn by_throw(&self, mistake: Mistake, index: usize) -> Caught {
        let later = self.operation.knot.throws.len() - 1 - index;
        (mistake, self.before(usize::MAX, |action| matches!(action, Action::Throw(_))).nth(later))
    }

    fn mishap(&self) -> Option<Caught> {
        let mistake = match self.session.notice? {
            Notice::ThreadBroke => Mistake::Broke,
            Notice::BiteTore => Mistake::Tore,
            Notice::ThreadPulledOut => Mistake::PulledOut,
            Notice::Refused(Refusal::TailTooShort) => return Some((Mistake::ShortTail, self.latest(draws))),
            _ => return None,
        };
        Some((mistake, self.session.coach.mishap_at))
    }

    /// In a plan that has just been cut to, or in taking a stitch out.
    fn in_errand(&self) -> Option<Caught> {
        let (appraisal, cause) = match self.last {
            Action::Excise(_) => (Appraisal::of_plan(self.operation)?, self.latest(|_| true)),
            _ if self.session.study.lesson.removal => {
                let is_cause = |action| matches!(action, Action::Carry { .. } | Action::Cut { .. });
                (Appraisal::of_removal(self.operation), self.latest(is_cause))
            }
            _ => return None,
        };
        Some((Mistake::Flawed { fault: appraisal.findings.first()?.fault }, cause))
    }

    /// A stitch is being begun against another, where the lesson has not asked for one.
    fn in_place(&self) -> Option<Caught> {
        let (field, planned) = (self.operation.field(), self.session.planned?);
        let y = self.operation.fold.as_ref().filter(|_| field.crossings().is_empty())?.bite_y;
        let is_own_place = planned.at_mm.is_some_and(|at| (at - y).abs() > CROWDED_MM / 2.0);
        let is_crowded = is_own_place && field.stitch_places().iter().any(|other| (other - y).abs() < CROWDED_MM);
        is_crowded.then(|| (Mistake::Crowded, self.latest(|action| matches!(action, Action::GraspEdge { .. }))))
    }

    /// It has been backed out as far as it goes, or drawn on, and the tissue still has it.
    fn in_needle(&self) -> Option<Caught> {
        let operation = self.operation;
        let is_backed = operation.drive.is_some_and(|drive| drive.mm <= *DRIVE_RANGE_MM.start());
        let is_drawn = operation.needle_stuck() && draws(self.last) && operation.world.is_stalled(Tool::Holder);
        let is_stuck = (is_drawn || is_backed) && operation.at_goals() && operation.field().needle_in_tissue();
        is_stuck.then(|| (Mistake::Stuck, self.latest(|action| matches!(action, Action::Aim(_)))))
    }

    fn in_bites(&self) -> Option<Caught> {
        let advice = self.operation.advice();
        let delivery = self.latest(|action| action == Action::Deliver)?;
        let since = self.operation.recording().actions[delivery].0;
        let is_blunt = |grip: &Grip| grip.step >= since && grip.from_point_mm < POINT_MM;
        let is_short = |mm: f64| mm < advice.tail_mm() - TAIL_SPARE_MM;
        let last_grasp = || self.before(delivery, |action| matches!(action, Action::GraspEdge { .. })).next();
        if advice.has_stray_bite() {
            Some((Mistake::StrayBite, self.before(delivery, |action| matches!(action, Action::Aim(_))).next()))
        } else if advice.is_snared() {
            Some((Mistake::Snared, last_grasp()))
        } else if self.has_run_back() {
            Some((Mistake::RanBack, last_grasp()))
        } else if self.last == Action::Deliver && self.operation.log.grips.iter().any(is_blunt) {
            Some(self.by_last(Mistake::Blunted))
        } else if advice.coming_tail_mm().is_some_and(is_short) {
            Some((Mistake::ShortTail, self.latest(|action| draws(action) || matches!(action, Action::Cut { .. }))))
        } else {
            let is_crossed = !advice.recipe.technique.is_buried || self.operation.field().straddling_tail().is_some();
            let is_rerouted = self.last == Action::RouteTail && !self.operation.busy();
            (is_rerouted && is_crossed).then(|| self.by_last(Mistake::Straddling))
        }
    }

    /// An Aberdeen chain that has snagged leaves its loop out of shape, and would snag again.
    fn has_run_back(&self) -> bool {
        let is_untied = self.operation.run.as_ref().is_some_and(|run| !run.route.is_tied());
        matches!(self.last, Action::Chain | Action::Lock) && self.operation.setback.is_some() && is_untied
    }

    fn in_knot(&self) -> Option<Caught> {
        let (operation, stitch) = (self.operation, self.session.readout.stitch.as_ref());
        let (advice, throws) = (operation.advice(), &operation.knot.throws[..]);
        let wrong = (0..throws.len()).find_map(|index| Some(self.by_throw(self.in_throw(throws, index)?, index)));
        let straddles = is_readable(operation)
            && advice.recipe.technique.is_buried
            && stitch.is_some_and(|stitch| stitch.straddles);
        let strength_n = operation.world.thread().material.knot_pull_n;
        let most_n = advice.most_asked_n().map_or(f64::MAX, |n| (TOO_HARD.0 * n).max(n + TOO_HARD.1));
        let is_too_hard = operation.tension_n().is_some_and(|n| n > most_n.min(NEAR_BREAKING * strength_n));
        wrong.or_else(|| match () {
            () if operation.field().is_board() => None,
            () if self.has_let_go_too_soon() => {
                Some((Mistake::LetGoOpen, self.latest(|action| matches!(action, Action::LetGo | Action::Throw(_)))))
            }
            () if is_too_hard => Some((Mistake::TooHard, self.latest(|action| matches!(action, Action::Pull { .. })))),
            () if straddles => Some(self.by_throw(Mistake::Straddling, 0)),
            () => has_lost_a_turn(operation, stitch).then(|| self.by_throw(Mistake::LostTurn, throws.len() - 1)),
        })
    }

    /// The ends of a throw cannot be taken up again, but by making the next.
    fn has_let_go_too_soon(&self) -> bool {
        let Operation { knot, log, .. } = self.operation;
        let is_open = log.met_at_n.is_none() && !self.operation.advice().leaves_loose();
        knot.throws.len() == 1 && knot.tying.is_none() && is_open
    }

    fn in_throw(&self, throws: &[Throw], index: usize) -> Option<Mistake> {
        let (throw, is_board) = (throws[index], self.operation.field().is_board());
        let is_slid = matches!(throws, [first, second, ..] if first.turns == 1 && second.slides_on(*first));
        let is_open = !is_board && self.operation.log.met_at_n.is_none();
        let Some(last) = index.checked_sub(1).map(|index| throws[index]) else {
            // Any first throw will do that has brought the edges together, if it can hold them.
            let (usual, is_held) = (self.operation.advice().first_throw(), self.operation.advice().needs_holding());
            return match () {
                () if is_board || is_slid => None,
                () if throw.turns != usual.turns && throw.turns + usual.turns < 5 && !is_held => {
                    Some(Mistake::WrongTurns { wanted: usual.turns })
                }
                () if throw.wrap != usual.wrap && is_open => Some(Mistake::WrongWrap),
                () => (!throw.slides_on(usual) && is_open).then_some(Mistake::WrongWay),
            };
        };
        match () {
            () if throw.wrap == last.wrap => Some(Mistake::SameWrap),
            () if is_slid && index == 1 => None,
            () if throw.slides_on(last) => Some(Mistake::SameHands),
            () => is_open.then_some(Mistake::LockedOpen),
        }
    }

    fn in_cut(&self) -> Option<Caught> {
        let runs = self.operation.advice().recipe.technique.spans_wound();
        let is_free = self.session.study.lesson.sandbox || self.session.readout.has_run;
        match (self.last, self.session.coach.failing) {
            (Action::CutTail { .. }, _) if !runs && !is_free => Some(self.by_last(Mistake::KeptLongEnd)),
            (Action::CutEars { .. }, _) if self.cuts_anchor() && !is_free => Some(self.by_last(Mistake::CutLongEnd)),
            (Action::CutEars { .. }, Some(fault)) => Some((Mistake::Faulty { fault }, self.cause_of(fault))),
            _ => None,
        }
    }

    /// Whether the stitch whose ears were cut was one too many to be anything but a run's anchor.
    fn cuts_anchor(&self) -> bool {
        let stitches = &self.session.study.lesson.stitches;
        stitches.last().is_some_and(|last| last.technique.0.spans_wound())
            && self.session.readout.stitches == stitches.len()
    }

    /// Where the part of the last stitch that has a fault was begun.
    fn cause_of(&self, fault: Fault) -> Option<usize> {
        use Fault::*;
        let cut = self.latest(|_| true)?;
        let earliest = |after: Option<usize>, is: fn(Action) -> bool| {
            self.before(cut, is).take_while(|&index| Some(index) > after).last()
        };
        match fault {
            FewThrows | LongEars => Some(cut),
            UpsideDown | Buttonhole | FatOnly | Dimple | StepOff | Shear | Inversion | Skimming => {
                let last_cut = self.before(cut, |action| matches!(action, Action::CutEars { .. })).next();
                earliest(last_cut, |action| matches!(action, Action::GraspEdge { .. } | Action::Aim(_)))
            }
            _ => earliest(self.latest(|action| action == Action::Deliver), |action| matches!(action, Action::Throw(_))),
        }
    }

    fn in_choices(&self) -> Option<Caught> {
        let (Session { choices, study, .. }, is_buried) =
            (self.session, self.operation.advice().recipe.technique.is_buried);
        let is_odd = match self.session.next.step() {
            _ if self.operation.field().is_board() || self.operation.is_assisting() => false,
            Step::Throw { throw, .. } => choices.throw.turns != throw.turns || !choices.throw.slides_on(throw),
            Step::Cut { ends: Ends::Ears | Ends::Tail } => {
                is_buried && choices.ear_mm > study.lesson.limits.ear_mm - 1.0
            }
            _ => false,
        };
        is_odd.then_some((Mistake::OddChoice, None))
    }
}

fn draws(action: Action) -> bool {
    matches!(action, Action::Draw { .. } | Action::Carry { .. })
}
