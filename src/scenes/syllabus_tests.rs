//! Skin under its own tension: lacerations, planned excisions, and taking stitches out.

use crate::assess::{Appraisal, Assessment, Brief, Fault, Shortfall, dog_ear};
use crate::procedure::materials::{Material, Packet, Size};
use crate::procedure::recipe::{Recipe, Removal};
use crate::procedure::spacing::evenly;
use crate::procedure::{Action, Choice, Operation, Plan, Refusal, Settings, Site, Technique, WoundKind};
use crate::sim::tissue::{Face, Side, Surface};
use glam::DVec3;
use std::sync::LazyLock;

fn laceration(lines_deg: f64, wound_curve_deg: f64) -> Operation {
    let packet = Packet { material: Material::Polypropylene, ..Packet::default() };
    let (wound_kind, tension_lines_deg) = (WoundKind::Laceration, Some(lines_deg));
    let settings = Settings { wound_kind, tension_lines_deg, wound_curve_deg, packet, ..Settings::default() };
    Operation::new(Settings { wound_length_mm: 24.0, ..settings }).unwrap()
}

fn gape_mm(operation: &Operation) -> f64 {
    operation.field().surface().nearest(0.0).gap_mm
}

fn interrupted() -> Technique {
    Technique::parse("interrupted").unwrap()
}

fn sewn(mut operation: Operation) -> Operation {
    assert!(operation.demonstrate(Recipe::of(interrupted())));
    operation.run(120);
    operation
}

/// A curved cut across the tension lines, with one stitch in it.
static SEWN: LazyLock<Operation> = LazyLock::new(|| sewn(laceration(90.0, 40.0)));

fn removal_of(operation: &Operation) -> Assessment {
    let since = SEWN.recording().steps;
    Assessment::of(operation, &Brief { wanted: vec![interrupted()], removal: true, since, ..Brief::default() })
}

fn removed(removal: Removal) -> Operation {
    let mut operation = SEWN.clone();
    assert!(operation.demonstrate(Recipe::removing(removal)));
    operation.run(120);
    operation
}

/// Of a 3 mm lesion, where the lines run at 40°.
fn excised(plan: Plan) -> Operation {
    let settings = Settings { lesion_mm: Some(3.0), tension_lines_deg: Some(40.0), ..Settings::default() };
    let mut operation = Operation::new(settings).unwrap();
    assert_eq!(operation.act(Action::GraspEdge { side: Side::Left, y_mm: 0.0 }), Err(Refusal::NoWound));
    let uncut = operation.clone();
    operation.perform(Action::Excise(plan));
    operation.assert_survives_as_checkpoint(&uncut);
    assert_eq!(operation.act(Action::Excise(plan)), Err(Refusal::NoLesion));
    operation
}

#[test]
fn a_cut_across_the_tension_lines_gapes_half_as_wide_again_and_is_at_rest() {
    let ([along, mut across], slit_mm) = ([0.0, 90.0].map(|deg| laceration(deg, 0.0)), 0.1);
    let opened_mm = gape_mm(&across);
    assert!(gape_mm(&along) > 10.0 * slit_mm && opened_mm >= 1.5 * gape_mm(&along), "{opened_mm}");
    across.run(120);
    assert!((gape_mm(&across) - opened_mm).abs() < 0.02);
}

#[test]
fn a_curved_wound_turns_by_its_angle_and_its_chart_can_be_undone() {
    for curve_deg in [-60.0, 25.0] {
        let wound = Settings { wound_curve_deg: curve_deg, ..Settings::default() }.wound();
        assert!((wound.frame(18.0).bearing_deg() - wound.frame(-18.0).bearing_deg() - curve_deg).abs() < 1e-9);
        for chart in [DVec3::new(4.0, -11.0, -1.0), DVec3::new(-9.0, 3.0, 2.0), DVec3::new(2.0, 25.0, 0.0)] {
            assert!(wound.chart(wound.point(chart)).distance(chart) < 1e-9);
        }
    }
}

#[test]
fn a_simple_stitch_shuts_a_curved_laceration_where_it_lies() {
    let result = Assessment::of(&SEWN, &Brief { wanted: vec![interrupted()], ..Brief::default() });
    assert!(result.gates_passed && result.faults().is_empty() && gape_mm(&SEWN) < 0.3, "{result:?}");
    let physics = (crate::procedure::PHYSICS, SEWN.state_hash());
    assert_eq!(physics, (13, 0x3ab9_dd2f_1a05_ee4d), "if an attempt's actions now give another result, raise PHYSICS");
}

#[test]
fn a_knot_on_the_skin_is_left_square_and_off_the_wound_on_the_side_that_was_bitten_first() {
    let knot = SEWN.only_stitch().knot.unwrap();
    let across_mm = SEWN.world.wound().chart(knot.centre).x;
    assert!(across_mm < -0.8 && knot.notation == "2=1=1=1", "{} at {across_mm} mm", knot.notation);
}

#[test]
fn a_cut_face_does_not_jam_on_its_own_fat() {
    let world = laceration(0.0, 0.0).world;
    let (mesh, probes) = (&world.tissue.mesh, &world.collisions.on_surface.probes);
    for probe in probes.iter().filter(|probe| probe.chart.y == 0.0 && probe.face.surface == Surface::Wall) {
        let is_below = |&face: &usize| {
            let Face { surface, nodes, .. } = mesh.faces[face];
            surface == Surface::FatWall && mesh.chart(nodes).iter().any(|at| at.distance(probe.chart) < 3.0)
        };
        let met = (0..mesh.faces.len()).filter(is_below).filter(|&face| probe.can_meet(face, mesh));
        assert_eq!(met.map(|face| mesh.faces[face].side != probe.face.side).min(), Some(true));
    }
}

#[test]
fn a_laceration_in_frail_skin_is_stitched_with_no_fault_even_near_its_tip() {
    let packet = Packet { material: Material::Nylon, size: Size::FiveO, ..Packet::default() };
    let settings = Settings { site: Site::Forearm, wound_length_mm: 20.0, packet, ..laceration(10.0, 0.0).settings };
    let mut operation = Operation::new(settings).unwrap();
    assert!(operation.demonstrate(Recipe { y_mm: Some(5.0), ..Recipe::of(interrupted()) }));
    let result = Assessment::of(&operation, &Brief { wanted: vec![interrupted()], ..Brief::default() });
    assert!(result.gates_passed && result.faults().is_empty(), "{result:?}");
}

#[test]
#[ignore = "long"]
fn a_cut_across_the_tension_lines_takes_more_force_to_shut() {
    let [along, across] = [&sewn(laceration(0.0, 40.0)), &SEWN].map(|sewn| sewn.only_stitch().first_contact_n.unwrap());
    assert!(across > 1.5 * along, "{across} and {along}");
}

#[test]
fn a_stitch_that_is_cut_at_the_skin_and_drawn_across_comes_out_clean() {
    assert_eq!(removal_of(&SEWN).shortfalls, [Shortfall::StitchesLeft]);
    let operation = removed(Removal::Clean);
    let result = removal_of(&operation);
    assert!(result.gates_passed && result.score == 100, "{result:?}");
    assert!(operation.field().stitch_places().is_empty() && gape_mm(&operation) > 2.0);
}

#[test]
fn a_careless_removal_is_found() {
    for (removal, fault) in [(Removal::CutBesideKnot, Fault::DraggedThrough), (Removal::DrawnAway, Fault::PulledAway)] {
        let result = removal_of(&removed(removal));
        assert!(result.faults() == [fault] && result.score < 85, "{result:?}");
    }
}

#[test]
fn each_fault_in_a_plan_is_found_and_a_good_plan_has_none() {
    let good = Plan::usual(3.0, 40.0);
    for (plan, faults) in [
        (good, &[][..]),
        (Plan { direction_deg: -125.0, ..good }, &[]),
        (Plan { direction_deg: -50.0, ..good }, &[Fault::AcrossLines]),
        (Plan { margin_mm: 3.0, ..good }, &[Fault::ShortEllipse]),
        (Plan { margin_mm: 0.5, ..good }, &[Fault::NarrowMargin]),
    ] {
        let found = Appraisal::of_plan(&excised(plan)).unwrap().findings;
        assert_eq!(Vec::from_iter(found.iter().map(|finding| finding.fault)), faults, "{plan:?}");
    }
}

#[test]
fn an_ellipse_across_the_tension_lines_falls_wider_open() {
    let [along, across] = [40.0, -50.0].map(|deg| gape_mm(&excised(Plan::usual(3.0, deg))));
    assert!(across > along + 1.0, "{across} and {along}");
}

#[test]
#[ignore = "a soak"]
fn soak_a_short_ellipse_leaves_dog_ears() {
    let [short, long] = [(20.0, 3), (33.0, 5)].map(|(length_mm, count)| {
        let mut operation = excised(Plan { length_mm, margin_mm: 3.0, ..Plan::usual(3.0, 40.0) });
        for y in evenly(count, length_mm) {
            assert!(operation.demonstrate(Recipe { y_mm: Some(y), ..Recipe::default() }));
        }
        operation.run(180);
        dog_ear(&operation).0
    });
    assert!(short > long + 0.3, "{short} and {long}");
}
