//! Lessons and closures, demonstrated step by step with nothing drawn.

use crate::lesson::{History, Lesson, Mode, Study, course};
use crate::procedure::recipe::Recipe;
use crate::procedure::spacing::evenly;
use crate::procedure::tying::Tying;
use crate::procedure::{Demonstration, Operation, Settings, Stage};
use wasm_bindgen::prelude::*;

const MOST_TRIES: u32 = 3;
const SIDESTEP_MM: f64 = 0.2;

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
    /// The stitch in hand, the step that it began at, and how many times it has been taken back.
    current: (Recipe, u32, u32),
}

impl DemonstrationRun {
    fn of(operation: Operation, mut recipes: Vec<Recipe>, study: Option<Study>) -> Self {
        recipes.reverse();
        Self {
            operation,
            history: History::default(),
            demonstration: None,
            recipes,
            study,
            current: Default::default(),
        }
    }

    /// Undoes a stitch of a closure that has stuck, and tries a little to one side, as a student would.
    fn try_again(&mut self) {
        let (recipe, start, tries) = &mut self.current;
        if self.study.is_some() || *tries >= MOST_TRIES {
            (self.recipes, self.study) = (Vec::new(), None);
            return;
        }
        while self.history.can_undo(self.operation.recording(), *start)
            && self.history.undo(&mut self.operation, None).is_none()
        {}
        (recipe.y_mm, *tries) = (recipe.y_mm.map(|y| y - SIDESTEP_MM), *tries + 1);
        self.demonstration = Some(Demonstration::of(recipe.clone()));
    }
}

#[wasm_bindgen]
impl DemonstrationRun {
    pub fn of_lesson(id: &str) -> Result<Self, JsError> {
        let lesson = lesson(id)?;
        let placed = lesson.prepared().map(|stitch| lesson.recipe_as_placed(stitch)).collect::<Result<_, _>>()?;
        Ok(Self::of(Operation::new(lesson.settings())?, placed, Some(Study::new(lesson, Mode::Watch))))
    }

    /// Stitches `from..to` of a closure of `count`, with those before them finished.
    pub fn in_closure(from: usize, to: usize, count: u32, wound_length_mm: f64) -> Result<Self, JsError> {
        let mut operation = Operation::new(Settings { wound_length_mm, ..Settings::default() })?;
        let places = evenly(count as usize, wound_length_mm);
        let recipes = Vec::from_iter(places.map(|y| Recipe { y_mm: Some(y), ..Recipe::default() }));
        if !recipes[..from].iter().all(|recipe| Demonstration::make(recipe.clone(), &mut operation)) {
            return Err(JsError::new("a stitch of the closure could not be finished"));
        }
        Ok(Self::of(operation, recipes[from..to].to_vec(), None))
    }

    pub fn state_hash(&self) -> String {
        crate::lesson::hash_of(&self.operation)
    }

    pub fn finished_stitches(&self) -> usize {
        self.operation.field().stitch_places().len()
    }

    /// Lets the demonstration act, and names the phase that the next step is in. Undefined once it has finished or stuck.
    pub fn next_phase(&mut self) -> Option<String> {
        if self.demonstration.is_none() {
            let recipe = self.recipes.pop().or_else(|| self.study.as_ref()?.next_recipe(&self.operation))?;
            self.current = (recipe.clone(), self.operation.recording().steps, 0);
            self.demonstration = Some(Demonstration::of(recipe));
        }
        let take = &mut |operation: &mut _, action| self.history.act(operation, action).is_ok();
        if !self.demonstration.as_mut()?.act_through(&mut self.operation, take) {
            if !self.demonstration.take()?.succeeded() {
                self.try_again();
            }
            return self.next_phase();
        }
        let pulling = self.operation.tying().is_some_and(Tying::is_through);
        Some(
            format!("{:?}", if pulling { Stage::Tighten } else { self.operation.advice().next().stage }).to_lowercase(),
        )
    }

    pub fn step(&mut self) {
        self.operation.step();
    }
}
