//! Why input was refused. A cause is a code with values: the page words it in its own language, and the English is here.

use serde::Serialize;
use serde_json::json;
use thiserror::Error;

/// A setting or a file that was refused. The message names the cause, and what is allowed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error(transparent)]
pub struct SettingError(pub(crate) Box<Cause>);

impl From<Cause> for SettingError {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl SettingError {
    /// For what the page never has to translate: a command's mistakes, and its own.
    pub(crate) fn worded(text: impl ToString) -> Self {
        Cause::Worded(text.to_string()).into()
    }

    pub(crate) fn inside(self, outer: impl FnOnce(Box<Cause>) -> Cause) -> Self {
        outer(self.0).into()
    }
}

/// The shape of a JavaScript `Error`.
impl Serialize for SettingError {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "message": self.to_string(), "cause": self.0 }).serialize(serializer)
    }
}

pub fn require(holds: bool, otherwise: Cause) -> Result<(), SettingError> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// A thing that a message names.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Noun {
    #[error("an attempt")]
    Attempt,
    #[error("a lesson")]
    Lesson,
    #[error("a bookmark")]
    Bookmark,
    #[error("a state")]
    State,
    #[error("a record of progress")]
    Progress,
    #[error("a whole number")]
    Whole,
    #[error("a number")]
    Number,
    #[error("true or false")]
    Boolean,
    #[error("text in quotation marks")]
    Text,
    #[error("a list in square brackets")]
    List,
    #[error("a group of fields in curly brackets")]
    Group,
    #[error("The length")]
    Length,
    #[error("The width")]
    Width,
    #[error("The curve")]
    Curve,
    #[error("The angle of the tension lines")]
    Lines,
    #[error("The lesion's width")]
    Lesion,
}

/// Fields and their values are named as a file spells them. Decimals are kept as they were written.
#[derive(Clone, Debug, Error, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", content = "values", rename_all = "kebab-case")]
pub enum Cause {
    #[error("{0}")]
    Worded(String),
    #[error("{0} must be a number from {1} to {2}, not {3}")]
    OutOfRange(&'static str, String, String, String),
    #[error("{0} must be a number from {1} to {2}, not {3}")]
    WoundOutOfRange(Noun, String, String, String),
    #[error("{0} must be one of {1}, not \"{2}\"")]
    NotAChoice(String, String, String),

    #[error("the file is empty")]
    Empty,
    #[error("the file is not UTF-8 text")]
    NotText,
    #[error("the file is not JSON, which starts with a curly bracket")]
    NotJson,
    #[error("the file is cut short: a bracket or a quotation mark is never closed")]
    CutShort,
    #[error(
        "the file is damaged: look for a missing or stray comma, colon, bracket or quotation mark on line {0}, near: {1}"
    )]
    Syntax(usize, String),
    #[error("the file is damaged: {0}")]
    Damaged(Box<Cause>),
    #[error("the file is nested more than {0} deep")]
    TooDeep(i32),
    #[error("the file is too large: {0} may be up to {1} MB")]
    TooLarge(Noun, String),
    #[error("the file is not {0}: it has no \"format\": \"{1}\"")]
    NoFormat(Noun, &'static str),
    #[error("the file is not {0}: its format is \"{1}\", not \"{2}\"")]
    OtherFormat(Noun, String, &'static str),
    #[error("the file needs a \"version\", such as {0}")]
    NoVersion(u32),
    #[error("the file is from a newer Deepstitch: it is version {0}, and this one reads up to {1}")]
    Newer(u32, u32),

    #[error("{0}: {1}")]
    InField(String, Box<Cause>),
    #[error("stitch {0}: {1}")]
    InStitch(usize, Box<Cause>),
    #[error("there is no field \"{0}\"; the fields are {1}")]
    UnknownField(String, String),
    #[error("{0} is missing")]
    Missing(String),
    #[error("{0} is given twice, so keep the one that you mean")]
    GivenTwice(String),
    #[error("\"{0}\" is not known")]
    UnknownValue(String),
    #[error("{} must be {}", .0.as_deref().unwrap_or("one of its values"), .1)]
    WrongKind(Option<String>, Noun),

    #[error("id must be 1 to {0} letters, digits, hyphens or underscores")]
    BadId(usize),
    #[error("title must be 1 to {0} characters")]
    BadTitle(usize),
    #[error("summary may be up to {0} characters")]
    LongSummary(usize),
    #[error("title and summary must have no control characters")]
    ControlCharacters,
    #[error("modes must have at least one of {0}")]
    NoModes(String),
    #[error("graded may list practise and test, but not watch")]
    WatchGraded,
    #[error("aids must list section if they list guidance, whose targets are in the section")]
    GuidanceWithoutSection,
    #[error("a tour needs all the aids")]
    TourWithoutAids,
    #[error("stitches must list 1 to {0} stitches, not {1}")]
    StitchCount(usize, usize),
    #[error("up to {0} stitches may be placed")]
    ManyPlaced(usize),
    #[error("every stitch is placed and has no fault, which leaves the student nothing to do")]
    NothingToDo,
    #[error("knot_board takes one interrupted stitch that is not placed, and no close_wound, tour or sandbox")]
    NotForBoard,
    #[error("removal needs every stitch placed with no fault, at least one on the skin, and no close_wound or sandbox")]
    NotForRemoval,
    #[error(
        "with a lesion the student plans the wound, so it takes no laceration, curve, tour, knot_board, at_mm or placed stitch"
    )]
    NotForLesion,
    #[error("a laceration is not undermined, so it has no underside for a {} stitch; it allows {}", .0, .1.join(", "))]
    NotUndermined(String, Vec<String>),
    #[error("only {0} stitches fit in a wound of {1} mm, not {2}")]
    NoRoom(usize, String, usize),
    #[error("a wound of {1} mm takes {0} stitches or more to shut, not {2}")]
    TooFewToShut(usize, String, usize),
    #[error("a {0} needle is too thick for a buried bite in the skin of the {1}; use {2}")]
    ThickNeedle(String, String, String),
    #[error(
        "{0} thread would break, since this wound takes a pull of about {1} N; use {2} or thicker, or a narrower wound"
    )]
    WeakThread(String, String, String),
    #[error("this wound takes a pull of about {0} N, and the instruments give up to {1} N; make it narrower")]
    TooTight(String, String),
    #[error(
        "this wound takes about {0} N to shut, and a running thread gives up to {1} N; put deep stitches first, or make it narrower"
    )]
    RunOverloaded(String, String),
    #[error("the skin of the {} is too thin for {}; it allows {}", .0, .1, .2.join(", "))]
    ThinSkin(String, String, Vec<String>),
    #[error("a stitch with a fault must have \"placed\": true")]
    FaultNotPlaced,
    #[error("{0} is a fault of buried stitches, and cannot be made in an interrupted one")]
    BuriedFault(String),
    #[error("{0} is a fault of stitches through the skin, and cannot be made in a buried one")]
    SurfaceFault(String),
    #[error("{0} leaves nothing in the wound for a student to find")]
    UnseenFault(String),
    #[error("a {0} stitch covers the wound, so it must come last")]
    RunNotLast(String),
    #[error("a {0} stitch runs the whole wound, so it takes no at_mm")]
    RunHasPlace(String),
    #[error("a placed stitch needs at_mm")]
    NoPlace,
    #[error("it is within {0} mm of another")]
    Crowded(String),

    #[error("the attempt's lesson is not valid: {0}")]
    InLesson(Box<Cause>),
    #[error("the attempt is too long: it may simulate up to an hour")]
    TooLong,
    #[error("the attempt is damaged: its actions are out of order")]
    OutOfOrder,
    #[error("the attempt is damaged: it does not have a section for each stitch")]
    SectionMissing,
}
