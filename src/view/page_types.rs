//! Keeps the page's TypeScript types the same as the Rust ones that it is sent.

use super::Demonstrated;
use super::app::{AppStatus, Launch, Menu, Overview, Standing};
use super::controls::Control;
use super::debrief::Debrief;
use crate::error::Cause;
use crate::gradebook::{Attempted, Sheet};
use crate::lesson::{Checked, Suitability};
use crate::procedure::{Choice, Technique};
use serde_json::{Map, json};
use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
struct Declarations(BTreeMap<String, (TypeId, String)>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let (config, id) = (Config::default(), TypeId::of::<T::WithoutGenerics>());
        if T::output_path().is_some() && T::ident(&config) != "JsonValue" {
            match self.0.insert(T::ident(&config), (id, T::decl(&config))) {
                Some((other, _)) => assert_eq!(other, id, "two types are called {}", T::ident(&config)),
                None => T::visit_dependencies(self),
            }
        }
    }
}

fn page_types() -> String {
    let mut types = Declarations::default();
    <(AppStatus, Overview, Debrief, Control, Launch, Standing, Sheet, Attempted, Checked, Cause)>::visit_generics(
        &mut types,
    );
    <(Menu, Suitability, Demonstrated)>::visit_generics(&mut types);
    let entry = |one: &Technique| (one.word(), json!({ "spansWound": one.spans_wound(), "isBuried": one.is_buried }));
    let table = Technique::ALL.iter().map(entry);
    let running = Technique::ALL.iter().filter_map(|technique| technique.run).flat_map(|run| run.passes());
    let passes = Technique::ALL.iter().flat_map(|technique| technique.bites).chain(running);
    let passes =
        BTreeSet::from_iter(passes.flat_map(|pass| pass.over_deep.into_iter().chain([pass])).map(|pass| pass.name.0));
    let mut lines = vec![format!("const TECHNIQUES = {} as const;", json!(Map::from_iter(table)))];
    lines.push(format!("const PASSES = {} as const;", json!(passes)));
    // Each field's comment is left in Rust.
    let bare =
        |(_, text): (_, String)| String::from_iter(text.split("/**").map(|part| part.rsplit("*/").next().unwrap()));
    lines.extend(types.0.into_values().map(bare));
    let exported = String::from_iter(lines.iter().map(|line| format!("export {}\n", line.replace('\n', ""))));
    format!("// Written from the Rust types by src/view/page_types.rs. Do not edit.\n{exported}")
}

#[test]
fn the_pages_types_are_up_to_date() {
    crate::fixtures::assert_written("www/types.ts", page_types());
}
