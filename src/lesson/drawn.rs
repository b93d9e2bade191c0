//! For tests: lessons that are drawn by seed from all that the teacher's form offers.

use super::Lesson;
use crate::error::SettingError;
use crate::procedure::materials::{Material, NeedleKind, Size};
use crate::procedure::{Choice, MOST_STITCHES, Site, Technique};
use serde_json::json;

fn one_of<C: Choice>(random: &mut fastrand::Rng) -> C {
    C::ALL[random.u32(..C::ALL.len() as u32) as usize]
}

/// Each further stitch is half as likely as the last. It fails if the form would refuse the lesson.
pub fn drawn(seed: u64) -> Result<Lesson, SettingError> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let (technique, count) =
        (one_of::<Technique>(random), (1..MOST_STITCHES).take_while(|_| random.bool()).count() + 1);
    let others = if technique.spans_wound() { Technique::default() } else { technique };
    let stitches = std::iter::repeat_n(others, count - 1).chain([technique]);
    let mut wound = json!({ "length_mm": random.u32(20..=50), "width_mm": random.u32(2..=15) });
    let (kind, lines_deg, curve_deg) = (random.u8(..4), random.i32(-90..=90), random.i32(-60..=60));
    match kind {
        0 => (wound["kind"], wound["curve_deg"]) = ("laceration".into(), curve_deg.into()),
        1 => wound["lesion_mm"] = random.u32(2..=6).into(),
        _ => {}
    }
    wound["tension_lines_deg"] = (kind < 3).then_some(lines_deg).into();
    let removal = !technique.is_buried && count == 1 && kind != 1 && random.u8(..4) == 0;
    let at_mm = (removal && !technique.spans_wound()).then_some(0);
    let stitches = stitches.map(|one| json!({ "technique": one, "placed": removal, "at_mm": at_mm }));
    let file = json!({
        "format": super::LESSON.name,
        "version": super::LESSON.version,
        "id": format!("drawn-{seed}"),
        "title": "Drawn",
        "site": one_of::<Site>(random),
        "wound": wound,
        "removal": removal,
        "suture": {
            "material": one_of::<Material>(random),
            "size": one_of::<Size>(random),
            "needle": one_of::<NeedleKind>(random),
        },
        "stitches": Vec::from_iter(stitches),
        "close_wound": count > 2 && random.bool(),
    });
    let lesson = Lesson::read(&file.to_string())?;
    lesson.check_feasible().map(|()| lesson)
}
