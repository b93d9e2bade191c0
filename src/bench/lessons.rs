//! Lessons and closures, demonstrated step by step with nothing drawn.

use crate::lesson::{History, Lesson, Mode, Study, course};
use crate::procedure::recipe::Recipe;
use crate::procedure::tying::Phase;
use crate::procedure::{Demonstration, Operation, Settings, Stage};
use wasm_bindgen::prelude::*;

pub(super) fn lesson(id: &str) -> Result<Lesson, JsError> {
    course().into_iter().find(|lesson| lesson.id == id).ok_or(JsError::new("there is no such lesson"))
}

/// The lessons that have a demonstration of their own.
#[wasm_bindgen]
pub fn demonstrated_lessons() -> Vec<String> {
    course().into_iter().filter(|lesson| !lesson.sandbox && lesson.tour.is_empty()).map(|lesson| lesson.id).collect()
}

#[wasm_bindgen]
pub struct DemonstrationRun {
    operation: Operation,
    history: History,
    demonstration: Option<Demonstration>,
    /// The stitches to place first, in reverse. After them comes whatever the lesson wants.
    recipes: Vec<Recipe>,
    study: Option<Study>,
}

impl DemonstrationRun {
    fn of(operation: Operation, mut recipes: Vec<Recipe>, study: Option<Study>) -> Self {
        recipes.reverse();
        Self { operation, history: History::default(), demonstration: None, recipes, study }
    }
}

#[wasm_bindgen]
impl DemonstrationRun {
    pub fn of_lesson(id: &str) -> Result<Self, JsError> {
        let lesson = lesson(id)?;
        let placed = lesson.prepared().map(|stitch| stitch.recipe_as_placed()).collect::<Result<_, _>>()?;
        Ok(Self::of(Operation::new(lesson.settings())?, placed, Some(Study::new(lesson, Mode::Watch))))
    }

    /// Stitches `from..to` of a closure of `count`, with those before them finished.
    pub fn in_closure(from: usize, to: usize, count: u32, wound_length_mm: f64) -> Result<Self, JsError> {
        let mut operation = Operation::new(Settings { wound_length_mm, ..Settings::default() })?;
        let recipes = Vec::from_iter(Recipe::closure(operation.intent.technique, count, wound_length_mm));
        recipes[..from].iter().for_each(|recipe| operation.demonstrate(recipe.clone()));
        Ok(Self::of(operation, recipes[from..to].to_vec(), None))
    }

    pub fn state_hash(&self) -> String {
        format!("{:016x}", self.operation.state_hash())
    }

    pub fn finished_stitches(&self) -> usize {
        self.operation.stitch_places().len()
    }

    /// Lets the demonstration act, and names the phase that the next step is in. Undefined once it has finished or stuck.
    pub fn next_phase(&mut self) -> Option<String> {
        if self.demonstration.is_none() {
            let recipe = self.recipes.pop().or_else(|| self.study.as_ref()?.next_recipe(&self.operation))?;
            self.demonstration = Some(Demonstration::of(recipe));
        }
        let take = &mut |operation: &mut _, action| self.history.act(operation, action).is_ok();
        if !self.demonstration.as_mut()?.act_through(&mut self.operation, take) {
            if !self.demonstration.take()?.succeeded() {
                (self.recipes, self.study) = (Vec::new(), None);
            }
            return self.next_phase();
        }
        let pulling = self.operation.tying.as_ref().is_some_and(|tying| tying.phase >= Phase::Snug);
        Some(format!("{:?}", if pulling { Stage::Tighten } else { self.operation.stage() }).to_lowercase())
    }

    pub fn step(&mut self) {
        self.operation.step();
    }
}
