//! Writes the document in the shapes that client generators agree on.

use utoipa::openapi::OpenApi;
use yaml_serde::{Mapping, Value};

pub fn to_yaml(document: &OpenApi) -> Result<String, yaml_serde::Error> {
    let mut document = yaml_serde::to_value(document)?;
    simplify(&mut document, false);
    summarise_cases(&mut document["components"]["schemas"], "Validity");
    // With a parent of any type, a language without unions takes any value, and not an empty class.
    document["components"]["schemas"]["MoveList"]["allOf"] = vec![object([])].into();
    yaml_serde::to_string(&document)
}

/// The derives write a nullable reference as a `oneOf` with null, which generators take for a
/// union of two types. They all know `anyOf` with null. What can be left out needs no null at all.
fn simplify(value: &mut Value, can_be_left_out: bool) {
    match value {
        Value::Sequence(items) => items.iter_mut().for_each(|item| simplify(item, false)),
        Value::Mapping(fields) => {
            replace_nullable(fields, can_be_left_out);
            replace_boolean_enum(fields);
            let required = fields.get("required").and_then(Value::as_sequence).cloned();
            for (key, child) in fields {
                match (key.as_str(), child) {
                    (Some("properties"), Value::Mapping(properties)) => {
                        for (name, schema) in properties {
                            simplify(schema, !required.iter().flatten().any(|other| other == name));
                        }
                    }
                    // That of a body or a parameter.
                    (Some("schema"), schema) => simplify(schema, true),
                    (_, child) => simplify(child, false),
                }
            }
        }
        _ => {}
    }
}

fn replace_nullable(schema: &mut Mapping, can_be_left_out: bool) {
    let is_null = |choice: &Value| choice["type"] == "null";
    let choices = schema.get("oneOf").and_then(Value::as_sequence);
    let Some(choices) = choices.filter(|choices| choices.iter().any(is_null)).cloned() else {
        return;
    };
    schema.shift_remove("oneOf");
    if can_be_left_out {
        let choices = choices.into_iter().filter(|choice| !is_null(choice));
        schema.extend(choices.filter_map(|choice| choice.as_mapping().cloned()).flatten());
    } else {
        schema.insert("anyOf".into(), choices.into());
    }
}

/// An enum of one boolean does not compile in Dart. A bare `const` does.
fn replace_boolean_enum(schema: &mut Mapping) {
    if let Some(value) = schema.get("enum").map(|values| values[0].clone()).filter(Value::is_bool) {
        *schema = Mapping::from_iter([("const".into(), value)]);
    }
}

/// Gives a union of objects a parent with the fields of all its cases, as optional ones. Languages
/// without unions use the parent, and would otherwise demand every case's fields at once.
fn summarise_cases(schemas: &mut Value, union: &str) {
    let mut properties = Mapping::new();
    collect_properties(schemas, &schemas[union], &mut properties);
    let mut required = Vec::new();
    for (name, schema) in properties.iter_mut().filter(|(_, schema)| schema["const"].is_bool()) {
        *schema = object([("type", "boolean".into())]);
        required.push(name.clone());
    }
    let parent = format!("{union}Fields");
    let reference = object([("$ref", format!("#/components/schemas/{parent}").into())]);
    schemas[union]["allOf"] = vec![reference].into();
    schemas[parent.as_str()] = object([
        ("type", "object".into()),
        ("required", required.into()),
        ("properties", properties.into()),
    ]);
}

fn collect_properties(schemas: &Value, schema: &Value, found: &mut Mapping) {
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        collect_properties(schemas, &schemas[name], found);
    }
    for part in ["oneOf", "allOf"].iter().filter_map(|key| schema[*key].as_sequence()).flatten() {
        collect_properties(schemas, part, found);
    }
    found.extend(schema["properties"].as_mapping().cloned().unwrap_or_default());
}

fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Mapping::from_iter(fields.map(|(key, value)| (key.into(), value))).into()
}
