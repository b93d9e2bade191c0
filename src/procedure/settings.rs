//! What can be chosen before an operation starts, and the ranges that are known to work.

use super::excision::Plan;
use super::load::gape_mm;
use super::materials::{POLYGLACTIN_4_0, PUNCTURE_FORCE_N, Packet, SKIN_TENSION_MPA, Site};
use crate::error::{Cause, SettingError};
use crate::sim::thread::ThreadMaterial;
use crate::sim::tissue::{SkinTension, Wound};
use serde::{Deserialize, Serialize};

/// How a setting's name ends, a unit that it may be typed in, and the exponent that turns that into its own.
const UNITS: [(&str, &str, &str); 9] = [
    ("_deg", "°", ""),
    ("_deg", "度", ""),
    ("_mm", "mm", ""),
    ("_mm", "毫米", ""),
    ("_mm", "cm", "e1"),
    ("_mm", "厘米", "e1"),
    ("_n", "n", ""),
    ("_mark", "%", ""),
    ("_mark", "分", ""),
];

/// The plain form of a sign that a Chinese keyboard types at full width.
pub fn narrowed(sign: char) -> char {
    let wide = ('！'..='～').contains(&sign);
    char::from_u32(u32::from(sign) - if wide { u32::from('！') - u32::from('!') } else { 0 }).unwrap_or(sign)
}

/// A numeric setting.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub name: &'static str,
    pub default: f64,
    pub least: f64,
    pub most: f64,
}

impl Range {
    pub const fn new(name: &'static str, default: f64, least: f64, most: f64) -> Self {
        Self { name, default, least, most }
    }

    pub fn check(&self, value: f64) -> Result<f64, SettingError> {
        if (self.least..=self.most).contains(&value) { Ok(value) } else { Err(self.refuse(&value.to_string())) }
    }

    /// Takes a number as people type it: with a decimal comma, or with the unit that the setting's name implies.
    pub fn parse(&self, text: &str) -> Result<f64, SettingError> {
        let plain =
            String::from_iter(text.chars().map(narrowed)).replace(',', ".").replace(['−', '–'], "-").to_lowercase();
        let mut units = UNITS.iter().filter(|(ending, ..)| self.name.ends_with(ending));
        let found = units.find_map(|&(_, unit, scale)| Some((plain.trim_end().strip_suffix(unit)?, scale)));
        let (number, scale) =
            found.filter(|(number, _)| !number.ends_with(char::is_alphabetic)).unwrap_or((&plain, ""));
        self.check(format!("{}{scale}", number.trim()).parse().map_err(|_| self.refuse(&format!("\"{text}\"")))?)
    }

    fn refuse(&self, given: &str) -> SettingError {
        Cause::OutOfRange(self.name, self.least.to_string(), self.most.to_string(), given.into()).into()
    }
}

/// Only a break between two digits is kept, since 3-0 is not 30.
fn spelling(name: &str) -> String {
    let plain = String::from_iter(name.chars().map(narrowed)).to_lowercase();
    let is_digit = |sign: char| sign.is_ascii_digit();
    plain.split(|sign: char| sign.is_whitespace() || "-–_/®™".contains(sign)).fold(String::new(), |so_far, part| {
        let between_digits = so_far.ends_with(is_digit) && part.starts_with(is_digit);
        so_far + if between_digits { "-" } else { "" } + part
    })
}

/// A setting that is one of a few words.
pub trait Choice: Copy + Serialize + 'static {
    const SETTING: &str;
    /// In the order that they are listed.
    const ALL: &[Self];

    /// Other names that people give it.
    fn also(self) -> &'static [&'static str] {
        &[]
    }

    fn word(self) -> String {
        serde_json::to_value(self).ok().and_then(|word| word.as_str().map(str::to_owned)).unwrap_or_default()
    }

    fn words() -> String {
        Self::ALL.iter().map(|choice| choice.word()).collect::<Vec<_>>().join(", ")
    }

    /// Letter case, spaces and dashes make no difference: `4/0` is `4-0`, and `P3` is `P-3`.
    fn parse(text: &str) -> Result<Self, SettingError> {
        let typed = spelling(text);
        let is_named = |name: &str| spelling(name) == typed;
        let is_meant = |choice: &Self| is_named(&choice.word()) || choice.also().iter().copied().any(is_named);
        Self::ALL
            .iter()
            .copied()
            .find(is_meant)
            .ok_or_else(|| Cause::NotAChoice(Self::SETTING.into(), Self::words(), text.into()).into())
    }
}

/// How far back an excision's edges are freed from the fat, and the least width that any cut has.
const UNDERMINED_MM: f64 = 6.5;
const KERF_MM: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum WoundKind {
    #[default]
    Ellipse,
    /// A cut with no skin lost, whose edges have not been freed.
    Laceration,
}

impl Choice for WoundKind {
    const SETTING: &str = "wound_kind";
    const ALL: &[Self] = &[Self::Ellipse, Self::Laceration];
}

/// The set-up of an [`Operation`](super::Operation). Start from the default and change what you need.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// 20 to 50.
    pub wound_length_mm: f64,
    /// 2 to 15.
    pub wound_width_mm: f64,
    /// What the surface of abdominal skin bears before a P-3 needle enters: 0.1 to 2.
    pub puncture_force_n: f64,
    /// Of the thread on tissue: 0 to 0.5.
    pub friction: f64,
    pub(crate) packet: Packet,
    #[serde(default)]
    pub(crate) site: Site,
    #[serde(default)]
    pub(crate) wound_kind: WoundKind,
    #[serde(default)]
    pub(crate) wound_curve_deg: f64,
    /// From the wound's axis. An ellipse with none is made as it lies open, in skin that has no stress left in it.
    #[serde(default)]
    pub(crate) tension_lines_deg: Option<f64>,
    /// The width of a lesion. The skin is then whole, and has no wound but the one that is cut to a plan.
    #[serde(default)]
    pub(crate) lesion_mm: Option<f64>,
    #[serde(default)]
    pub(crate) plan: Option<Plan>,
    /// Whether the knot board takes the place of the wound and the suture.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) on_board: bool,
    /// How the wound lies in the world. Nothing that is measured depends on it.
    #[serde(skip)]
    pub(crate) bearing_deg: f64,
}

impl Settings {
    pub(crate) const WOUND_LENGTH: Range = Range::new("wound_length_mm", 36.0, 20.0, 50.0);
    pub(crate) const WOUND_WIDTH: Range = Range::new("wound_width_mm", 5.0, 2.0, 15.0);
    pub(crate) const WOUND_CURVE: Range = Range::new("wound_curve_deg", 0.0, -60.0, 60.0);
    pub(crate) const TENSION_LINES: Range = Range::new("tension_lines_deg", 0.0, -180.0, 180.0);
    pub(crate) const LESION: Range = Range::new("lesion_mm", 3.0, 2.0, 6.0);
    pub(crate) const PUNCTURE_FORCE: Range = Range::new("puncture_force_n", PUNCTURE_FORCE_N, 0.1, 2.0);
    pub(crate) const FRICTION: Range = Range::new("friction", POLYGLACTIN_4_0.friction_on_tissue, 0.0, 0.5);

    pub(crate) fn check(&self) -> Result<(), SettingError> {
        Self::WOUND_LENGTH.check(self.wound_length_mm)?;
        Self::WOUND_WIDTH.check(self.wound_width_mm)?;
        Self::WOUND_CURVE.check(self.wound_curve_deg)?;
        Self::TENSION_LINES.check(self.tension_lines_deg.unwrap_or_default())?;
        Self::LESION.check(self.lesion_mm.unwrap_or(Self::LESION.default))?;
        Self::PUNCTURE_FORCE.check(self.puncture_force_n)?;
        Self::FRICTION.check(self.friction).map(drop)
    }

    pub(crate) fn thread(&self) -> ThreadMaterial {
        ThreadMaterial { friction_on_tissue: self.friction, ..self.packet.thread() }
    }

    pub(crate) fn needle_puncture_n(&self) -> f64 {
        self.puncture_force_n * self.packet.needle.bluntness() * self.site.frailty()
    }

    pub(crate) fn uncut_lesion_mm(&self) -> Option<f64> {
        self.lesion_mm.filter(|_| self.plan.is_none())
    }

    /// Once a lesion has been cut out.
    pub(crate) fn cut_to(self, plan: Plan) -> Self {
        let plan = plan.within_reach();
        Self { plan: Some(plan), wound_length_mm: plan.length_mm, ..self }
    }

    /// With any lesion cut out as it should be.
    pub(crate) fn as_usually_cut(self) -> Self {
        let lines_deg = self.tension_lines_deg.unwrap_or_default();
        self.uncut_lesion_mm().map_or(self, |mm| self.cut_to(Plan::usual(mm, lines_deg)))
    }

    pub(crate) fn wound(&self) -> Wound {
        let ([skin_mm, fat_mm], length_mm) = (self.site.skin_and_fat_mm(), self.wound_length_mm);
        let lying = |lines_deg| SkinTension { mpa: SKIN_TENSION_MPA, lines_deg };
        let (lines_deg, bearing_deg) = (self.tension_lines_deg.unwrap_or_default(), self.bearing_deg);
        let tense =
            Wound { skin_mm, fat_mm, length_mm, bearing_deg, tension: Some(lying(lines_deg)), ..Wound::default() };
        let slit = Wound { width_mm: KERF_MM, curve_deg: self.wound_curve_deg, ..tense };
        let ellipse = Wound { width_mm: self.wound_width_mm, undermined_mm: UNDERMINED_MM, ..slit };
        match (self.lesion_mm, self.plan) {
            (Some(mm), None) => Wound { length_mm: Self::WOUND_LENGTH.default, width_mm: mm, is_uncut: true, ..tense },
            (Some(mm), Some(plan)) => {
                let tension = Some(lying(lines_deg - plan.direction_deg));
                Wound { width_mm: plan.width_mm(mm), undermined_mm: plan.undermined_mm, tension, ..tense }
            }
            _ if self.wound_kind == WoundKind::Laceration => slit,
            _ if self.tension_lines_deg.is_none() => Wound { tension: None, ..ellipse },
            // It is cut so that it would fall open to its width if it lay along the lines.
            _ => Wound { width_mm: (ellipse.width_mm - gape_mm(&lying(0.0), length_mm)).max(KERF_MM), ..ellipse },
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            wound_length_mm: Self::WOUND_LENGTH.default,
            wound_width_mm: Self::WOUND_WIDTH.default,
            puncture_force_n: Self::PUNCTURE_FORCE.default,
            friction: Self::FRICTION.default,
            packet: Packet::default(),
            site: Site::default(),
            wound_kind: WoundKind::default(),
            wound_curve_deg: Self::WOUND_CURVE.default,
            tension_lines_deg: None,
            lesion_mm: None,
            plan: None,
            on_board: false,
            bearing_deg: 0.0,
        }
    }
}
