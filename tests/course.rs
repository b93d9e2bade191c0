//! Every lesson of the course, demonstrated. Each must pass, and come out the same to the bit until the physics changes.

/// If a change is meant to move these, and the same actions now give another result, raise `PHYSICS` too.
const HASHES: &[(&str, &str)] = &[
    ("introduction", "2a5771fbdb196971"),
    ("knot-tying", "1aff5b40e26ce9d3"),
    ("interrupted", "623b7f18c34c05b0"),
    ("laceration", "1ff8e8e2bdf9d17a"),
    ("simple-running", "eaa05b454e3522a5"),
    ("vertical-mattress", "feed5bf86735a085"),
    ("horizontal-mattress", "bbbb9288d055c6e4"),
    ("removal", "781e7bf6caf6f5d0"),
    ("running-removal", "781e7bf6caf6f5d0"),
    ("simple-buried", "2a5771fbdb196971"),
    ("buried-mattress", "c8cd6e4c9bc03ec1"),
    ("set-back", "ab5aaf7fba68ffa2"),
    ("close-the-wound", "6d92e2c3b231d823"),
    ("subcuticular", "5dcf2803922176be"),
    ("layered-closure", "438a14112eb8e07b"),
    ("find-the-fault", "452bcd67efd66e9b"),
    ("excision", "37297cfcbfc786e4"),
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
