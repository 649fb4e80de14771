//! Renaming an item, a codeword, a counter or a statistic, and merging two spellings of one.

use super::records::follow_review;
use super::rename_scene::rename_scene;
use super::uses::{Manner, uses};
use super::{Doubt, Plan, Refusal, Sort, Thing, Use, declarations, read_back, things};
use crate::files::{Files, Replacement};
use crate::gamebook::check::{NEVER_USED, UNOBTAINABLE_ITEM};
use crate::gamebook::format::{NOTHING, Role};
use crate::gamebook::model::Book;
use crate::kind::saved_games;
use crate::play::Named;
use crate::text::{same_name, squeeze};

/// Renames anything. If another of its sort has the new name, the two become one.
pub fn rename_thing(book: &Book, files: &Files, thing: &Thing, new: &str) -> Result<Plan, Refusal> {
    let sort = thing.sort;
    if sort == Sort::Scene {
        return rename_scene(book, files, &thing.name, new);
    }
    let all = things(book);
    let find = |name: &str| (all.iter()).find(|t| t.sort == sort && same_name(&t.name, name));
    let name = thing.name.clone();
    let old = find(&name).ok_or(Refusal::Unknown { sort, name })?;
    let twin = find(new).filter(|other| *other != old);
    let new = twin.map_or_else(|| Thing::new(sort, squeeze(new)), Thing::clone);
    check_names(book, old, &new)?;
    let mut plan = Plan::new(format!("Rename {} to {}", old.name, new.name));
    if twin.is_some() {
        plan.label = format!("Merge {} into {}", old.name, new.name);
        plan.cautions.push(format!(
            "There is already “{}”, so the two become one {}.",
            new.name,
            sort.noun()
        ));
    }
    if sort == Sort::Item {
        declarations::rename(&mut plan, book, files, &old.name, &new.name)?;
    }
    for Use { file, span, manner } in uses(book, files, old) {
        let is_as_wanted = files.text(&file).get(span.range()) == Some(&new.name);
        let change = Replacement::new(file, span, &new.name);
        match manner {
            _ if is_as_wanted => {}
            Manner::Written(Role::ItemDeclared) => {}
            Manner::Written(_) => plan.changes.push(change),
            _ => plan.doubts.push(Doubt { change, manner }),
        }
    }
    if plan.changes.is_empty() && old.name == new.name {
        return Err(Refusal::Unchanged);
    }
    read_back::check(files, &plan.changes, |m| old.is_in(m).then_some(&*new.name))?;
    follow_review(&mut plan, files, |record| {
        if [NEVER_USED.name, UNOBTAINABLE_ITEM.name].contains(&&*record.get("code")) {
            record.follow("about", |name| same_name(name, &old.name).then(|| new.name.clone()));
        }
    });
    let named = match sort {
        Sort::Scene => Named::Scene,
        Sort::Routine => return Ok(plan),
        Sort::Item if book.common.vocabulary.counts(&old.name) => Named::Number,
        Sort::Item => Named::Item,
        Sort::Codeword => Named::Codeword,
        Sort::Quantity => Named::Number,
        Sort::Reference => Named::Reference,
    };
    let new_name = |name: &str| same_name(name, &old.name).then(|| new.name.clone());
    plan.records.extend(saved_games::follow(files, named, new_name));
    Ok(plan)
}

fn check_names(book: &Book, old: &Thing, new: &Thing) -> Result<(), Refusal> {
    let is_defined = |thing: &Thing| {
        let mut mentions = book.mentions();
        thing.is_built_in(book)
            || mentions.any(|(_, m)| m.role == Role::QuantityDeclared && thing.is_in(m))
    };
    if old.is_built_in(book) {
        Err(Refusal::BuiltIn(old.name.clone()))
    } else if new.name.is_empty() {
        Err(Refusal::Empty)
    } else if new.name == NOTHING {
        Err(Refusal::Misread("the list of weapons".into()))
    } else if !same_name(&old.name, &new.name) && is_defined(old) && is_defined(new) {
        // Two counters have two starting values, and neither is a mere misspelling.
        let (sort, name) = (new.sort, new.name.clone());
        Err(Refusal::Taken { sort, name })
    } else {
        Ok(())
    }
}
