//! One student at one operation: the clock, the two views, and the demonstration.

use super::camera::Camera;
use super::choices::Choices;
use super::framing::OVERVIEW;
use super::gesture::Touch;
use super::readout::Readout;
use super::section::Section;
use crate::procedure::recipe::Recipe;
use crate::procedure::{Action, Demonstration, Operation, Refusal, SettingError, Settings, Stage};
use crate::sim::STEP_S;
use crate::sim::tissue::Side;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A machine that cannot keep up takes no more steps than this for one frame. Time slows; the result is the same.
const MOST_STEPS_PER_FRAME: f64 = 4.0;
const STEPS_PER_READOUT: u32 = 12;

/// Which of the model's workings are drawn.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Inspect {
    pub tetrahedra: bool,
    pub kdops: bool,
    pub contacts: bool,
    pub pairs: bool,
}

/// Something to tell the student beside the usual guidance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    DemonstrationStuck,
    ThreadPulledOut,
    ThreadBroke,
    BiteTore,
    #[serde(untagged)]
    Refused(Refusal),
}

pub struct Session {
    pub operation: Operation,
    pub camera: Camera,
    pub inspect: Option<Inspect>,
    pub(super) section: Section,
    pub(super) stage: Stage,
    pub(super) choices: Choices,
    pub(super) readout: Readout,
    pub(super) demonstration: Option<Demonstration>,
    pub(super) touches: Vec<Touch>,
    pub(super) notice: Option<Notice>,
    /// Time that has passed and not yet been simulated, in steps.
    owed: f64,
    threaded: bool,
}

impl Session {
    pub fn new(settings: Settings) -> Result<Self, SettingError> {
        let operation = Operation::new(settings)?;
        Ok(Self {
            choices: Choices::new(&operation),
            readout: Readout::default(),
            operation,
            camera: Camera::new(OVERVIEW),
            inspect: None,
            section: Section::new(OVERVIEW),
            stage: Stage::Fold,
            demonstration: None,
            touches: Vec::new(),
            notice: None,
            owed: 0.0,
            threaded: false,
        })
    }

    /// Starts again on a fresh wound, keeping the views. Bad settings leave the present one alone.
    pub fn restart(&mut self, settings: Settings) -> Result<(), SettingError> {
        let fresh = Self::new(settings)?;
        let old = std::mem::replace(self, fresh);
        (self.camera, self.section, self.inspect) = (old.camera, old.section, old.inspect);
        Ok(())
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
        for _ in 0..steps as u32 {
            self.step();
        }
        steps > 0.0
    }

    fn step(&mut self) {
        if let Some(demonstration) = &mut self.demonstration
            && !demonstration.act(&mut self.operation)
        {
            self.notice = (!demonstration.succeeded()).then_some(Notice::DemonstrationStuck);
            self.demonstration = None;
        }
        let (failures, setback, cutting) =
            (self.operation.world.failures, self.operation.setback, self.operation.clearing_up());
        self.operation.step();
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
        self.stage = operation.stage();
        self.choices.follow(operation);
        if operation.recording().steps.is_multiple_of(STEPS_PER_READOUT) {
            self.readout = Readout::of(operation, self.section_y());
        }
        self.ease_views();
    }

    /// Where along the wound the student is looking.
    pub(super) fn section_y(&self) -> f64 {
        self.choices.place_y.unwrap_or_else(|| self.operation.stitch_y())
    }

    /// Where along the wound the next bite would be.
    pub(super) fn next_bite_y(&self) -> f64 {
        self.operation.next_bite(Side::Left, self.choices.place_y).1
    }

    /// The student's own action, which takes over from any demonstration.
    pub fn act(&mut self, action: Action) {
        self.demonstration = None;
        self.notice = self.operation.act(action).err().map(Notice::Refused);
        self.threaded &= !matches!(action, Action::FreshSuture(_));
    }

    /// Carries on from wherever the stitch has got to, or starts again if it could not.
    pub(super) fn toggle_demonstration(&mut self) {
        if self.demonstration.take().is_none() {
            if self.notice == Some(Notice::DemonstrationStuck) {
                self.restart(self.operation.settings).expect("these settings have been used already");
            }
            let recipe = Recipe { y_mm: self.choices.place_y, ..Recipe::default() };
            (self.demonstration, self.notice) = (Some(Demonstration::of(recipe)), None);
        }
    }
}
