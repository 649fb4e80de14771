//! Puts values into TOML, leaving the comments and layout around them as they are.

use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, TableLike};

use super::TableSchema;
use crate::kind::records::field::{Field, Sort};
use crate::kind::records::value::Value;

/// A list that would be longer than this is written one item a line.
const LONGEST_LIST: usize = 80;
const INDENT: &str = "    ";

fn render(sort: &Sort, value: &Value) -> toml_edit::Value {
    match (sort, value) {
        (_, Value::Text(text)) => text.into(),
        (_, Value::Number(number)) => (*number).into(),
        (_, Value::Flag(flag)) => (*flag).into(),
        (Sort::Group(fields), Value::List(values)) => {
            let is_unsaid = |field: &Field, value: &Value| {
                !matches!(field.sort, Sort::Name(_)) && *value == Value::from("")
            };
            let pairs = (fields.iter().zip(values))
                .filter(|(field, value)| field.applies(fields, values) && !is_unsaid(field, value))
                .map(|(field, value)| (field.key, render(&field.sort, value)));
            pairs.collect::<InlineTable>().into()
        }
        (Sort::List { item, .. }, Value::List(values)) => {
            let mut array: Array = values.iter().map(|value| render(item, value)).collect();
            tidy(&mut array);
            array.into()
        }
        (_, Value::List(_)) => Array::new().into(),
    }
}

/// Lays out a list that has no layout of its own to keep.
fn tidy(array: &mut Array) {
    array.fmt();
    if array.to_string().len() > LONGEST_LIST {
        for item in array.iter_mut() {
            item.decor_mut().set_prefix(format!("\n{INDENT}"));
        }
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
}

/// A whole record, with its header.
pub(super) fn block(schema: &TableSchema, values: &[Value]) -> String {
    let lines = (schema.fields.iter().zip(values))
        .filter(|(field, _)| field.applies(schema.fields, values))
        .map(|(field, value)| format!("{} = {}\n", field.key, render(&field.sort, value)));
    format!("[[{}]]\n{}", schema.key, lines.collect::<String>())
}

/// The key as this table spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(own, _)| own);
    let own = keys.find(|own| !table.contains_key(key) && own.eq_ignore_ascii_case(key));
    own.unwrap_or(key).into()
}

/// The text with one field of one record changed from `old` to `new`.
pub(super) fn set(
    text: &str,
    schema: &TableSchema,
    record: usize,
    field: &Field,
    (old, new): (&Value, &Value),
) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let key = spelling(document.as_table(), schema.key);
    let item = match (key.as_str(), schema.is_single()) {
        ("", _) => document.as_item_mut(),
        (key, true) => document.entry(key).or_insert_with(toml_edit::table),
        (key, false) => document.get_mut(key)?.get_mut(record)?,
    };
    put(item.as_table_like_mut()?, field, old, new);
    let mut written = document.to_string();
    // The writer ends every file with a line break, even one that had none.
    if !text.is_empty() && !text.ends_with('\n') && written.ends_with('\n') {
        written.pop();
    }
    Some(written)
}

fn put(table: &mut dyn TableLike, field: &Field, old: &Value, new: &Value) {
    let key = spelling(table, field.key);
    match table.get_mut(&key) {
        Some(item) => merge(item, &field.sort, old, new),
        None => drop(table.insert(&key, Item::Value(render(&field.sort, new)))),
    }
}

fn merge(item: &mut Item, sort: &Sort, old: &Value, new: &Value) {
    match (sort, &mut *item) {
        (Sort::Group(fields), item) if item.is_table_like() => {
            for ((field, old), new) in fields.iter().zip(old.list()).zip(new.list()) {
                if let Some(table) = item.as_table_like_mut().filter(|_| old != new) {
                    put(table, field, old, new);
                }
            }
        }
        (Sort::List { item: of, .. }, item) if item.is_array() || item.is_array_of_tables() => {
            merge_list(item, of, old.list(), new.list());
        }
        _ => {
            let mut value = render(sort, new);
            if let Some(existing) = item.as_value() {
                *value.decor_mut() = existing.decor().clone();
            }
            *item = Item::Value(value);
        }
    }
}

/// Changes, adds and removes only the items between those that both lists start and end with.
fn merge_list(list: &mut Item, sort: &Sort, old: &[Value], new: &[Value]) {
    let shortest = old.len().min(new.len());
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old.iter().rev().zip(new.iter().rev()).take(shortest - head);
    let paired = shortest - ends.take_while(|(a, b)| a == b).count();
    for (index, (old, new)) in old.iter().zip(new).enumerate().take(paired) {
        if let Some(item) = list.get_mut(index).filter(|_| old != new) {
            merge(item, sort, old, new);
        }
    }
    let removed = old.len() - shortest;
    let added = new.iter().skip(paired).take(new.len() - shortest);
    let added = added.map(|value| render(sort, value));
    if let Some(tables) = list.as_array_of_tables_mut() {
        let mut all: Vec<_> = tables.iter().cloned().collect();
        let added = added.filter_map(|value| Item::Value(value).into_table().ok());
        all.splice(paired..paired + removed, added);
        *tables = all.into_iter().collect();
    } else if let Some(array) = list.as_array_mut().filter(|_| old.len() != new.len()) {
        resize(array, paired, removed, added.collect());
    }
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().into()
}

/// Cuts the space before an item into the rest of the line above, and the item's own lines.
fn cut(gap: &str) -> (&str, &str) {
    gap.split_at(gap.find('\n').unwrap_or(0))
}

fn resize(array: &mut Array, at: usize, removed: usize, added: Vec<toml_edit::Value>) {
    let mut items: Vec<_> = array.iter().cloned().collect();
    let mut gaps: Vec<_> = items.iter().map(|item| raw(item.decor().prefix())).collect();
    let mut closing = raw(Some(array.trailing()));
    if let Some(last) = items.last_mut().filter(|_| !array.trailing_comma()) {
        closing.insert_str(0, &raw(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let indent = gaps.iter().find_map(|gap| Some(gap.rsplit_once('\n')?.1));
    let fresh = format!("\n{}", indent.unwrap_or(INDENT));
    gaps.push(closing);
    let is_tall = gaps.iter().any(|gap| gap.contains('\n'));
    let mut between = vec![fresh; added.len()];
    between.push(cut(&gaps[at + removed]).1.into());
    let above = cut(&gaps[at]).0;
    if !above.is_empty() && !between[0].starts_with('\n') {
        between[0].insert(0, '\n');
    }
    between[0].insert_str(0, above);
    gaps.splice(at..=at + removed, between);
    items.splice(at..at + removed, added);
    array.clear();
    array.set_trailing(gaps.pop().unwrap_or_default());
    array.set_trailing_comma(!items.is_empty());
    for (mut item, gap) in items.into_iter().zip(gaps) {
        item.decor_mut().set_prefix(gap);
        array.push_formatted(item);
    }
    if !is_tall {
        tidy(array);
    }
}
