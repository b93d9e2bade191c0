//! Everything that the page shows outside the canvas, gathered once a frame. The page supplies the words.

use super::aids::{Passage, Ring};
use super::anatomy::Label;
use super::choices::Kit;
use super::controls::{Offer, offers};
use super::handles::{Handle, shown_handles};
use super::look::{FULL_STRAIN, FULL_TENSION_N, View};
use super::notice::Notice;
use super::prompt::Prompt;
use super::readout::Readout;
use super::section::Drawing;
use super::timeline::Playing;
use super::{Aids, Pane, Session};
use crate::procedure::{Stage, Step, Throw};
use crate::sim::instrument::Tool;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    ticks: u32,
    /// Whether this is the last until something changes.
    idle: bool,
    view: View,
    /// The tops of the colour maps of tension and of strain.
    full_scale: (f64, f32),
    stage: Stage,
    /// None where there are no aids.
    step: Option<Step>,
    prompt: Prompt,
    /// Those that the work goes through.
    stages: Vec<Stage>,
    /// The length and width of the ellipse that is drawn round a lesion.
    sketch_mm: Option<[f64; 2]>,
    /// Whether there are aids, and a section.
    aided: bool,
    sectioned: bool,
    /// Whether any step of this try has been shown.
    shown: bool,
    toured: bool,
    playing: Option<Playing>,
    /// Whether it is simulating as fast as it can, towards something that was asked for.
    waiting: bool,
    paused: bool,
    slow: bool,
    can: Can,
    /// Whether everything has caught up with what was asked.
    settled: bool,
    demonstrating: bool,
    notice: Option<Notice>,
    gauge: Gauge,
    force_n: f64,
    /// What the surface that the tip is tenting can bear.
    gives_way_n: Option<f64>,
    kit: Kit,
    next_throw: Throw,
    #[serde(flatten)]
    readout: &'a Readout,
    /// The needle's end and the tail.
    ends_mm: Option<[f64; 2]>,
    crossings: Vec<Passage>,
    handles: Vec<Handle>,
    rings: Vec<Ring>,
    labels: Vec<Label>,
    offers: Vec<Offer>,
    section: Drawing,
    census: Option<Census>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Can {
    undo: bool,
    show_step: bool,
    replay: bool,
    debrief: bool,
    strain: bool,
    step_on: bool,
    step_back: bool,
    act: bool,
}

/// What the force is on.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Gauge {
    Forceps,
    Needle,
    Tenting,
    Thread,
    Load,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Census {
    tetrahedra: usize,
    kdops: usize,
    contacts: usize,
    pairs: usize,
}

fn stages(Session { operation, study, .. }: &Session) -> Vec<Stage> {
    use Stage::*;
    let chains = operation.advice().sews_on() && operation.advice().recipe.technique.is_buried;
    let is_used = |stage: &Stage| match stage {
        _ if study.lesson.removal => *stage == Remove,
        Wrap | Tighten | Cut => true,
        Plan => study.lesson.wound.lesion_mm.is_some(),
        Chain | Lock => chains,
        _ => !study.lesson.knot_board && *stage != Remove,
    };
    [Plan, Fold, Aim, Drive, Deliver, Draw, Wrap, Tighten, Chain, Lock, Cut, Remove]
        .into_iter()
        .filter(is_used)
        .collect()
}

impl<'a> Status<'a> {
    pub fn of(session: &'a Session) -> Self {
        let Session { operation, study, ledger, next, readout, .. } = session;
        let (world, field, aids) = (&operation.world, operation.field(), Aids(session));
        let (strain, force_n) = (session.timeline.strain_in_hand(), |tool| world.instrument(tool).force_range[1]);
        let gauge = match next.stage {
            _ if strain.is_some() => Gauge::Load,
            _ if field.tenting_n().is_some() => Gauge::Tenting,
            stage if stage == Stage::Fold || operation.carried().is_some() => Gauge::Forceps,
            Stage::Fresh | Stage::Aim | Stage::Drive | Stage::Deliver => Gauge::Needle,
            _ => Gauge::Thread,
        };
        let prompt = Prompt::of(session);
        let (pane, anatomy) = (&session.panes.section, &readout.anatomy);
        let section = session.shows_section().then(|| pane.draw(operation, anatomy, &aids.predicted_track()));
        let mut labels = if section.is_some() { anatomy.labels(pane, operation) } else { Vec::new() };
        labels.iter_mut().for_each(|label| label.at = session.panes.handed(Pane::Section, label.at));
        Self {
            ticks: session.pace.ticks,
            idle: session.pace.is_idle(),
            view: session.view(),
            full_scale: (FULL_TENSION_N, FULL_STRAIN),
            stage: next.stage,
            step: session.aided().then(|| session.step_as_shown()),
            prompt: session.captions.shown().cloned().filter(|_| prompt.is_caption()).unwrap_or(prompt),
            stages: stages(session),
            sketch_mm: operation
                .settings
                .uncut_lesion_mm()
                .map(|mm| [session.sketch().length_mm, session.sketch().width_mm(mm)]),
            aided: session.aided(),
            sectioned: section.is_some(),
            shown: study.effort.steps_shown > 0,
            toured: study.has_toured(),
            playing: session.playing(),
            waiting: session.is_waiting(),
            paused: session.timeline.paused,
            slow: session.pace.is_slow,
            can: Can {
                undo: session.can_undo(),
                show_step: session.can_show_step() && !operation.is_assisting(),
                replay: session.can_replay(),
                debrief: session.work().is_some()
                    && (session.has_result() || ledger.outdated && ledger.has_stored_result),
                strain: session.can_strain(),
                step_on: session.can_step_on(),
                step_back: session.can_step_back(),
                act: session.hands_on(),
            },
            settled: session.is_settled(),
            demonstrating: session.is_demonstrating(),
            notice: session.notice,
            gauge,
            force_n: match gauge {
                Gauge::Load => strain.map_or(0.0, |strain| strain.state.load_n),
                Gauge::Forceps => force_n(Tool::Forceps),
                Gauge::Thread if operation.tension_n().is_some() => force_n(Tool::Holder).max(force_n(Tool::Forceps)),
                _ => force_n(Tool::Holder),
            },
            gives_way_n: field.tenting_n(),
            kit: session.choices.kit,
            next_throw: session.gestures.wrapped(session.choices.throw),
            readout,
            ends_mm: field.free_ends_mm().filter(|_| !field.needle_in_tissue()),
            crossings: aids.passages(),
            handles: shown_handles(session),
            rings: aids.rings(),
            labels,
            offers: offers(session),
            section: section.unwrap_or_default(),
            census: session.inspect().map(|_| Census {
                tetrahedra: world.tissue.mesh.tets.len(),
                kdops: world.collisions.trees().map(|tree| tree.kdop_count()).sum(),
                contacts: world.collisions.touching(&world.points).count(),
                pairs: world.pieces.iter().map(|piece| piece.track.pairs.len()).sum(),
            }),
        }
    }
}
