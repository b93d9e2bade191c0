//! Every lesson of the course, demonstrated. Each must pass, and come out the same to the bit until the physics changes.

/// If a change is meant to move these, and the same actions now give another result, raise `PHYSICS` too.
const HASHES: &[(&str, &str)] = &[
    ("introduction", "43c62d90cbeb694a"),
    ("knot-tying", "55b8fa5d82dc60f1"),
    ("interrupted", "ad65693c7f263c94"),
    ("laceration", "19439bb15ecc5695"),
    ("simple-running", "1678d6be756fb96e"),
    ("vertical-mattress", "d169499eed366ad6"),
    ("horizontal-mattress", "cdbefaad33ea0e6a"),
    ("removal", "0eae94284c6a3d35"),
    ("running-removal", "39868198062e6043"),
    ("simple-buried", "43c62d90cbeb694a"),
    ("buried-mattress", "d47140b6c7d50b65"),
    ("set-back", "bf4a29b4e494bfa5"),
    ("close-the-wound", "7bba4f7b8126be85"),
    ("subcuticular", "d64cd29bd0efe1cf"),
    ("layered-closure", "5008b0fa586ea30d"),
    ("find-the-fault", "f11f954cc5bf8959"),
    ("excision", "0de9da12f90670cc"),
    ("sandbox", "43c62d90cbeb694a"),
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
