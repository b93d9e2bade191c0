//! Every fault, committed and found. Here a stitch has several at once, and the soak has each alone.

use crate::assess::Fault::{self, *};
use crate::assess::{Assessment, Brief, Ending, KnotKind, Stitch, Strain, Strained};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Choice, Operation, Technique};

const TOGETHER: [&[Fault]; 9] = [
    &[Straddle, Granny],
    &[UpsideDown, FewThrows],
    &[Buttonhole, FewThrows],
    &[FatOnly, FewThrows],
    &[Dimple, SlidingKnot],
    &[Strangled, LongEars, Blunted],
    &[Skimming, Inversion, FewThrows],
    &[StepOff, Shear, FewThrows],
    &[Loose, Gaping],
];

fn commit(faults: &[Fault]) -> Stitch {
    let technique = Technique::parse(if faults[0] == Skimming { "interrupted" } else { "simple-buried" }).unwrap();
    // Edges that are skimmed must roll in by themselves.
    let meant = faults.iter().filter(|&&fault| fault != Inversion);
    let recipe = meant.fold(Recipe::of(technique), |recipe, &fault| recipe.with_fault(fault).unwrap());
    let starts_as_usual = recipe.routes.is_none() && recipe.size.is_none();
    let mut operation = if starts_as_usual { Operation::ready_to_tie() } else { Operation::fresh() };
    assert!(operation.demonstrate(recipe));
    operation.run(90);
    let result = Assessment::of(&operation, &Brief::default());
    assert!(faults.iter().all(|fault| result.faults().contains(fault)), "{:?}", result.faults());
    assert!(!result.gates_passed && result.score <= 40, "{result:?}");
    operation.only_stitch()
}

#[test]
fn no_fault_is_left_out() {
    // Those of a removal are committed in `syllabus_tests`.
    assert!(Fault::ALL.iter().all(|fault| fault.is_of_removal() || TOGETHER.concat().contains(fault)));
}

#[test]
fn a_granny_on_ends_that_straddle_the_bridge_lies_high() {
    let (bad, good) = (commit(TOGETHER[0]), Operation::stitched().only_stitch());
    assert!(bad.knot_depth_mm.unwrap() < good.knot_depth_mm.unwrap() - 0.7, "{bad:?} against {good:?}");
    let names = [bad, good].map(|stitch| stitch.knot.map(|knot| (knot.notation, knot.kind)).unwrap());
    assert_eq!(names, [("2x1x1".into(), KnotKind::Granny), ("2=1=1".into(), KnotKind::Surgeons)]);
}

fn strained(recipe: Recipe, mut operation: Operation) -> Strained {
    assert!(operation.demonstrate(recipe));
    let mut strain = Strain::begin(&mut operation);
    while !strain.is_over() {
        strain.load(&mut operation.world);
        operation.world.step();
        strain.follow_stitches(&operation);
        assert!(!operation.has_gone_wrong());
    }
    assert!(operation.gap_mm() > 3.0 && strain.state.at_mm.is_some(), "it is still shut: {:?}", strain.state);
    strain.state
}

#[test]
fn under_strain_a_granny_of_two_throws_runs() {
    let recipe = Recipe { throws: Recipe::default().knot("2x1").unwrap(), ..Recipe::default() };
    let state = strained(recipe, Operation::ready_to_tie());
    assert!(state.ending == Some(Ending::Slipped) && state.load_n < 8.0, "{state:?}");
}

#[test]
#[ignore = "long"]
fn under_strain_a_granny_of_three_throws_works_loose() {
    let state = strained(Recipe::default().with_fault(Granny).unwrap(), Operation::ready_to_tie());
    assert_eq!(state.ending, Some(Ending::Slipped));
}

#[test]
#[ignore = "long"]
fn under_strain_a_thin_bite_tears() {
    let state = strained(Recipe::default().with_fault(FatOnly).unwrap(), Operation::fresh());
    assert!(state.ending == Some(Ending::Tore) && state.load_n < 8.0, "{state:?}");
}

macro_rules! found {
    ($($test:ident: $index:literal),*) => {$(
        #[test]
        fn $test() {
            commit(TOGETHER[$index]);
        }
    )*};
}

found!(upside_down: 1, buttonhole: 2, fat_only: 3, dimple: 4, strangled: 5, inversion: 6, step_off: 7, loose: 8);
