//! One student at one operation: the clock, the two views, and what the lesson wants next.

use super::camera::Camera;
use super::choices::Choices;
use super::framing::OVERVIEW;
use super::gesture::Touch;
use super::look::Look;
use super::playback::Playback;
use super::readout::Readout;
use super::section::Section;
use super::tutor::Tutor;
use crate::lesson::{Aid, History, MOST_STEPS, Mode, Planned, Study};
use crate::procedure::{Action, Intent, Operation, Refusal, SettingError, Stage};
use crate::sim::tissue::Side;
use crate::sim::{STEP_S, STEPS_PER_SECOND};
use glam::DVec2;
use serde::Serialize;
use std::rc::Rc;

/// A machine that cannot keep up takes no more steps than this for one frame. Time slows; the result is the same.
const MOST_STEPS_PER_FRAME: f64 = 4.0;
const TICKS_PER_READOUT: u32 = 12;
/// Simulated time stands still once the instruments have been idle for the first time and nothing moves further than
/// `RESTING_MM` in a substep, or after the second in any case. An attempt is then only as long as the work in it.
const IDLE_STEPS: [u32; 2] = [3 * STEPS_PER_SECOND, 10 * STEPS_PER_SECOND];
const RESTING_MM: f64 = 1e-3;
/// The picture is drawn for this long after the last change, which lets the views and the jaws come to rest.
const LINGERING_TICKS: u32 = 30;

/// Something to tell the student beside the usual guidance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    DemonstrationStuck,
    ThreadPulledOut,
    ThreadBroke,
    BiteTore,
    TooLong,
    PhysicsChanged,
    NotSaved,
    NotRestored,
    OtherTab,
    /// A full store lost another student's unfinished work, or this one's.
    MadeRoom,
    WorkDropped,
    ShowingEndsGrade,
    WentWrong,
    #[serde(untagged)]
    Refused(Refusal),
}

pub struct Session {
    pub operation: Operation,
    pub camera: Camera,
    pub look: Look,
    pub(super) study: Study,
    pub(super) history: History,
    /// The wound before anything was done to it.
    pub(super) untouched: Rc<Operation>,
    /// The wound with the lesson's placed stitches in it, if they have been simulated here.
    pub(super) prepared: Option<Box<Operation>>,
    /// The stitch that the lesson wants next.
    pub(super) planned: Option<Planned>,
    pub(super) section: Section,
    pub(super) stage: Stage,
    pub(super) choices: Choices,
    pub(super) readout: Readout,
    pub(super) tutor: Option<Tutor>,
    pub(super) playback: Option<Playback>,
    pub(super) paused: bool,
    pub(super) touches: Vec<Touch>,
    pub(super) notice: Option<Notice>,
    /// Sixtieths of a second that have been shown, whether or not anything was simulated in them.
    pub(super) ticks: u32,
    /// How many actions there were when the work was last debriefed, and whether it is due to be now.
    pub(super) debriefed_at: usize,
    pub(super) debrief_due: bool,
    pub(super) unsaved: bool,
    /// Whether stored work came out differently when it was simulated again. It stands as stored until it is added to.
    pub(super) outdated: bool,
    /// Whether that work was finished, so that it has a debrief whatever its actions now do.
    pub(super) has_stored_result: bool,
    /// Time that has passed and not yet been shown, in steps.
    owed: f64,
    idle_steps: u32,
    changed_at: u32,
    threaded: bool,
}

impl Session {
    /// On the lesson's open wound, with none of its stitches placed.
    pub(super) fn bare(study: Study) -> Result<Self, SettingError> {
        Ok(Self::on(Rc::new(Operation::new(study.lesson.settings())?), study))
    }

    pub(super) fn on(untouched: Rc<Operation>, study: Study) -> Self {
        let operation = (*untouched).clone();
        let mut session = Self {
            choices: Choices::new(&operation, study.has(Aid::Guidance)),
            readout: Readout::default(),
            operation,
            camera: Camera::new(OVERVIEW),
            look: Look::default(),
            study,
            history: History::default(),
            untouched,
            prepared: None,
            planned: None,
            section: Section::new(OVERVIEW),
            stage: Stage::Fold,
            tutor: None,
            playback: None,
            paused: false,
            touches: Vec::new(),
            notice: None,
            ticks: 0,
            debriefed_at: 0,
            debrief_due: false,
            unsaved: false,
            outdated: false,
            has_stored_result: false,
            owed: 0.0,
            idle_steps: 0,
            changed_at: 0,
            threaded: false,
        };
        session.take_stock();
        session
    }

    pub fn new(study: Study) -> Result<Self, SettingError> {
        let mut session = Self::bare(study)?;
        session.prepare()?;
        Ok(session)
    }

    /// Takes over the panes of the session that it replaces.
    pub(super) fn succeed(&mut self, other: &Self) {
        self.resize(other.camera.size, other.section.size);
        (self.look, self.ticks) = (other.look, other.ticks);
        self.stir();
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Notes that there may be something new to show.
    pub fn stir(&mut self) {
        self.changed_at = self.ticks;
    }

    /// Whether drawing again would show the same.
    pub fn is_idle(&self) -> bool {
        self.ticks - self.changed_at > LINGERING_TICKS
    }

    pub fn resize(&mut self, field: DVec2, section: DVec2) {
        (self.camera.size, self.section.size) = (field.max(DVec2::ONE), section.max(DVec2::ONE));
    }

    /// Lets `seconds` pass, in whole steps. Returns whether any were taken.
    pub fn advance(&mut self, seconds: f64) -> bool {
        self.owed = (self.owed + seconds.max(0.0) / STEP_S).min(MOST_STEPS_PER_FRAME);
        // Rounding, where a frame lasts about one step, keeps the clock's jitter from giving none and then two.
        let steps = self.owed.round();
        self.owed -= steps;
        if self.playback.is_none() && self.debriefed_at != self.operation.recording().actions.len() {
            self.study.effort.seconds += seconds.clamp(0.0, 1.0);
        }
        if steps > 0.0 && self.hurry() {
            self.take_stock();
            self.stir();
        }
        (0..steps as u32).for_each(|_| self.tick());
        steps > 0.0
    }

    fn tick(&mut self) {
        self.ticks += 1;
        let stepped = if self.playback.is_some() { self.play() } else { self.step() };
        if stepped {
            self.stage = self.operation.stage();
            self.choices.follow(&self.operation);
        }
        let moved_view = self.readout.at_mm != self.section_y();
        if (stepped || moved_view) && self.ticks.is_multiple_of(TICKS_PER_READOUT) {
            self.take_stock();
        }
        self.follow_tour();
        self.ease_views();
        if stepped || !self.views_settled() {
            self.stir();
        }
    }

    /// Reads afresh what is too dear to read every step.
    pub(super) fn take_stock(&mut self) {
        self.planned = self.study.next_stitch(&self.operation);
        if let Some(planned) = self.planned.filter(|_| self.tutor.is_none()) {
            self.operation.intend(Intent::of(planned.technique.0));
        }
        self.stage = self.operation.stage();
        self.choices.follow(&self.operation);
        self.readout = Readout::of(&self.operation, self.section_y());
    }

    /// After the operation has been put back to an earlier state.
    pub(super) fn rejoin(&mut self) {
        (self.tutor, self.notice, self.idle_steps, self.threaded) = (None, None, 0, false);
        self.touches.clear();
        self.take_stock();
    }

    pub(super) fn is_between_actions(&self) -> bool {
        self.idle_steps > STEPS_PER_SECOND / 2 && self.touches.is_empty() && self.playback.is_none()
    }

    pub(super) fn is_resting(&self) -> bool {
        let points = &self.operation.world.points;
        let still = || (0..points.now.len()).all(|id| points.moved(id).length() < RESTING_MM);
        self.idle_steps > IDLE_STEPS[1] || self.idle_steps > IDLE_STEPS[0] && still()
    }

    /// Returns whether it simulated anything.
    pub(super) fn step(&mut self) -> bool {
        if self.paused || self.tutor.is_none() && self.is_resting() {
            return false;
        } else if self.operation.recording().steps >= MOST_STEPS {
            self.notice = Some(Notice::TooLong);
            return false;
        }
        self.lead();
        let (failures, setback, cutting) =
            (self.operation.world.failures, self.operation.setback, self.operation.clearing_up());
        self.operation.step();
        if self.roll_back_if_wrong() {
            return true;
        }
        let operation = &self.operation;
        let was_threaded = std::mem::replace(&mut self.threaded, !operation.bites().is_empty());
        let unthreaded = was_threaded && !self.threaded && !operation.needle_in_tissue();
        self.notice = match operation.world.failures {
            now if now.broken_threads > failures.broken_threads => Some(Notice::ThreadBroke),
            now if now.torn_bites > failures.torn_bites => Some(Notice::BiteTore),
            _ if operation.setback != setback => operation.setback.map(Notice::Refused),
            _ if unthreaded && !cutting => Some(Notice::ThreadPulledOut),
            _ => self.notice,
        };
        self.idle_steps = if operation.busy() || self.tutor.is_some() { 0 } else { self.idle_steps + 1 };
        if self.idle_steps == IDLE_STEPS[0] {
            self.take_stock();
            self.debrief_due |= self.has_just_finished();
        }
        true
    }

    /// Whether the last thing done was to cut the last stitch that the lesson wants.
    fn has_just_finished(&self) -> bool {
        let actions = &self.operation.recording().actions;
        let cut = |&(at, action): &(u32, Action)| {
            at >= self.study.start_step && matches!(action, Action::CutEars { .. } | Action::Cut { .. })
        };
        self.planned.is_none() && self.debriefed_at != actions.len() && actions.last().is_some_and(cut)
    }

    /// Whether targets, predictions and suggestions are shown.
    pub(super) fn aided(&self) -> bool {
        self.study.has(Aid::Guidance) || self.is_replaying()
    }

    /// Whether the section is shown while a stitch is being placed.
    pub(super) fn has_live_section(&self) -> bool {
        self.study.has(Aid::Section) || self.is_replaying()
    }

    pub(super) fn shows_section(&self) -> bool {
        self.has_live_section() || self.readout.stitches > 0 && self.operation.is_between_stitches()
    }

    /// Whether the instruments are the student's to move.
    pub(super) fn hands_on(&self) -> bool {
        self.study.mode != Mode::Watch && self.playback.is_none()
    }

    /// Where along the wound the student is looking.
    pub(super) fn section_y(&self) -> f64 {
        self.choices.place_y.unwrap_or_else(|| self.operation.stitch_y())
    }

    /// Where along the wound the next bite would be.
    pub(super) fn next_bite_y(&self) -> f64 {
        let planned = self.planned.map_or(self.gaping_y(), |planned| planned.at_mm);
        self.operation.next_bite(Side::Left, self.choices.place_y.or(planned)).1
    }

    /// Where a wound that should now be shut still gapes. The student may add a stitch there.
    pub(super) fn gaping_y(&self) -> Option<f64> {
        let (lesson, widest) = (&self.study.lesson, self.readout.widest?);
        let is_due = lesson.close_wound && self.planned.is_none();
        (is_due && widest.gap_mm > lesson.limits.surface_gap_mm).then_some(widest.y_mm)
    }

    /// The student's own action, which takes over from a step that is being shown.
    pub fn act(&mut self, action: Action) {
        if self.hands_on() {
            self.tutor = None;
            self.notice = self.history.act(&mut self.operation, action).err().map(Notice::Refused);
            self.threaded &= !matches!(action, Action::FreshSuture(_));
            (self.idle_steps, self.unsaved) = (0, true);
        }
    }
}
