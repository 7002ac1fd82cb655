//! A helper for the compatibility tests that matches JSON against a pattern. Every field of the pattern must be there,
//! but extra fields are allowed, since later releases may add them.

use serde_json::{Value, json};

pub const TEXT: &str = "<text>";
pub const COUNT: &str = "<count>";
pub const NUMBER: &str = "<number>";
pub const FLAG: &str = "<flag>";

/// A list with at least one item, so that the pattern of the items is put to use.
pub fn some(item: Value) -> Value {
    json!({ "<some>": item })
}

/// A list that may be empty.
pub fn any(item: Value) -> Value {
    json!({ "<any>": item })
}

/// The field still has to be there.
pub fn or_null(pattern: impl Into<Value>) -> Value {
    json!({ "<or null>": pattern.into() })
}

/// An object may have more fields than its pattern. All else but the wildcards above must be equal.
#[track_caller]
pub fn assert_fits(value: &Value, pattern: &Value) {
    if let Err(why) = fit(value, pattern, "") {
        panic!("{why}\nin {value}");
    }
}

/// The other way round: what a release wrote has no field that the pattern lacks.
pub fn assert_covered(old: &Value, pattern: &Value) {
    let pattern = pattern.get("<or null>").or(pattern.get("<any>")).unwrap_or(pattern);
    for item in old.as_array().into_iter().flatten() {
        assert_covered(item, pattern);
    }
    for (name, field) in old.as_object().into_iter().flatten() {
        assert_covered(field, pattern.get(name).expect(name));
    }
}

fn fit(value: &Value, pattern: &Value, at: &str) -> Result<(), String> {
    let require = |holds: bool| holds.then_some(()).ok_or_else(|| format!("{at} is {value}, not {pattern}"));
    if let Some(inner) = pattern.get("<or null>") {
        return if value.is_null() { Ok(()) } else { fit(value, inner, at) };
    }
    if let (Some(inner), Some(items)) = (pattern.get("<some>").or(pattern.get("<any>")), value.as_array()) {
        require(!items.is_empty() || pattern.get("<any>").is_some())?;
        return items.iter().try_for_each(|item| fit(item, inner, &format!("{at}[]")));
    }
    match (value, pattern) {
        (Value::Object(fields), Value::Object(wanted)) => wanted.iter().try_for_each(|(name, inner)| {
            let at = format!("{at}.{name}");
            fit(fields.get(name).ok_or_else(|| format!("{at} is missing"))?, inner, &at)
        }),
        (Value::Array(items), Value::Array(wanted)) => {
            require(items.len() == wanted.len())?;
            items.iter().zip(wanted).try_for_each(|(item, inner)| fit(item, inner, &format!("{at}[]")))
        }
        _ => require(match pattern.as_str() {
            Some(TEXT) => value.is_string(),
            Some(COUNT) => value.is_u64(),
            Some(NUMBER) => value.is_number(),
            Some(FLAG) => value.is_boolean(),
            _ => value == pattern,
        }),
    }
}

#[test]
fn only_new_fields_are_let_through() {
    let pattern = json!({ "a": COUNT, "b": or_null(TEXT), "c": some(json!({ "d": [1] })) });
    assert_fits(&json!({ "a": 1, "b": null, "c": [{ "d": [1], "new": 0 }], "new": 0 }), &pattern);
    for changed in [
        json!({ "a": "1", "b": null, "c": [{ "d": [1] }] }),
        json!({ "a": 1, "c": [{ "d": [1] }] }),
        json!({ "a": 1, "b": 2, "c": [{ "d": [1] }] }),
        json!({ "a": 1, "b": null, "c": [] }),
        json!({ "a": 1, "b": null, "c": [{ "d": [2] }] }),
        json!({ "a": 1, "b": null, "c": [{ "d": [1, 1] }] }),
    ] {
        assert!(fit(&changed, &pattern, "").is_err(), "{changed}");
    }
}
