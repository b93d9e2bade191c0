//! What the line at the top of the page says: a caption while something is being shown, and otherwise one instruction.

use super::choices::Kit;
use super::coach::{self, Mistake};
use super::timeline::Playing;
use super::{Session, tour};
use crate::assess::{KnotKind, Strained};
use crate::lesson::Drill;
use crate::procedure::tying::Phase;
use crate::procedure::{ChainPhase, Stage, Step, Technique, Until};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "say", content = "of", rename_all = "kebab-case")]
pub enum Prompt {
    Remark(Remark),
    Drill(Drill),
    /// With whether the student can go back, or must start again.
    Mistake(Mistake, bool),
    /// The stitches that the lesson asks for, with no word of how.
    Task {
        counts: Vec<(Technique, usize)>,
        whole: bool,
        sectioned: bool,
    },
    Tying(Phase),
    Chaining(ChainPhase),
    Caption(Step),
    /// What the throws on the board have come to, and how many they are.
    Named(KnotKind, usize),
    Straining(Strained),
    /// A stitch that is begun after `another` may be placed by `halving` what is left open.
    Instruction {
        step: Step,
        another: bool,
        halving: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Remark {
    Preparing,
    Resuming,
    Watched,
    Placed,
    Toured,
    Cutting,
    Moving,
    Gaping,
    Finished,
    FindFault,
    TieKnot,
    KnotTied,
    PlanExcision,
    Remove,
    Removed,
}

impl Prompt {
    pub fn is_caption(&self) -> bool {
        matches!(self, Self::Tying(_) | Self::Chaining(_) | Self::Caption(_) | Self::Named(..))
    }

    /// With the details left out that make no other caption.
    fn caption(step: Step) -> Self {
        Self::Caption(match step {
            Step::Reaim { pass, .. } | Step::Drive { pass, .. } => Step::Aim { pass },
            Step::Draw { .. } => Step::Draw { until: Until::SlackIsIn },
            Step::Pull { purpose, .. } => Step::Pull { purpose, to_n: None },
            step => step,
        })
    }

    /// Of a knot that the hands have, or are making.
    fn of_knot(session: &Session) -> Option<Self> {
        let (operation, stage) = (&session.operation, session.next.stage);
        let Some(tying) = operation.tying() else {
            return operation.chain().map(|chain| Self::Chaining(chain.phase()));
        };
        let named =
            session.readout.named_knot.as_ref().map(|named| Self::Named(named.knot.kind, named.knot.throws.len()));
        match stage {
            _ if tying.phase() != Phase::Tighten => Some(Self::Tying(tying.phase())),
            Stage::Tighten => None,
            _ if operation.hands.is_clearing_up() => None,
            _ if named.is_some() && tying.is_tight(&operation.world) => named,
            _ => Some(Self::Tying(tying.phase())),
        }
    }

    pub fn of(session: &Session) -> Self {
        let (operation, step) = (&session.operation, session.step_as_shown());
        let (is_shown, gapes) = (session.is_demonstrating(), session.gaping_y().is_some());
        let is_done = session.has_nothing_due();
        let is_told = !session.hands_on() || is_shown || operation.is_assisting() && session.aided();

        if let Some(caught) = coach::caught(session) {
            return Self::Mistake(caught.0, coach::can_go_back(caught, session));
        }
        Self::Remark(match (session.playing(), session.drill()) {
            (Some(Playing::Preparing { .. }), _) => Remark::Preparing,
            (Some(Playing::Resuming { .. }), _) => Remark::Resuming,
            (Some(Playing::Straining(state)), _) => return Self::Straining(state),
            (None, _) if !session.hands_on() && !is_shown => Remark::Watched,
            _ if is_done && session.study.lesson.removal => Remark::Removed,
            _ if is_told && is_done => Remark::Placed,
            _ if is_told => return Self::of_knot(session).unwrap_or(Self::caption(step)),
            _ if step == Step::Strain => Remark::KnotTied,
            (_, Some(drill)) => return Self::Drill(tour::asked(drill, session)),
            _ if session.study.has_toured() => Remark::Toured,
            _ if session.choices.kit == Kit::Cut => Remark::Cutting,
            _ if session.choices.kit == Kit::Move => Remark::Moving,
            _ if is_done && gapes && session.aided() => Remark::Gaping,
            _ if is_done && session.is_begun() => Remark::Finished,
            _ if is_done || !session.aided() => return Self::task(session),
            _ => {
                let (another, halving) = (session.readout.stitches > 0, session.study.lesson.close_wound);
                return Self::Instruction { step, another, halving };
            }
        })
    }

    fn task(session: &Session) -> Self {
        let lesson = &session.study.lesson;
        if lesson.has_planted_fault() {
            return Self::Remark(Remark::FindFault);
        } else if session.next.stage == Stage::Plan {
            return Self::Remark(Remark::PlanExcision);
        } else if lesson.removal {
            return Self::Remark(Remark::Remove);
        } else if lesson.knot_board {
            return Self::Remark(Remark::TieKnot);
        }
        let wanted = Vec::from_iter(lesson.stitches.iter().filter(|stitch| !stitch.placed));
        let runs = wanted.chunk_by(|a, b| a.technique == b.technique);
        let counts = runs.map(|alike| (alike[0].technique.0, alike.len())).collect();
        Self::Task { counts, whole: lesson.close_wound, sectioned: session.shows_section() }
    }
}
