//! One student's go at one lesson: what it asks for next, and how the work is judged.

use super::{Aid, Lesson, Mode, Planned};
use crate::assess::{Assessment, Brief, Stitch, Verdict};
use crate::procedure::Operation;
use crate::procedure::recipe::{Recipe, Removal};
use crate::procedure::spacing::{deep_y, halving_y};
use serde::{Deserialize, Serialize};

/// How the work went about. It costs no marks, but a try in which a step was shown earns no grade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Effort {
    pub seconds: f64,
    pub undos: u32,
    pub steps_shown: u32,
    /// How much of the lesson's tour has been done.
    pub drills: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub lesson: Lesson,
    pub mode: Mode,
    /// The step at which the lesson's placed stitches were finished, and the student's work began.
    pub start_step: u32,
    pub effort: Effort,
}

impl Study {
    pub fn new(lesson: Lesson, mode: Mode) -> Self {
        Self { mode: lesson.mode_for(mode), lesson, start_step: 0, effort: Effort::default() }
    }

    pub fn has(&self, aid: Aid) -> bool {
        match self.mode {
            Mode::Watch => aid != Aid::ShowStep,
            Mode::Practise => self.lesson.gives(aid),
            Mode::Test => aid == Aid::Undo && self.lesson.gives(aid),
        }
    }

    pub fn has_toured(&self) -> bool {
        !self.lesson.tour.is_empty() && self.effort.drills >= self.lesson.tour.len()
    }

    /// The stitch that is still wanted, if any. Each finished one stands for the nearest that was planned.
    pub fn next_stitch(&self, operation: &Operation) -> Option<Planned> {
        let mut wanted = self.lesson.stitches.clone();
        wanted.retain(|stitch| !self.lesson.removal || stitch.technique.0.is_buried);
        for y in operation.field().stitch_places().into_iter().filter(|_| !self.lesson.sandbox) {
            let miss = |index: &usize| match wanted[*index] {
                planned if planned.technique.0.spans_wound() => f64::MAX,
                planned => planned.at_mm.map_or(f64::MAX / 2.0, |at| (at - y).abs()),
            };
            if let Some(nearest) = (0..wanted.len()).min_by(|a, b| miss(a).total_cmp(&miss(b))) {
                wanted.remove(nearest);
            }
        }
        let next = *wanted.first()?;
        let halving = || {
            let (placed, length_mm) =
                (operation.field().stitch_places(), operation.settings.as_usually_cut().wound_length_mm);
            let count = self.lesson.tied_one_by_one().count();
            let deep = self.lesson.tied_one_by_one().filter(|stitch| stitch.technique.0.is_buried).count();
            if next.technique.0.is_buried && deep < count {
                deep_y(&placed, deep, count, length_mm)
            } else {
                halving_y(&placed, count, length_mm)
            }
        };
        let is_spread = self.lesson.close_wound && !self.lesson.sandbox && !next.technique.0.spans_wound();
        Some(Planned { at_mm: next.at_mm.or_else(|| is_spread.then(halving)), ..next })
    }

    /// Whether there are stitches on the skin that are to come out, or one is on its way.
    pub fn is_removing(&self, operation: &Operation) -> bool {
        self.lesson.removal && (operation.limb(None).is_some() || operation.carried().is_some())
    }

    /// What a demonstration should do next: place the stitch that is wanted, or else replace one that has a fault.
    pub fn next_recipe(&self, operation: &Operation) -> Option<Recipe> {
        if self.is_removing(operation) {
            return Some(Recipe::removing(Removal::Clean));
        }
        self.next_stitch(operation).map(|planned| self.lesson.recipe(&planned)).or_else(|| {
            let faulty = |stitch: &Stitch| !Verdict::of(stitch, operation, &self.lesson.limits).findings.is_empty();
            let stitch = Stitch::all(operation).into_iter().find(|stitch| !stitch.in_hand && faulty(stitch))?;
            let miss = |planned: &&Planned| (planned.at_mm.unwrap_or_default() - stitch.y_mm).abs();
            let planned = self.lesson.stitches.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
            Some(Recipe { replacing: Some(stitch.bridge), ..self.lesson.recipe(planned) })
        })
    }

    pub fn assess(&self, operation: &Operation) -> Assessment {
        let planned = self.lesson.stitches.iter().filter(|_| !self.lesson.sandbox);
        let brief = Brief {
            wanted: planned.map(|stitch| stitch.technique.0).collect(),
            close_wound: self.lesson.asks_for_a_shut_wound(),
            removal: self.lesson.removal,
            limits: self.lesson.limits,
            since: self.start_step,
        };
        Assessment::of(operation, &brief)
    }
}
