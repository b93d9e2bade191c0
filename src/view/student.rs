//! For tests: a student who follows Practise mode's instructions with an unsteady pointer, and sees only what is drawn.

use super::aids::Ring;
use super::checkpoints::{Checkpoints, Name};
use super::controls::{Control, Offer, offers};
use super::gesture::Pointer;
use super::handles::{Grip, Handle, handles};
use super::notice::Notice;
use super::prompt::Prompt;
use super::{Aids, Pane, Session};
use crate::lesson::{Mode, Study, course};
use crate::procedure::{Miss, Purpose, Stage, Step};
use glam::DVec2;
use std::collections::BTreeMap;

/// The panes of a window of 1100 by 700.
pub const PANES: [DVec2; 2] = [DVec2::new(704.0, 541.0), DVec2::new(395.0, 404.0)];

impl Session {
    pub fn of_lesson(id: &str, mode: Mode) -> Self {
        let lesson = course().into_iter().find(|lesson| lesson.id == id).unwrap();
        let mut session = Self::new(Study::new(lesson, mode)).unwrap();
        session.panes.resize(PANES[0], PANES[1]);
        session.skip_placing();
        session
    }

    /// Takes a lesson's placed stitches from the site's files, as the page does.
    pub fn skip_placing(&mut self) {
        let read = |file: &str| std::fs::read(format!("{}/www/placed/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for (file, name) in serde_json::from_slice::<BTreeMap<String, String>>(&read("names.json")).unwrap() {
            Checkpoints::default().restore(Name::parse(&name).unwrap(), &read(&file), self);
        }
    }

    pub fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.advance(1.0 / 60.0));
    }

    pub fn settle(&mut self) {
        self.wait(20);
        for _ in 0..100_000 {
            assert_ne!(self.notice, Some(Notice::WentWrong));
            if self.is_settled() && self.timeline.is_live() {
                return self.wait(15);
            }
            self.wait(1);
        }
        panic!("it never settles at {:?}", self.next);
    }
}

pub struct Student {
    pub session: Session,
    random: fastrand::Rng,
    error_px: f64,
    /// How many more times it will do something else in place of a step.
    pub mistakes_left: u32,
    /// How far along its arrow it drags a throw's end each time.
    pub pull_share: f64,
}

impl Student {
    /// Every position that it sends is off by a normal error of `error_px`, in x and again in y.
    pub fn new(session: Session, seed: u64, error_px: f64) -> Self {
        Self { session, random: fastrand::Rng::with_seed(seed), error_px, mistakes_left: 0, pull_share: 0.7 }
    }

    fn unsteady(&mut self, at: DVec2) -> DVec2 {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * self.random.f64());
        at + DVec2::new(cos, sin) * self.error_px * (-2.0 * libm::log(1.0 - self.random.f64())).sqrt()
    }

    /// Even a tap moves once.
    fn drag(&mut self, pane: Pane, path: &[DVec2]) {
        let at = self.unsteady(path[0]);
        self.session.pointer(Pointer::Down { id: 1, pane, at });
        for &to in &path[usize::from(path.len() > 1)..] {
            let at = self.unsteady(to);
            self.session.wait(2);
            self.session.pointer(Pointer::Move { id: 1, at });
        }
        self.session.pointer(Pointer::Up { id: 1 });
    }

    fn handle(&self, grips: &[Grip]) -> Option<Handle> {
        handles(&self.session).into_iter().find(|handle| grips.contains(&handle.grip))
    }

    /// Drags a handle along a share of its arrow, or taps it if it has none.
    fn follow(&mut self, grips: &[Grip], share: f64) -> Option<()> {
        let Handle { pane, at, path, .. } = self.handle(grips)?;
        let end = path.last().map(|end| at.lerp(*end, share));
        self.drag(pane, &Vec::from_iter([at].into_iter().chain(end)));
        Some(())
    }

    fn press(&mut self, control: Control) -> Option<()> {
        self.session.control(control, 0.0);
        self.session.notice.is_none().then_some(())
    }

    fn exit_ring(&self) -> Option<DVec2> {
        let rings = Aids(&self.session).rings();
        rings.iter().find(|ring| ring.pane == Pane::Section && !ring.entry).map(|ring| ring.at)
    }

    /// In the section, unless a wrong aim has taken that away from it. With no ring in view, there is the main button.
    fn tap_entry(&mut self) -> Option<()> {
        let panes = &self.session.panes;
        let size = |pane| if pane == Pane::Section { panes.section.size } else { panes.camera.size };
        let shows =
            |ring: &Ring| ring.entry && ring.at.cmpgt(DVec2::ZERO).all() && ring.at.cmplt(size(ring.pane)).all();
        match Aids(&self.session).rings().into_iter().find(shows) {
            Some(Ring { pane, at, .. }) => self.drag(pane, &[at]),
            None => self.press(Control::AimAtRing)?,
        }
        Some(())
    }

    fn turn_angle(&mut self) -> Option<()> {
        let (ring, handle) = (self.exit_ring()?, self.handle(&[Grip::Angle])?);
        let track =
            Aids(&self.session).predicted_track().into_iter().map(|point| self.session.panes.section.to_px(point));
        let nearest = track.min_by(|a, b| a.distance(ring).total_cmp(&b.distance(ring)))?;
        self.drag(Pane::Section, &[handle.at, handle.at + (ring - nearest) * 1.6]);
        Some(())
    }

    /// Any control at any value, any handle in any direction by any amount, or a tap anywhere.
    fn blunder(&mut self) {
        let (random, session) = (&mut self.random, &self.session);
        let anywhere = |random: &mut fastrand::Rng| DVec2::new(random.f64(), random.f64());
        // These hand the work over, or leave it.
        let is_own =
            |offer: &Offer| !offer.primary && ![Control::Strain, Control::Demonstrate].contains(&offer.control);
        let offer = random.choice(Vec::from_iter(
            offers(session).into_iter().filter(|offer| is_own(offer) || offer.range().is_some()),
        ));
        match (random.u8(..5), offer, random.choice(handles(session))) {
            (0..2, Some(offer), _) => {
                let [least, most] = offer.range().unwrap_or_default();
                let value = least + (most - least) * random.f64();
                println!("blunder at {:?}: {:?} {value:.1}", session.next.step(), offer.control);
                self.session.control(offer.control, value);
            }
            (0..4, _, Some(Handle { grip, pane, at, path, .. })) => {
                let along = path.last().filter(|_| random.bool()).map(|end| (*end - at) * (8.0 * random.f64() - 2.0));
                let by = along.unwrap_or((anywhere(random) - 0.5) * 500.0);
                println!("blunder at {:?}: {grip:?} by {by:.0}", session.next.step());
                self.drag(pane, &[at, at + by / 2.0, at + by]);
            }
            _ => {
                let (pane, size) =
                    random.choice([Pane::Field, Pane::Section].into_iter().zip(PANES).collect::<Vec<_>>()).unwrap();
                let at = (anywhere(random) * 0.5 + 0.25) * size;
                println!("blunder at {:?}: tap {pane:?} {at:.0}", session.next.step());
                self.drag(pane, &[at]);
            }
        }
    }

    /// Does what the line at the top says, once. Returns None if it cannot.
    pub fn obey(&mut self) -> Option<()> {
        self.session.settle();
        if self.mistakes_left > 0 && self.random.u8(..8) == 0 {
            self.mistakes_left -= 1;
            self.blunder();
            return Some(());
        } else if let Prompt::Mistake(mistake, _) = Prompt::of(&self.session) {
            println!("told of {mistake:?}");
            return self.press(Control::GoBack);
        }
        match self.session.next.step() {
            Step::BackOut { .. } => self.press(Control::BackOut),
            Step::OpenSuture => self.press(Control::Fresh),
            Step::Excise => self.press(Control::SuggestPlan).and_then(|()| self.press(Control::Excise)),
            Step::DrawAcross => self.follow(&[Grip::DrawOut], 1.0),
            Step::DrawOut { .. } => self.press(Control::DrawOut),
            Step::Fold { .. } => self.follow(&[Grip::Fold, Grip::LeftEdge, Grip::RightEdge], 1.0),
            Step::Reaim { miss: Miss::Angle, .. } => self.turn_angle(),
            Step::Aim { .. } | Step::Reaim { .. } => self.tap_entry(),
            Step::Drive { .. } => self.follow(&[Grip::Drive], 0.6),
            Step::Draw { .. } => self.follow(&[Grip::Draw], 0.8),
            Step::Pull { purpose: Purpose::Close | Purpose::Bed | Purpose::Seat | Purpose::Slide, .. } => {
                self.follow(&[Grip::Pull], self.pull_share)
            }
            Step::Pull { .. } => self.follow(&[Grip::Pull], 0.4),
            step => self.handle(&[Grip::tapped_for(step)?]).map(|handle| self.drag(handle.pane, &[handle.at])),
        }
    }

    /// Goes on until the lesson has its stitches. Returns whether the work passes.
    pub fn finish(&mut self) -> bool {
        let stitches = self.session.study.lesson.stitches.len();
        for _ in 0..150 * stitches + 100 * usize::from(self.session.study.lesson.asks_for_a_shut_wound()) {
            self.session.settle();
            let is_wanted = self.session.planned.is_some() || self.session.next.stage == Stage::Remove;
            let is_done = !is_wanted && !matches!(Prompt::of(&self.session), Prompt::Mistake(..));
            if is_done || self.obey().is_none() {
                break;
            }
        }
        self.session.settle();
        self.session.wait(200);
        let study = &self.session.study;
        let result = study.assess(&self.session.operation);
        let findings = Vec::from_iter(result.stitches.iter().flat_map(|stitch| &stitch.findings));
        let (undos, measures) = (study.effort.undos, result.wound.iter().flat_map(|wound| &wound.measures));
        let measures = Vec::from_iter(measures.map(|measure| (measure.quantity, measure.value)));
        let Session { next, notice, .. } = &self.session;
        println!("{next:?} {} {findings:.2?} {measures:.2?} {notice:?}, {undos} undos", result.score);
        study.lesson.is_passed_by(&result)
    }
}
