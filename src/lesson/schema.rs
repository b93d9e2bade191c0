//! Keeps the published JSON Schema the same as the lesson's types and ranges.

use super::check::{MOST_ID, MOST_SUMMARY, MOST_TITLE};
use super::{LESSON, Lesson, Typed};
use crate::procedure::{Choice, MOST_STITCHES};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use std::borrow::Cow;

impl<C: Choice> JsonSchema for Typed<C> {
    fn schema_name() -> Cow<'static, str> {
        C::SETTING.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": C::ALL })
    }
}

fn add(schema: &mut Value, path: &str, keywords: Value) {
    let field = path.split('.').fold(schema, |outer, name| {
        let outer = if outer["type"] == "array" { &mut outer["items"] } else { outer };
        &mut outer["properties"][name]
    });
    for (keyword, value) in keywords.as_object().unwrap() {
        field[keyword] = value.clone();
    }
    field.as_object_mut().unwrap().shift_remove("format");
}

fn schema() -> Value {
    let generator = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.into_root_schema_for::<Lesson>().to_value();
    for range in Lesson::numbers() {
        add(&mut schema, range.name, json!({ "minimum": range.least, "maximum": range.most }));
    }
    for (path, keywords) in [
        ("$schema", json!({ "type": "string" })),
        ("format", json!({ "const": LESSON.name })),
        ("id", json!({ "pattern": format!("^[A-Za-z0-9_-]{{1,{MOST_ID}}}$") })),
        ("title", json!({ "minLength": 1, "maxLength": MOST_TITLE })),
        ("summary", json!({ "maxLength": MOST_SUMMARY })),
        ("stitches", json!({ "minItems": 1, "maxItems": MOST_STITCHES })),
        ("modes", json!({ "minItems": 1 })),
        ("graded", json!({ "items": { "type": "string", "enum": ["practise", "test"] } })),
    ] {
        add(&mut schema, path, keywords);
    }
    schema
}

#[test]
fn the_published_schema_is_up_to_date() {
    crate::fixtures::assert_written("www/lesson.schema.json", format!("{:#}\n", schema()));
}
