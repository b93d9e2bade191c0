//! Every lesson of the course, demonstrated. Each must pass, and come out the same to the bit until the physics changes.

/// If a change is meant to move these, and the same actions now give another result, raise `PHYSICS` too.
const HASHES: &[(&str, &str)] = &[
    ("introduction", "2a5771fbdb196971"),
    ("knot-tying", "1aff5b40e26ce9d3"),
    ("interrupted", "7d2f6c6ba1219774"),
    ("laceration", "2aa584f4b4a04098"),
    ("simple-running", "10ccd47b1087af44"),
    ("vertical-mattress", "7547909e8465c447"),
    ("horizontal-mattress", "ecaf74a6981d5aa4"),
    ("removal", "33902384c10ae5e5"),
    ("simple-buried", "2a5771fbdb196971"),
    ("buried-mattress", "a7ab562851118321"),
    ("set-back", "47055a8197b0422a"),
    ("close-the-wound", "b09c48e1a114f725"),
    ("subcuticular", "338c4ddedb88d462"),
    ("layered-closure", "a0fbf46ce0474ad4"),
    ("find-the-fault", "9ae959d1644cbe89"),
    ("excision", "8211d9556a4c5ef0"),
    ("sandbox", "2a5771fbdb196971"),
];

#[test]
#[ignore = "a soak"]
fn soak_each_lesson_is_demonstrated_to_a_pass_and_to_its_hash() {
    let mut overpulled = Vec::new();
    for &(id, hash) in HASHES {
        let report = deepstitch::demonstrate_lesson(deepstitch::SetLesson::of_course(id).unwrap()).unwrap().to_json();
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        assert!(report["finished"] == true && report["passed"] == true, "{id}: {report}");
        // What breaks the lesson's own thread in a knot: 3-0, or else 4-0.
        let breaks_n = if ["buried-mattress", "set-back"].contains(&id) { 17.4 } else { 9.32 };
        overpulled.extend(report["peak_pull_n"].as_f64().filter(|&peak_n| peak_n > breaks_n / 2.0).map(|n| (id, n)));
        assert_eq!(report["state_hash"], hash, "{id}");
    }
    assert_eq!(overpulled, [], "these take over half of what breaks their thread");
}
