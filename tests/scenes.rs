//! Each scene against what it must show.

use serde_json::Value;
use std::fmt::Display;

/// Of 4-0 thread.
const HALF_STRENGTH_N: f64 = 9.32 / 2.0;

fn run(scene: &str, settings: &[(&str, impl Display)]) -> Value {
    let assignments: Vec<String> = settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let report: Value = serde_json::from_str(&deepstitch::run_scene(scene, &assignments).unwrap().to_json()).unwrap();
    assert_ne!(report["finished"], false, "{report}");
    report
}

fn number(report: &Value, name: &str) -> f64 {
    report[name].as_f64().unwrap_or_else(|| panic!("no {name} in {report}"))
}

#[track_caller]
fn assert_within(report: &Value, name: &str, expected: f64, share: f64) {
    assert!((number(report, name) / expected - 1.0).abs() <= share, "expected {name} near {expected}: {report}");
}

#[test]
fn below_the_threshold_skin_tents_and_holds() {
    for speed in [2.0, 20.0] {
        let report = run("puncture", &[("puncture_force_n", 0.6), ("push_limit_n", 0.55), ("speed_mm_s", speed)]);
        assert_eq!(report["entered"], false);
        assert!(number(&report, "tent_mm") > 1.0);
        assert_within(&report, "peak_force_n", 0.55, 0.01);
    }
}

#[test]
fn the_needle_enters_at_the_threshold() {
    for (threshold, speed) in
        [0.1, 0.55, 2.0].into_iter().flat_map(|force| [2.0, 7.0, 20.0].map(|speed| (force, speed)))
    {
        let report = run("puncture", &[("puncture_force_n", threshold), ("speed_mm_s", speed)]);
        assert_eq!(report["entered"], true);
        assert_within(&report, "peak_force_n", threshold, 0.1);
    }
}

#[test]
fn a_hanging_thread_keeps_its_length_and_carries_its_load() {
    for load in [0.05, 5.0] {
        let report = run("hang", &[("load_n", load)]);
        assert!(number(&report, "length_error_pct").abs() < 1.0, "{report}");
        assert_within(&report, "anchor_force_n", load, 0.02);
    }
}

#[test]
fn a_cantilever_bends_as_beam_theory_says_in_any_direction() {
    for (length, bending, roll) in
        [(10.0, 0.02, 0.0), (10.0, 0.02, 37.0), (3.0, 0.12, 90.0), (25.0, 0.5, -135.0), (60.0, 0.005, 200.0)]
    {
        // A drop of a twentieth of the length, where the linear theory holds.
        let force = 0.15 * bending / (length * length);
        let report = run(
            "cantilever",
            &[("length_mm", length), ("tip_force_n", force), ("bending_n_mm2", bending), ("roll_deg", roll)],
        );
        assert_within(&report, "tip_drop_mm", force * length * length * length / (3.0 * bending), 0.1);
    }
}

#[test]
fn friction_round_a_post_follows_the_capstan_equation() {
    for (friction, turns) in
        [0.1, 0.2, 0.3].into_iter().flat_map(|friction| [0.25, 0.5, 1.0].map(|turns| (friction, turns)))
    {
        let report = run("capstan", &[("friction", friction), ("turns", turns)]);
        assert_within(&report, "tension_ratio", libm::exp(friction * turns * std::f64::consts::TAU), 0.08);
    }
}

#[test]
fn thread_draws_smoothly_through_a_bite_and_leaves_nothing_behind() {
    let forces = [0.1, 0.2, 0.3].map(|friction| {
        let report = run("pull-through", &[("friction", friction), ("speed_mm_s", 50.0)]);
        assert!(number(&report, "ripple_pct") < 10.0, "{report}");
        assert_eq!(report["pairs_left"], 0);
        number(&report, "mean_force_n")
    });
    assert!(forces[1] > 1.1 * forces[0] && forces[2] > 1.1 * forces[1], "{forces:?}");
}

#[test]
fn wounds_close_at_the_published_forces() {
    for (length, width, published) in [(36.0, 5.0, 1.1), (46.0, 13.0, 3.2)] {
        let report = run("approximate", &[("wound_length_mm", length), ("wound_width_mm", width)]);
        assert_within(&report, "closing_force_n", published, 0.5);
        assert!(number(&report, "gap_mm").abs() < 0.15 && number(&report, "least_volume_ratio") > 0.0, "{report}");
    }
}

#[test]
fn a_knot_drawn_down_fast_stays_a_knot() {
    for (speed, friction) in [(20.0, 0.25), (100.0, 0.25), (100.0, 0.15), (20.0, 0.0)] {
        let report = run("overhand", &[("load_n", 5.0), ("speed_mm_s", speed), ("friction", friction)]);
        assert_within(&report, "tension_n", 5.0, 0.02);
        assert_eq!(report["steps_not_a_trefoil"], 0);
        assert!((0.8..1.2).contains(&number(&report, "closest_diameters")), "{report}");
        assert!(number(&report, "length_error_pct").abs() < 1.0, "{report}");
    }
}

#[test]
fn a_loose_knot_has_the_radius_that_elastic_theory_gives() {
    for (tension, bending) in [(1e-3, 0.02), (0.01, 0.02), (0.01, 0.12), (0.1, 0.5), (2e-4, 0.005)] {
        let radius =
            number(&run("loose-knot", &[("tension_n", tension), ("bending_n_mm2", bending)]), "loop_radius_mm");
        assert!((bending / (2.0 * radius * radius) / tension - 1.0).abs() < 0.1, "{radius} mm at {tension} N");
    }
}

#[test]
fn nothing_but_friction_holds_a_square_knot() {
    // One knot's peak varies by a tenth with the least change in how it is tied.
    let knot = |seat| run("knot", &[("throws", "1=1"), ("friction", "0"), ("seat_n", seat)]);
    let forces = ["2.6", "2.8", "3", "3.2", "3.4"].map(|seat| number(&knot(seat), "slip_force_n"));
    assert!(forces.iter().sum::<f64>() / 5.0 < 1.0, "{forces:?}");
}

fn assert_knots_rank(material: &str, secure: &str) {
    let knot = |throws, seat| run("knot", &[("throws", throws), ("material", material), ("seat_n", seat)]);
    let two_throws = [("1s1", "sliding"), ("1x1", "granny"), ("1=1", "square")].map(|(throws, kind)| {
        let report = knot(throws, "3");
        assert!(report["kind"] == kind && report["broke"] == false, "{material}: {report}");
        number(&report, "slip_force_n")
    });
    assert!(two_throws.is_sorted_by(|weaker, stronger| weaker < stronger), "{material}: {two_throws:?}");
    let report = knot(secure, "3");
    assert!(report["read_as"] == secure && report["broke"] == true, "{material}: {report}");
    assert!(number(&report, "creep_mm") < 0.05, "{material}: {report}");
    let [gently, hard] = ["1", "5"].map(|seat| number(&knot("1=1", seat), "slip_force_n"));
    assert!(gently < hard, "{material}: {gently} N against {hard} N");
}

#[test]
fn in_braid_square_beats_granny_beats_sliding_and_three_throws_hold_until_they_break() {
    assert_knots_rank("polyglactin", "1=1=1");
}

#[test]
#[ignore = "long"]
fn in_monofilament_they_rank_alike_and_four_throws_hold() {
    ["poliglecaprone", "polydioxanone", "nylon", "polypropylene"]
        .into_iter()
        .for_each(|material| assert_knots_rank(material, "1=1=1=1"));
}

#[test]
#[ignore = "long"]
fn a_monofilament_shuts_the_default_stitch_with_a_surgeons_force() {
    for material in ["poliglecaprone", "polydioxanone", "nylon"] {
        let report = run("stitch", &[("material", material), ("alone_s", "2")]);
        assert!(report["passed"] == true && number(&report, "peak_pull_n") <= 4.0, "{report}");
    }
}

#[test]
fn a_wide_wound_is_shut_by_a_sliding_knot_that_is_locked() {
    let report = run("stitch", &[("wound_width_mm", 10), ("alone_s", 2)]);
    assert!(report["passed"] == true && number(&report, "peak_pull_n") <= HALF_STRENGTH_N, "{report}");
    assert_eq!(report["stitches"][0]["kind"], "square");
}

/// Everything is under the skin, nothing is inverted, and nothing moves by as much as a quarter of the thread's width.
#[track_caller]
fn assert_buried_and_still(report: &Value) {
    assert!(number(report, "cover_mm") > 0.0 && number(report, "knot_depth_mm") > 1.5, "{report}");
    assert!(number(report, "least_volume_ratio") > 0.0 && number(report, "motion_mm") < 0.05, "{report}");
}

#[test]
#[ignore = "a soak"]
fn soak_a_stitch_shuts_the_dermis_anywhere_in_the_middle_of_the_wound() {
    for at in [-10.0, -3.3, 5.0, 10.0] {
        let report = run("stitch", &[("at_mm", at)]);
        assert!(number(&report, "gap_mm").abs() <= 0.3, "{report}");
        assert_eq!(report["stitches"][0]["throws"], "2=1=1");
        assert_buried_and_still(&report);
    }
}

#[test]
#[ignore = "long"]
fn a_stiff_monofilament_on_a_larger_needle_makes_a_stitch_too() {
    let report = run("stitch", &[("material", "polydioxanone"), ("size", "2-0"), ("needle", "PS-2")]);
    assert!(number(&report, "gap_mm").abs() <= 0.3, "{report}");
    assert_eq!(report["stitches"][0]["throws"], "2=1=1=1");
    assert_buried_and_still(&report);
}

#[test]
#[ignore = "a soak"]
fn soak_a_stitch_is_the_same_a_minute_later() {
    let [soon, later] = [10.0, 70.0].map(|seconds| run("stitch", &[("alone_s", seconds)]));
    assert!(number(&later, "gap_mm").abs() <= 0.3, "{later}");
    assert_buried_and_still(&later);
    for name in ["gap_mm", "step_mm", "knot_depth_mm"] {
        assert!((number(&later, name) - number(&soon, name)).abs() < 0.02, "{soon} became {later}");
    }
}

fn stitch_gaps(report: &Value) -> Vec<f64> {
    report["stitches"].as_array().unwrap().iter().map(|stitch| number(stitch, "gap_mm")).collect()
}

/// From tip to tip, at the surface.
#[track_caller]
fn assert_shut(report: &Value, gap_mm: f64) {
    assert!(number(report, "surface_gap_mm") <= gap_mm && number(report, "surface_step_mm") <= 0.3, "{report}");
    assert!(report["passed"] == true && stitch_gaps(report).iter().all(|gap| gap.abs() <= 0.3), "{report}");
}

#[test]
#[ignore = "long"]
fn two_stitches_shut_a_short_wound() {
    let report = run("closure", &[("stitches", 2), ("wound_length_mm", 20), ("wound_width_mm", 3), ("alone_s", 4)]);
    assert_shut(&report, 0.5);
    assert_buried_and_still(&report);
    assert!(stitch_gaps(&report).len() == 2 && number(&report, "open_mm2") < 4.0, "{report}");
    assert!(number(&report, "unconverged_substeps") < 200.0, "{report}");
}

fn closure(technique: &str, stitches: &str, first_side: &str) -> Value {
    run("closure", &[("technique", technique), ("stitches", stitches), ("first_side", first_side)])
}

#[test]
#[ignore = "a soak"]
fn soak_five_buried_stitches_shut_the_wound() {
    for (technique, first_side) in [("simple-buried", "left"), ("simple-buried", "right"), ("buried-mattress", "left")]
    {
        let report = closure(technique, "5", first_side);
        assert_shut(&report, 0.5);
        assert_buried_and_still(&report);
        assert!(number(&report, "open_mm2") < 7.0 && number(&report, "eversion_mm") >= 0.0, "{report}");
    }
}

#[test]
#[ignore = "a soak"]
fn soak_four_buried_stitches_nearly_shut_the_wound() {
    for (technique, first_side) in [("simple-buried", "left"), ("buried-mattress", "right")] {
        assert_shut(&closure(technique, "4", first_side), 0.7);
    }
}

#[test]
#[ignore = "a soak"]
fn soak_five_interrupted_stitches_shut_the_wound_and_do_not_sink_it() {
    let report = closure("interrupted", "5", "left");
    assert_shut(&report, 0.5);
    assert!(number(&report, "eversion_mm") > -0.2, "{report}");
}

#[test]
#[ignore = "a soak"]
fn soak_two_stitches_are_too_few() {
    let report = closure("simple-buried", "2", "left");
    assert!(report["faults"] == serde_json::json!(["gaping"]) && report["passed"] == false, "{report}");
}

#[test]
#[ignore = "a soak"]
fn soak_taking_a_stitch_out_opens_the_wound_there() {
    let report = run("closure", &[("stitches", 5), ("remove", 3)]);
    let gaps = stitch_gaps(&report);
    assert!(gaps.len() == 4 && gaps.iter().all(|gap| gap.abs() <= 0.3), "{report}");
    assert!(number(&report, "gap_mm") > 1.5 && number(&report, "gap_at_mm").abs() <= 2.0, "{report}");
}
