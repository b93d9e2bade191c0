//! Whose each file is, as far as its name and its place in a zip can say. Where that is not clear the files are kept apart,
//! since two students who were taken for one would lose a grade.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// The platform's number for the student, or else their own folder. It tells apart two of one name.
    pub mark: Option<String>,
}

/// The file that the teacher chose, and where an attempt lies in it if that is a zip.
pub type Origin<'a> = (&'a str, Option<&'a str>);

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

/// Words by which one student tells their own files apart.
fn names_a_try(part: &str) -> bool {
    const WORDS: [&str; 12] =
        ["attempt", "try", "copy", "first", "second", "third", "final", "best", "last", "test", "practise", "practice"];
    let is_plain = |word: &str| WORDS.contains(&word) || word.len() < 2;
    let is_student_number = part.split(|sign: char| !sign.is_ascii_digit()).any(|digits| digits.len() > 2);
    !is_student_number && part.to_lowercase().split(|sign: char| !sign.is_alphabetic()).all(is_plain)
}

/// Moodle writes `Name_123_assignsubmission_file`, as a folder or before a file's name.
fn by_moodle(part: &str) -> Option<Owner> {
    let (name, number) = part.split_once("_assignsubmission")?.0.rsplit_once('_')?;
    is_number(number).then(|| Owner { name: name.to_owned(), mark: Some(number.to_owned()) })
}

/// Canvas writes `name_123_4567_` or `name_LATE_123_4567_` before a file's name.
fn by_canvas(file: &str) -> Option<Owner> {
    let words = Vec::from_iter(file.split('_').filter(|&word| word != "LATE"));
    let [name, number, upload, _, ..] = words[..] else { return None };
    let fits =
        name.chars().all(|sign| sign.is_alphabetic() && !sign.is_uppercase()) && is_number(number) && is_number(upload);
    fits.then(|| Owner { name: name.to_owned(), mark: Some(number.to_owned()) })
}

fn owners_in_zip(zip: &str, paths: &[&str]) -> Vec<Owner> {
    let split =
        |path| parts_of(path).split_last().map_or((Vec::new(), ""), |(file, folders)| (folders.to_vec(), *file));
    let places = Vec::from_iter(paths.iter().copied().map(split));
    let is_shared = |depth: &usize| {
        places.iter().all(|(folders, _)| folders.get(*depth).is_some_and(|folder| *folder == places[0].0[*depth]))
    };
    let shared = (0..places.first().map_or(0, |(folders, _)| folders.len())).take_while(is_shared).count();
    let mut names_in: BTreeMap<&[&str], BTreeSet<&str>> = BTreeMap::new();
    for (folders, file) in &places {
        names_in.entry(folders).or_default().extend(Some(own_part(file)).filter(|part| !names_a_try(part)));
    }
    let owner = |(folders, file): &(Vec<&str>, &str)| {
        let (folder, part) = (folders[shared..].join("/"), own_part(file));
        let of_platform = folders.iter().chain([file]).find_map(|part| by_moodle(part)).or_else(|| by_canvas(file));
        of_platform.unwrap_or_else(|| match () {
            // A folder whose files bear different names is a group's.
            () if !folder.is_empty() && names_in[&folders[..]].len() < 2 => {
                Owner { name: folder.clone(), mark: Some(folder) }
            }
            () if !names_a_try(part) => {
                Owner { name: [folder.as_str(), part].join("/").trim_start_matches('/').to_owned(), mark: None }
            }
            () if paths.len() == 1 => {
                Owner { name: folders.last().copied().unwrap_or(own_part(zip)).to_owned(), mark: None }
            }
            () => Owner { name: [&[zip], &folders[..], &[file]].concat().join("/"), mark: None },
        })
    };
    places.iter().map(owner).collect()
}

pub fn owners(origins: &[Origin]) -> Vec<Owner> {
    let mut zips: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    origins.iter().for_each(|&(upload, path)| zips.entry(upload).or_default().extend(path));
    let in_zips = BTreeMap::from_iter(zips.into_iter().flat_map(|(zip, paths)| {
        let paths = Vec::from_iter(paths);
        let owners = owners_in_zip(zip, &paths);
        paths.into_iter().map(move |path| (zip, Some(path))).zip(owners)
    }));
    let loose = |file: &str| {
        let name = Some(own_part(file)).filter(|part| !part.is_empty()).unwrap_or(file).to_owned();
        by_moodle(file).or_else(|| by_canvas(file)).unwrap_or(Owner { name, mark: None })
    };
    origins.iter().map(|origin| in_zips.get(origin).cloned().unwrap_or_else(|| loose(origin.0))).collect()
}
