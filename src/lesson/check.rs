//! The rules that a lesson must keep.

use super::format::{Aid, LESSON, Lesson, Mode, PASS_MARK, Planned};
use super::typed::Typed;
use crate::assess::Fault;
use crate::error::{Cause, SettingError, require};
use crate::procedure::{Choice, MOST_STITCHES, Range, TIP_MARGIN_MM, WoundKind};
use serde::Serialize;
use serde_json::Value;

pub const MOST_ID: usize = 60;
pub const MOST_TITLE: usize = 100;
pub const MOST_SUMMARY: usize = 600;
/// Any closer, and the needle has no room beside a knot.
pub const CLOSEST_MM: f64 = 3.5;
/// Decimals are not exact: 4.1 - 0.6 is a hair under 3.5.
pub const ROUNDING_MM: f64 = 1e-9;
/// Each takes the page some time to simulate.
const MOST_PREPARED: usize = 5;

/// A lesson, as the teacher's page needs it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    /// Without its defaults, and with them.
    #[cfg_attr(test, ts(type = "object"))]
    brief: Value,
    whole: Lesson,
    /// The same for lessons that ask, help and mark alike.
    edition: String,
    graded: bool,
    /// Why it should not be handed out, though it can be opened.
    #[cfg_attr(test, ts(type = "Error | null"))]
    infeasible: Option<SettingError>,
}

impl Checked {
    pub fn of(lesson: Lesson) -> Self {
        let graded = Mode::ALL.iter().any(|&mode| lesson.is_graded_in(mode));
        let infeasible = lesson.check_feasible().err();
        Self { brief: lesson.brief(), edition: lesson.edition(), graded, infeasible, whole: lesson }
    }
}

impl Lesson {
    pub fn check(&self) -> Result<(), SettingError> {
        LESSON.check(&self.format, self.version)?;
        let plain = self.id.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_".contains(sign));
        require(plain && (1..=MOST_ID).contains(&self.id.len()), Cause::BadId(MOST_ID))?;
        require((1..=MOST_TITLE).contains(&self.title.trim().chars().count()), Cause::BadTitle(MOST_TITLE))?;
        require(self.summary.chars().count() <= MOST_SUMMARY, Cause::LongSummary(MOST_SUMMARY))?;
        // XML cannot hold these, even escaped.
        let unwritable = |sign: char| sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}');
        let writable = !self.title.contains(unwritable) && !self.summary.contains(unwritable);
        require(writable, Cause::ControlCharacters)?;
        self.wound.check()?;
        PASS_MARK.check(f64::from(self.pass_mark))?;
        self.limits.check()?;
        self.check_teaching()?;
        let counted = (1..=MOST_STITCHES).contains(&self.stitches.len());
        require(counted, Cause::StitchCount(MOST_STITCHES, self.stitches.len()))?;
        require(self.prepared().count() <= MOST_PREPARED, Cause::ManyPlaced(MOST_PREPARED))?;
        let work = self.stitches.iter().any(|stitch| !stitch.placed || stitch.fault.is_some());
        require(work || self.removal, Cause::NothingToDo)?;
        let (is_sound, is_on_skin) =
            (!self.has_planted_fault(), self.stitches.iter().any(|stitch| !stitch.technique.0.is_buried));
        require(
            !self.removal || !work && is_sound && is_on_skin && !self.sandbox && !self.close_wound,
            Cause::NotForRemoval,
        )?;
        let is_unplaced = self.stitches.iter().all(|stitch| !stitch.placed && stitch.at_mm.is_none());
        let is_plain = self.wound.kind.0 == WoundKind::Ellipse && self.wound.curve_deg == 0.0 && self.tour.is_empty();
        require(self.wound.lesion_mm.is_none() || is_unplaced && is_plain && !self.knot_board, Cause::NotForLesion)?;
        let is_one_knot =
            matches!(self.stitches[..], [stitch] if stitch.technique.0.is_plain_on_skin() && !stitch.placed);
        let suits_board = is_one_knot && !self.close_wound && !self.sandbox && self.tour.is_empty();
        require(suits_board || !self.knot_board, Cause::NotForBoard)?;
        (0..self.stitches.len()).try_for_each(|index| {
            self.check_stitch(index).map_err(|error| error.inside(|cause| Cause::InStitch(index + 1, cause)))
        })
    }

    fn check_teaching(&self) -> Result<(), SettingError> {
        require(!self.modes.is_empty(), Cause::NoModes(Mode::words()))?;
        require(!self.graded.contains(&Typed(Mode::Watch)), Cause::WatchGraded)?;
        let followable = self.gives(Aid::Section) || !self.gives(Aid::Guidance);
        require(followable, Cause::GuidanceWithoutSection)?;
        require(self.tour.is_empty() || Aid::ALL.iter().all(|&aid| self.gives(aid)), Cause::TourWithoutAids)
    }

    fn check_stitch(&self, index: usize) -> Result<(), SettingError> {
        let (stitch, half_span) = (&self.stitches[index], |stitch: &Planned| stitch.technique.0.span_mm() / 2.0);
        let reach = self.wound.length_mm / 2.0 - TIP_MARGIN_MM - half_span(stitch);
        stitch.technique.0.check_suits(self.site.0, self.wound.kind.0)?;
        require(stitch.placed || stitch.fault.is_none(), Cause::FaultNotPlaced)?;
        if let Some(Typed(unseen)) =
            stitch.fault.filter(|Typed(fault)| *fault == Fault::Blunted || fault.is_of_removal())
        {
            return Err(Cause::UnseenFault(unseen.word()).into());
        }
        self.recipe_as_placed(stitch)?;
        if stitch.technique.0.spans_wound() {
            require(index + 1 == self.stitches.len(), Cause::RunNotLast(stitch.technique.0.word()))?;
            return require(stitch.at_mm.is_none(), Cause::RunHasPlace(stitch.technique.0.word()));
        }
        let Some(at) = stitch.at_mm else { return require(!stitch.placed, Cause::NoPlace) };
        Range::new("at_mm", 0.0, -reach, reach).check(if at.abs() - reach < ROUNDING_MM {
            at.clamp(-reach, reach)
        } else {
            at
        })?;
        let closest_mm = |other: &Planned| CLOSEST_MM + half_span(stitch) + half_span(other);
        let crowds = |other: &&Planned| other.at_mm.is_some_and(|y| (y - at).abs() < closest_mm(other) - ROUNDING_MM);
        let crowding = self.stitches[..index].iter().find(crowds);
        crowding.map_or(Ok(()), |other| Err(Cause::Crowded(closest_mm(other).to_string()).into()))
    }
}
