//! The two forms of a case file, JSON Lines and TOML, read into the same cases.

use serde_json::{Map, Value};
use toml::{Spanned, de::DeValue};

use super::{case::Written, check::Flaw};

/// The fields of an expectation that are long enough to tell a slip from another word.
const CHECKS: &str = "action changes may_ask event occurrence start window series minutes people title_has location \
    status never_says offers_choices";

/// A line number, and what is wrong there.
pub(super) type Fault = (usize, String);

/// A check of each case as it is read.
pub(super) type Take<'a> = dyn FnMut(Written, usize) -> Result<(), Flaw> + 'a;

/// Other tools add keys of their own to these files, so an unknown key is an error only if it looks like a slip.
pub(super) fn json_lines(text: &str, take: &mut Take<'_>) -> Result<(), Fault> {
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        let value =
            serde_json::from_str(text).map_err(|cause| (line, format!("not JSON: {cause}").replace(" line 1", "")))?;
        typed(value, false).and_then(|case| take(case, line)).map_err(|flaw| (line, describe(flaw)))?;
    }
    Ok(())
}

/// Each `[case.ID]` is a case, and the keys above the first are defaults for all.
pub(super) fn toml(text: &str, take: &mut Take<'_>) -> Result<(), Fault> {
    let breaks: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line_at = |offset: usize| breaks.partition_point(|end| *end < offset) + 1;
    let file = toml::de::DeTable::parse(text).map_err(|error| {
        (line_at(error.span().map_or(0, |span| span.start)), format!("not TOML: {}", error.message()))
    })?;
    let file = Spanned::new(file.span(), DeValue::Table(file.into_inner()));
    let mut defaults = to_json(&file);
    let cases = defaults.as_object_mut().and_then(|defaults| defaults.shift_remove("case"));
    let (Some(Value::Object(mut cases)), Some(tables)) = (cases, file.get_ref().get("case")) else {
        return Err((1, "no cases; begin each with [case.NAME]".to_owned()));
    };
    let mut tables: Vec<_> = tables.get_ref().as_table().into_iter().flatten().collect();
    tables.sort_by_key(|(id, _)| id.span().start);
    for (id, table) in tables {
        let line = line_at(id.span().start);
        let Some(Value::Object(own)) = cases.swap_remove(id.get_ref().as_ref()) else {
            return Err((line, "not a case; begin each with [case.NAME]".to_owned()));
        };
        let case = with_defaults(own, &defaults, id.get_ref());
        typed(case, true).and_then(|case| take(case, line)).map_err(|flaw| {
            let offset = locate(table, &flaw.0).or_else(|| locate(&file, &flaw.0));
            (offset.map_or(line, line_at), describe(flaw))
        })?;
    }
    Ok(())
}

fn with_defaults(mut case: Map<String, Value>, defaults: &Value, id: &str) -> Value {
    let own_calendar = case.contains_key("calendar") || case.contains_key("calendar_file");
    let as_list = |tags: &Value| tags.as_array().cloned().unwrap_or_else(|| vec![tags.clone()]);
    for (key, default) in defaults.as_object().into_iter().flatten() {
        match case.get_mut(key) {
            Some(tags) if key == "tags" => *tags = [as_list(default), as_list(tags)].concat().into(),
            None if !(own_calendar && key.starts_with("calendar")) => drop(case.insert(key.clone(), default.clone())),
            _ => {}
        }
    }
    case.insert("id".to_owned(), id.into());
    case.into()
}

fn to_json(value: &Spanned<DeValue<'_>>) -> Value {
    match value.get_ref() {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).unwrap_or(i64::MAX).into(),
        DeValue::Float(number) => number.as_str().parse().unwrap_or(f64::NAN).into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(time) => time.to_string().into(),
        DeValue::Array(items) => items.iter().map(to_json).collect(),
        DeValue::Table(table) => table.iter().map(|(key, value)| (key.get_ref().as_ref(), to_json(value))).collect(),
    }
}

/// Where as much of a field's path as `table` has begins.
fn locate(mut table: &Spanned<DeValue<'_>>, path: &str) -> Option<usize> {
    let mut offset = None;
    for key in path.split('.') {
        let inner = key.parse::<usize>().map_or_else(|_| table.get_ref().get(key), |index| table.get_ref().get(index));
        let Some(inner) = inner else { break };
        (table, offset) = (inner, Some(inner.span().start));
    }
    offset
}

fn typed(case: Value, strict: bool) -> Result<Written, Flaw> {
    let mut unknown = Vec::new();
    let turns = std::iter::once(&case).chain(case["then"].as_array().into_iter().flatten());
    let expectations = turns.map(|turn| turn["expect"].clone()).collect();
    let mut note = |path: serde_ignored::Path<'_>| unknown.push(path.to_string().replace("?.", ""));
    let case = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(case, &mut note));
    for field in unknown.into_iter().filter(|field| !field.ends_with(".why")) {
        let key = field.rsplit('.').next().unwrap_or_default().to_lowercase();
        let meant = CHECKS.split(' ').find(|check| field.contains("expect.") && strsim::osa_distance(check, &key) <= 1);
        match meant {
            Some(meant) => return Err((field, format!("unknown field; did you mean `{meant}`?"))),
            None if strict => return Err((field, "unknown field; see docs/golden.md for the known ones".to_owned())),
            None => {}
        }
    }
    case.map(|case| Written { expectations, ..case }).map_err(|error| {
        let path = error.path().to_string().replace('[', ".").replace(']', "");
        (path.trim_start_matches('.').to_owned(), error.into_inner().to_string())
    })
}

fn describe((field, cause): Flaw) -> String {
    if field.is_empty() { cause } else { format!("`{field}`: {cause}") }
}
