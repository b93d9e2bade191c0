//! Decides where each piece of thread needs short segments: in tracks, in jaws, and wherever it is pressed.

use super::World;
use super::collision::{Body, Collisions, TAUT_N};
use super::instrument::Held;
use super::piece::Piece;
use super::thread::{Detail, Place};
use super::tissue::Surface;

/// The thread is kept finest this far round a contact, plus however far it slides in a step.
const FINE_REACH_MM: f64 = 0.6;
/// Slack thread in the wound needs only enough nodes not to cut its corners.
const SLACK_SEGMENT_MM: f64 = 0.8;
/// Segments are also held to these shares of the skin's thickness, in the wound and on top. A longer segment could lie
/// astride the edge, and be drawn in through the skin with a node on each side.
const SLACK_SEGMENT_SKINS: [f64; 2] = [0.45, 0.9];
/// The thread bends most where it leaves the swage.
const SEAT_SEGMENT_MM: f64 = 0.4;
/// Taut thread this near the tissue is about to touch it.
const TOUCHING_MM: f64 = 0.15;
/// Lighter strand contacts than this do not call for fine segments.
const BRUSHING_N: f64 = 2e-4;
/// Thread within this distance of a track is supported by it.
const SUPPORT_MM: f64 = 1.0;

/// The places that are held or pressed, each with the longest segment that will do there. None asks for the finest.
pub struct Needs {
    touched: Vec<(Place, Option<f64>)>,
    reach_mm: f64,
}

impl Needs {
    pub fn of(world: &World) -> Self {
        let Collisions { beads, strands, on_surface, .. } = &world.collisions;
        let place = |bead: usize| Place::of_mark(beads.beads[bead].key.1);
        let mut places = Vec::new();
        places.extend(world.instruments.iter().filter_map(|instrument| match instrument.held()? {
            Held::Thread(place) => Some((place, None)),
            _ => None,
        }));
        for contact in strands.contacts.iter().filter(|contact| contact.gap() < contact.diameter) {
            if contact.memory.force > BRUSHING_N || beads.beads[contact.links[0]].tension > TAUT_N {
                let links = &contact.links[..if contact.other_body() == Body::Thread { 2 } else { 1 }];
                places.extend(links.iter().flat_map(|&bead| [bead, bead + 1]).map(|bead| (place(bead), None)));
            }
        }
        for contact in on_surface.contacts.iter().filter(|contact| contact.key.0 == Body::Thread) {
            if beads.beads[contact.probe].tension > TAUT_N {
                let clearance = contact.clearance;
                places.push((place(contact.probe), (clearance >= TOUCHING_MM).then_some(2.0 * clearance)));
            } else {
                let [in_wound, on_top] = SLACK_SEGMENT_SKINS.map(|share| share * world.tissue.mesh.skin_mm);
                let longest = match world.tissue.mesh.faces[contact.face].surface {
                    Surface::Drape => continue,
                    Surface::Top => on_top,
                    _ => in_wound.min(SLACK_SEGMENT_MM),
                };
                places.push((place(contact.probe), Some(longest)));
            }
        }
        Self { touched: places, reach_mm: FINE_REACH_MM + world.slid_mm }
    }

    /// What one piece needs there, in its track, and where it is `seated` in the needle.
    pub fn on(&self, Piece { thread, track, .. }: &Piece, swage_mm: f64, seated: bool) -> Vec<Detail> {
        let detail = |at_mm, longest: Option<f64>| match longest {
            Some(longest_mm) => Detail { at_mm, reach_mm: 0.0, longest_mm },
            None => Detail { at_mm, reach_mm: self.reach_mm, longest_mm: 0.0 },
        };
        let own = self.touched.iter().filter(|(place, _)| thread.has(*place));
        let touched = own.map(|&(place, longest)| detail(thread.mm_at(place), longest));
        let tracked = track.pairs.iter().map(|pair| detail(pair.along - swage_mm, None));
        touched.chain(tracked).chain(seated.then(|| detail(0.0, Some(SEAT_SEGMENT_MM)))).collect()
    }
}

/// Marks the thread that is pressed on other thread, and the rest of what a track supports.
/// `gathered_mm` is from the needle's tip.
pub fn mark_threads(pieces: &mut [Piece], Collisions { beads, strands, buried, .. }: &Collisions, gathered_mm: f64) {
    // Slack that lies against the long end in the hand is no knot.
    let is_gathered = |link: usize| beads.beads[link].along.is_some_and(|(piece, mm)| piece == 0 && mm <= gathered_mm);
    let mut nodes: Vec<_> = pieces.iter_mut().flat_map(|piece| &mut piece.thread.nodes).collect();
    for (node, bead) in nodes.iter_mut().zip(&beads.beads) {
        let Some((piece, along)) = bead.along else { continue };
        let near = |from: f64, to: f64| along > from - SUPPORT_MM && along < to + SUPPORT_MM;
        (node.supported, node.knotted) = (buried[piece].iter().any(|stretch| near(stretch.from, stretch.to)), false);
    }
    let pressed = strands.contacts.iter().filter(|c| c.other_body() == Body::Thread && c.memory.force > 0.0);
    for contact in pressed.filter(|contact| !is_gathered(contact.links[0])) {
        for link in contact.links {
            let around = nodes.iter_mut().take(link + 4).skip(link.saturating_sub(2));
            around.for_each(|node| (node.supported, node.knotted) = (false, true));
        }
    }
}
