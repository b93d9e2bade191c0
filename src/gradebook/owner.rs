//! Whose a file is, as far as its name and its place in a platform's zip can say.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// The platform's own number for the student, which tells apart two of one name.
    pub number: Option<String>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn parts_of(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect()
}

/// A file's name, less its type and what the page and the browser put in it: `Li-deepstitch-x-attempt (2).json` is Li's.
fn own_part(file: &str) -> &str {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let copied = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).filter(|(_, count)| is_number(count));
    let stem = copied.map_or(stem, |(stem, _)| stem).trim_end();
    let (before, after) = match (stem.find("deepstitch-"), stem.rfind("attempt")) {
        (Some(from), Some(to)) if from < to => (&stem[..from], &stem[to + "attempt".len()..]),
        _ if stem.eq_ignore_ascii_case("attempt") => ("", ""),
        _ => (stem, ""),
    };
    if before.is_empty() { after } else { before }.trim_matches([' ', '_', '-'])
}

impl Owner {
    /// Moodle writes `Name_123_assignsubmission_file`, and Canvas `name_123_4567_file` or `name_LATE_123_4567_file`.
    fn by_platform(part: &str) -> Option<Self> {
        let words = Vec::from_iter(part.split('_'));
        let is_long = |word: &str| is_number(word) && word.len() > 3;
        let is_id = |&at: &usize| {
            is_number(words[at])
                && (words[at + 1] == "assignsubmission" || is_long(words[at + 1]) && at + 2 < words.len())
        };
        let at = (1..words.len().saturating_sub(1)).find(is_id)?;
        let name = Vec::from_iter(words[..at].iter().copied().filter(|&word| word != "LATE")).join("_");
        Some(Self { name, number: Some(words[at].to_owned()) })
    }

    /// `shared` of the path's folders are common to every file in its zip, and so name nobody.
    pub fn of(path: &str, shared: usize) -> Self {
        let parts = parts_of(path);
        let (file, folders) = parts.split_last().unwrap_or((&"", &[]));
        parts.iter().copied().find_map(Self::by_platform).unwrap_or_else(|| {
            let own_folders = folders[shared.min(folders.len())..].join("/");
            let names = [&own_folders, own_part(file), folders.last().unwrap_or(&""), file];
            Self { name: names.into_iter().find(|name| !name.is_empty()).unwrap_or_default().to_owned(), number: None }
        })
    }
}

/// How many folders all these paths start with.
pub fn shared_folders<'a>(paths: impl Iterator<Item = &'a str>) -> usize {
    let folders = paths.map(parts_of).map(|parts| parts[..parts.len().saturating_sub(1)].to_vec());
    let common =
        |a: Vec<&'a str>, b: Vec<&'a str>| a.into_iter().zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    folders.reduce(common).map_or(0, |common| common.len())
}
