//! A way out for a student who follows the page and gets nowhere. The same moves would fail in the same way, so the bite
//! is begun again with its edge folded by another amount.

use crate::procedure::{Action, DRIVE_RANGE_MM, Miss, Operation};

/// So many tries in a row may come to nothing.
const MOST_TRIES: u32 = 3;
/// What is added to the fold, by turns.
const REFOLDS: [f64; 3] = [0.15, -0.12, 0.3];

#[derive(Default)]
pub struct Detour {
    tries: Option<Tries>,
    /// How many bites there are before the one that has been begun again, and how often that has been.
    again: Option<(usize, usize)>,
}

/// Made since the thread had this many bites, from the grasp with this index on.
struct Tries {
    bites: usize,
    grasp: usize,
    count: u32,
}

impl Detour {
    /// Call it before the action is taken.
    pub fn note(&mut self, action: Action, operation: &Operation) {
        let is_back = |mm: f64| mm <= *DRIVE_RANGE_MM.start();
        // One that has been backed out has had its try.
        let is_trying = operation.drive.is_some_and(|drive| !is_back(drive.mm));
        let ends_a_try = match action {
            Action::Deliver => operation.drive.is_some(),
            Action::Aim(_) => is_trying && matches!(operation.advice().miss(), Some((Miss::Slipped, _))),
            Action::Drive { mm } => is_trying && is_back(mm) && operation.field().needle_in_tissue(),
            Action::Draw { .. } => operation.draw.is_jammed(&operation.hands, &operation.world),
            Action::CutEars { .. } | Action::FreshSuture(_) => return *self = Self::default(),
            _ => false,
        };
        if ends_a_try {
            self.count_try(operation);
        }
    }

    /// Call it once a bite that had gone astray has been undone, which ends a try as backing out does.
    pub fn note_undo(&mut self, operation: &Operation) {
        if !operation.field().needle_in_tissue() {
            self.count_try(operation);
        }
    }

    fn count_try(&mut self, operation: &Operation) {
        let is_grasp = |(_, action): &(u32, Action)| matches!(action, Action::GraspEdge { .. });
        if let Some(grasp) = operation.recording().actions.iter().rposition(is_grasp) {
            let bites = operation.field().bites().len();
            self.tries.take_if(|tries| tries.bites != bites);
            self.tries.get_or_insert(Tries { bites, grasp, count: 0 }).count += 1;
        }
    }

    /// The action to go back to, once too many tries have come to nothing.
    pub fn is_due(&self, operation: &Operation) -> Option<usize> {
        let (tries, field) = (self.tries.as_ref().filter(|tries| tries.count >= MOST_TRIES)?, operation.field());
        (!operation.busy() && !field.needle_in_tissue() && field.bites().len() == tries.bites).then_some(tries.grasp)
    }

    /// Call it when the work has been put back. Tries count for as long as their grasp stands.
    pub fn follow_back(&mut self, operation: &Operation) {
        self.tries.take_if(|tries| operation.recording().actions.len() <= tries.grasp);
    }

    /// Call it once the work has been taken back.
    pub fn begin(&mut self, operation: &Operation) {
        let bites = operation.field().bites().len();
        let earlier = self.again.filter(|&(before, _)| before == bites);
        self.again = Some((bites, earlier.map_or(0, |(_, times)| times + 1)));
    }

    pub fn refold(&self) -> Option<(usize, f64)> {
        self.again.map(|(bites, times)| (bites, REFOLDS[times % REFOLDS.len()]))
    }
}
