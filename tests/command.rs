//! The headless command, as a user's script would call it.

use std::process::{Command, Output};

fn deepstitch(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_deepstitch"))
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap()
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("run hung", "no scene \"hung\"; the scenes are puncture, hang"),
        ("run hang --set weight=1", "no setting \"weight\"; its settings are load_n"),
        ("run hang --set load_n=heavy", "load_n must be a number from 0.01 to 9, not \"heavy\""),
        ("run hang --set load_n=50", "from 0.01 to 9, not 50"),
        ("run hang --set load_n=NaN", "not NaN"),
        ("run hang --set load_n", "KEY=VALUE"),
        ("run hang --set load_n=1 --set load_n=2", "load_n is set twice"),
        ("run approximate --set wound_width_mm=16", "wound_width_mm must be a number from 2 to 15"),
        ("run hang --export nowhere/out.vtu", "there is no folder nowhere"),
        ("replay nothing.json", "cannot read nothing.json"),
        ("demonstrate close-wound", "no file or lesson \"close-wound\"; the course's lessons are introduction"),
        ("demonstrate simple-buried --attempt nowhere/a.json", "there is no folder nowhere"),
        ("run closure --set stitches=6 --set wound_length_mm=20", "6 stitches need a wound_length_mm of 27.6"),
        ("replay a.json --lesson week-9", "no file or lesson \"week-9\""),
        ("check .", ".: "),
        ("run stitch --set site=forearm --set technique=set-back", "too thin for set-back"),
        ("fly", "unrecognized subcommand"),
    ] {
        let output = deepstitch(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn a_scene_prints_one_object_and_exports_its_last_frame() {
    let output = deepstitch("run puncture --set push_limit_n=0.3 --export tented.vtu");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let text = std::fs::read_to_string(format!("{}/tented.vtu", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    let file = roxmltree::Document::parse(&text).unwrap();
    let array = |name: &str| -> Vec<f64> {
        let element = file.descendants().find(|element| element.attribute("Name") == Some(name)).unwrap();
        element.text().unwrap().split_whitespace().map(|value| value.parse().unwrap()).collect()
    };
    let (points, rest, radii) = (array("position"), array("rest"), array("radius"));
    let tissue = radii.iter().take_while(|&&radius| radius == 0.0).count();
    let deepest_dent = (0..tissue).map(|id| rest[3 * id + 2] - points[3 * id + 2]).fold(0.0, f64::max);
    assert!((deepest_dent / report["tent_mm"].as_f64().unwrap() - 1.0).abs() < 0.3);
    assert!(radii[tissue..].iter().all(|&radius| radius == 0.095) && rest[rest.len() - 2] == 450.0);

    let (types, connectivity) = (array("types"), array("connectivity"));
    let tets = types.iter().take_while(|&&kind| kind == 10.0).count();
    assert!(tets > 10_000 && types[tets..].iter().all(|&kind| kind == 3.0));
    let in_order: Vec<f64> = (tissue..radii.len() - 1).flat_map(|id| [id as f64, (id + 1) as f64]).collect();
    assert_eq!(connectivity[4 * tets..], in_order);
    assert_eq!(array("offsets").last(), Some(&(connectivity.len() as f64)));
}

fn printed(arguments: &str) -> serde_json::Value {
    serde_json::from_slice(&deepstitch(arguments).stdout).unwrap()
}

fn write(name: &str, text: impl AsRef<[u8]>) {
    std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), text).unwrap();
}

#[test]
fn a_lesson_is_checked_and_an_attempt_is_not_taken_for_one() {
    write("lesson.json", include_str!("../www/lessons/layered-closure.json"));
    assert_eq!(printed("check lesson.json")["lesson"]["limits"]["gap_mm"], 0.3);
    let wide = format!("\u{feff}{}", include_str!("../www/lessons/layered-closure.json"));
    write("wide.json", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(printed("check wide.json"), printed("check lesson.json"));
    let output = deepstitch("replay lesson.json");
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("not an attempt"));
}

#[test]
#[ignore = "a soak"]
fn soak_a_demonstrated_lesson_is_graded_and_its_attempt_replays() {
    write("short.json", include_str!("data/lesson-2.json"));
    let report = printed("demonstrate short.json --attempt short-attempt.json");
    assert!(report["finished"] == true && report["passed"] == true, "{report}");
    let replayed = printed("replay short-attempt.json");
    assert!(replayed["identical"] == true && replayed["recorded"]["score"] == report["score"], "{replayed}");
}

/// The browser's journeys replay true attempts.
#[test]
fn a_result_that_the_actions_do_not_lead_to_does_not_agree() {
    let mut attempt: serde_json::Value = serde_json::from_str(include_str!("data/attempt-1.json")).unwrap();
    attempt["actions"].as_array_mut().unwrap().truncate(2);
    attempt["steps"] = 200.into();
    write("forged.json", attempt.to_string());
    let report = printed("replay forged.json --export forged.vtu");
    assert!(report["agrees"] == false && report["identical"] == false, "{report}");
    assert!(report["recorded"]["faults"][0] == "upside-down" && report["replayed"]["score"] == 0, "{report}");
}

/// The first moments of a stored attempt, with one value changed.
fn write_changed(name: &str, pointer: &str, value: impl Into<serde_json::Value>) {
    let mut attempt: serde_json::Value = serde_json::from_str(include_str!("data/attempt-1.json")).unwrap();
    attempt["actions"].as_array_mut().unwrap().truncate(1);
    attempt["steps"] = 61.into();
    *attempt.pointer_mut(pointer).unwrap() = value.into();
    write(name, attempt.to_string());
}

#[test]
fn replay_says_whether_an_attempt_may_count_and_is_at_the_lesson_that_was_set() {
    write(
        "set.json",
        include_str!("../www/lessons/simple-buried.json").replace("\"title\"", "\"pass_mark\": 41, \"title\""),
    );
    for (pointer, value, flags, graded, as_set) in [
        ("/effort/undos", serde_json::json!(3), "", true, Some(true)),
        ("/effort/steps_shown", 17.into(), "", false, Some(true)),
        ("/mode", "watch".into(), "", false, Some(true)),
        ("/result/score", 250.into(), "", false, Some(true)),
        ("/lesson/pass_mark", 41.into(), "", false, Some(false)),
        ("/lesson/pass_mark", 41.into(), " --lesson set.json", true, Some(true)),
        ("/lesson/id", "mine".into(), "", true, None),
        ("/lesson/id", "mine".into(), " --lesson set-back", false, Some(false)),
    ] {
        write_changed("changed.json", pointer, value);
        let output = deepstitch(&format!("replay changed.json{flags}"));
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((report["graded"] == true, report["as_set"].as_bool()), (graded, as_set), "{pointer}{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("Simulating: 90%"));
    }
}

#[test]
fn replay_refuses_a_file_that_would_cost_far_more_than_real_work() {
    let sparse =
        |every: u32| Vec::from_iter((0..200).map(|index| serde_json::json!([index * every, { "do": "let-go" }])));
    for (actions, steps) in [(sparse(0), 216_000), (sparse(1000), 200_000), (vec![sparse(0); 50].concat(), 61)] {
        let mut attempt: serde_json::Value = serde_json::from_str(include_str!("data/attempt-1.json")).unwrap();
        (attempt["actions"], attempt["steps"]) = (actions.into(), steps.into());
        write("costly.json", attempt.to_string());
        let output = deepstitch("replay costly.json");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains("cost far more"), "{message}");
    }
}
