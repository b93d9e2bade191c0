//! A knot tied round a post, and loaded until it slips.

use super::given::{Given, Setting};
use super::{Report, Scene, steps};
use crate::assess::{Ending, PostLoop, Strain};
use crate::error::SettingError;
use crate::procedure::materials::{Material, Packet, Size};
use crate::procedure::recipe::parse_throws;
use crate::procedure::tying::{Standing, Tying};
use crate::procedure::{Fingers, Range, Throw, board};
use crate::sim::World;
use crate::sim::piece::thread_at;
use crate::sim::thread::ThreadMaterial;
use serde_json::{Value, json};

pub const FRICTION: Range =
    Range::new("friction", crate::procedure::materials::POLYGLACTIN_4_0.friction_on_itself, 0.0, 0.5);

pub const KNOT: Scene = Scene {
    name: "knot",
    settings: &[
        Setting::Words("throws", || "1=1=1 (such as 1=1, 1x1, 2=1=1 or 1s1)".to_owned()),
        Setting::choice::<Material>(),
        Setting::choice::<Size>(),
        Setting::Words(FRICTION.name, || format!("the material's own ({} to {})", FRICTION.least, FRICTION.most)),
        Setting::number("seat_n", 3.0, 0.5, 12.0),
        Setting::number("load_n", 10.0, 0.1, 40.0),
    ],
    run: knot,
};

/// The ends are cut this long, which is enough to show a slip.
const EAR_MM: f64 = 6.0;
const CREEP_LOAD_N: f64 = 1.0;
/// It is spread at this speed while it bears none of that, and no further than this.
const CREEP_MM_S: f64 = 1.0;
const MOST_CREEP_MM: f64 = 6.0;

fn lead(tying: &mut Tying, world: &mut World) -> Option<()> {
    let mut fingers = Fingers::default();
    tying.lead(world, &mut fingers).ok()?;
    fingers.apply(world);
    world.step();
    Some(())
}

/// Ties as the page does. None if a throw could not be made.
fn tie(throws: &[Throw], seat_n: f64, world: &mut World) -> Option<()> {
    let (mut last, mut held) = (None, None);
    for &throw in throws {
        let tying = Tying::begin(throw, (last.replace(throw), held.as_ref()), glam::DVec3::ZERO, world).ok()?;
        let tying = held.insert(tying);
        tying.pull.tension_n = seat_n;
        let mut steps_laid = 0;
        while !tying.is_tight(world) && steps_laid < steps(6.0) {
            lead(tying, world)?;
            steps_laid += u32::from(tying.is_laid());
        }
    }
    let mut held = held?;
    held.pull.tension_n = 0.0;
    while !held.is_slack() {
        lead(&mut held, world)?;
    }
    Some(())
}

fn knot(given: &Given) -> Result<Report, SettingError> {
    let throws = parse_throws(given.text("throws").unwrap_or("1=1=1"), board::FIRST_THROW)?;
    let own = Packet { material: given.choice()?, size: given.choice()?, ..Packet::default() }.thread();
    let friction_on_itself =
        given.text(FRICTION.name).map_or(Ok(own.friction_on_itself), |text| FRICTION.parse(text))?;
    let (mut world, _) = board::set_out(ThreadMaterial { friction_on_itself, ..own });
    let tied = tie(&throws, given.number("seat_n"), &mut world).and_then(|()| Standing::of(&world));
    let Some(Standing { at_mm: [long, tail], .. }) = tied else {
        let broke = world.failures.broken_threads > 0;
        return Ok(Report::new(
            world,
            [("slip_force_n", Value::Null), ("creep_mm", Value::Null), ("broke", broke.into())],
        ));
    };
    let read = PostLoop::of(&world).and_then(|looped| looped.knot);
    let (notation, kind) = read.map(|knot| (knot.notation, knot.kind)).unzip();

    let ears = [tail + EAR_MM, long - EAR_MM].map(|mm| world.thread().place(mm));
    ears.into_iter().for_each(|place| _ = world.cut(place));
    let (creep_mm, mut strain) = (creep_mm(world.clone()), Strain::of_post(&world, given.number("load_n")));
    while strain.state.ending.is_none() && !world.gone_wrong {
        strain.load(&mut world);
        world.step();
        strain.follow(&world);
    }
    let measurements = [
        ("slip_force_n", strain.state.load_n.into()),
        ("creep_mm", creep_mm.into()),
        ("broke", (strain.state.ending == Some(Ending::Broke)).into()),
        ("read_as", notation.into()),
        ("kind", json!(kind)),
    ];
    Ok(Report::new(world, measurements))
}

/// How far it slips in ten seconds at a steady load, having been given three to settle.
fn creep_mm(mut world: World) -> Option<f64> {
    let (middle, start_mm) = (world.fixtures.taped?, board::girth_mm(&world, world.thread()));
    let read = |world: &World| {
        let thread = thread_at(&world.pieces, middle)?;
        let tension_n = board::loop_tension_n(thread, middle);
        Some((board::girth_mm(world, thread) * (1.0 - tension_n / thread.material.stretching_n) - start_mm, tension_n))
    };
    let mut hold = |seconds: f64| {
        for _ in 0..steps(seconds) {
            let (slip_mm, tension_n) = read(&world)?;
            let short = (1.0 - tension_n / CREEP_LOAD_N).clamp(-1.0, 1.0);
            board::spread(&mut world, if slip_mm < MOST_CREEP_MM { short * CREEP_MM_S } else { 0.0 });
            world.step();
        }
        read(&world)
    };
    let ((settled, tension_n), (crept, _)) = (hold(3.0)?, hold(10.0)?);
    // A knot that never bore the load has been slipping from the start.
    Some(if tension_n < 0.9 * CREEP_LOAD_N { crept } else { (crept - settled).max(0.0) })
}
