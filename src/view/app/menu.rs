//! Where the student stands in the course, and what they should do next.

use super::catalogue::Catalogue;
use super::keeping::attempt_key;
use super::storage::Storage;
use crate::lesson::{Attempt, Lesson, Mode, Progress};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    /// By a lesson's key, the modes that have work in hand.
    unfinished: BTreeMap<String, Vec<Mode>>,
    /// None once every lesson is passed.
    next: Option<(Errand, String, Mode)>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Errand {
    Start,
    CarryOn,
    TryAgain,
}

impl Menu {
    /// `open_key` is that of the lesson in hand.
    pub(super) fn of(progress: &Progress, storage: &Storage, assigned: Option<&Lesson>, open_key: &str) -> Self {
        let listed = Vec::from_iter(Catalogue::of(progress, assigned).0.into_iter().filter(|listed| !listed.earlier));
        let is_unfinished = |key: &str, mode| {
            let stored = storage.get(&attempt_key(key, mode));
            stored.is_some_and(|text| Attempt::read(&text).is_ok_and(|attempt| attempt.is_unfinished()))
        };
        let modes = |key: &str| {
            Vec::from_iter([Mode::Practise, Mode::Test].into_iter().filter(|&mode| is_unfinished(key, mode)))
        };
        let unfinished = BTreeMap::from_iter(listed.iter().map(|listed| (listed.key.clone(), modes(&listed.key))));

        let begun = |key: &str| {
            let failed =
                progress.tries(key).last().filter(|last| !last.mark.passed).map(|last| (Errand::TryAgain, last.mode));
            unfinished.get(key)?.first().map(|&mode| (Errand::CarryOn, mode)).or(failed)
        };
        let course = listed.iter().filter(|listed| !listed.lesson.sandbox);
        let in_hand = course
            .clone()
            .filter(|listed| listed.key == open_key)
            .find_map(|listed| Some((listed, begun(&listed.key)?)));
        // The introduction is not pressed on a student who has been set a lesson, or has passed one.
        let is_needless =
            |tours: bool| tours && (assigned.is_some() || progress.best.keys().any(|key| progress.has_passed(key)));
        let mut open = course.filter(|listed| !progress.has_passed(&listed.key));
        let first =
            open.find(|listed| !is_needless(!listed.lesson.tour.is_empty() && Some(&listed.lesson) != assigned));
        let next = in_hand.or(first.map(|listed| {
            (listed, begun(&listed.key).unwrap_or((Errand::Start, listed.lesson.mode_for(Mode::Practise))))
        }));
        Self { next: next.map(|(listed, (errand, mode))| (errand, listed.key.clone(), mode)), unfinished }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{Memory, load, pass_time};
    use crate::lesson::{Best, Mode};
    use crate::view::controls::Control;
    use serde_json::json;

    #[test]
    fn it_leads_from_the_first_lesson_to_unfinished_work_and_after_a_fail_to_another_try() {
        let memory = Memory::default();
        let mut app = load(&memory, None);
        assert_eq!(
            json!([json!(app.overview())["first_visit"], json!(app.menu())["next"]]),
            json!([true, ["start", "introduction", "practise"]])
        );

        app.choose("interrupted", Mode::Test).unwrap();
        app.session.control(Control::FoldLeft, 0.0);
        pass_time(&mut app, 1);
        let menu = json!(app.menu());
        assert_eq!(
            json!([menu["unfinished"]["interrupted"], menu["next"]]),
            json!([["test"], ["carry-on", "interrupted", "test"]])
        );

        app.choose("knot-tying", Mode::Practise).unwrap();
        for (passed, ended_at, next) in
            [(false, 10, json!(["try-again", "knot-tying", "practise"])), (true, 20, menu["next"].clone())]
        {
            let mark = Best { passed, score: 40 };
            app.progress.record("knot-tying", Mode::Practise, mark);
            (0..2).for_each(|_| app.progress.note_try("knot-tying", Mode::Practise, mark, ended_at));
            app.save_progress();
            assert_eq!(json!(app.menu())["next"], next);
        }
        let later = load(&memory, None);
        assert!(json!(later.overview())["first_visit"] == false && later.progress.tries("knot-tying").len() == 2);
    }
}
