//! An attempt, as a file to hand in. Its result and geometry are stored, so it opens whole whatever the physics becomes.

use super::file::{Format, MEGABYTE};
use super::geometry::Geometry;
use super::{Effort, Lesson, Mode, Study};
use crate::assess::Assessment;
use crate::error::{Cause, Noun, SettingError, require};
use crate::procedure::{Action, Operation, PHYSICS, Recording, STEPS_PER_SAMPLE};
use crate::sim::{STEP_S, STEPS_PER_SECOND};
use serde::{Deserialize, Serialize};

pub const ATTEMPT: Format =
    Format { name: "deepstitch-attempt", noun: Noun::Attempt, version: 3, most_bytes: 20 * MEGABYTE };
/// Of simulated time, which stands still while nothing moves.
pub const MOST_STEPS: u32 = 3600 * STEPS_PER_SECOND;
const MOST_NAME: usize = 100;

/// The force on the needle holder, from the start of the student's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Forces {
    pub every_s: f64,
    pub newtons: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    format: String,
    version: u32,
    /// The version of the physics that it was made with, from version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub physics: Option<u32>,
    /// The name that was typed when it was saved as a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    pub lesson: Lesson,
    pub mode: Mode,
    pub effort: Effort,
    pub result: Assessment,
    pub geometry: Geometry,
    pub forces: Forces,
    pub state_hash: String,
    pub start_step: u32,
    pub steps: u32,
    pub actions: Vec<(u32, Action)>,
}

pub fn hash_of(operation: &Operation) -> String {
    format!("{:016x}", operation.state_hash())
}

impl Attempt {
    pub fn of(study: &Study, operation: &Operation) -> Self {
        let (result, recording) = (study.assess(operation), operation.recording());
        let samples = operation.log.samples.iter().skip((study.start_step / STEPS_PER_SAMPLE) as usize);
        Self {
            format: ATTEMPT.name.to_owned(),
            version: ATTEMPT.version,
            physics: Some(PHYSICS),
            student: None,
            lesson: study.lesson.clone(),
            mode: study.mode,
            effort: study.effort,
            geometry: Geometry::of(operation, result.stitches.iter().map(|stitch| stitch.at_mm)),
            result,
            forces: Forces {
                every_s: f64::from(STEPS_PER_SAMPLE) * STEP_S,
                newtons: samples.map(|sample| (f64::from(sample.force_n) * 100.0).round() / 100.0).collect(),
            },
            state_hash: hash_of(operation),
            start_step: study.start_step,
            steps: recording.steps,
            actions: recording.actions.clone(),
        }
    }

    pub fn read(text: &str) -> Result<Self, SettingError> {
        let attempt: Self = ATTEMPT.read(text)?;
        attempt.check().map(|()| attempt)
    }

    pub fn check(&self) -> Result<(), SettingError> {
        ATTEMPT.check(&self.format, self.version)?;
        self.lesson.check().map_err(|error| error.inside(Cause::InLesson))?;
        let times = self.actions.iter().map(|&(step, _)| step).chain([self.steps]);
        require(self.steps <= MOST_STEPS, Cause::TooLong)?;
        require(times.is_sorted() && self.start_step <= self.steps, Cause::OutOfOrder)?;
        require(self.geometry.sections.len() == self.result.stitches.len(), Cause::SectionMissing)
    }

    /// With a student's name in it, unless none is typed or it has one.
    pub fn signed(mut self, typed: &str) -> Self {
        if self.student.is_none() {
            self.student = Some(typed.to_owned());
            self.student = self.name();
        }
        self
    }

    /// The student's name on one line.
    pub fn name(&self) -> Option<String> {
        let words = self.student.as_ref()?.split(|sign: char| sign.is_whitespace() || sign.is_control());
        let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        Some(String::from_iter(line.chars().take(MOST_NAME))).filter(|name| !name.is_empty())
    }

    /// Version 1 holds the marks as they were before failing work lost its share.
    pub(super) fn has_marks_before_failing(&self) -> bool {
        self.version == 1
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an attempt is plain data")
    }

    pub fn study(&self) -> Study {
        Study { lesson: self.lesson.clone(), mode: self.mode, start_step: self.start_step, effort: self.effort }
    }

    pub fn recording(&self) -> Recording {
        Recording { settings: self.lesson.settings(), actions: self.actions.clone(), steps: self.steps }
    }

    /// Whether the student has done anything.
    pub fn is_begun(&self) -> bool {
        self.actions.last().is_some_and(|&(at, _)| at >= self.start_step)
    }

    /// Whether it is begun, and the student has more to do.
    pub fn is_unfinished(&self) -> bool {
        self.is_begun() && if self.lesson.tour.is_empty() { self.result.is_short() } else { !self.study().has_toured() }
    }

    pub fn passed(&self) -> bool {
        self.lesson.is_passed_by(&self.result)
    }
}
