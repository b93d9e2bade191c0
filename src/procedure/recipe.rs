//! The choices that go into one stitch, which advice leads towards. A faulty one can be meant too, to show what comes of it.

use super::Technique;
use super::materials::{Material, Size};
use super::technique::Route;
use super::tying::Throw;
use crate::error::SettingError;
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use serde::{Deserialize, Serialize};

const MOST_THROWS: usize = 6;

/// All but the first are faults.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Removal {
    Clean,
    CutBesideKnot,
    DrawnAway,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub technique: Technique,
    /// In place of its first bite and its later ones, and of a run's bites by turns.
    pub routes: Option<[Route; 2]>,
    pub running_routes: Option<[Route; 2]>,
    /// Whether a subcuticular stitch is to run over it, so that it must keep lower in the dermis.
    pub is_beneath_run: bool,
    /// How long a run's bites are to be, if not as usual.
    pub bite_mm: Option<f64>,
    /// How far along the wound each bite is from facing the last.
    pub shear_mm: f64,
    /// How much more of a fold one bite is to have, with the number of bites before it.
    pub refold: Option<(usize, f64)>,
    /// Where along the wound. None takes the next place that needs a stitch.
    pub y_mm: Option<f64>,
    pub first_side: Side,
    /// None leaves what the knot needs.
    pub tail_mm: Option<f64>,
    /// Whether the tail is routed to the other side of the bridge from the long end, which is a fault.
    pub straddle: bool,
    /// Whether the needle is regrasped as soon as its point shows, which is a fault.
    pub grasps_point: bool,
    /// Empty for as many as the material needs.
    pub throws: Vec<Throw>,
    /// The tension on the first throw and on the later ones. None pulls until the lips have met, or the throw is seated.
    pub pulls_n: [Option<f64>; 2],
    pub ear_mm: f64,
    /// Whether the needle is not passed through an Aberdeen chain, which is a fault.
    pub unlocked: bool,
    /// Where to cut a stitch that is to come out first.
    pub replacing: Option<Place>,
    /// In place of a stitch, those on the skin are taken out.
    pub removal: Option<Removal>,
    /// What it is sewn with. Another that is absorbed as this is, or is not, will do.
    pub material: Option<Material>,
    /// A fresh suture to open first.
    pub size: Option<Size>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self::of(Technique::default())
    }
}

impl Recipe {
    pub fn of(technique: Technique) -> Self {
        Self {
            technique,
            routes: None,
            running_routes: None,
            is_beneath_run: false,
            bite_mm: None,
            shear_mm: 0.0,
            refold: None,
            y_mm: None,
            first_side: Side::Left,
            tail_mm: None,
            straddle: false,
            grasps_point: false,
            throws: Vec::new(),
            pulls_n: [None; 2],
            ear_mm: technique.ear_mm,
            unlocked: false,
            replacing: None,
            removal: None,
            material: None,
            size: None,
        }
    }

    pub fn removing(removal: Removal) -> Self {
        Self { removal: Some(removal), ..Self::default() }
    }

    /// Reads a knot for this stitch, which is pulled the way that suits it.
    pub fn knot(&self, text: &str) -> Result<Vec<Throw>, SettingError> {
        let flat = parse_throws(text, self.technique.first_throw(self.first_side))?;
        let is_slid = matches!(flat[..], [first, second, ..] if first.turns == 1 && second.slides_on(first));
        if is_slid { parse_throws(text, self.technique.sliding_throw(self.first_side)) } else { Ok(flat) }
    }
}

/// Reads a knot such as `2=1=1`. After `=` the wrap is reversed and after `x` it is not; the hands swap either way.
/// After `s` the wrap is reversed and the hands do not swap.
pub fn parse_throws(text: &str, first: Throw) -> Result<Vec<Throw>, SettingError> {
    let refuse = || {
        SettingError::worded(format!(
            "throws must be up to {MOST_THROWS} counts from 1 to 3 joined by =, x or s, such as 2=1=1, not \"{text}\""
        ))
    };
    let signs: Vec<char> = format!("^{text}").to_lowercase().chars().filter(|sign| !sign.is_whitespace()).collect();
    let mut throws: Vec<Throw> = Vec::new();
    for pair in signs.chunks(2) {
        let &[joint, count @ '1'..='3'] = pair else { return Err(refuse()) };
        let throw = match (joint, throws.last()) {
            (_, None) => first,
            ('=', Some(last)) => last.squared(),
            ('x' | '×', Some(last)) => Throw { wrap: last.wrap, ..last.squared() },
            ('s', Some(last)) => last.hitched(),
            _ => return Err(refuse()),
        };
        throws.push(Throw { turns: count as u8 - b'0', ..throw });
    }
    if throws.len() > MOST_THROWS { Err(refuse()) } else { Ok(throws) }
}
