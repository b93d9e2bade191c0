//! A scene's settings: what it takes, and what it was given.

use crate::error::SettingError;
use crate::procedure::{Choice, Range, Settings, Technique};

#[derive(Clone, Copy)]
pub enum Setting {
    Number(Range),
    /// Its name, and its default and allowed values for a help text.
    Words(&'static str, fn() -> String),
}

impl Setting {
    pub const fn number(name: &'static str, default: f64, least: f64, most: f64) -> Self {
        Self::Number(Range::new(name, default, least, most))
    }

    pub const fn choice<C: Choice + Default>() -> Self {
        Self::Words(C::SETTING, || format!("{} ({})", C::default().word(), C::words()))
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Number(range) => range.name,
            Self::Words(name, _) => name,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Number(range) => format!("{} = {} ({} to {})", range.name, range.default, range.least, range.most),
            Self::Words(name, describe) => format!("{name} = {}", describe()),
        }
    }
}

pub struct Given<'a> {
    numbers: Vec<(&'static str, f64)>,
    texts: Vec<(&'a str, &'a str)>,
}

impl<'a> Given<'a> {
    /// Each of `assignments` is `KEY=VALUE`.
    pub fn read(scene: &str, settings: &[Setting], assignments: &'a [impl AsRef<str>]) -> Result<Self, SettingError> {
        let mut given = Self { numbers: Vec::new(), texts: Vec::new() };
        for assignment in assignments.iter().map(AsRef::as_ref) {
            let (key, text) = assignment
                .split_once('=')
                .ok_or_else(|| SettingError::worded(format!("\"{assignment}\" is not of the form KEY=VALUE")))?;
            if !settings.iter().any(|setting| setting.name() == key.trim()) {
                let names = settings.iter().map(Setting::name).collect::<Vec<_>>().join(", ");
                return Err(SettingError::worded(format!(
                    "{scene} has no setting \"{key}\"; its settings are {names}"
                )));
            } else if given.text(key.trim()).is_some() {
                return Err(SettingError::worded(format!("{key} is set twice")));
            }
            given.texts.push((key.trim(), text));
        }
        for setting in settings {
            if let Setting::Number(range) = setting {
                let number = given.text(range.name).map_or(Ok(range.default), |text| range.parse(text))?;
                given.numbers.push((range.name, number));
            }
        }
        Ok(given)
    }

    pub fn number(&self, name: &str) -> f64 {
        self.numbers.iter().find(|(key, _)| *key == name).expect("the scene lists this setting").1
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.texts.iter().find(|(key, _)| *key == name).map(|&(_, text)| text)
    }

    pub fn choice<C: Choice + Default>(&self) -> Result<C, SettingError> {
        self.text(C::SETTING).map_or(Ok(C::default()), C::parse)
    }

    /// Settings with the site and the wound that were given.
    pub fn wound(&self) -> Result<Settings, SettingError> {
        let if_set = |range: Range| self.text(range.name).map(|_| self.number(range.name));
        Ok(Settings {
            site: self.choice()?,
            wound_kind: self.choice()?,
            wound_length_mm: self.number(Settings::WOUND_LENGTH.name),
            wound_width_mm: self.number(Settings::WOUND_WIDTH.name),
            wound_curve_deg: self.number(Settings::WOUND_CURVE.name),
            tension_lines_deg: if_set(Settings::TENSION_LINES),
            lesion_mm: if_set(Settings::LESION),
            ..Settings::default()
        })
    }

    /// One that suits that wound.
    pub fn technique(&self) -> Result<Technique, SettingError> {
        let (site, kind) = (self.choice()?, self.choice()?);
        let technique = self.text(Technique::SETTING).map_or(Ok(Technique::usual_for(kind)), Technique::parse)?;
        technique.check_suits(site, kind).map(|()| technique)
    }
}
