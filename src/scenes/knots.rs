//! Knots on the bench, away from tissue.

use super::given::{Given, Setting};
use super::{Report, Scene, steps};
use crate::assess::Knot;
use crate::geometry::{Pose, closest_between_segments, knot_determinant, rotation};
use crate::procedure::materials::{NeedleKind, POLYGLACTIN_4_0};
use crate::procedure::recipe::{Recipe, parse_throws};
use crate::procedure::tying::{Standing, Tying};
use crate::procedure::{SettingError, Throw};
use crate::sim::World;
use crate::sim::fixture::{Pin, Post};
use crate::sim::instrument::{Command, Held, Instrument, Tool};
use crate::sim::needle::Needle;
use crate::sim::piece::thread_at;
use crate::sim::points::{Points, Stencil};
use crate::sim::thread::{Place, Thread, ThreadMaterial};
use crate::sim::tissue::Tissue;
use crate::sim::track::Track;
use glam::{DQuat, DVec3};
use serde_json::Value;
use std::f64::consts::PI;

const FRICTION: Setting = Setting::number("friction", POLYGLACTIN_4_0.friction_on_itself, 0.0, 0.5);

pub const OVERHAND: Scene = Scene {
    name: "overhand",
    settings: &[Setting::number("load_n", 5.0, 0.1, 9.0), Setting::number("speed_mm_s", 50.0, 5.0, 100.0), FRICTION],
    run: |given| Ok(overhand(given.numbers[0], given.numbers[1], given.numbers[2])),
};

pub const KNOT: Scene = Scene {
    name: "knot",
    settings: &[
        Setting::Words("throws", || "1=1=1 (such as 1=1, 1x1, 2=1=1 or 1s1)".to_owned()),
        FRICTION,
        Setting::number("load_n", 10.0, 0.1, 12.0),
    ],
    run: knot,
};

/// An open trefoil some six times `scale_mm` across, with a straight lead at each end along x, by mm from its start.
pub fn loose_overhand(scale_mm: f64, lead_mm: f64) -> (f64, impl Fn(f64) -> DVec3) {
    let trefoil = |t: f64| {
        let ((sin, cos), (sin2, cos2)) = (libm::sincos(t), libm::sincos(2.0 * t));
        DVec3::new(sin + 2.0 * sin2, cos - 2.0 * cos2, -libm::sin(3.0 * t)) * scale_mm
    };
    let mut path: Vec<DVec3> = (0..=2000).map(|i| trefoil(3.6 + 5.37 * f64::from(i) / 2000.0)).collect();
    let lead = DVec3::X * (path[0].x - path[2000].x).signum() * lead_mm;
    path.insert(0, path[0] + lead);
    path.push(path[2001] - lead);
    let mut lengths = vec![0.0];
    path.windows(2).for_each(|ends| lengths.push(lengths[lengths.len() - 1] + ends[0].distance(ends[1])));
    (lengths[path.len() - 1], move |mm: f64| {
        let i = lengths.partition_point(|&length| length <= mm).min(path.len() - 1);
        path[i - 1].lerp(path[i], (mm - lengths[i - 1]) / (lengths[i] - lengths[i - 1]))
    })
}

fn hands_at(places: &[(DVec3, DVec3)], points: &mut Points) -> Vec<Instrument> {
    let hand = |(tool, &(position, shaft)): (Tool, &(DVec3, DVec3))| {
        Instrument::new(tool, Command { goal: Pose::at(position), shaft, speed_mm_s: 0.0, force_limit_n: 0.1 }, points)
    };
    Tool::ALL.into_iter().zip(places).map(hand).collect()
}

/// Two hands draw a loose knot down, each at `speed_mm_s`, and hold it for two seconds.
fn overhand(load_n: f64, speed_mm_s: f64, friction_on_itself: f64) -> Report {
    let ((length, path), mut points) = (loose_overhand(3.0, 38.0), Points::default());
    let tissue = Tissue::absent(&mut points);
    let ends = [(0.0, 1.0), (length, length - 1.0)].map(|(end, within)| (path(end), path(end) - path(within)));
    let hands = hands_at(&ends, &mut points);
    let thread = Thread::lay(ThreadMaterial { friction_on_itself, ..POLYGLACTIN_4_0 }, length, path, &mut points);
    let mut world = World::new(points, tissue, hands, None, thread, Track::new(0.0));
    for ((hand, mm), (end, outwards)) in world.instruments.iter_mut().zip([0.0, length]).zip(ends) {
        let thread = &world.pieces[0].thread;
        hand.grasp(Held::Thread(thread.place(mm)), [thread.point_at(mm)].into_iter(), &world.points);
        hand.command =
            Command { goal: Pose::at(end + outwards * length), speed_mm_s, force_limit_n: load_n, shaft: outwards };
    }

    let (mut closest, mut type_changes, mut steps_held) = (f64::MAX, 0, 0);
    while steps_held < steps(2.0) && world.pieces.len() == 1 {
        world.step();
        steps_held += u32::from(world.instruments[0].stalled(&world.points));
        closest = closest.min(closest_strands(&world));
        // With its ends taken straight on outwards first, no closure can pass back through the knot.
        let nodes = world.thread().positions(&world.points);
        let lengthened =
            [&[nodes[0] + ends[0].1 * 500.0], nodes, &[nodes[nodes.len() - 1] + ends[1].1 * 500.0]].concat();
        type_changes += u32::from(knot_determinant(&lengthened, DVec3::Y) != 3);
    }
    let measurements = [
        ("length_error_pct", world.thread().length_error_pct(&world.points).into()),
        ("steps_not_a_trefoil", type_changes.into()),
        ("closest_diameters", (closest / POLYGLACTIN_4_0.diameter_mm).into()),
        ("tension_n", world.instruments[0].force_range[1].into()),
    ];
    Report::new(world, measurements)
}

/// By testing every segment against every other.
fn closest_strands(world: &World) -> f64 {
    let (thread, x) = (world.thread(), world.thread().positions(&world.points));
    let pairs = (0..x.len() - 1).flat_map(|b| (0..b).map(move |a| (a, b)));
    let apart = pairs.filter(|&(a, b)| thread.along(b) - thread.along(a + 1) > 1.4 * thread.material.diameter_mm);
    apart.map(|(a, b)| closest_between_segments([x[a], x[a + 1]], [x[b], x[b + 1]]).1.length()).fold(f64::MAX, f64::min)
}

/// The post is two that overlap, so that it can be spread.
const POST_RADIUS_MM: f64 = 2.0;
const SEATING_N: f64 = 3.0;
const SPREADING_MM_S: f64 = 1.0;
/// A knot has slipped once its loop has grown by this much.
const SLIPPED_MM: f64 = 3.0;
const CREEP_LOAD_N: f64 = 1.0;

/// A thread passed under a post that lies along y and taped there, with its needle in the forceps.
fn round_a_post(friction_on_itself: f64) -> World {
    let (radius, long_mm, tail_mm) = (POST_RADIUS_MM + 0.11, 75.0, 30.0);
    let centre = DVec3::NEG_Z * POST_RADIUS_MM;
    let path = |mm: f64| {
        let on_post = (mm - long_mm).clamp(0.0, PI * radius);
        centre + rotation(DVec3::Y, on_post / radius) * DVec3::new(radius, 0.0, long_mm + on_post - mm)
    };
    let (shape, mut points) = (NeedleKind::P3.shape(), Points::default());
    let tissue = Tissue::absent(&mut points);
    let hands =
        hands_at(&[(DVec3::new(20.0, 0.0, 12.0), DVec3::new(0.8, 0.0, 0.6)), (path(0.0), DVec3::Z)], &mut points);
    let turn = DQuat::from_rotation_arc(shape.local_slope(shape.length_mm), DVec3::NEG_Z);
    let pose = Pose { position: path(0.0) - turn * shape.local(shape.length_mm), rotation: turn };
    let needle = Needle::new(shape, &pose, &mut points);
    let material = ThreadMaterial { friction_on_itself, ..POLYGLACTIN_4_0 };
    let mut thread = Thread::lay(material, long_mm + PI * radius + tail_mm, path, &mut points);
    thread.keep_shape(&points);

    let (first, at_mm) = (needle.first, long_mm + PI * radius / 2.0);
    let mut world = World::new(points, tissue, hands, Some(needle), thread, Track::new(0.0));
    let post = Post {
        ends: [-1.0, 1.0].map(|y| centre + DVec3::Y * (10.0 * y)),
        radius: POST_RADIUS_MM,
        friction: 0.2,
        velocity: DVec3::ZERO,
    };
    world.fixtures.posts = vec![post; 2];
    world.instruments[Tool::Forceps as usize].grasp(
        Held::Needle,
        (first..first + 3).map(Stencil::point),
        &world.points,
    );
    world.fixtures.pins.push(Pin { at_mm, position: path(at_mm), velocity: DVec3::ZERO });
    (0..steps(0.2)).for_each(|_| world.step());
    world
}

/// Ties as the page does, with the ends pulled in the plane of the loop. None if a throw could not be made.
fn tie(throws: &[Throw], world: &mut World) -> Option<()> {
    let mut last: Option<Tying> = None;
    for throw in throws {
        let mut tying = Tying::begin(Throw { pull_deg: throw.pull_deg + 90.0, ..*throw }, last.as_ref(), world).ok()?;
        tying.tension_n = SEATING_N;
        let mut steps_laid = 0;
        while !tying.is_tight(world) && steps_laid < steps(4.0) {
            tying.lead(world).ok()?;
            world.step();
            steps_laid += u32::from(tying.is_laid());
        }
        last = Some(tying);
    }
    let mut last = last?;
    last.tension_n = 0.0;
    while !last.is_slack() {
        last.lead(world).ok()?;
        world.step();
    }
    Some(())
}

fn knot(given: &Given) -> Result<Report, SettingError> {
    let throws = parse_throws(given.text("throws").unwrap_or("1=1=1"), Recipe::default().first_throw())?;
    let (mut world, load_n) = (round_a_post(given.numbers[0]), given.numbers[1]);
    let tied = tie(&throws, &mut world).and_then(|()| Standing::of(&world));
    let Some(Standing { at_mm: [long, tail], .. }) = tied else {
        return Ok(Report::new(world, [("slip_force_n", Value::Null), ("creep_mm", Value::Null)]));
    };
    let (thread, middle_mm) = (world.thread(), long.midpoint(tail));
    let looped = thread.locate(middle_mm - 3.0).0..thread.locate(middle_mm + 3.0).0;
    let read = Knot::read(thread.positions(&world.points), looped, thread.material.diameter_mm);
    let (notation, kind) = read.map(|knot| (knot.notation, knot.kind)).unzip();

    // The tails are released by cutting them, long enough to show 3 mm of slip.
    let [tail, long, middle] = [tail + 6.0, long - 6.0, middle_mm].map(|mm| thread.place(mm));
    world.fixtures.pins.clear();
    world.cut(tail);
    world.cut(long);
    let mut rig = Spreader { world, middle };
    let (slip_force_n, creep_mm) = (rig.clone().slip_force_n(load_n), rig.creep_mm());
    let measurements = [
        ("slip_force_n", slip_force_n.into()),
        ("creep_mm", creep_mm.into()),
        ("read_as", notation.into()),
        ("kind", serde_json::json!(kind)),
    ];
    Ok(Report::new(rig.world, measurements))
}

/// Spreads the two posts inside a tied loop.
#[derive(Clone)]
struct Spreader {
    world: World,
    /// Of the loop, opposite the knot.
    middle: Place,
}

impl Spreader {
    /// In the loop, where it enters the knot: the mean of its two ends.
    fn tension_n(&self) -> f64 {
        let Some(thread) = thread_at(&self.world.pieces, self.middle) else { return 0.0 };
        let (middle, is_free) = (thread.locate(thread.mm_at(self.middle)).0, |&i: &usize| !thread.nodes[i].knotted);
        let ends =
            [(0..=middle).rev().take_while(is_free).last(), (middle..thread.nodes.len()).take_while(is_free).last()];
        ends.into_iter().flatten().map(|node| thread.tension(node)).sum::<f64>() / 2.0
    }

    /// How much the loop has grown, less its elastic stretch.
    fn slip_mm(&self) -> f64 {
        let apart = self.world.fixtures.posts[1].ends[0].x - self.world.fixtures.posts[0].ends[0].x;
        2.0 * apart - self.tension_n() / POLYGLACTIN_4_0.stretching_n * (2.0 * apart + 2.0 * PI * POST_RADIUS_MM)
    }

    fn spread(&mut self, mm_s: f64) {
        let posts = self.world.fixtures.posts.iter_mut();
        posts.zip([-0.5, 0.5]).for_each(|(post, share)| post.velocity = DVec3::X * (share * mm_s));
        self.world.step();
    }

    fn slip_force_n(mut self, load_n: f64) -> f64 {
        let (mut peak, mut taut_at): (f64, Option<f64>) = (0.0, None);
        while peak < load_n && self.world.failures.broken_threads == 0 {
            self.spread(SPREADING_MM_S / (1.0 + self.tension_n()));
            peak = peak.max(self.tension_n());
            taut_at = taut_at.or((peak > 0.02 || self.slip_mm() > SLIPPED_MM).then(|| self.slip_mm()));
            if taut_at.is_some_and(|taut_at| self.slip_mm() - taut_at > SLIPPED_MM) {
                break;
            }
        }
        peak.min(load_n)
    }

    /// How far it slips in ten seconds at a steady load, having been given one to settle.
    fn creep_mm(&mut self) -> f64 {
        let mut hold = |seconds: f64| {
            for _ in 0..steps(seconds) {
                let short = (1.0 - self.tension_n() / CREEP_LOAD_N).clamp(-1.0, 1.0);
                self.spread(if self.slip_mm() < 2.0 * SLIPPED_MM { short * SPREADING_MM_S } else { 0.0 });
            }
            (self.slip_mm(), self.tension_n())
        };
        let ((settled, tension_n), (crept, _)) = (hold(3.0), hold(10.0));
        // A knot that never bore the load has been slipping from the start.
        if tension_n < 0.9 * CREEP_LOAD_N { crept } else { (crept - settled).max(0.0) }
    }
}
