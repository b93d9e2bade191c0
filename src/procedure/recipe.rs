//! The choices that go into one stitch, for a demonstration to follow.

use super::SettingError;
use super::tying::{Throw, Wrap};
use crate::sim::tissue::Side;

pub const EAR_MM: f64 = 1.25;
/// Each tip of the wound is this long, and too narrow for a stitch.
pub const UNSEWN_MM: f64 = 3.0;
const MOST_THROWS: usize = 6;
/// The first throw pulls the tail towards the student, along the wound.
const FIRST_PULL_DEG: f64 = 270.0;

#[derive(Clone, Debug)]
pub struct Recipe {
    /// Where along the wound. None takes the next place that needs a stitch.
    pub y_mm: Option<f64>,
    pub first_side: Side,
    pub tail_mm: f64,
    /// Whether the tail is routed to the other side of the bridge from the long end, which is a fault.
    pub straddle: bool,
    /// Empty for as many as the material needs.
    pub throws: Vec<Throw>,
    pub ear_mm: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { y_mm: None, first_side: Side::Left, tail_mm: 28.0, straddle: false, throws: Vec::new(), ear_mm: EAR_MM }
    }
}

impl Recipe {
    /// `count` stitches spread evenly along a wound, working towards the student, so that the ends of each lie in open
    /// wound.
    pub fn closure(count: u32, wound_length_mm: f64) -> impl Iterator<Item = Self> {
        let y = move |i: u32| (wound_length_mm - 2.0 * UNSEWN_MM) * (0.5 - (f64::from(i) + 0.5) / f64::from(count));
        (0..count).map(move |i| Self { y_mm: Some(y(i)), ..Self::default() })
    }
}

/// The first throw of a surgeon's knot, wrapped the way that runs down most easily when the first bite is on this side.
pub fn double_throw(first_side: Side) -> Throw {
    Throw { wrap: if first_side == Side::Left { Wrap::Under } else { Wrap::Over }, turns: 2, pull_deg: FIRST_PULL_DEG }
}

/// Reads a knot such as `2=1=1`. After `=` the wrap is reversed and after `x` it is not; the hands swap either way.
/// After `s` the wrap is reversed and the hands do not swap.
pub fn parse_throws(text: &str, first_side: Side) -> Result<Vec<Throw>, SettingError> {
    let refuse = || {
        SettingError(format!(
            "throws must be up to {MOST_THROWS} counts from 1 to 3 joined by =, x or s, such as 2=1=1, not \"{text}\""
        ))
    };
    let signs: Vec<char> = format!("^{text}").to_lowercase().chars().filter(|sign| !sign.is_whitespace()).collect();
    let mut throws: Vec<Throw> = Vec::new();
    for pair in signs.chunks(2) {
        let &[joint, count @ '1'..='3'] = pair else { return Err(refuse()) };
        let throw = match (joint, throws.last()) {
            (_, None) => double_throw(first_side),
            ('=', Some(last)) => last.squared(),
            ('x' | '×', Some(last)) => Throw { wrap: last.wrap, ..last.squared() },
            ('s', Some(last)) => Throw { pull_deg: last.pull_deg, ..last.squared() },
            _ => return Err(refuse()),
        };
        throws.push(Throw { turns: count as u8 - b'0', ..throw });
    }
    if throws.len() > MOST_THROWS { Err(refuse()) } else { Ok(throws) }
}
