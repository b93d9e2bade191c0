//! Watch mode with no page, for the command and for the teacher's page.

use super::Session;
use crate::assess::Fault;
use crate::error::SettingError;
use crate::lesson::{Attempt, Lesson, Mode, Study};
use crate::procedure::Technique;
use crate::scenes::{Report, SetLesson};
use crate::sim::STEPS_PER_SECOND;
use serde::Serialize;
use serde_json::json;

/// For saying how far it has got: what a stitch usually takes, and a running one.
const USUAL_S: [u32; 2] = [80, 240];

/// How a lesson's demonstration went.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Demonstrated {
    finished: bool,
    passed: bool,
    score: u32,
    faults: Vec<Fault>,
    recognised: Vec<Technique>,
}

impl Demonstrated {
    /// `progress` is told the share that is done, once for each second that is simulated.
    pub(crate) fn of(lesson: Lesson, mut progress: impl FnMut(f64)) -> Result<(Self, Session), SettingError> {
        let usual_s: u32 =
            lesson.stitches.iter().map(|stitch| USUAL_S[usize::from(stitch.technique.0.spans_wound())]).sum();
        let mut tell = |session: &Session| {
            let steps = session.operation.recording().steps;
            if steps.is_multiple_of(STEPS_PER_SECOND) {
                progress((f64::from(steps / STEPS_PER_SECOND) / f64::from(usual_s)).min(0.99));
            }
        };
        // A study falls back to another mode if the lesson offers no Watch.
        let mut session = Session::new(Study { mode: Mode::Watch, ..Study::new(lesson, Mode::default()) })?;
        while session.hurry() {
            tell(&session);
        }
        let prepared = session.operation.field().stitch_places().len() == session.study.lesson.prepared().count();
        while session.step() {
            tell(&session);
        }
        let (finished, result) = (prepared && session.notice.is_none(), session.study.assess(&session.operation));
        let passed = session.study.lesson.is_passed_by(&result);
        Ok((
            Self { finished, passed, score: result.score, faults: result.faults(), recognised: result.recognised() },
            session,
        ))
    }
}

/// Demonstrates a lesson from start to finish, and grades the result.
pub fn demonstrate_lesson(SetLesson(lesson): SetLesson) -> Result<Report, SettingError> {
    let (Demonstrated { finished, passed, score, faults, recognised }, session) = Demonstrated::of(lesson, |_| ())?;
    let attempt = Attempt::of(&session.study, &session.operation);
    let measurements = [
        ("finished", finished.into()),
        ("passed", passed.into()),
        ("score", score.into()),
        ("faults", json!(faults)),
        ("recognised", json!(recognised)),
    ];
    Ok(Report::of_wound(session.operation, measurements).with_attempt(attempt))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::drawn::drawn;

    /// The seeds whose lessons were accepted, each with whether it finished and whether it passed with no fault.
    fn demonstrate(seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = (u64, bool, bool)> {
        seeds.filter_map(|seed| {
            let lesson = drawn(seed).inspect_err(|why| println!("{seed}: refused: {why}")).ok()?;
            let (brief, (shown, session)) = (lesson.brief(), Demonstrated::of(lesson, |_| ()).unwrap());
            println!("{seed}: {shown:?}, {} undone: {brief}", session.study.effort.undos);
            Some((seed, shown.finished, shown.passed && shown.faults.is_empty()))
        })
    }

    #[test]
    fn a_teachers_lesson_under_tension_passes_with_no_fault() {
        let file = r#"{ "format": "deepstitch-lesson", "version": 2, "id": "wide", "title": "Wide",
            "wound": { "length_mm": 27, "width_mm": 9 }, "suture": { "size": "3-0", "needle": "SH" },
            "stitches": [{ "technique": "set-back" }] }"#;
        let (shown, _) = Demonstrated::of(Lesson::read(file).unwrap(), |_| ()).unwrap();
        assert!(shown.finished && shown.passed && shown.faults.is_empty(), "{shown:?}");
    }

    #[test]
    #[ignore = "long"]
    fn ordinary_stitches_on_the_skin_pass_with_no_fault_at_every_site() {
        let cut = |mm: u32, deg: u32| json!({ "kind": "laceration", "length_mm": mm, "tension_lines_deg": deg });
        let ellipse = |length_mm: u32, width_mm: u32| json!({ "length_mm": length_mm, "width_mm": width_mm });
        for (technique, site, wound, size, needle) in [
            ("interrupted", "face", ellipse(20, 6), "6-0", "P-3"),
            ("interrupted", "face", cut(20, 20), "6-0", "P-3"),
            ("interrupted", "forearm", cut(30, 20), "4-0", "P-3"),
            ("interrupted", "back", cut(30, 60), "3-0", "PS-2"),
            ("vertical-mattress", "abdomen", cut(30, 45), "4-0", "PS-2"),
            ("interrupted", "face", cut(48, 30), "2-0", "SH"),
            ("vertical-mattress", "face", ellipse(23, 4), "6-0", "PS-2"),
            ("vertical-mattress", "back", cut(40, 70), "3-0", "PS-2"),
            ("vertical-mattress", "abdomen", ellipse(30, 10), "3-0", "PS-2"),
            ("vertical-mattress", "abdomen", ellipse(21, 9), "3-0", "PS-2"),
            ("vertical-mattress", "face", cut(29, 45), "2-0", "P-3"),
            ("horizontal-mattress", "abdomen", ellipse(36, 5), "4-0", "P-3"),
            ("horizontal-mattress", "back", ellipse(36, 4), "3-0", "P-3"),
        ] {
            let file = json!({
                "format": "deepstitch-lesson", "version": 2, "id": "usual", "title": "Usual", "site": site, "wound": wound,
                "suture": { "material": "nylon", "size": size, "needle": needle }, "stitches": [{ "technique": technique }],
            });
            let (shown, _) = Demonstrated::of(Lesson::read(&file.to_string()).unwrap(), |_| ()).unwrap();
            assert!(shown.finished && shown.passed && shown.faults.is_empty(), "{file}: {shown:?}");
        }
    }

    #[test]
    #[ignore = "long"]
    fn a_stitch_on_the_skin_beside_another_passes_with_no_fault() {
        let cut = |mm: u32, deg: u32| json!({ "kind": "laceration", "length_mm": mm, "tension_lines_deg": deg });
        let (deep, skin, mattress) = ("simple-buried", "interrupted", "vertical-mattress");
        let layers = [(deep, 2.5), (deep, -2.5), (skin, -6.0)];
        for (site, wound, size, needle, stitches) in [
            ("back", cut(26, 50), "3-0", "PS-2", &[(mattress, 0.0), (mattress, 6.6)][..]),
            ("face", cut(20, 20), "6-0", "P-3", &[(skin, 0.0), (skin, -4.7)]),
            ("face", json!({ "length_mm": 22, "width_mm": 7 }), "5-0", "P-3", &layers),
        ] {
            let stitches = stitches.iter().map(|(technique, at_mm)| json!({ "technique": technique, "at_mm": at_mm }));
            let file = json!({
                "format": "deepstitch-lesson", "version": 2, "id": "beside", "title": "Beside", "site": site, "wound": wound,
                "suture": { "material": "nylon", "size": size, "needle": needle }, "stitches": Vec::from_iter(stitches),
            });
            let (shown, _) = Demonstrated::of(Lesson::read(&file.to_string()).unwrap(), |_| ()).unwrap();
            assert!(shown.finished && shown.passed && shown.faults.is_empty(), "{file}: {shown:?}");
        }
    }

    /// `DEEPSTITCH_SEEDS=FIRST,COUNT` draws others.
    #[test]
    #[ignore = "a soak"]
    fn soak_of_the_drawn_lessons_that_are_accepted_95_in_100_pass_with_no_fault() {
        let seeds = std::env::var("DEEPSTITCH_SEEDS").unwrap_or("1000,100".into());
        let [first, count] = seeds.split_once(',').map(|(a, b)| [a, b].map(|text| text.parse().unwrap())).unwrap();
        let shown = Vec::from_iter(demonstrate(first..).take(count as usize));
        let stuck = Vec::from_iter(shown.iter().filter(|(_, finished, _)| !finished).map(|(seed, ..)| seed));
        let clean = shown.iter().filter(|(.., clean)| *clean).count() as u64;
        println!("{clean} of {count} are clean, and {} were refused", shown[shown.len() - 1].0 + 1 - first - count);
        assert!(stuck.is_empty() && 100 * clean >= 95 * count, "{stuck:?} did not finish");
    }
}
