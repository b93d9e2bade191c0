//! One student at one operation: the clock, the two views, and the demonstration.

use super::camera::Camera;
use super::framing::OVERVIEW;
use super::gesture::Touch;
use super::section::Section;
use crate::procedure::{Action, Demonstration, Operation, Refusal, SettingError, Settings, Stage};
use crate::sim::STEP_S;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A machine that cannot keep up takes no more steps than this for one frame. Time slows; the result is the same.
const MOST_STEPS_PER_FRAME: f64 = 4.0;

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
    #[serde(untagged)]
    Refused(Refusal),
}

pub struct Session {
    pub operation: Operation,
    pub camera: Camera,
    pub inspect: Option<Inspect>,
    pub(super) section: Section,
    pub(super) stage: Stage,
    pub(super) demonstration: Option<Demonstration>,
    pub(super) touches: Vec<Touch>,
    pub(super) notice: Option<Notice>,
    /// Time that has passed and not yet been simulated, in steps.
    owed: f64,
    threaded: bool,
}

impl Session {
    pub fn new(settings: Settings) -> Result<Self, SettingError> {
        Ok(Self {
            operation: Operation::new(settings)?,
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
        self.operation = Operation::new(settings)?;
        (self.stage, self.demonstration, self.notice, self.threaded) = (Stage::Fold, None, None, false);
        self.touches.clear();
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
        if self.demonstration.as_mut().is_some_and(|demonstration| !demonstration.act(&mut self.operation)) {
            self.demonstration = None;
            self.notice = (self.stage != Stage::Closed).then_some(Notice::DemonstrationStuck);
        }
        self.operation.step();
        self.stage = self.operation.stage();
        let was_threaded = std::mem::replace(&mut self.threaded, !self.operation.bites().is_empty());
        if was_threaded && !self.threaded && !self.operation.needle_in_tissue() {
            self.notice = Some(Notice::ThreadPulledOut);
        }
        self.ease_views();
    }

    /// The student's own action, which takes over from any demonstration.
    pub(super) fn act(&mut self, action: Action) {
        self.demonstration = None;
        self.notice = self.operation.act(action).err().map(Notice::Refused);
    }

    /// Carries on from wherever the stitch has got to, or starts again if it is finished.
    pub(super) fn toggle_demonstration(&mut self) {
        if self.demonstration.take().is_none() {
            if self.stage == Stage::Closed || self.notice == Some(Notice::DemonstrationStuck) {
                self.restart(self.operation.settings).expect("these settings have been used already");
            }
            (self.demonstration, self.notice) = (Some(Demonstration::default()), None);
        }
    }
}
