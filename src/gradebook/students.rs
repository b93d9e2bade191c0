//! Which files are one student's: by the name that they typed, or else by where the file came from.

use super::Handed;
use super::owner::{Owner, shared_folders};
use std::collections::{BTreeMap, BTreeSet};

fn folded(name: &str) -> String {
    String::from_iter(name.to_lowercase().split_whitespace())
}

fn owners(files: &[Handed]) -> Vec<Owner> {
    let mut zips: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    // A platform's notes and a student's other files may lie anywhere in the zip.
    for file in files.iter().filter(|file| file.work.is_ok()) {
        zips.entry(&file.upload).or_default().extend(file.path.as_deref());
    }
    let shared = BTreeMap::from_iter(zips.into_iter().map(|(zip, paths)| (zip, shared_folders(paths.into_iter()))));
    let owner = |file: &Handed| Owner::of(file.name(), shared.get(file.upload.as_str()).copied().unwrap_or(0));
    files.iter().map(owner).collect()
}

/// The student's name for each file. Two students never get the same one.
pub fn students(files: &[Handed]) -> Vec<String> {
    let (owners, mut typed_by) = (owners(files), BTreeMap::<&Owner, BTreeMap<String, &str>>::new());
    for (owner, name) in owners.iter().zip(files).filter_map(|(owner, file)| Some((owner, file.typed_name()?))) {
        typed_by.entry(owner).or_default().entry(folded(name)).or_insert(name);
    }
    let name_for = |(owner, file): (&Owner, &Handed)| {
        // Loose files that are called alike need not be one student's, but those in one folder of a zip are.
        let typed =
            typed_by.get(owner).filter(|names| file.path.is_some() && (names.len() == 1 || owner.number.is_some()));
        let beside = typed.and_then(|names| names.values().next().copied());
        beside.or(file.typed_name()).unwrap_or(&owner.name).to_owned()
    };
    let names = Vec::from_iter(owners.iter().zip(files).map(name_for));
    let mut namesakes: BTreeMap<String, (&str, BTreeSet<&str>)> = BTreeMap::new();
    for (name, owner) in names.iter().zip(&owners) {
        namesakes.entry(folded(name)).or_insert((name, BTreeSet::new())).1.extend(owner.number.as_deref());
    }
    let distinct = |(name, owner): (&String, &Owner)| match (&namesakes[&folded(name)], &owner.number) {
        ((first, numbers), Some(number)) if numbers.len() > 1 => format!("{first} ({number})"),
        ((first, _), _) => (*first).to_owned(),
    };
    names.iter().zip(&owners).map(distinct).collect()
}
