//! Every lesson of the course, demonstrated. Each must pass, and come out the same to the bit until the physics changes.

/// If a change is meant to move these, and the same actions now give another result, raise `PHYSICS` too.
const HASHES: &[(&str, &str)] = &[
    ("introduction", "900557aa0ae2c96f"),
    ("knot-tying", "78f904d113fe7525"),
    ("interrupted", "88bbcc2a1fd19abf"),
    ("laceration", "d22ee2a88972ba41"),
    ("simple-running", "aa6ab77ca1f1428c"),
    ("vertical-mattress", "4b4e01ec53519cd7"),
    ("horizontal-mattress", "a6ffd37997a35c4b"),
    ("removal", "266a7f9a626c5bc9"),
    ("running-removal", "a9ebb16b8dbcd858"),
    ("simple-buried", "900557aa0ae2c96f"),
    ("buried-mattress", "e49b032418ebf289"),
    ("set-back", "65f035f23a1c8918"),
    ("close-the-wound", "4b15e3cab116cd96"),
    ("subcuticular", "19df423f6248d302"),
    ("layered-closure", "b1ca0b3629c9f495"),
    ("find-the-fault", "57aec822267353c3"),
    ("excision", "ca7a00539bc8b2fa"),
    ("sandbox", "900557aa0ae2c96f"),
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
