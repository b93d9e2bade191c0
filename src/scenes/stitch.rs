//! Whole stitches, made by a student's actions and then left alone.

use super::finished::Finished;
use super::given::{Given, Setting};
use super::{Report, Scene, steps};
use crate::assess::Fault;
use crate::assess::Stitch;
use crate::error::SettingError;
use crate::procedure::materials::{Material, NeedleKind, Packet, Size};
use crate::procedure::recipe::{Recipe, Removal};
use crate::procedure::spacing::{UNSEWN_MM, evenly};
use crate::procedure::{
    Action, Choice, Operation, Range, Refusal, RunPattern, Settings, Site, TIP_MARGIN_MM, Technique, WoundKind,
};
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use serde::Serialize;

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

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Afterwards {
    #[default]
    Nothing,
    Removal,
}

impl Choice for Afterwards {
    const SETTING: &str = "afterwards";
    const ALL: &[Self] = &[Self::Nothing, Self::Removal];
}

/// Any closer, and the needle has no room beside the last knot.
const CLOSEST_STITCHES_MM: f64 = 3.6;
const RUNNING_BITES: std::ops::RangeInclusive<f64> = 4.0..=8.0;
const ALONE: Setting = Setting::number("alone_s", 10.0, 1.0, 120.0);
const FURTHEST_MM: f64 = Settings::WOUND_LENGTH.most / 2.0 - TIP_MARGIN_MM;

pub const STITCH: Scene = Scene {
    name: "stitch",
    settings: &[
        Setting::choice::<Technique>(),
        Setting::number("at_mm", 0.0, -FURTHEST_MM, FURTHEST_MM),
        Setting::Words("throws", || "2=1=1, and one more in monofilament (such as 1=1, 1x1 or 1s1)".to_owned()),
        Setting::choice::<Material>(),
        Setting::choice::<Size>(),
        Setting::choice::<NeedleKind>(),
        Setting::choice::<Site>(),
        Setting::Number(Settings::WOUND_LENGTH),
        Setting::Number(Settings::WOUND_WIDTH),
        Setting::choice::<WoundKind>(),
        Setting::Number(Settings::WOUND_CURVE),
        Setting::Number(Settings::TENSION_LINES),
        Setting::Number(Settings::LESION),
        Setting::choice::<Afterwards>(),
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
        Setting::choice::<Material>(),
        Setting::choice::<Size>(),
        Setting::choice::<NeedleKind>(),
        Setting::choice::<Site>(),
        Setting::Number(Settings::WOUND_LENGTH),
        Setting::Number(Settings::WOUND_WIDTH),
        Setting::choice::<WoundKind>(),
        Setting::Number(Settings::WOUND_CURVE),
        Setting::Number(Settings::TENSION_LINES),
        Setting::Number(Settings::LESION),
        Setting::choice::<Afterwards>(),
        Setting::choice::<FirstSide>(),
        ALONE,
    ],
    run: closure,
};

/// The wound and the suture, and a good stitch of the kind that is asked for.
fn set_up(given: &Given) -> Result<(Settings, Recipe), SettingError> {
    let technique = given.technique()?;
    let (material, size, needle) = (given.choice()?, given.choice()?, given.choice()?);
    let packet = Packet { material, size, needle, undyed: false };
    let settings = Settings { packet, ..given.wound()? };
    let first_side = if given.choice::<FirstSide>()? == FirstSide::Left { Side::Left } else { Side::Right };
    let removal = (given.choice::<Afterwards>()? == Afterwards::Removal).then_some(Removal::Clean);
    if technique.is_buried && removal.is_some() {
        return Err(SettingError::worded("only stitches on the skin are taken out afterwards"));
    }
    // The wound is then the one that the demonstration will plan, and that is all that places along it depend on.
    let wound_length_mm = settings.as_usually_cut().wound_length_mm;
    Ok((Settings { wound_length_mm, ..settings }, Recipe { first_side, removal, ..Recipe::of(technique) }))
}

/// Any removal is done last, and once.
fn in_order(mut recipes: Vec<Recipe>) -> Vec<Recipe> {
    let removal = recipes.iter_mut().fold(None, |found, recipe| recipe.removal.take().or(found));
    recipes.extend(removal.map(Recipe::removing));
    recipes
}

fn stitch(given: &Given) -> Result<Report, SettingError> {
    let (settings, mut recipe) = set_up(given)?;
    let fault =
        given.text("fault").filter(|text| !text.trim().eq_ignore_ascii_case("none")).map(Fault::parse).transpose()?;
    if let Some(fault) = fault.filter(|_| given.text(Technique::SETTING).is_none()) {
        // Not every fault can be made in the usual technique.
        let suiting = Technique::ALL.iter().filter(|one| one.check_suits(settings.site, settings.wound_kind).is_ok());
        let mut recipes = suiting.map(|&one| Recipe { first_side: recipe.first_side, ..Recipe::of(one) });
        recipe = recipes.find(|recipe| recipe.clone().with_fault(fault).is_ok()).unwrap_or(recipe);
    }
    let (technique, reach) =
        (recipe.technique, (settings.wound_length_mm - recipe.technique.span_mm()) / 2.0 - TIP_MARGIN_MM);
    let (at_mm, runs) =
        (Range::new("at_mm", 0.0, -reach, reach).check(given.number("at_mm"))?, technique.spans_wound());
    let tail_mm = given.text("tail_mm").map(|_| given.number("tail_mm"));
    let mut recipe = Recipe { y_mm: (!runs).then_some(at_mm), tail_mm, ..recipe };
    recipe.throws = given.text("throws").map_or(Ok(Vec::new()), |text| recipe.knot(text))?;
    if let Some(fault) = fault {
        recipe = recipe.with_fault(fault)?;
    }
    let work = Finished::by(Operation::new(settings)?, in_order(vec![recipe]));
    let y = if runs { at_mm } else { work.operation.stitch_y() };
    Ok(work.report(&[y], false, given.number("alone_s")))
}

fn closure(given: &Given) -> Result<Report, SettingError> {
    let (mut settings, recipe) = set_up(given)?;
    let runs = recipe.technique.spans_wound();
    let [count, remove, deep] = ["stitches", "remove", "deep"].map(|name| given.number(name));
    // The same number of strands cross the wound, unless another is asked for.
    let is_wide = recipe.technique.span_mm() > 0.0 && given.text("stitches").is_none();
    let count = if is_wide { (count / 2.0).ceil() } else { count };
    if count.fract() != 0.0 || remove.fract() != 0.0 || remove > count {
        return Err(SettingError::worded(
            "stitches and remove must be whole numbers, with remove no more than stitches",
        ));
    }
    if runs && (!RUNNING_BITES.contains(&count) || remove > 0.0 || deep.fract() != 0.0) || !runs && deep > 0.0 {
        return Err(SettingError::worded(
            "a running closure takes 4 to 8 stitches, which are its bites, and no remove; deep is a whole number of buried stitches under it, and is for no other technique",
        ));
    }
    let needed_mm =
        if runs { 0.0 } else { count * (CLOSEST_STITCHES_MM + recipe.technique.span_mm()) + 2.0 * UNSEWN_MM };
    if given.text(Settings::WOUND_LENGTH.name).is_none()
        && settings.lesion_mm.is_none()
        && needed_mm <= Settings::WOUND_LENGTH.most
    {
        settings.wound_length_mm = settings.wound_length_mm.max(needed_mm);
    } else if settings.wound_length_mm < needed_mm {
        return Err(SettingError::worded(format!("{count} stitches need a wound_length_mm of {needed_mm:.1} or more")));
    }
    if deep > 0.0 {
        Technique::default().check_suits(settings.site, settings.wound_kind)?;
    }
    let operation = Operation::new(settings)?;
    let recipes = if let Some(run) = recipe.technique.run {
        layers(run, &settings, recipe, given.text("stitches").map(|_| count), deep as usize)
    } else {
        evenly(count as usize, settings.wound_length_mm).map(|y| Recipe { y_mm: Some(y), ..recipe.clone() }).collect()
    };
    let mut work = Finished::by(operation, in_order(recipes));
    if let Some(stitch) = (remove as usize).checked_sub(1).and_then(|i| Stitch::all(&work.operation).get(i).cloned()) {
        // A stitch that is out of reach stays, and the report lists it.
        _ = take_out(stitch.bridge, &mut work.operation);
    }
    let reach = (settings.wound_length_mm / 2.0 - UNSEWN_MM) as i32;
    Ok(work.report(&Vec::from_iter((-reach..=reach).map(f64::from)), true, given.number("alone_s")))
}

/// `deep` buried stitches, and a running one of so many `bites` over them. Each deep one lies half-way along a bite, since
/// a needle that came out beside it would jam under its bridge.
fn layers(run: &RunPattern, settings: &Settings, running: Recipe, bites: Option<f64>, deep: usize) -> Vec<Recipe> {
    let (start_y, length_mm) = run.stretch(&settings.as_usually_cut().wound());
    // On the skin, the anchor is the first of them.
    let bites =
        bites.map(|bites| bites - f64::from(run.is_on_skin())).unwrap_or((length_mm / run.bite_mm).round().max(1.0));
    let under = (1..=deep).map(|index| {
        let y = start_y - ((bites * index as f64 / (deep + 1) as f64).round() + 0.5) * (length_mm / bites);
        let is_beneath_run = Technique::default().lies_beneath(running.technique);
        Recipe { y_mm: Some(y), first_side: running.first_side, is_beneath_run, ..Recipe::default() }
    });
    under.chain([Recipe { bite_mm: Some(length_mm / bites), ..running.clone() }]).collect()
}

/// Cuts a stitch at its bridge, and draws it out by its knot.
pub fn take_out(bridge: Place, operation: &mut Operation) -> Result<(), Refusal> {
    operation.carry_out(Action::Cut { place: bridge })?;
    // Cutting leaves two pieces, which are still tied together.
    for _ in 0..2 {
        let Some(place) = operation.field().cut_stitch() else { break };
        operation.carry_out(Action::Take { place })?;
        operation.carry_out(Action::Carry { to: operation.field().clear_above(place) })?;
        (0..steps(1.5)).for_each(|_| operation.step());
        operation.carry_out(Action::LetGo)?;
    }
    Ok(())
}
