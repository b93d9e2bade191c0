//! Random use: yanks, stabs, cuts and undos at any speed, between spells of honest work that lead on to knots.

use super::audit::{Audit, Findings};
use super::given::{Given, Setting};
use super::{Report, Scene, steps};
use crate::error::SettingError;
use crate::lesson::History;
use crate::procedure::materials::Packet;
use crate::procedure::recipe::Recipe;
use crate::procedure::{
    Action, Aim, Choice, Demonstration, Operation, Plan, Settings, Site, Technique, Throw, WoundKind, Wrap,
};
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::DVec3;

/// A seed starts from one of this many points of a demonstrated stitch, this far apart. The last is a finished stitch.
const STARTS: usize = 14;
const START_SPACING_S: f64 = 5.0;

pub(super) const SCENE: Scene = Scene {
    name: "monkey",
    settings: &[
        Setting::number("seed", 1.0, 0.0, u32::MAX as f64),
        Setting::number("seconds", 60.0, 1.0, 600.0),
        Setting::choice::<Site>(),
        Setting::Number(Settings::WOUND_LENGTH),
        Setting::Number(Settings::WOUND_WIDTH),
        Setting::choice::<WoundKind>(),
        Setting::Number(Settings::WOUND_CURVE),
        Setting::Number(Settings::TENSION_LINES),
        Setting::Number(Settings::LESION),
        Setting::choice::<Technique>(),
    ],
    run,
};

fn run(given: &Given) -> Result<Report, SettingError> {
    let [seed, seconds] = [given.number("seed"), given.number("seconds")];
    if seed.fract() != 0.0 {
        return Err(SettingError::worded(format!("seed must be a whole number, not {seed}")));
    }
    let (settings, technique) = (given.wound()?, given.technique()?);
    let start = starts(settings, technique)?.nth(seed as usize % STARTS).expect("there are that many starts");
    let mut monkey = Monkey::new(start, seed as u64);
    monkey.play(seconds);
    let Findings { non_finite, through_strands, through_tissue, inverted } = monkey.audit.findings;
    let measurements = [
        ("non_finite", non_finite.into()),
        ("pass_throughs", (through_strands + through_tissue).into()),
        ("inverted", inverted.into()),
        ("rollbacks", monkey.rollbacks.into()),
        ("actions", monkey.accepted.into()),
    ];
    Ok(Report::new(monkey.operation.world, measurements))
}

pub fn starts(settings: Settings, technique: Technique) -> Result<impl Iterator<Item = Operation>, SettingError> {
    let (mut operation, mut demonstration) = (Operation::new(settings)?, Demonstration::of(Recipe::of(technique)));
    Ok((0..STARTS as u32).map(move |start| {
        while operation.recording().steps < start * steps(START_SPACING_S) && demonstration.act(&mut operation) {
            operation.step();
        }
        operation.clone()
    }))
}

pub struct Monkey {
    pub operation: Operation,
    pub audit: Audit,
    pub rollbacks: u32,
    accepted: u32,
    history: History,
    random: fastrand::Rng,
    /// What it is doing until its next move: waiting, or working as it should.
    demonstration: Option<Demonstration>,
    steps_to_move: u32,
}

impl Monkey {
    pub fn new(operation: Operation, seed: u64) -> Self {
        let (audit, rollbacks, accepted, history, demonstration, steps_to_move) = Default::default();
        let random = fastrand::Rng::with_seed(seed);
        Self { operation, audit, rollbacks, accepted, history, random, demonstration, steps_to_move }
    }

    pub fn play(&mut self, seconds: f64) {
        (0..steps(seconds)).for_each(|_| self.step());
    }

    pub fn step(&mut self) {
        while self.steps_to_move == 0 {
            self.make_a_move();
        }
        self.steps_to_move -= 1;
        let take = &mut |operation: &mut _, action| self.history.act(operation, action).is_ok();
        if self.demonstration.as_mut().is_some_and(|work| !work.act_through(&mut self.operation, take)) {
            self.steps_to_move = 0;
        }
        self.audit.step(&mut self.operation);
        if self.operation.has_gone_wrong() {
            self.rollbacks += 1;
            self.undo();
        }
    }

    fn make_a_move(&mut self) {
        self.demonstration = None;
        match self.random.u32(..20) {
            0 => self.undo(),
            1 => {
                let work = Demonstration::of(self.operation.advice().recipe.clone());
                (self.demonstration, self.steps_to_move) = (Some(work), self.spell(8.0));
            }
            _ => {
                let action = self.any_action();
                if self.history.act(&mut self.operation, action).is_ok() {
                    self.accepted += 1;
                    self.steps_to_move = self.spell(2.5);
                } else {
                    self.steps_to_move = 1;
                }
            }
        }
    }

    fn undo(&mut self) {
        if let Some(recording) = self.history.undo(&mut self.operation, None) {
            let mut take = |operation: &mut _, action| self.history.act(operation, action).is_ok();
            while recording.play_on(&mut self.operation, &mut take) {}
        }
    }

    /// Mostly short, and sometimes no time at all.
    fn spell(&mut self, longest_s: f64) -> u32 {
        (f64::from(steps(longest_s)) * self.random.f64() * self.random.f64()) as u32
    }

    fn within(&mut self, reach: f64) -> f64 {
        reach * (2.0 * self.random.f64() - 1.0)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    /// By the work, or anywhere within reach.
    fn any_point(&mut self) -> DVec3 {
        let reach = self.one_of(&[4.0, 15.0, 200.0]);
        self.operation.stance().frame.point(DVec3::new(self.within(reach), self.within(reach), self.within(reach)))
    }

    fn any_place(&mut self) -> Place {
        let threads = Vec::from_iter(self.operation.world.threads().map(|(piece, _)| &piece.thread));
        let thread = threads[self.random.u32(..threads.len() as u32) as usize];
        // Nodes are densest in knots and tracks, where there is most to spoil.
        Place::of_mark(thread.nodes[self.random.u32(..thread.nodes.len() as u32) as usize].mark)
    }

    fn any_aim(&mut self) -> Aim {
        let ideal = self.operation.advice().ideal_aim().filter(|_| self.random.bool());
        ideal.unwrap_or_else(|| Aim {
            entry: self.any_point() * DVec3::new(1.0, 1.0, 0.3),
            towards: self.one_of(&[Side::Left, Side::Right]),
            heading_deg: self.within(180.0),
            swivel_deg: self.within(90.0),
            lean_deg: self.within(60.0),
            held_deg: 0.0,
        })
    }

    fn any_planning(&mut self) -> Action {
        let deg = self.within(180.0);
        let [length_mm, margin_mm, undermined_mm] =
            [Plan::LENGTH, Plan::MARGIN, Plan::UNDERMINED].map(|range| self.random.f64() * 1.2 * range.most);
        self.one_of(&[
            Action::Pinch { deg },
            Action::Excise(Plan { direction_deg: deg, length_mm, margin_mm, undermined_mm }),
        ])
    }

    fn any_action(&mut self) -> Action {
        let holder = self.operation.world.jaws(Tool::Holder).position;
        if self.operation.world.wound().is_uncut {
            return self.any_planning();
        }
        match self.random.u32(..36) {
            0..2 => Action::GraspEdge { side: self.one_of(&[Side::Left, Side::Right]), y_mm: self.any_point().y },
            2..5 => Action::Fold { share: 0.7 + self.within(0.8) },
            5 => Action::LetGo,
            6..9 => Action::Aim(self.any_aim()),
            9..14 => Action::Drive { mm: 5.0 + self.within(9.0) },
            14..16 => Action::Deliver,
            16 => Action::Draw { to: self.any_point() },
            17 => Action::Draw { to: holder + self.any_point() },
            18 => Action::RouteTail,
            19..21 => Action::Throw(Throw {
                wrap: self.one_of(&[Wrap::Over, Wrap::Under]),
                turns: self.random.u8(1..=3),
                pull_deg: self.within(180.0),
            }),
            21..24 => Action::Pull { tension_n: self.random.f64() * 1.2 * MAX_FORCE_N },
            24 => Action::CutEars { mm: 5.0 * self.random.f64() },
            25 => Action::CutTail { mm: 5.0 * self.random.f64() },
            26 => self.one_of(&[Action::Chain, Action::Lock]),
            27 => Action::Cut { place: self.any_place() },
            28..30 => Action::Take { place: self.any_place() },
            30 if self.random.u32(..4) == 0 => Action::FreshSuture(Packet {
                material: self.one_of(Choice::ALL),
                size: self.one_of(Choice::ALL),
                needle: self.one_of(Choice::ALL),
                undyed: false,
            }),
            _ => Action::Carry { to: self.any_point() },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn survives(seeds: impl Iterator<Item = usize>, seconds: f64) {
        static ALL: std::sync::LazyLock<Vec<Operation>> =
            std::sync::LazyLock::new(|| starts(Settings::default(), Technique::default()).unwrap().collect());
        let failed = Vec::from_iter(seeds.filter(|&seed| {
            let mut monkey = Monkey::new(ALL[seed % STARTS].clone(), seed as u64);
            monkey.play(seconds);
            let (found, rollbacks) = (monkey.audit.findings, monkey.rollbacks);
            println!("seed {seed}: {found:?}, {rollbacks} rollbacks, {} actions", monkey.accepted);
            found != Findings::default() || rollbacks > 0 || monkey.accepted < 10
        }));
        assert!(failed.is_empty(), "seeds {failed:?}");
    }

    fn assert_clean(seeds: impl IntoIterator<Item = usize>, settings: impl Fn(usize) -> String) {
        let failed = Vec::from_iter(seeds.into_iter().filter(|&seed| {
            let settings = format!("seed={seed} {}", settings(seed));
            let report = crate::run_scene("monkey", &Vec::from_iter(settings.split(' '))).unwrap().to_json();
            println!("{settings}: {report}");
            !["non_finite", "pass_throughs", "inverted", "rollbacks"]
                .iter()
                .all(|name| report.contains(&format!("\"{name}\":0")))
        }));
        assert!(failed.is_empty(), "seeds {failed:?}");
    }

    #[test]
    #[ignore = "a soak"]
    fn soak_random_use_breaks_nothing_on_wide_wounds_at_every_site() {
        assert_clean(1..=56, |seed| {
            format!(
                "site={} wound_width_mm={}",
                Site::ALL[seed / STARTS % Site::ALL.len()].word(),
                [8, 11, 15][seed % 3]
            )
        });
    }

    #[test]
    #[ignore = "a soak"]
    fn soak_random_use_breaks_nothing_in_tense_skin() {
        let work = [
            "lesion_mm=4",
            "wound_kind=laceration wound_curve_deg=60 tension_lines_deg=90",
            "wound_kind=laceration technique=horizontal-mattress",
            "tension_lines_deg=45 technique=vertical-mattress",
            "tension_lines_deg=0 wound_curve_deg=-40 technique=simple-running",
        ];
        assert_clean(1..=30, |seed| work[seed % work.len()].into());
    }

    #[test]
    #[ignore = "long"]
    fn random_use_breaks_nothing() {
        survives([2, 86].into_iter(), 15.0);
    }

    #[test]
    #[ignore = "long"]
    fn the_solve_holds_while_hundreds_of_nodes_are_pressed() {
        assert_clean([38], |_| "site=face wound_width_mm=15 seconds=10".into());
    }

    #[test]
    #[ignore = "a soak"]
    fn soak_random_use_breaks_nothing_with_odd_seeds() {
        survives((1..=200).step_by(2), 60.0);
    }

    #[test]
    #[ignore = "a soak"]
    fn soak_random_use_breaks_nothing_with_even_seeds() {
        survives((2..=200).step_by(2), 60.0);
    }
}
