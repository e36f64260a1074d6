//! Puts serde's messages into words for someone who knows only JSON.

/// What is wrong with text that is not JSON, and where.
pub fn syntax(error: &serde_json::Error) -> String {
    let cause = without_position(error);
    let remedy = match cause.as_str() {
        _ if error.is_eof() => "it ends too soon; close every bracket and quote",
        "key must be a string" => "a field's name goes in double quotes, as in {\"k\": 3}",
        "expected value" | "expected ident" => {
            "a value is missing or misspelled; put text in double quotes, and write true, false and null in small letters"
        }
        "trailing comma" => "a comma has nothing after it; remove it",
        "trailing characters" => "more follows the last bracket; send one object",
        "invalid escape" => "a backslash in a string must be doubled",
        "invalid number" => "a number is misspelled; put it in double quotes if it is text",
        _ if cause.starts_with("control character") => {
            "a string holds a line end or a tab; write it as \\n or \\t"
        }
        _ if cause.starts_with("expected `,`") => "a comma or a closing bracket is missing",
        "expected `:`" => "a colon must follow a field's name",
        other => other,
    };
    format!("at line {}, column {}, {remedy}", error.line(), error.column())
}

pub fn without_position(error: &serde_json::Error) -> String {
    let (mut text, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    text.truncate(text.strip_suffix(&position).map_or(text.len(), str::len));
    text
}

/// What is wrong with the value that `place` names, such as "`rules.k`" or "the body".
pub fn value(place: &str, cause: &str) -> String {
    // The quoted value comes first and may hold anything, so the cause is split from its end.
    let (fault, wanted) = cause.rsplit_once(", expected ").unwrap_or((cause, ""));
    let found =
        ["invalid type: ", "invalid value: "].iter().find_map(|start| fault.strip_prefix(start));
    if let Some(found) = found {
        format!("{place} must be {}, but is {}", plain_wanted(wanted), plain_found(found))
    } else if let Some(length) = fault.strip_prefix("invalid length ") {
        format!("{place} must be {wanted}, but is a list of {length}")
    } else if cause.ends_with(", there are no fields") {
        "this route takes no fields; send an empty body".into()
    } else if let Some(name) = fault.strip_prefix("unknown field ") {
        format!("there is no field {name}; use {wanted}")
    } else if let Some(name) = fault.strip_prefix("missing field ") {
        format!("{place} needs the field {name}")
    } else if let Some(name) = fault.strip_prefix("duplicate field ") {
        format!("{place} has {name} twice; give it once")
    } else if is_unreadable_number(cause) {
        format!("{place} must be a whole number that is neither negative nor huge")
    } else {
        format!("in {place}: {cause}")
    }
}

fn plain_wanted(wanted: &str) -> &str {
    match wanted {
        "u32" | "u64" | "usize" => "a whole number that is not negative",
        "a nonzero usize" => "a whole number from 1",
        "a boolean" => "true or false",
        "a string" => "text in double quotes",
        other => other,
    }
}

fn plain_found(found: &str) -> String {
    match (found, found.strip_prefix("string ")) {
        ("map", _) => "an object".into(),
        ("sequence", _) => "a list".into(),
        (_, Some(text)) => format!("the text {text}"),
        // Such as "floating point `1.5`".
        _ => found.split('`').nth(1).unwrap_or(found).into(),
    }
}

/// A query's numbers fail with the standard library's messages.
fn is_unreadable_number(cause: &str) -> bool {
    ["invalid digit", "cannot parse integer", "number "]
        .iter()
        .any(|start| cause.starts_with(start))
}
