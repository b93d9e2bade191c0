//! What no hands could do. It is asked of a lesson as it is written, and never of one that has been stored or handed out.

use super::check::{CLOSEST_MM, ROUNDING_MM};
use super::format::{Lesson, Planned};
use crate::assess::MOST_SPACING_MM;
use crate::error::{Cause, SettingError, require};
use crate::procedure::load::{PULL_PER_CLOSING, closing_n};
use crate::procedure::materials::{NeedleKind, Packet, Size};
use crate::procedure::spacing::UNSEWN_MM;
use crate::procedure::{Choice, SAFE_SHARE, TIP_MARGIN_MM};
use crate::sim::instrument::MAX_FORCE_N;

/// A buried bite needs dermis above and below the needle, so its wire may fill no more than this share of the skin.
const WIRE_SHARE: f64 = 0.5;
/// A running thread is tightened through all its bites at once, and their friction leaves it no more closing force than this.
const RUNNING_CLOSES_N: f64 = 1.6;

fn tenths(value: f64) -> String {
    format!("{value:.1}")
}

impl Lesson {
    pub fn check_feasible(&self) -> Result<(), SettingError> {
        if self.knot_board {
            return Ok(());
        }
        self.check_spacing()?;
        self.check_needle()?;
        self.check_load()
    }

    pub(super) fn tied_one_by_one(&self) -> impl Iterator<Item = &Planned> {
        self.stitches.iter().filter(|stitch| !stitch.technique.0.spans_wound())
    }

    fn check_spacing(&self) -> Result<(), SettingError> {
        let (count, length) = (self.tied_one_by_one().count(), self.settings().as_usually_cut().wound_length_mm);
        let span = self.tied_one_by_one().map(|stitch| stitch.technique.0.span_mm()).sum::<f64>() / count.max(1) as f64;
        let room = ((length - 2.0 * TIP_MARGIN_MM - span + ROUNDING_MM) / (CLOSEST_MM + span)) as usize + 1;
        require(count <= room, Cause::NoRoom(room, length.to_string(), count))?;
        let needed = ((length - 2.0 * UNSEWN_MM) / (MOST_SPACING_MM + span) - ROUNDING_MM).ceil() as usize;
        let must_shut = self.close_wound && !self.sandbox && count == self.stitches.len();
        require(!must_shut || count >= needed, Cause::TooFewToShut(needed, length.to_string(), count))
    }

    fn check_needle(&self) -> Result<(), SettingError> {
        let (needle, site) = (self.suture.needle.0, self.site.0);
        let fits = |needle: &&NeedleKind| needle.shape().wire_mm <= WIRE_SHARE * site.skin_mm();
        let fitting = Vec::from_iter(NeedleKind::ALL.iter().filter(fits).map(|needle| needle.word())).join(", ");
        let is_buried = self.stitches.iter().any(|stitch| stitch.technique.0.is_buried);
        require(!is_buried || fits(&&needle), Cause::ThickNeedle(needle.word(), site.word(), fitting))
    }

    /// The first stitch bears the most, since it narrows the wound for the rest.
    fn check_load(&self) -> Result<(), SettingError> {
        let (wound, packet) = (self.settings().as_usually_cut().wound(), self.packet());
        let first = self.prepared().chain(&self.stitches).next().and_then(|stitch| stitch.at_mm).unwrap_or(0.0);
        let closing = closing_n(&wound, first, &[]);
        let is_run_alone = self.tied_one_by_one().next().is_none();
        require(
            !is_run_alone || closing <= RUNNING_CLOSES_N,
            Cause::RunOverloaded(tenths(closing), tenths(RUNNING_CLOSES_N)),
        )?;
        let pull_n = PULL_PER_CLOSING * closing;
        require(pull_n <= MAX_FORCE_N, Cause::TooTight(tenths(pull_n), MAX_FORCE_N.to_string()))?;
        let bears = |&size: &Size| pull_n <= SAFE_SHARE * Packet { size, ..packet }.thread().knot_pull_n;
        let finest = Size::ALL.iter().copied().find(bears).unwrap_or(packet.size);
        require(bears(&packet.size), Cause::WeakThread(packet.size.word(), tenths(pull_n), finest.word()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn refusal(fields: Value) -> Option<String> {
        let mut file = json!({ "format": "deepstitch-lesson", "version": 2, "id": "a", "title": "A" });
        file["stitches"] = json!([{ "technique": "simple-buried" }]);
        file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        Lesson::read(&file.to_string()).unwrap().check_feasible().err().map(|error| error.to_string())
    }

    #[test]
    fn what_cannot_be_done_is_refused_with_what_to_change_and_still_opens() {
        let (wide, run) = (json!({ "width_mm": 10 }), json!([{ "technique": "subcuticular" }]));
        for (fields, advice) in [
            (json!({ "wound": wide, "suture": { "size": "6-0" } }), "use 4-0"),
            (json!({ "wound": { "width_mm": 15 }, "site": "back", "suture": { "size": "2-0" } }), "narrower"),
            (json!({ "wound": wide, "stitches": run }), "deep stitches"),
            (json!({ "site": "forearm", "suture": { "needle": "SH" } }), "use P-3"),
            (json!({ "close_wound": true }), "3 stitches or more"),
        ] {
            assert!(refusal(fields.clone()).is_some_and(|why| why.contains(advice)), "{:?}", refusal(fields));
        }
    }

    #[test]
    fn ordinary_excisions_are_accepted() {
        for (site, width_mm, size) in
            [("abdomen", 15, "3-0"), ("abdomen", 10, "4-0"), ("face", 6, "6-0"), ("back", 10, "3-0")]
        {
            let wound = json!({ "length_mm": (3 * width_mm).max(20), "width_mm": width_mm });
            assert_eq!(refusal(json!({ "site": site, "wound": wound, "suture": { "size": size } })), None);
        }
        assert!(super::super::course().iter().all(|lesson| lesson.check_feasible().is_ok()));
    }
}
