//! The rules that a lesson must keep, each with the message that says how it broke them.

use super::format::{Aid, LENGTH, LESSON, Lesson, Mode, PASS_MARK, Planned, WIDTH};
use super::typed::Typed;
use crate::procedure::{Choice, MOST_STITCHES, Range, SettingError, TIP_MARGIN_MM};

pub const MOST_ID: usize = 60;
pub const MOST_TITLE: usize = 100;
pub const MOST_SUMMARY: usize = 600;
/// Any closer, and the needle has no room beside a knot.
const CLOSEST_MM: f64 = 3.5;
/// Decimals are not exact: 4.1 - 0.6 is a hair under 3.5.
const ROUNDING_MM: f64 = 1e-9;
/// Each takes the page some time to simulate.
const MOST_PREPARED: usize = 5;

fn require(holds: bool, otherwise: impl Into<String>) -> Result<(), SettingError> {
    if holds { Ok(()) } else { Err(SettingError(otherwise.into())) }
}

impl Lesson {
    pub fn check(&self) -> Result<(), SettingError> {
        LESSON.check(&self.format, self.version)?;
        let plain = self.id.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_".contains(sign));
        require(
            plain && (1..=MOST_ID).contains(&self.id.len()),
            format!("id must be 1 to {MOST_ID} letters, digits, hyphens or underscores"),
        )?;
        require(
            (1..=MOST_TITLE).contains(&self.title.trim().chars().count()),
            format!("title must be 1 to {MOST_TITLE} characters"),
        )?;
        require(
            self.summary.chars().count() <= MOST_SUMMARY,
            format!("summary may be up to {MOST_SUMMARY} characters"),
        )?;
        // XML cannot hold these, even escaped.
        let unwritable = |sign: char| sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}');
        let writable = !self.title.contains(unwritable) && !self.summary.contains(unwritable);
        require(writable, "title and summary must have no control characters")?;
        LENGTH.check(self.wound.length_mm)?;
        WIDTH.check(self.wound.width_mm)?;
        PASS_MARK.check(f64::from(self.pass_mark))?;
        self.limits.check()?;
        self.check_teaching()?;
        let counted = (1..=MOST_STITCHES).contains(&self.stitches.len());
        require(counted, format!("stitches must list 1 to {MOST_STITCHES} stitches, not {}", self.stitches.len()))?;
        require(self.prepared().count() <= MOST_PREPARED, format!("up to {MOST_PREPARED} stitches may be placed"))?;
        let work = self.stitches.iter().any(|stitch| !stitch.placed || stitch.fault.is_some());
        require(work, "every stitch is placed and has no fault, which leaves the student nothing to do")?;
        (0..self.stitches.len()).try_for_each(|index| {
            self.check_stitch(index).map_err(|cause| SettingError(format!("stitch {}: {cause}", index + 1)))
        })
    }

    /// What is asked of a lesson as it is written, and not of one that has been stored or handed out.
    pub fn check_feasible(&self) -> Result<(), SettingError> {
        let (count, length) = (self.stitches.iter().filter(|stitch| !stitch.runs()).count(), self.wound.length_mm);
        let room = ((length - 2.0 * TIP_MARGIN_MM + ROUNDING_MM) / CLOSEST_MM) as usize + 1;
        require(count <= room, format!("only {room} stitches fit in a wound of {length} mm, not {count}"))
    }

    fn check_teaching(&self) -> Result<(), SettingError> {
        require(!self.modes.is_empty(), format!("modes must have at least one of {}", Mode::words()))?;
        require(!self.graded.contains(&Typed(Mode::Watch)), "graded may list practise and test, but not watch")?;
        let followable = self.gives(Aid::Section) || !self.gives(Aid::Guidance);
        require(followable, "aids must list section if they list guidance, whose targets are in the section")?;
        require(self.tour.is_empty() || Aid::ALL.iter().all(|&aid| self.gives(aid)), "a tour needs all the aids")
    }

    fn check_stitch(&self, index: usize) -> Result<(), SettingError> {
        let (stitch, reach) = (&self.stitches[index], self.wound.length_mm / 2.0 - TIP_MARGIN_MM);
        stitch.technique.0.check_suits(self.site.0)?;
        require(stitch.placed || stitch.fault.is_none(), "a stitch with a fault must have \"placed\": true")?;
        stitch.recipe_as_placed()?;
        if stitch.runs() {
            require(index + 1 == self.stitches.len(), "a subcuticular stitch covers the wound, so it must come last")?;
            return require(stitch.at_mm.is_none(), "a subcuticular stitch runs the whole wound, so it takes no at_mm");
        }
        let Some(at) = stitch.at_mm else { return require(!stitch.placed, "a placed stitch needs at_mm") };
        Range::new("at_mm", 0.0, -reach, reach).check(if at.abs() - reach < ROUNDING_MM {
            at.clamp(-reach, reach)
        } else {
            at
        })?;
        let crowds = |other: &Planned| other.at_mm.is_some_and(|other| (other - at).abs() < CLOSEST_MM - ROUNDING_MM);
        require(!self.stitches[..index].iter().any(crowds), format!("it is within {CLOSEST_MM} mm of another"))
    }
}
