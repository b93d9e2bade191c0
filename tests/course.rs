//! Every lesson of the course, demonstrated. Each must pass, and come out the same to the bit until the physics changes.

/// If a change is meant to move these, and the same actions now give another result, raise `PHYSICS` too.
const HASHES: &[(&str, &str)] = &[
    ("introduction", "577bf1837976d27a"),
    ("knot-tying", "1aff5b40e26ce9d3"),
    ("interrupted", "4b37bffab6176433"),
    ("laceration", "e161980f89122452"),
    ("simple-running", "d1be27c5428c842b"),
    ("vertical-mattress", "44073c6340b3ef9e"),
    ("horizontal-mattress", "76d6309da7e67045"),
    ("removal", "d2de6dcf43c00c6d"),
    ("simple-buried", "577bf1837976d27a"),
    ("buried-mattress", "f23f249856a97fe5"),
    ("set-back", "eb7eb54808af415b"),
    ("close-the-wound", "b80290c08ac5b703"),
    ("subcuticular", "5beb3d148b12baee"),
    ("layered-closure", "47e817424395056e"),
    ("find-the-fault", "32b68a7595d2b967"),
    ("excision", "df668e0ccb995058"),
    ("sandbox", "577bf1837976d27a"),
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
