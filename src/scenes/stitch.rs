//! Whole stitches, made by a student's actions and then left alone.

use super::given::{Given, Setting};
use super::{Report, Scene, steps};
use crate::assess::{Assessment, Edges, Fault, Limits, Stitch};
use crate::procedure::materials::{Material, NeedleKind, Packet, Size};
use crate::procedure::recipe::{Recipe, UNSEWN_MM, parse_throws};
use crate::procedure::{Choice, Intent, Operation, SettingError, Settings, Site, Technique};
use crate::sim::tissue::Side;
use glam::DVec3;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum FirstSide {
    #[default]
    Left,
    Right,
}

impl Choice for FirstSide {
    const SETTING: &str = "first_side";
    const ALL: &[Self] = &[Self::Left, Self::Right];
}

/// Any closer, and the needle has no room beside the last knot.
const CLOSEST_STITCHES_MM: f64 = 3.6;
const RUNNING_BITES: std::ops::RangeInclusive<f64> = 4.0..=8.0;
const USUAL_RUNNING_BITES: f64 = 6.0;
const ALONE: Setting = Setting::number("alone_s", 10.0, 1.0, 120.0);

pub const STITCH: Scene = Scene {
    name: "stitch",
    settings: &[
        Setting::choice::<Technique>(),
        Setting::number("at_mm", 0.0, -12.0, 12.0),
        Setting::Words("throws", || "2=1=1, and one more in monofilament (such as 1=1, 1x1 or 1s1)".to_owned()),
        Setting::choice::<Material>(),
        Setting::choice::<Size>(),
        Setting::choice::<NeedleKind>(),
        Setting::choice::<Site>(),
        Setting::choice::<FirstSide>(),
        Setting::number("tail_mm", 28.0, 15.0, 60.0),
        Setting::Words("fault", || format!("none ({})", Fault::words())),
        ALONE,
    ],
    run: stitch,
};

pub const CLOSURE: Scene = Scene {
    name: "closure",
    settings: &[
        Setting::choice::<Technique>(),
        Setting::number("stitches", 5.0, 1.0, 12.0),
        Setting::number("remove", 0.0, 0.0, 12.0),
        Setting::number("deep", 0.0, 0.0, 2.0),
        ALONE,
    ],
    run: closure,
};

fn stitch(given: &Given) -> Result<Report, SettingError> {
    let (technique, site) = (given.choice::<Technique>()?, given.choice::<Site>()?);
    technique.check_suits(site)?;
    let first_side = if given.choice::<FirstSide>()? == FirstSide::Left { Side::Left } else { Side::Right };
    let mut recipe = Recipe {
        y_mm: Some(given.number("at_mm")).filter(|_| technique != Technique::Subcuticular),
        first_side,
        tail_mm: given.number("tail_mm"),
        ..Recipe::of(technique)
    };
    recipe.throws = given.text("throws").map_or(Ok(Vec::new()), |text| parse_throws(text, recipe.first_throw()))?;
    if let Some(fault) = given.text("fault").filter(|text| !text.trim().eq_ignore_ascii_case("none")) {
        recipe = recipe.with_fault(Fault::parse(fault)?)?;
    }
    let packet = Packet { material: given.choice()?, size: given.choice()?, needle: given.choice()? };
    let mut operation = Operation::new(Settings { packet, site, ..Settings::default() })?;
    operation.demonstrate(recipe);
    let y = if technique == Technique::Subcuticular { given.number("at_mm") } else { operation.stitch_y() };
    Ok(report(operation, &[technique], &[y], given.number("alone_s")))
}

fn closure(given: &Given) -> Result<Report, SettingError> {
    let technique = given.choice::<Technique>()?;
    let (runs, remove, deep) = (technique == Technique::Subcuticular, given.number("remove"), given.number("deep"));
    let count = if runs && given.text("stitches").is_none() { USUAL_RUNNING_BITES } else { given.number("stitches") };
    if count.fract() != 0.0 || remove.fract() != 0.0 || remove > count {
        return Err(SettingError(
            "stitches and remove must be whole numbers, with remove no more than stitches".into(),
        ));
    }
    if runs && (!RUNNING_BITES.contains(&count) || remove > 0.0 || deep.fract() != 0.0) || !runs && deep > 0.0 {
        return Err(SettingError(
            "a subcuticular closure takes 4 to 8 stitches, which are its bites, and no remove; deep is a whole number of buried stitches under it, and is for no other technique".into(),
        ));
    }
    let wound_length_mm = (count * CLOSEST_STITCHES_MM + 2.0 * UNSEWN_MM).max(Settings::WOUND_LENGTH.default);
    let mut operation = Operation::new(Settings { wound_length_mm, ..Settings::default() })?;
    let recipes: Vec<Recipe> = if runs {
        // Each lies half-way along a bite. A needle that came out beside one would jam under its bridge.
        let bites = if deep > 1.0 { [1.0, (count / 2.0).ceil()] } else { [(count / 2.0).ceil() - 1.0; 2] };
        let under = bites.map(|bite| Recipe { y_mm: Some(operation.middle_of_bite(bite, count)), ..Recipe::default() });
        let intent = Intent { bite_mm: Some(operation.bite_mm_for(count)), ..Intent::of(technique) };
        under.into_iter().take(deep as usize).chain([Recipe { intent, ..Recipe::of(technique) }]).collect()
    } else {
        Recipe::closure(technique, count as u32, wound_length_mm).collect()
    };
    let wanted = Vec::from_iter(recipes.iter().map(|recipe| recipe.intent.technique));
    recipes.into_iter().for_each(|recipe| operation.demonstrate(recipe));
    if let Some(stitch) = (remove as usize).checked_sub(1).and_then(|i| Stitch::all(&operation).get(i).cloned()) {
        // A stitch that is out of reach stays, and the report lists it.
        _ = operation.take_out(stitch.bridge);
    }
    let reach = (wound_length_mm / 2.0 - UNSEWN_MM) as i32;
    let along: Vec<f64> = (-reach..=reach).map(f64::from).collect();
    Ok(report(operation, &wanted, &along, given.number("alone_s")))
}

/// Leaves the wound alone, then gives the worst of each measure over `places` and over the stitches.
fn report(mut operation: Operation, wanted: &[Technique], places: &[f64], alone_s: f64) -> Report {
    (0..steps(alone_s - 1.0)).for_each(|_| operation.step());
    let wound = |operation: &Operation| {
        let threads = operation.world.threads().skip(1).filter(|(piece, _)| !piece.track.pairs.is_empty());
        let mut threads: Vec<_> = threads.map(|(piece, _)| &piece.thread).collect();
        threads.sort_by_key(|thread| thread.nodes[0].mark);
        let places = threads
            .into_iter()
            .flat_map(|thread| (0..=20).map(|i| thread.place(thread.length() * f64::from(i) / 20.0)));
        let tissue = operation.world.points.now[..operation.world.tissue.node_count()].iter().copied();
        tissue.chain(places.filter_map(|place| operation.position_of(place))).collect::<Vec<DVec3>>()
    };
    let (start, mut motion_mm) = (wound(&operation), 0.0);
    for _ in 0..steps(1.0) {
        operation.step();
        motion_mm = wound(&operation).iter().zip(&start).map(|(now, was)| now.distance(*was)).fold(motion_mm, f64::max);
    }

    let stitches = Stitch::all(&operation);
    let gaps: Vec<f64> = places.iter().map(|&y| operation.gap_at(y, 1.0)).collect();
    let edges: Vec<Edges> = places.iter().map(|&y| Edges::at(y, &operation)).collect();
    let widest = (0..places.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or(0);
    let step_mm = edges.iter().map(|edges| edges.step_mm).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let least = |values: &mut dyn Iterator<Item = f64>| Value::from(values.reduce(f64::min));
    let assessment = Assessment::of(&operation, wanted, &Limits::default(), 0);
    // Of several, one that was not asked for, or else the kind that was placed last.
    let rank = |technique: &Technique| wanted.iter().rposition(|asked| asked == technique).unwrap_or(usize::MAX);
    let recognised = stitches.iter().map(|stitch| stitch.technique).max_by_key(rank);
    let knots = stitches.iter().map(|stitch| {
        let (notation, kind) = stitch.knot.as_ref().map(|knot| (&knot.notation, knot.kind)).unzip();
        let gap_mm = operation.gap_at(stitch.y_mm, 1.0);
        json!({ "at_mm": stitch.y_mm, "recognised": stitch.technique, "aberdeen_throws": stitch.run.as_ref().map(|run| run.throws), "gap_mm": gap_mm, "throws": notation, "kind": kind, "straddles": stitch.straddles, "tension_n": stitch.tension_n })
    });
    let measurements = [
        ("gap_mm", gaps[widest].into()),
        ("gap_at_mm", places[widest].into()),
        ("step_mm", step_mm.abs().into()),
        ("right_above_left_mm", step_mm.into()),
        ("eversion_mm", least(&mut edges.iter().map(|edges| edges.eversion_mm))),
        ("knot_depth_mm", least(&mut stitches.iter().filter_map(|stitch| stitch.knot_depth_mm))),
        ("cover_mm", least(&mut stitches.iter().map(|stitch| stitch.cover_mm))),
        ("recognised", json!(recognised)),
        ("faults", json!(assessment.faults())),
        ("score", assessment.score.into()),
        ("least_volume_ratio", operation.world.tissue.least_volume_ratio(&operation.world.points).into()),
        ("motion_mm", motion_mm.into()),
        ("stitches", knots.collect()),
    ];
    Report {
        #[cfg(test)]
        sections: crate::lesson::Geometry::of(&operation, assessment.stitches.iter().map(|stitch| stitch.at_mm))
            .sections,
        ..Report::new(operation.world, measurements)
    }
}
