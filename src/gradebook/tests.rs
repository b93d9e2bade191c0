//! A class's files, as they are really handed in.

use super::{Check, Gradebook};
use crate::lesson::{Lesson, course};
use crate::procedure::PHYSICS;
use serde_json::{Value, json};

const PASSED: &str = include_str!("../../tests/data/attempt-3-physics-13.json");
const FAILED: &str = include_str!("../../tests/data/attempt-1.json");

fn lesson() -> Lesson {
    course().into_iter().find(|lesson| lesson.id == "simple-buried").unwrap()
}

/// A pass that loses `lost` marks for handling. Each `number` has actions of its own.
fn attempt(number: u32, student: Option<&str>, lost: u32) -> Value {
    let mut file: Value = serde_json::from_str(PASSED).unwrap();
    (file["physics"], file["student"], file["actions"][0][1]["y_mm"]) = (PHYSICS.into(), student.into(), number.into());
    (file["result"]["score"], file["result"]["marks"][2]) = ((100 - lost).into(), (15 - lost).into());
    file
}

fn changed(mut file: Value, pointer: &str, value: impl Into<Value>) -> Value {
    *file.pointer_mut(pointer).unwrap() = value.into();
    file
}

fn loose(files: &[(&str, Value)]) -> Gradebook {
    let mut book = Gradebook::default();
    files.iter().for_each(|(name, file)| book.add(name, None, Ok(&file.to_string())));
    book
}

fn column(book: &Gradebook, table: &str, pointers: &[&str]) -> Value {
    let cells = |line: &Value| Vec::from_iter(pointers.iter().map(|pointer| line.pointer(pointer).cloned()));
    json!(Vec::from_iter(json!(book.sheet(&lesson()))[table].as_array().unwrap().iter().map(cells)))
}

#[test]
fn each_student_has_one_row_and_every_other_file_has_its_reason() {
    let anns = |number| attempt(number, Some("Ann Lee"), 0);
    let other_lesson = changed(changed(anns(6), "/lesson/id", "week-2"), "/lesson/site", "back");
    let mut book = loose(&[
        ("worse.json", attempt(1, Some("Ann Lee"), 9)),
        ("best.json", attempt(2, Some(" ann  LEE"), 3)),
        ("best (1).json", attempt(2, Some(" ann  LEE"), 3)),
        ("shown.json", changed(anns(3), "/effort/steps_shown", 17)),
        ("watched.json", changed(anns(4), "/mode", "watch")),
        ("eased.json", changed(anns(5), "/lesson/limits/gap_mm", 2)),
        ("other.json", other_lesson),
        ("inflated.json", changed(anns(7), "/result/score", 250)),
        ("late-start.json", changed(anns(8), "/start_step", 600)),
        ("Bo.json", changed(changed(attempt(9, None, 1), "/lesson/id", "renamed"), "/lesson/title", "Reworded")),
    ]);
    book.add("essay.txt", None, Ok("Dear"));
    let rows = column(&book, "rows", &["/student", "/result/score", "/counts"]);
    assert_eq!(rows, json!([["Ann Lee", 97, true], ["Bo", 99, true]]));
    let reasons = [
        "duplicate",
        "shown",
        "ungraded-mode",
        "changed-lesson",
        "other-lesson",
        "edited",
        "edited",
        "unread",
        "not-best",
    ];
    assert_eq!(column(&book, "aside", &["/reason"]), json!(reasons.map(|reason| [reason])));
}

#[test]
fn an_attempt_that_is_refuted_gives_way_to_the_next_best() {
    let mut book = loose(&[("a.json", attempt(1, Some("Ann"), 0)), ("b.json", attempt(2, Some("Ann"), 5))]);
    book.settle(0, Check::Refuted);
    book.accept(0, true);
    assert_eq!(column(&book, "rows", &["/result/score", "/check"]), json!([[95, "waiting"]]));
    assert_eq!(column(&book, "aside", &["/reason"]), json!([["refuted"]]));
}

#[test]
fn an_attempt_that_cannot_be_confirmed_counts_once_it_is_accepted() {
    let old = |number, student| changed(attempt(number, Some(student), 0), "/physics", PHYSICS - 1);
    let endless = changed(attempt(4, Some("Cy"), 0), "/steps", 200_000);
    let mut book =
        loose(&[("a", old(1, "Ann")), ("b", old(2, "Bo")), ("c", attempt(3, Some("Bo"), 8)), ("d", endless)]);
    let rows = |book: &Gradebook| column(book, "rows", &["/result/score", "/counts", "/check"]);
    assert_eq!(rows(&book), json!([[100, false, "other-physics"], [92, true, "waiting"], [100, false, "too-costly"]]));
    assert_eq!(column(&book, "aside", &["/reason"]), json!([["unconfirmed"]]));
    (0..2).for_each(|file| book.accept(file, true));
    assert_eq!(
        rows(&book),
        json!([[100, true, "other-physics"], [100, true, "other-physics"], [100, false, "too-costly"]])
    );
}

#[test]
fn work_that_is_passed_round_is_pointed_out() {
    let mut book = loose(&[
        ("Ann.json", attempt(1, None, 0)),
        ("Bo.json", attempt(1, None, 0)),
        ("x.json", attempt(1, Some("Cy"), 0)),
    ]);
    assert_eq!(column(&book, "rows", &["/student", "/sameActionsAs"]), json!([["Ann", "Cy"], ["Cy", "Ann"]]));
    assert_eq!(column(&book, "aside", &["/student", "/reason", "/detail"]), json!([["Bo", "copy", "Ann.json"]]));
    book.accept(1, true);
    assert_eq!(column(&book, "aside", &[]), json!([]));
}

#[test]
fn a_fault_is_counted_once_for_each_student_who_made_it() {
    let failed = |seconds: u32| changed(serde_json::from_str(FAILED).unwrap(), "/effort/seconds", seconds);
    let book = loose(&[
        ("Ann.json", failed(1)),
        ("Ann (1).json", failed(2)),
        ("Bo.json", failed(3)),
        ("Bo (2).json", attempt(1, None, 0)),
    ]);
    assert_eq!(json!(book.sheet(&lesson()))["faults"][0], json!(["upside-down", 2]));
}

#[test]
fn students_are_told_apart_in_each_kind_of_zip() {
    let usual = "deepstitch-simple-buried-attempt.json";
    let zips: [&[(&str, Option<&str>, &str)]; 11] = [
        &[("MED_101_2025_Fall/Ann/a.json", Some("Ann"), "Ann"), ("MED_101_2025_Fall/Bo/b.json", Some("Bo"), "Bo")],
        &[
            ("Week 3/attempt.json", Some("Ann"), "Ann"),
            ("Week 3/attempt (1).json", None, "class.zip/Week 3/attempt (1).json"),
        ],
        &[("@", None, "class")],
        &[
            ("A/Ann.json", None, "A/Ann"),
            ("A/Bo.json", None, "A/Bo"),
            ("Cy/first try.json", None, "Cy"),
            ("Cy/try 2.json", None, "Cy"),
        ],
        &[("2021001/a.json", Some("王伟"), "王伟 (2021001)"), ("2021002/a.json", Some("王伟"), "王伟 (2021002)")],
        &[("./作业/学生甲/attempt.json", None, "学生甲"), ("作业\\学生乙\\attempt.json", None, "学生乙")],
        &[("week 3/Ann/@", None, "Ann")],
        &[("class/Ann.json", None, "Ann"), ("class/Bo-@", None, "Bo"), ("class/@", Some("Cy"), "Cy")],
        &[("A/Ann/1.json", None, "Ann Lee"), ("A/Ann/2.json", Some("Ann Lee"), "Ann Lee"), ("B/Ann/@", None, "B/Ann")],
        &[
            ("Wang Wei_12_assignsubmission_file/@", Some("王伟"), "王伟 (12)"),
            ("Wang Wei_13_assignsubmission_file/@", Some("王伟"), "王伟 (13)"),
            ("Ann Lee_14_assignsubmission_file_@", None, "Ann Lee"),
        ],
        &[("leeann_1201_55501_@", None, "leeann"), ("leeann_LATE_1201_55502_try.json", None, "leeann")],
    ];
    for files in zips {
        let mut book = Gradebook::default();
        book.add("class.zip", Some("index.html"), Ok("<p>"));
        for (number, (path, typed, _)) in (1..).zip(files) {
            book.add("class.zip", Some(&path.replace('@', usual)), Ok(&attempt(number, *typed, 0).to_string()));
        }
        assert_eq!(super::students::students(&book.files)[1..], Vec::from_iter(files.iter().map(|file| file.2)));
    }
}
