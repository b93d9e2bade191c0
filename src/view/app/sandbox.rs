//! What a student may change in the sandbox.

use super::App;
use crate::error::{Cause, Noun, SettingError};
use crate::lesson::{Lesson, Mode, Planned, Typed};
use crate::procedure::{Choice, Range, Settings, Site, Technique, WoundKind};
use serde::Deserialize;

/// The sandbox's form, as it was typed.
#[derive(Default, Deserialize)]
pub struct Excision {
    pub site: String,
    pub length: String,
    pub width: String,
    /// Each of these may be left out or blank.
    #[serde(default)]
    pub kind: String,
    #[serde(default)]
    pub curve: String,
    #[serde(default)]
    pub lines: String,
    #[serde(default)]
    pub lesion: String,
}

impl App {
    /// Starts the sandbox again on another wound. Bad settings leave the present one alone.
    pub fn excise(&mut self, typed: &Excision) -> Result<(), SettingError> {
        let mut lesson = self.sandbox()?;
        let number = |name, range: Range, text: &str| {
            range.parse(text).map_err(|error| {
                error.inside(|cause| match *cause {
                    Cause::OutOfRange(_, least, most, given) => Cause::WoundOutOfRange(name, least, most, given),
                    other => other,
                })
            })
        };
        lesson.wound.length_mm = number(Noun::Length, Settings::WOUND_LENGTH, &typed.length)?;
        lesson.wound.width_mm = number(Noun::Width, Settings::WOUND_WIDTH, &typed.width)?;
        let optional =
            |name, range, text: &str| (!text.trim().is_empty()).then(|| number(name, range, text)).transpose();
        lesson.wound.curve_deg = optional(Noun::Curve, Settings::WOUND_CURVE, &typed.curve)?.unwrap_or_default();
        lesson.wound.tension_lines_deg = optional(Noun::Lines, Settings::TENSION_LINES, &typed.lines)?;
        lesson.wound.lesion_mm = optional(Noun::Lesion, Settings::LESION, &typed.lesion)?;
        lesson.wound.kind =
            Typed(if typed.kind.is_empty() { WoundKind::default() } else { WoundKind::parse(&typed.kind)? });
        lesson.site = Typed(Site::parse(&typed.site)?);
        lesson
            .stitches
            .iter()
            .try_for_each(|stitch| stitch.technique.0.check_suits(lesson.site.0, lesson.wound.kind.0))?;
        lesson.check()?;
        self.start_afresh(lesson)
    }

    /// Changes what the sandbox's guidance leads towards.
    pub fn practise(&mut self, technique: Technique) -> Result<(), SettingError> {
        let mut lesson = self.sandbox()?;
        technique.check_suits(lesson.site.0, lesson.wound.kind.0)?;
        lesson.stitches.truncate(1);
        lesson.stitches[0] = Planned { technique: Typed(technique), ..Default::default() };
        (self.session.study.lesson, self.session.ledger.unsaved) = (lesson, true);
        self.session.take_stock();
        self.revision += 1;
        if self.session.study.mode == Mode::Watch { self.restart() } else { Ok(()) }
    }

    fn sandbox(&self) -> Result<Lesson, SettingError> {
        let lesson = Some(&self.session.study.lesson).filter(|lesson| lesson.sandbox && self.visitor.is_none());
        lesson.cloned().ok_or_else(|| SettingError::worded("only a sandbox can be changed"))
    }
}
