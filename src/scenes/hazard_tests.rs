//! What is known to break suturing simulators. The needle's side is tested with its track, and pointers with the view.

use super::audit::{Audit, Findings, has_crossed_strands};
use crate::geometry::linking;
use crate::procedure::materials::{LAYERS, Material, NeedleKind, POLYGLACTIN_4_0, Packet, Size};
use crate::procedure::recipe::Recipe;
use crate::procedure::wound_mesh;
use crate::procedure::{
    Action, Aim, Choice, Demonstration, Operation, Range, Settings, Site, Stage, Step, Technique, Throw, Until,
};
use crate::sim::collision::Body;
use crate::sim::fixture::Pin;
use crate::sim::instrument::{MAX_SPEED_MM_S, Tool};
use crate::sim::points::Points;
use crate::sim::thread::Thread;
use crate::sim::tissue::{Side, Surface, Tissue};
use crate::sim::track::Track;
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;

const MINUTE: u32 = 60 * STEPS_PER_SECOND;

/// Steps, and fails if anything passes through anything else.
fn run_audited(operation: &mut Operation, steps: u32, mut look: impl FnMut(&Operation)) {
    let mut audit = Audit::default();
    for _ in 0..steps {
        audit.step(operation);
        assert!(audit.findings == Findings::default() && !operation.has_gone_wrong(), "{:?}", audit.findings);
        look(operation);
    }
}

fn furthest_apart(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
}

fn every_millimetre(world: &World) -> Vec<DVec3> {
    let thread = world.thread();
    (0..thread.length() as u32).map(|mm| thread.point_at(f64::from(mm)).position(&world.points)).collect()
}

#[test]
fn a_strand_dragged_across_the_thread_beside_a_held_point_neither_jitters_nor_crosses() {
    let corners = [[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, -10.0, 0.5], [3.0, -10.0, 0.5], [3.0, 10.0, 0.5]];
    let corners = corners.map(DVec3::from_array);
    let path = |mut mm: f64| {
        corners.windows(2).fold(corners[0], |at, leg| {
            let along = mm.clamp(0.0, leg[0].distance(leg[1]));
            mm -= along;
            at + (leg[1] - leg[0]).normalize() * along
        })
    };
    let mut world = World::of_thread(POLYGLACTIN_4_0, 67.0, path);
    world.fixtures.pins =
        [0.0, 20.0, 47.0].map(|at_mm| Pin { at_mm, position: path(at_mm), velocity: DVec3::ZERO }).into();
    let crossing = |world: &World| {
        let pressed = world.collisions.strands.contacts.iter().filter(|contact| contact.memory.force > 0.01);
        pressed.map(|contact| contact.place(&world.collisions.beads).x).reduce(f64::min)
    };
    let mut places = Vec::new();
    for step in 0..300 {
        world.fixtures.tail_load = DVec3::new(0.0, 0.5, -0.1);
        world.fixtures.pins[2].velocity =
            [DVec3::Z * -2.5, DVec3::X * -1.3, DVec3::ZERO][[0, 1, 1, 2, 2][step as usize / 60]];
        world.step_watched(|world| assert!(!has_crossed_strands(world)));
        places.extend((step >= 70).then(|| crossing(&world).expect("the strands stay in contact")));
    }
    assert!(places[places.len() - 1] < 2.0, "it ends beside the pin: {:?}", places.last());
    assert!(places.windows(2).all(|pair| pair[1] < pair[0] + 0.02), "it never jumps back");
    let before = every_millimetre(&world);
    world.step();
    assert!(furthest_apart(&before[..20], &every_millimetre(&world)) < 1e-3);
}

#[test]
fn one_lip_flicked_into_the_other_does_not_overlap_it() {
    let mut operation = Operation::fresh();
    operation.perform(Action::GraspEdge { side: Side::Left, y_mm: 0.0 });
    operation.fold = None;
    let flick = &mut operation.world.instruments[Tool::Forceps as usize].command;
    (flick.goal.position.x, flick.speed_mm_s, flick.force_limit_n) = (8.0, MAX_SPEED_MM_S, 4.5);
    let mut least_mm = f64::MAX;
    run_audited(&mut operation, 60, |operation| least_mm = least_mm.min(operation.field().gap_at(2.0, 6.0)));
    assert!((-0.15..0.1).contains(&least_mm), "{least_mm} mm");
}

#[test]
#[ignore = "long"]
fn thread_dropped_at_an_odd_angle_lies_still_for_a_minute() {
    let mut points = Points::default();
    let tissue = Tissue::new(wound_mesh::mesh(Settings::default().wound()), LAYERS, &mut points);
    let slanting = |mm: f64| DVec3::new(-17.3, -9.1, 1.7) + DVec3::new(0.71, 0.43, 0.557) * mm;
    let thread = Thread::lay(POLYGLACTIN_4_0, 45.0, slanting, &mut points);
    let mut world = World::new(points, tissue, Vec::new(), None, thread, Track::new(0.0));
    (0..3 * STEPS_PER_SECOND).for_each(|_| world.step());
    let landed = every_millimetre(&world);
    assert!(landed.iter().all(|at| (0.0..0.3).contains(&at.z)), "{landed:.2?}");
    for _ in 0..MINUTE {
        world.step();
        assert!(furthest_apart(&landed, &every_millimetre(&world)) < 0.02);
    }
}

#[test]
#[ignore = "long"]
fn taut_thread_held_in_the_jaws_for_a_minute_does_not_creep() {
    let mut operation = Operation::fresh();
    let place = operation.world.thread().place(40.0);
    operation.world.instruments[Tool::Holder as usize].command.force_limit_n = 5.0;
    operation.perform(Action::Take { place });
    operation.act(Action::Carry { to: DVec3::new(-60.0, -40.0, 40.0) }).unwrap();
    operation.run(300);
    let held = |operation: &Operation| {
        [operation.world.jaws(Tool::Forceps).position, operation.world.position_of(place).unwrap()]
    };
    let before = held(&operation);
    operation.run(MINUTE);
    assert!(operation.world.thread().tension(10) > 1.4 && furthest_apart(&before, &held(&operation)) < 0.01);
}

#[test]
fn half_in_out_and_in_again_twenty_times_leaves_no_pairs_behind() {
    let mut operation = Operation::ready_to_drive();
    for _ in 0..20 {
        operation.act(Action::Drive { mm: 2.6 }).unwrap();
        operation.run(70);
        assert!(operation.world.track().tip_tet().is_some() && operation.world.track().pairs.len() > 1);
        operation.act(Action::Drive { mm: -1.5 }).unwrap();
        operation.run(40);
        assert!(operation.world.track().pairs.is_empty());
    }
}

#[test]
fn thread_sawn_through_two_close_bites_keeps_its_pairs_in_order() {
    let mut operation = Operation::ready_to_tie();
    let faces = |operation: &Operation| Vec::from_iter(operation.world.track().pairs.iter().map(|pair| pair.face));
    let (pierced, mut tails_mm) = (faces(&operation), Vec::new());
    for stroke_mm in [-15.0, 15.0].repeat(4) {
        operation.act(Action::Draw { to: operation.advice().draw_goal(stroke_mm) }).unwrap();
        operation.world.fixtures.tail_load = DVec3::new(0.0, -0.35, 0.1) * if stroke_mm < 0.0 { 1.0 } else { 0.1 };
        run_audited(&mut operation, 40, |operation| {
            let pairs = &operation.world.track().pairs;
            assert!(pairs.windows(2).all(|pair| pair[0].along > pair[1].along - 0.1));
        });
        tails_mm.push(operation.field().free_ends_mm().unwrap()[1]);
    }
    assert!(tails_mm.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 5.0), "{tails_mm:?}");
    assert_eq!(faces(&operation), pierced);
}

#[test]
fn forceps_cannot_draw_a_loop_out_through_the_side_of_a_bite() {
    for inside_mm in [0.8, 0.3, -0.4] {
        let mut operation = Operation::ready_to_tie();
        let held_mm = operation.field().bites()[1].entry.along - inside_mm - operation.world.swage_mm(0);
        operation.perform(Action::Take { place: operation.world.thread().place(held_mm) });
        let carried = operation.act(Action::Carry { to: DVec3::new(30.0, -20.0, -8.0) });
        assert_eq!(carried.is_ok(), inside_mm < 0.0);
        run_audited(&mut operation, 60, |operation| {
            assert!(operation.field().bites().iter().all(|bite| bite.entry.along - bite.exit.along < 7.0));
        });
    }
}

/// Drives the needle along the wound, through the dermis beside a finished stitch. Returns how far it links the stitch's
/// loop, from 0 to 1, and whether the two touched.
fn pass_by_stitch(x_mm: f64) -> (f64, bool) {
    let mut operation = Operation::stitched();
    let entry =
        operation.world.tissue.mesh.material_point(DVec3::new(x_mm, -2.6, 0.0)).position(&operation.world.points);
    operation.perform(Action::Aim(Aim {
        entry,
        towards: Side::Right,
        heading_deg: -50.0,
        swivel_deg: 90.0,
        lean_deg: 0.0,
        held_deg: 0.0,
    }));
    operation.act(Action::Drive { mm: 8.0 }).unwrap();
    let mut touched = false;
    run_audited(&mut operation, 170, |operation| {
        let contacts = operation.world.collisions.strands.contacts.iter();
        touched |=
            contacts.filter(|contact| contact.memory.force > 0.01).any(|contact| contact.other_body() == Body::Needle);
    });
    let (needle, points) = (operation.world.needle(), &operation.world.points);
    let arc = Vec::from_iter((0..=26).map(|i| needle.point_at(0.5 * f64::from(i)).position(points)));
    let (_, stitch) = operation.world.threads().nth(1).unwrap();
    (linking(&stitch, &arc).abs(), touched)
}

#[test]
fn a_needle_passed_through_an_earlier_loop_links_it_and_one_against_its_thread_is_turned_aside() {
    let [through, against, clear] = [3.6, 4.2, 5.4].map(pass_by_stitch);
    assert!(through.0 > 0.9 && against.0 < 0.1 && clear.0 < 0.1, "{through:?} {against:?} {clear:?}");
    assert!(against.1 && !clear.1);
}

#[test]
#[ignore = "long"]
fn tissue_that_is_overtightened_recovers_when_the_stitch_is_cut() {
    let mut operation = Operation::ready_to_tie();
    operation.perform(Action::Throw(Throw { turns: 1, ..operation.advice().usual_throw() }));
    operation.pull(8.5);
    assert!(operation.least_volume_ratio() < 0.5 && operation.gap_mm() < 0.1);
    let [first, second] = operation.field().bites()[..] else { panic!("the stitch has two bites") };
    let bridge = first.exit.along.midpoint(second.entry.along) - operation.world.swage_mm(0);
    operation.perform(Action::Cut { place: operation.world.thread().place(bridge) });
    run_audited(&mut operation, 300, |_| {});
    assert!(operation.field().gap_at(0.0, 1.0) > 4.0, "{} mm", operation.field().gap_at(0.0, 1.0));

    // Thread that is left in a track keeps it a little bunched.
    operation.perform(Action::FreshSuture(Packet::default()));
    for _ in 0..2 {
        let Some(place) = operation.field().cut_stitch() else { break };
        operation.perform(Action::Take { place });
        operation.perform(Action::Carry { to: operation.field().clear_above(place) + DVec3::Z * 40.0 });
        operation.run(240);
        operation.perform(Action::LetGo);
    }
    operation.run(180);
    let rest = Vec::from_iter(operation.world.tissue.mesh.nodes.iter().map(|node| node.rest));
    let left_mm = furthest_apart(&rest, &operation.world.points.now);
    assert!(left_mm < 0.1, "{left_mm} mm");
}

/// The audit cannot see this, because the nodes on both sides are outside the skin.
#[test]
fn thread_drawn_past_a_thin_edge_is_not_caught_through_it() {
    for (wound_length_mm, wound_width_mm) in [(20.0, 5.0), (36.0, 15.0)] {
        let settings = Settings { wound_length_mm, wound_width_mm, site: Site::Forearm, ..Settings::default() };
        let (mut operation, mut demonstration) = (Operation::new(settings).unwrap(), Demonstration::default());
        for step in 0..700 {
            assert!(demonstration.act(&mut operation));
            operation.step();
            let World { collisions, tissue, .. } = &operation.world;
            let pressing = |surface: Surface| {
                let contacts = collisions.on_surface.contacts.iter().filter(|contact| contact.key.0 == Body::Thread);
                let hard = contacts.filter(|contact| contact.memory.force > 0.1);
                hard.filter(move |contact| tissue.mesh.faces[contact.face].surface == surface)
            };
            let astride = pressing(Surface::Top)
                .any(|top| pressing(Surface::Under).any(|under| top.probe.abs_diff(under.probe) == 1));
            assert!(!astride, "at step {step}");
        }
        assert!(operation.field().free_ends_mm().unwrap()[0] > 25.0, "the first bite's thread has been drawn");
    }
}

const RANGES: [Range; 4] =
    [Settings::WOUND_LENGTH, Settings::WOUND_WIDTH, Settings::PUNCTURE_FORCE, Settings::FRICTION];
const PACKETS: [Packet; 2] = [
    Packet { material: Material::Polyglactin, size: Size::FiveO, needle: NeedleKind::P3, undyed: false },
    Packet { material: Material::Nylon, size: Size::TwoO, needle: NeedleKind::Sh, undyed: false },
];

/// The four ranges and the packet are each at their bottom (0), their top (1), or as usual.
fn at_ends(site: Site, ends: [Option<usize>; 5]) -> Settings {
    let value = |i: usize| ends[i].map_or(RANGES[i].default, |end| [RANGES[i].least, RANGES[i].most][end]);
    let [wound_length_mm, wound_width_mm, puncture_force_n, friction] = std::array::from_fn(value);
    let packet = ends[4].map_or(Packet::default(), |end| PACKETS[end]);
    Settings { wound_length_mm, wound_width_mm, puncture_force_n, friction, packet, site, ..Settings::default() }
}

/// Demonstrates until the first throw has been laid, and fails if a bite is lost on the way.
fn lay_first_throw(settings: Settings) -> Operation {
    let (mut operation, mut demonstration) = (Operation::new(settings).unwrap(), Demonstration::default());
    let mut bites = 0;
    while operation.stage() != Stage::Tighten {
        assert!(demonstration.act(&mut operation) && operation.recording().steps < MINUTE, "{:?}", operation.stage());
        operation.step();
        assert!(std::mem::replace(&mut bites, operation.field().bites().len()) <= bites);
    }
    assert_eq!(bites, 2);
    operation
}

#[test]
#[ignore = "long"]
fn the_fingers_do_not_draw_thread_with_no_friction_out_of_its_bites() {
    lay_first_throw(Settings { friction: 0.0, site: Site::Forearm, ..Settings::default() });
}

#[test]
#[ignore = "long"]
fn a_thick_needle_is_aimed_clear_of_the_corner_of_thin_skin_and_of_its_own_loop() {
    for site in [Site::Face, Site::Forearm] {
        let operation = lay_first_throw(Settings { packet: PACKETS[1], site, ..Settings::default() });
        assert_eq!(operation.field().bites()[1].entry.surface, Surface::Wall);
    }
}

#[test]
#[ignore = "long"]
fn a_stitch_whose_lips_are_pressed_hard_together_falls_asleep_without_a_jolt() {
    let packet = Packet {
        size: Size::parse("3-0").unwrap(),
        needle: NeedleKind::parse("PS-2").unwrap(),
        ..Settings::default().packet
    };
    let (site, technique) = (Site::Forearm, Technique::parse("interrupted").unwrap());
    let settings = Settings { site, packet, wound_length_mm: 48.0, wound_width_mm: 2.0, ..Settings::default() };
    let mut operation = Operation::new(settings).unwrap();
    assert!(operation.demonstrate(Recipe::of(technique)));
    operation.run(5 * STEPS_PER_SECOND);
    assert_eq!((operation.world.sleepers.len(), operation.world.failures.torn_bites), (1, 0));
}

#[test]
fn rough_thread_is_drawn_through_one_bite_at_a_time() {
    let mut operation = Operation::new(Settings { friction: 0.5, ..Settings::default() }).unwrap();
    for (bites, due) in [(1, Until::TailIsShort), (2, Until::SlackIsIn)] {
        operation.demonstrate_until(|now| now.stage() == Stage::Draw && now.field().bites().len() == bites);
        assert_eq!(operation.advice().next().step(), Step::Draw { until: due });
    }
    operation.demonstrate_until(|now| now.stage() == Stage::Wrap);
    assert!(operation.field().free_ends_mm().unwrap()[1] > 15.0);
}

fn assert_stitches_run(settings: impl Iterator<Item = Settings>) {
    let stuck = Vec::from_iter(settings.filter(|&settings| {
        let (mut operation, mut demonstration) = (Operation::new(settings).unwrap(), Demonstration::default());
        let mut audit = Audit::default();
        while demonstration.act(&mut operation) {
            audit.step(&mut operation);
        }
        !demonstration.succeeded() || audit.findings != Findings::default()
    }));
    assert!(stuck.is_empty(), "{stuck:#?}");
}

#[test]
#[ignore = "a soak"]
fn soak_a_stitch_runs_at_both_ends_of_every_range_at_every_site() {
    let alone = |site, choice: usize| at_ends(site, std::array::from_fn(|i| (i == choice / 2).then_some(choice % 2)));
    assert_stitches_run(Site::ALL.iter().flat_map(|&site| (0..10).map(move |choice| alone(site, choice))));
}

/// At the top of every range the needle is too blunt for thin skin, which it only pushes aside.
#[test]
#[ignore = "a soak"]
fn soak_a_stitch_runs_with_every_setting_at_one_end() {
    let (bottoms, tops) = (Site::ALL.iter().map(|&site| (site, 0)), [(Site::Abdomen, 1), (Site::Back, 1)]);
    assert_stitches_run(bottoms.chain(tops).map(|(site, end)| at_ends(site, [Some(end); 5])));
}
