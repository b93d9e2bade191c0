//! The introduction to the controls: what to try next, and whether that has been done.

use super::Session;
use crate::lesson::Drill;
use crate::procedure::{Action, Miss, Step};

fn is_folded(session: &Session) -> bool {
    !session.next.steps.iter().any(|step| matches!(step, Step::Fold { .. }))
}

/// What to ask for now. A stray tap or an undo can take away what a drill needs, and that is then asked for again.
pub fn asked(drill: Drill, session: &Session) -> Drill {
    let (operation, is_in) = (&session.operation, session.operation.field().needle_in_tissue());
    match drill {
        Drill::Look | Drill::Zoom => drill,
        Drill::Undo if session.can_undo() => drill,
        _ if is_in => Drill::BackOut,
        _ if !is_folded(session) || drill == Drill::Fold => Drill::Fold,
        _ if drill == Drill::Aim || !is_aimed(session) => Drill::Aim,
        Drill::BackOut if operation.drive.is_some() => Drill::Drive,
        _ => drill,
    }
}

fn is_aimed(session: &Session) -> bool {
    let is_astray = matches!(session.next.step(), Step::Reaim { miss: Miss::Entry | Miss::Line, slight: false, .. });
    session.operation.drive.is_some() && !is_astray
}

pub fn is_done(drill: Drill, session: &Session) -> bool {
    let (operation, camera) = (&session.operation, &session.panes.camera);
    let (field, last) = (operation.field(), operation.recording().actions.last());
    match drill {
        Drill::Look => camera.has_orbited(),
        Drill::Zoom => camera.has_zoomed(),
        Drill::Fold => operation.fold.is_some() && is_folded(session),
        Drill::Aim => is_folded(session) && is_aimed(session) || !field.crossings().is_empty(),
        Drill::Drive => !field.crossings().is_empty(),
        Drill::BackOut => {
            let has_moved_it = matches!(last, Some((_, Action::Drive { .. } | Action::Deliver)));
            !field.needle_in_tissue() && !operation.log.holes.is_empty() && has_moved_it
        }
        Drill::Undo => session.ledger.undo_drilled,
    }
}
