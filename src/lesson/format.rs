//! A lesson, as a teacher writes it. The course's own lessons are files of the same kind.

use super::file::{Format, Header, MEGABYTE};
use super::misread::check_decoded;
use super::punctuation::straightened;
use super::typed::{Kinds, Typed, Untidy};
use crate::assess::{Assessment, Fault, Limits};
use crate::error::{Noun, SettingError};
use crate::procedure::materials::{Material, NeedleKind, Packet, Size};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Choice, Range, Settings, Site, TIP_MARGIN_MM, Technique, WoundKind};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const LESSON: Format =
    Format { name: "deepstitch-lesson", noun: Noun::Lesson, version: 2, most_bytes: MEGABYTE / 10 };
pub const PASS_MARK: Range = Range::new("pass_mark", 70.0, 41.0, 100.0);
pub const LENGTH: Range = Range { name: "wound.length_mm", ..Settings::WOUND_LENGTH };
pub const WIDTH: Range = Range { name: "wound.width_mm", ..Settings::WOUND_WIDTH };
const CURVE: Range = Range { name: "wound.curve_deg", ..Settings::WOUND_CURVE };
const LINES: Range = Range { name: "wound.tension_lines_deg", ..Settings::TENSION_LINES };
const LESION: Range = Range { name: "wound.lesion_mm", ..Settings::LESION };
const FURTHEST_MM: f64 = LENGTH.most / 2.0 - TIP_MARGIN_MM;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Watch,
    #[default]
    Practise,
    Test,
}

impl Choice for Mode {
    const SETTING: &str = "mode";
    const ALL: &[Self] = &[Self::Watch, Self::Practise, Self::Test];

    fn also(self) -> &'static [&'static str] {
        if self == Self::Practise { &["practice"] } else { &[] }
    }
}

/// Help that Practise gives. Test gives none but undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Aid {
    /// Instructions, targets, the predicted track and suggested throws.
    Guidance,
    Section,
    ShowStep,
    Undo,
}

impl Choice for Aid {
    const SETTING: &str = "aids";
    const ALL: &[Self] = &[Self::Guidance, Self::Section, Self::ShowStep, Self::Undo];
}

/// One thing to try, in an introduction to the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Drill {
    Look,
    Zoom,
    Fold,
    Aim,
    Drive,
    BackOut,
    Undo,
}

impl Choice for Drill {
    const SETTING: &str = "tour";
    const ALL: &[Self] = &[Self::Look, Self::Zoom, Self::Fold, Self::Aim, Self::Drive, Self::BackOut, Self::Undo];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct WoundSize {
    pub kind: Typed<WoundKind>,
    pub length_mm: f64,
    /// Of an ellipse, as it lies open. Across the tension lines, it opens further.
    pub width_mm: f64,
    /// How far it turns from tip to tip.
    pub curve_deg: f64,
    /// From the wound's axis. A laceration with none lies along them, and an ellipse with none is in slack skin.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub tension_lines_deg: Option<f64>,
    /// The width of a lesion in whole skin. The student then plans the ellipse, and the lines are from straight ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub lesion_mm: Option<f64>,
}

impl WoundSize {
    pub(super) fn check(&self) -> Result<(), SettingError> {
        LENGTH.check(self.length_mm)?;
        WIDTH.check(self.width_mm)?;
        CURVE.check(self.curve_deg)?;
        LESION.check(self.lesion_mm.unwrap_or(LESION.default))?;
        LINES.check(self.tension_lines_deg.unwrap_or_default()).map(drop)
    }
}

impl Default for WoundSize {
    fn default() -> Self {
        let (length_mm, width_mm) = (LENGTH.default, WIDTH.default);
        Self {
            kind: Typed::default(),
            length_mm,
            width_mm,
            curve_deg: CURVE.default,
            tension_lines_deg: None,
            lesion_mm: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Suture {
    pub material: Typed<Material>,
    pub size: Typed<Size>,
    pub needle: Typed<NeedleKind>,
    /// Whether an absorbable thread is left its natural colour, as it is where dye would show through the skin.
    pub undyed: bool,
    /// For stitches on the skin, if they are not of the same material as the buried ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub surface_material: Option<Typed<Material>>,
}

impl Suture {
    /// What a technique is sewn with.
    pub fn packet(self, technique: Technique) -> Packet {
        let material = self.surface_material.filter(|_| !technique.is_buried).unwrap_or(self.material).0;
        Packet { material, size: self.size.0, needle: self.needle.0, undyed: self.undyed }
    }
}

/// A stitch that the finished closure should have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Planned {
    pub technique: Typed<Technique>,
    /// From the wound's middle, away from the student. Without it, a place is suggested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_mm: Option<f64>,
    /// Whether it is in the wound when the student arrives.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub placed: bool,
    /// What is wrong with a placed stitch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Typed<Fault>>,
}

/// What to place, on what, and how it is judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub(super) format: String,
    pub(super) version: u32,
    /// Scores are kept under it, and apart for each change in the task, the help or the marking.
    pub id: String,
    pub title: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub site: Typed<Site>,
    #[serde(default)]
    pub wound: WoundSize,
    #[serde(default)]
    pub suture: Suture,
    pub stitches: Vec<Planned>,
    /// Whether the wound must be shut from tip to tip. It always must be if a stitch is running.
    #[serde(default)]
    pub close_wound: bool,
    /// Whether the task is to take out the stitches on the skin. Every stitch is then placed.
    #[serde(default)]
    pub removal: bool,
    /// Whether the one stitch's knot is tied in cord round a post, with no wound.
    #[serde(default)]
    pub knot_board: bool,
    /// Whether the tail has a colour of its own.
    #[serde(default)]
    pub two_colours: bool,
    /// Whether there is a briefing before the work, and questions after it.
    #[serde(default = "yes")]
    pub briefing: bool,
    #[serde(default = "yes")]
    pub questions: bool,
    #[serde(default = "every::<Mode>")]
    pub modes: Vec<Typed<Mode>>,
    /// The modes whose scores count towards a course's grade.
    #[serde(default = "hands_on_modes")]
    pub graded: Vec<Typed<Mode>>,
    /// The help that Practise gives. Test gives none but undo.
    #[serde(default = "every::<Aid>")]
    pub aids: Vec<Typed<Aid>>,
    #[serde(default = "usual_pass_mark")]
    pub pass_mark: u32,
    #[serde(default)]
    pub limits: Limits,
    /// Controls to try, in place of the usual instructions.
    #[serde(default)]
    pub tour: Vec<Typed<Drill>>,
    /// Whether the student may change the site, the wound and the technique, and place any number of stitches.
    #[serde(default)]
    pub sandbox: bool,
}

fn every<C: Choice>() -> Vec<Typed<C>> {
    C::ALL.iter().copied().map(Typed).collect()
}

fn yes() -> bool {
    true
}

fn hands_on_modes() -> Vec<Typed<Mode>> {
    vec![Typed(Mode::Practise), Typed(Mode::Test)]
}

/// Removes from `fields` whatever is the same in `usual`.
fn drop_usual(fields: &mut Value, usual: &Value) {
    if let Value::Object(fields) = fields {
        fields.retain(|name, value| *value != usual[name]);
        fields.iter_mut().for_each(|(name, value)| drop_usual(value, &usual[name]));
    }
}

fn usual_pass_mark() -> u32 {
    PASS_MARK.default as u32
}

impl Lesson {
    /// Every field that is a number, by its path.
    pub fn numbers() -> Vec<Range> {
        let newest = f64::from(LESSON.version);
        let version = Range::new("version", newest, 1.0, newest);
        let at = Range::new("stitches.at_mm", 0.0, -FURTHEST_MM, FURTHEST_MM);
        [version, LENGTH, WIDTH, CURVE, LINES, LESION, at, PASS_MARK]
            .into_iter()
            .chain(Limits::default().ranges())
            .collect()
    }

    /// Whether a file says that it is a lesson.
    pub fn is_in(text: &str) -> bool {
        Header::of(&straightened(text)).is_ok_and(|header| header.format == LESSON.name)
    }

    pub fn read(text: &str) -> Result<Self, SettingError> {
        LESSON.check_size(text.len())?;
        check_decoded(text)?;
        let kinds = Kinds { numbers: &Self::numbers(), texts: &["id", "title", "summary"] };
        let mut lesson: Self = LESSON.read::<Untidy>(&straightened(text))?.read(&kinds)?;
        lesson.format.make_ascii_lowercase();
        lesson.id.make_ascii_lowercase();
        lesson.check().map(|()| lesson)
    }

    /// With every default left out.
    pub fn brief(&self) -> Value {
        let bare = json!({ "format": "", "version": 0, "id": "", "title": "", "stitches": [] });
        let mut fields = json!(self);
        drop_usual(&mut fields, &json!(serde_json::from_value::<Self>(bare).expect("the rest have defaults")));
        fields
    }

    pub fn is_graded_in(&self, mode: Mode) -> bool {
        !self.sandbox && self.modes.contains(&Typed(mode)) && self.graded.contains(&Typed(mode))
    }

    pub fn asks_for_a_shut_wound(&self) -> bool {
        self.close_wound || !self.sandbox && self.stitches.iter().any(|stitch| stitch.technique.0.spans_wound())
    }

    /// Whether its suture is chosen for the deep layer.
    pub fn is_sewn_buried(&self) -> bool {
        !self.removal && self.stitches.iter().any(|stitch| stitch.technique.0.is_buried)
    }

    pub fn has_planted_fault(&self) -> bool {
        self.stitches.iter().any(|stitch| stitch.fault.is_some())
    }

    pub fn gives(&self, aid: Aid) -> bool {
        self.aids.contains(&Typed(aid))
    }

    /// Whether it asks for the same stitches on the same wound, however it is worded, taught and marked.
    pub fn sets_task_of(&self, other: &Self) -> bool {
        (self.settings(), &self.stitches, &self.tour, self.sandbox, self.removal)
            == (other.settings(), &other.stitches, &other.tour, other.sandbox, other.removal)
    }

    /// For making a stitch well.
    pub fn recipe(&self, planned: &Planned) -> Recipe {
        let material = self.suture.surface_material.map(|_| self.suture.packet(planned.technique.0).material);
        let is_beneath_run = self.stitches.iter().any(|later| planned.technique.0.lies_beneath(later.technique.0));
        Recipe { y_mm: planned.at_mm, material, is_beneath_run, ..Recipe::of(planned.technique.0) }
    }

    pub fn recipe_as_placed(&self, planned: &Planned) -> Result<Recipe, SettingError> {
        planned.fault.map_or(Ok(self.recipe(planned)), |Typed(fault)| self.recipe(planned).with_fault(fault))
    }

    /// The suture that is in the holder at the start.
    pub fn packet(&self) -> Packet {
        self.suture.packet(self.stitches.first().map(|first| first.technique.0).unwrap_or_default())
    }

    pub fn settings(&self) -> Settings {
        Settings {
            wound_kind: self.wound.kind.0,
            wound_length_mm: self.wound.length_mm,
            wound_width_mm: self.wound.width_mm,
            wound_curve_deg: self.wound.curve_deg,
            tension_lines_deg: self.wound.tension_lines_deg,
            lesion_mm: self.wound.lesion_mm,
            packet: self.packet(),
            site: self.site.0,
            on_board: self.knot_board,
            ..Settings::default()
        }
    }

    pub fn is_passed_by(&self, result: &Assessment) -> bool {
        result.gates_passed && result.score >= self.pass_mark
    }

    pub fn prepared(&self) -> impl Iterator<Item = &Planned> {
        self.stitches.iter().filter(|stitch| stitch.placed)
    }

    /// The mode that is asked for if the lesson has it, or else the usual one or its first.
    pub fn mode_for(&self, wanted: Mode) -> Mode {
        [wanted, Mode::default()].into_iter().find(|&mode| self.modes.contains(&Typed(mode))).unwrap_or(self.modes[0].0)
    }
}
