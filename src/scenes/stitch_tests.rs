//! Each technique and each fault, through the `stitch` and `closure` scenes.

use super::finished::Finished;
use super::run_scene;
use crate::assess::{Edges, Fault};
use crate::lesson::{Slice, model};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Choice, Operation, Technique};
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn run(scene: &str, settings: &str) -> Value {
    let report = run_scene(scene, &Vec::from_iter(settings.split_whitespace())).unwrap().to_json();
    println!("{scene} {settings}: {report}");
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["finished"], true);
    report
}

fn number(report: &Value, name: &str) -> f64 {
    report[name].as_f64().unwrap()
}

fn is_good(report: &Value, technique: Technique) -> bool {
    let is_faultless = report["faults"] == json!([]) && number(report, "score") >= 85.0;
    report["finished"] == true && report["recognised"] == technique.word() && is_faultless
}

/// Also checks the debrief's picture of a good one. With DEEPSTITCH_UPDATE set, it stores that afresh.
fn demonstrate(name: &str) -> Value {
    static FILE: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let technique = Technique::parse(name).unwrap();
    let wound = match name {
        "horizontal-mattress" => "wound_kind=laceration wound_length_mm=30 material=polypropylene",
        "vertical-mattress" => "wound_length_mm=20 material=polypropylene",
        "simple-running" => "wound_length_mm=23 wound_width_mm=3 material=polypropylene",
        _ => "",
    };
    let report = run_scene("stitch", &Vec::from_iter(format!("technique={name} {wound}").split_whitespace())).unwrap();
    let (printed, section) = (serde_json::from_str(&report.to_json()).unwrap(), &report.sections[0]);
    println!("{printed}");
    if std::env::var_os("DEEPSTITCH_UPDATE").is_some() {
        let (_writing, path) = (FILE.lock(), concat!(env!("CARGO_MANIFEST_DIR"), "/src/lesson/models.json"));
        let mut models: BTreeMap<String, Slice> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        models.insert(technique.word(), section.clone());
        std::fs::write(path, serde_json::to_string(&models).unwrap()).unwrap();
    } else {
        let (stored, now) = (model(technique).unwrap().dermis.concat(), section.dermis.concat());
        let near = stored.iter().all(|point| now.iter().any(|other| point.distance(*other) < 0.6));
        assert!(near, "the stored section is out of date: run this test with DEEPSTITCH_UPDATE=1");
    }
    assert!(is_good(&printed, technique), "{printed}");
    printed
}

#[test]
fn set_back_everts_more_than_mattress_and_that_more_than_simple_buried() {
    let [set_back, mattress] = ["set-back", "buried-mattress"].map(|name| number(&demonstrate(name), "eversion_mm"));
    let simple = Edges::at(0.0, &Operation::stitched()).eversion_mm;
    assert!(set_back > mattress + 0.1 && mattress > simple + 0.1, "{set_back}, {mattress} and {simple}");
}

#[test]
fn an_interrupted_stitch_enters_square_is_regrasped_by_its_body_and_has_its_knot_on_the_skin() {
    let report = demonstrate("interrupted");
    assert!(number(&report, "entry_deg") >= 75.0 && number(&report, "nearest_grip_mm") >= 2.0);
    assert!(number(&report, "knot_depth_mm") < 0.0);
}

#[test]
#[ignore = "long"]
fn a_vertical_mattress_everts_more_than_a_simple_stitch() {
    let simple = run("stitch", "technique=interrupted wound_length_mm=20 material=polypropylene");
    assert!(number(&demonstrate("vertical-mattress"), "eversion_mm") > number(&simple, "eversion_mm") + 0.3);
}

#[test]
#[ignore = "long"]
fn a_horizontal_mattress_shuts_more_of_a_wound_than_a_simple_stitch() {
    let simple = run("stitch", "wound_kind=laceration wound_length_mm=30 material=polypropylene");
    assert!(number(&demonstrate("horizontal-mattress"), "open_mm2") < 0.8 * number(&simple, "open_mm2"));
}

#[test]
#[ignore = "a soak"]
fn soak_technique_simple_running_is_one_thread_that_is_tied_to_its_last_loop() {
    let report = demonstrate("simple-running");
    assert!(report["stitches"].as_array().unwrap().len() == 1 && number(&report, "surface_gap_mm") <= 0.5);
    assert!(number(&report, "peak_pull_n") <= 4.0, "both limbs of the last loop share the pull: {report}");
}

#[test]
#[ignore = "a soak"]
fn soak_a_running_stitch_can_be_cut_and_drawn_out() {
    let report =
        run("stitch", "technique=simple-running wound_length_mm=20 wound_width_mm=3 material=nylon afterwards=removal");
    assert!(report["stitches"] == json!([]) && report["faults"] == json!([]) && report["passed"] == true);
}

#[test]
#[ignore = "a soak"]
fn soak_running_and_mattress_stitches_shut_the_wound() {
    let gaps = [("simple-running", 7), ("vertical-mattress", 5), ("horizontal-mattress", 3)].map(|(name, count)| {
        number(&run("closure", &format!("technique={name} stitches={count} material=polypropylene")), "surface_gap_mm")
    });
    assert!(gaps.iter().all(|&mm| mm <= 0.5), "{gaps:?}");
}

#[test]
fn a_short_run_is_shut_and_level_and_ends_in_a_locked_chain_under_the_skin() {
    let mut operation = Operation::ready_to_sink();
    assert!(operation.demonstrate(Recipe::of(Technique::parse("subcuticular").unwrap())));
    let report: Value =
        serde_json::from_str(&Finished::by(operation, []).report(&[0.0], false, 2.0).to_json()).unwrap();
    assert!(report["recognised"] == "subcuticular" && report["passed"] == true, "{report}");
    assert_is_a_fine_line(&report);
    assert!(number(&report["stitches"][0], "aberdeen_throws") >= 3.0);
}

fn assert_is_a_fine_line(report: &Value) {
    assert!(number(report, "surface_gap_mm") <= 0.3 && number(report, "surface_step_mm") <= 0.3, "{report}");
    assert!(report["faults"] == json!([]) && number(report, "cover_mm") > 0.0, "{report}");
}

#[test]
#[ignore = "a soak"]
fn soak_technique_simple_buried_is_good() {
    demonstrate("simple-buried");
}

#[test]
#[ignore = "a soak"]
fn soak_technique_subcuticular_is_one_thread_that_ends_in_a_locked_chain() {
    let report = demonstrate("subcuticular");
    let [stitch] = &report["stitches"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_is_a_fine_line(&report);
    assert!(stitch["throws"] == "2=1=1" && number(stitch, "aberdeen_throws") >= 3.0, "{report}");
}

/// Its sinking pass dips under the dermis for longer than the needle's body takes to show.
#[test]
#[ignore = "a soak"]
fn soak_a_subcuticular_is_a_fine_line_from_the_right_side_first() {
    assert_is_a_fine_line(&run("closure", "technique=subcuticular first_side=right"));
}

fn commit(fault: &str) -> Value {
    let report = run("stitch", &format!("fault={fault} alone_s=3"));
    assert!(report["faults"].as_array().unwrap().contains(&fault.into()) && number(&report, "score") < 85.0);
    assert_eq!(report["stitches"].as_array().unwrap().len(), 1);
    report
}

macro_rules! found {
    ($($test:ident: $fault:literal, $fails:literal;)*) => {$(
        #[test]
        #[ignore = "a soak"]
        fn $test() {
            let report = commit($fault);
            let faults: Vec<Fault> = serde_json::from_value(report["faults"].clone()).unwrap();
            assert_eq!(faults.into_iter().any(Fault::fails), $fails);
            assert!(!$fails || number(&report, "score") <= 40.0);
        }
    )*};
}

found! {
    soak_fault_upside_down_is_found_and_fails: "upside-down", true;
    soak_fault_straddle_is_found_and_fails: "straddle", true;
    soak_fault_buttonhole_is_found_and_fails: "buttonhole", true;
    soak_fault_fat_only_is_found_and_fails: "fat-only", true;
    soak_fault_dimple_is_found: "dimple", false;
    soak_fault_shear_is_found: "shear", false;
    soak_fault_inversion_is_found: "inversion", false;
    soak_fault_loose_is_found_and_fails: "loose", true;
    soak_fault_gaping_is_found_and_fails: "gaping", true;
    soak_fault_strangled_is_found_and_fails: "strangled", true;
    soak_fault_granny_is_found_and_fails: "granny", true;
    soak_fault_sliding_knot_is_found_and_fails: "sliding-knot", true;
    soak_fault_few_throws_is_found_and_fails: "few-throws", true;
    soak_fault_long_ears_is_found: "long-ears", false;
    soak_fault_skimming_is_found: "skimming", false;
}

/// The second bite is the deeper one.
#[test]
#[ignore = "a soak"]
fn soak_fault_step_off_raises_the_side_with_the_deeper_bite() {
    assert!(number(&commit("step-off"), "right_above_left_mm") > 0.3);
    assert!(number(&run("stitch", "fault=step-off first_side=right alone_s=3"), "right_above_left_mm") < -0.3);
}

#[test]
#[ignore = "a soak"]
fn soak_each_technique_is_good_anywhere() {
    let techniques = Technique::ALL.iter().copied().filter(|technique| !technique.spans_wound());
    let cases = techniques.flat_map(|one| [-10.0, -7.3, -2.6, 1.0, 3.7, 7.0, 9.0, 10.0].map(|at| (one, at)));
    let is_poor =
        |&(one, at): &(Technique, f64)| !is_good(&run("stitch", &format!("technique={} at_mm={at}", one.word())), one);
    assert_eq!(Vec::from_iter(cases.filter(is_poor).map(|(one, at)| (one.word(), at))), []);
}

#[test]
#[ignore = "a soak"]
fn soak_deep_stitches_take_load_off_the_subcuticular_thread() {
    let tensions = [0, 2].map(|deep| {
        let report = run("closure", &format!("technique=subcuticular deep={deep}"));
        let stitches = report["stitches"].as_array().unwrap();
        assert_eq!(stitches.len(), deep + 1);
        assert_is_a_fine_line(&report);
        number(stitches.iter().find(|stitch| stitch["recognised"] == "subcuticular").unwrap(), "tension_n")
    });
    assert!(tensions[1] < 0.8 * tensions[0], "{tensions:?}");
}

#[test]
#[ignore = "a soak"]
fn soak_an_unlocked_aberdeen_chain_unravels() {
    let report = run("stitch", "technique=subcuticular fault=few-throws at_mm=-11");
    assert!(report["stitches"][0]["aberdeen_throws"] == 0 && number(&report, "gap_mm") > 0.5);
    assert!(report["faults"].as_array().unwrap().contains(&"few-throws".into()));
}

#[test]
fn a_simple_buried_stitch_in_thin_skin_is_named_as_one() {
    let report = run("stitch", "site=face");
    assert!(report["recognised"] == "simple-buried" && report["passed"] == true, "{report}");
}
