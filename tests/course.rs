//! Every lesson of the course, demonstrated. Each must pass, and come out the same to the bit until the physics changes.

/// If a change is meant to move these, and the same actions now give another result, raise `PHYSICS` too.
const HASHES: &[(&str, &str)] = &[
    ("introduction", "cc62be5e492bb946"),
    ("knot-tying", "78f904d113fe7525"),
    ("interrupted", "242e874c6e570881"),
    ("laceration", "a596d8e42ab76fe9"),
    ("simple-running", "9a163e0f98ecc74f"),
    ("vertical-mattress", "30f11dd9dd4f00ba"),
    ("horizontal-mattress", "3f50e7c984a694be"),
    ("removal", "9af6e2a22ac07090"),
    ("running-removal", "5457f00bf5cfdcf7"),
    ("simple-buried", "cc62be5e492bb946"),
    ("buried-mattress", "3563198400f60174"),
    ("set-back", "d9429c5e8d508eb5"),
    ("close-the-wound", "691b9d20248281ef"),
    ("subcuticular", "501b4b13d64fb5b0"),
    ("layered-closure", "9889eb726726710e"),
    ("find-the-fault", "49123271670ac4fa"),
    ("excision", "e4546542d67c5f66"),
    ("sandbox", "cc62be5e492bb946"),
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
