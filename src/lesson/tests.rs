//! Lesson files, as teachers write them.

use super::{Lesson, course};

const TYPED: &str = r#"{
  "format": "deepstitch-lesson", "version": 1, "id": "week-3", "title": "Nœuds enfouis",
  "site": "back", "suture": { "material": "nylon", "size": "3-0", "needle": "PS-2" },
  "stitches": [{ "technique": "set-back", "at_mm": -4 }, { "technique": "simple-buried", "at_mm": 4 }]
}"#;

#[test]
fn the_course_has_a_lesson_for_each_technique_and_each_reads_back() {
    let lessons = course();
    for technique in <crate::procedure::Technique as crate::procedure::Choice>::ALL {
        assert!(
            lessons.iter().any(|lesson| lesson.stitches.len() == 1 && lesson.stitches[0].technique.0 == *technique)
        );
    }
    for lesson in lessons {
        for written in [serde_json::json!(lesson), lesson.brief()] {
            assert_eq!(Lesson::read(written.to_string().as_bytes()).as_ref(), Ok(&lesson));
        }
    }
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved_or_typed() {
    let utf_16 = format!("\u{feff}{TYPED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{TYPED}"),
        TYPED.replace('\n', "\r\n") + "\r\n\r\n",
        TYPED.replace("back\",", "BACK \",").replace("3-0", "3/0").replace("PS-2", "ps-2").replace("-4", "-4.0"),
        TYPED
            .replace("\"format\": \"deepstitch", "\"$schema\": \"x\", \"FORMAT \": \" Deepstitch")
            .replace("week", " Week"),
        TYPED.replace(": 1,", ": \"1\",").replace(": -4", ": \"-4 mm\"").replace("at_mm\": 4", "At mm\": \" 4\""),
        TYPED.replace("set-back", "Set Back").replace("3-0", "3 / 0").replace("Nœuds ", " Nœuds\\r\\n "),
        TYPED.replace("\"site\"", "\"summary\": null, \"pass_mark\": 70.0, \"sandbox\": \"FALSE\", \"Site\""),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf_16]) {
        assert_eq!(Lesson::read(&bytes).unwrap(), Lesson::read(TYPED.as_bytes()).unwrap());
    }
}

#[test]
fn a_mistake_in_a_lesson_is_named() {
    for (right, wrong, cause) in [
        ("\"site\"", "\"sight\"", "unknown field `sight`"),
        ("\"back\"", "\"scalp\"", "site must be one of abdomen, back, face, forearm, not \"scalp\""),
        ("\"3-0\"", "30", "suture: size must be one of 5-0, 4-0, 3-0, 2-0, not \"30\""),
        ("\"needle\"", "\"nedle\"", "suture: unknown field `nedle`, expected one of `material`, `size`, `needle`"),
        ("simple-buried", "buried", "stitch 2: technique must be one of"),
        ("-4", "\"-4,5\"", "stitches.at_mm must be a number from -20 to 20, not \"-4,5\""),
        (
            "\"site\"",
            "\"pass_mark\": 70.5, \"site\"",
            "pass_mark: invalid type: floating point `70.5`, expected a whole",
        ),
        ("\"site\"", "\"aids\": [\"guidance\"], \"site\"", "aids must list section"),
        ("\"site\"", "\"graded\": [\"watch\"], \"site\"", "graded may list practise and test"),
        ("Nœuds", "\\u0007", "no control characters"),
        ("\"back\"", "\"forearm\"", "stitch 1: the skin of the forearm is too thin for set-back"),
        ("\"version\": 1,", "", "needs a \"version\""),
        ("\"version\": 1,", "\"version\": 3, \"hologram\": true,", "newer Deepstitch"),
        ("\"site\"", "\"Title\": \"Twice\", \"site\"", "title is given twice"),
        ("week-3", "week 3", "id must be"),
        ("4 }]", "4 },]", "not JSON: expected value at line 4"),
        ("-4", "-14", "stitch 1: at_mm must be a number from -13 to 13"),
        ("-4", "2", "stitch 2: it is within 3.5 mm of another"),
        ("-4", "-4, \"fault\": \"granny\"", "must have \"placed\": true"),
        ("\"set-back\", \"at_mm\": -4", "\"subcuticular\"", "must come last"),
        ("\"site\"", "\"limits\": { \"gap_mm\": -1 }, \"site\"", "limits.gap_mm must be"),
        ("\"site\"", "\"modes\": [], \"site\"", "modes must have at least one"),
        ("\"site\"", "\"pass_mark\": 140, \"site\"", "pass_mark must be"),
    ] {
        let message = Lesson::read(TYPED.replacen(right, wrong, 1).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {message}");
    }
    assert!(Lesson::read(&[b' '; 100_001]).unwrap_err().to_string().contains("up to 0.1 MB"));
}
