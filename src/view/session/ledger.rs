//! How the work stands with what has been stored and debriefed.

use crate::assess::Strained;

#[derive(Default)]
pub struct Ledger {
    /// How many actions there were when the work was last debriefed, and whether it is due to be now.
    pub debriefed_at: Option<usize>,
    pub debrief_due: bool,
    /// The same for a test under strain, with what came of it.
    pub strained_at: Option<(usize, Strained)>,
    pub(super) strain_due: bool,
    /// Whether the last undo was one that the tour asked for.
    pub undo_drilled: bool,
    pub tour_ended: bool,
    pub unsaved: bool,
    pub came_to_rest: bool,
    pub checkpoint_due: bool,
    /// Whether stored work came out differently when it was simulated again. It stands as stored until it is added to.
    pub outdated: bool,
    /// Whether that work was finished, so that it has a debrief whatever its actions now do.
    pub has_stored_result: bool,
}
