//! Which files are one student's: by the name that they typed, or else by where the file came from.

use super::Handed;
use super::owner::{Owner, owners};
use std::collections::{BTreeMap, BTreeSet};

fn folded(name: &str) -> String {
    String::from_iter(name.to_lowercase().split_whitespace())
}

/// The student's name for each file. It is blank for one that could not be read, which may lie anywhere in a zip.
pub fn students(files: &[Handed]) -> Vec<String> {
    let read = Vec::from_iter(files.iter().filter(|file| file.work.is_ok()));
    let owners = owners(&Vec::from_iter(read.iter().map(|file| (file.upload.as_str(), file.path.as_deref()))));
    let mut typed_by: BTreeMap<&Owner, BTreeMap<String, &str>> = BTreeMap::new();
    for (owner, name) in owners.iter().zip(&read).filter_map(|(owner, file)| Some((owner, file.typed_name()?))) {
        typed_by.entry(owner).or_default().entry(folded(name)).or_insert(name);
    }
    let name_for = |(owner, file): (&Owner, &&Handed)| {
        // A name that is typed once does for the rest of that student's own folder.
        let typed = typed_by.get(owner).filter(|names| owner.mark.is_some() && names.len() == 1);
        file.typed_name().or(typed.and_then(|names| names.values().next().copied())).unwrap_or(&owner.name).to_owned()
    };
    // A folder in which several names are typed is not one student's, and so tells nobody apart.
    let mark_of =
        |owner: &Owner| owner.mark.clone().filter(|_| typed_by.get(owner).is_none_or(|names| names.len() == 1));
    let names = Vec::from_iter(owners.iter().zip(&read).map(name_for));
    let mut namesakes: BTreeMap<String, (&str, BTreeSet<String>)> = BTreeMap::new();
    for (name, owner) in names.iter().zip(&owners) {
        namesakes.entry(folded(name)).or_insert((name, BTreeSet::new())).1.extend(mark_of(owner));
    }
    let mut distinct =
        names.iter().zip(&owners).map(|(name, owner)| match (&namesakes[&folded(name)], mark_of(owner)) {
            ((first, marks), Some(mark)) if marks.len() > 1 => format!("{first} ({mark})"),
            ((first, _), _) => (*first).to_owned(),
        });
    files.iter().map(|file| file.work.as_ref().ok().and_then(|_| distinct.next()).unwrap_or_default()).collect()
}
