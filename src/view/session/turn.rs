//! One step of a session's time: whose it is, what is done before it, and what is taken from it.

use super::Session;
use crate::lesson::{MOST_STEPS, Mode};
use crate::procedure::{Operation, Refusal};
use crate::sim::{Failures, StepInHand};
use crate::view::captions::Pacing;
use crate::view::demonstrator::Shown;
use crate::view::framing::Shot;
use crate::view::notice::Notice;
use crate::view::pace::IDLE_STEPS;
use crate::view::prompt::Prompt;
use crate::view::retrace::Retrace;
use crate::view::timeline::Cue;
use crate::view::tour;

const TICKS_PER_READOUT: u32 = 12;

pub struct Turn {
    pub step: StepInHand,
    purpose: Purpose,
}

enum Purpose {
    /// Towards something that is being waited for.
    Hurried,
    /// Of a replay or a test, at its own speed.
    Played,
    Own {
        before: Before,
        is_shown: bool,
    },
}

/// How things stood before a step of the student's own.
struct Before {
    failures: Failures,
    setback: Option<Refusal>,
    was_cutting: bool,
}

impl Turn {
    /// None if the tick has no step in it, and so is over.
    pub fn of_tick(session: &mut Session) -> Option<Self> {
        session.pace.tick();
        let played = match session.timeline.play(&mut session.operation, session.study.start_step) {
            Some(Cue::Step(step)) => return Some(Self { step, purpose: Purpose::Played }),
            Some(Cue::End(played)) => Some(played),
            None => None,
        };
        let is_own = session.timeline.is_live() && !session.captions.holds;
        is_own.then(|| Self::of_student(session, true)).flatten().or_else(|| {
            let has_changed = session.follow(played);
            end_tick(session, has_changed);
            None
        })
    }

    /// The same, for whatever is being waited for.
    pub fn of_hurrying(session: &mut Session) -> Option<Self> {
        let played = match session.timeline.hurry(&mut session.operation, session.study.start_step) {
            Some(Cue::Step(step)) => return Some(Self { step, purpose: Purpose::Hurried }),
            Some(Cue::End(played)) => Some(played),
            None => None,
        };
        if session.follow(played) {
            session.pace.stir();
        }
        None
    }

    /// None while the student's time stands still.
    pub(super) fn of_student(session: &mut Session, is_shown: bool) -> Option<Self> {
        if session.timeline.paused || !session.is_demonstrating() && session.is_resting() {
            return None;
        } else if session.operation.recording().steps >= MOST_STEPS {
            session.notice = Some(Notice::TooLong);
            return None;
        }
        lead_demonstration(session);
        let Operation { world, setback, hands, .. } = &session.operation;
        let before = Before { failures: world.failures, setback: *setback, was_cutting: hands.is_clearing_up() };
        Some(Self { step: session.operation.begin_step()?, purpose: Purpose::Own { before, is_shown } })
    }

    /// Takes the whole step, and ends it.
    pub(super) fn finish(mut self, session: &mut Session) {
        self.step.finish(&mut session.operation.world, |_| ());
        self.end(session);
    }

    /// Once the world has taken the step.
    pub fn end(self, session: &mut Session) {
        if let Purpose::Own { before, is_shown } = self.purpose {
            before.end(session);
            if is_shown {
                end_tick(session, true);
            }
            return;
        }
        let played = session.timeline.end_step(&mut session.operation);
        let has_changed = session.follow(Some(played));
        match self.purpose {
            Purpose::Hurried => read_step(session, session.operation.recording().steps, !session.is_waiting()),
            _ => end_tick(session, has_changed),
        }
    }
}

impl Before {
    fn end(self, session: &mut Session) {
        session.operation.end_step();
        if session.roll_back_if_wrong() {
            return;
        }
        self.give_notice(session);
        let is_busy = session.operation.busy() || session.is_demonstrating();
        session.pace.idle_steps = if is_busy { 0 } else { session.pace.idle_steps + 1 };
        if session.pace.idle_steps == IDLE_STEPS[0] {
            session.take_stock();
            let (is_finished, ledger) = (session.is_finished() && !session.is_debriefed(), &mut session.ledger);
            let is_on_board = session.study.lesson.knot_board;
            *if is_on_board { &mut ledger.strain_due } else { &mut ledger.debrief_due } |= is_finished;
        }
        session.ledger.came_to_rest = session.is_resting();
    }

    /// Of anything that has given way or been given up since.
    fn give_notice(self, Session { operation, notice, coach, was_threaded, .. }: &mut Session) {
        let is_threaded = !operation.field().bites().is_empty();
        let came_out = std::mem::replace(was_threaded, is_threaded) && !is_threaded && !self.was_cutting;
        let mishap = match operation.world.failures {
            now if now.broken_threads > self.failures.broken_threads => Some(Notice::ThreadBroke),
            now if now.torn_bites > self.failures.torn_bites => Some(Notice::BiteTore),
            _ => (came_out && !operation.field().needle_in_tissue()).then_some(Notice::ThreadPulledOut),
        };
        if mishap.is_some() && !notice.is_some_and(Notice::is_mishap) {
            (*notice, coach.mishap_at) = (mishap, operation.recording().actions.len().checked_sub(1));
        } else if operation.setback != self.setback && !notice.is_some_and(Notice::is_mishap) {
            *notice = operation.setback.map(Notice::Refused);
        }
    }
}

fn lead_demonstration(session: &mut Session) {
    let (operation, history) = (&mut session.operation, &mut session.timeline.history);
    let Some(demonstrator) = &mut session.demonstrator else { return };
    session.ledger.unsaved = true;
    let Some(shown) = demonstrator.lead(operation, history) else { return };
    let stuck = session.demonstrator.take().filter(|_| shown == Shown::Stuck && session.study.mode == Mode::Watch);
    if let Some(again) = stuck.and_then(|stuck| stuck.again(operation, history)) {
        session.rejoin();
        (session.demonstrator, session.retrace) = (Some(again), Retrace::default());
        session.study.effort.undos += 1;
        return;
    }
    session.notice = (shown == Shown::Stuck).then_some(Notice::DemonstrationStuck);
    session.take_stock();
    if shown == Shown::Stitch && session.planned.is_some() && !session.study.lesson.sandbox {
        session.demonstrate();
    }
}

/// What is dear to read is read on every so many of a `count`, unless it is wanted `at_once`.
fn read_step(session: &mut Session, count: u32, at_once: bool) {
    if at_once || count.is_multiple_of(TICKS_PER_READOUT) {
        session.take_stock()
    } else {
        session.read_advice()
    }
    session.pace.stir();
}

fn end_tick(session: &mut Session, stepped: bool) {
    let moved_view = session.readout.at_mm != session.section_y();
    if stepped {
        read_step(session, session.pace.ticks, false);
    } else if moved_view && session.pace.ticks.is_multiple_of(TICKS_PER_READOUT) {
        session.take_stock();
    }
    if std::mem::take(&mut session.ledger.strain_due) {
        session.strain();
    }
    follow_tour(session);
    follow_captions(session);
    let shot = Shot::of(session);
    shot.ease(&mut session.panes);
    if session.captions.holds || !shot.is_reached(&session.panes) {
        session.pace.stir();
    }
}

fn follow_tour(session: &mut Session) {
    let done = session.drill().is_some_and(|drill| tour::is_done(drill, session));
    session.study.effort.drills += usize::from(done);
    session.ledger.unsaved |= done;
    session.ledger.tour_ended |= done && session.study.has_toured();
}

fn follow_captions(session: &mut Session) {
    let watched = session.demonstrator.as_ref().filter(|_| session.study.mode == Mode::Watch);
    let pacing = match watched {
        _ if session.timeline.paused || session.retrace.is_stepping => Pacing::AtOnce,
        Some(_) if session.study.lesson.knot_board => Pacing::Waiting,
        Some(_) => Pacing::WaitingForNew,
        None => Pacing::Skipping,
    };
    if session.captions.follow(Prompt::of(session), pacing) {
        watched.into_iter().for_each(|demonstrator| session.retrace.mark(&session.operation, demonstrator));
        session.timeline.paused |= std::mem::take(&mut session.retrace.is_stepping);
        session.pace.stir();
    }
    session.retrace.is_stepping &= watched.is_some();
}
