//! Renaming an item in the lists of items, weapons and armour.

use super::{Plan, Refusal};
use crate::files::{Files, Replacement};
use crate::gamebook::format::{Entry, Format, GearList, ITEMS, WEAPONS};
use crate::gamebook::model::Book;
use crate::text::same_name;

struct Renaming<'a> {
    plan: &'a mut Plan,
    book: &'a Book,
    files: &'a Files,
    old: &'a str,
    new: &'a str,
}

/// When both names are declared, one declaration is left: the one with a modifier.
pub(super) fn rename(
    plan: &mut Plan,
    book: &Book,
    files: &Files,
    old: &str,
    new: &str,
) -> Result<(), Refusal> {
    let mut renaming = Renaming { plan, book, files, old, new };
    renaming.items()?;
    renaming.gear(WEAPONS, &book.common.weapons.value)?;
    renaming.gear(book.common.armour_file, &book.common.armour.value)
}

impl Renaming<'_> {
    fn is_twin(&self, name: &str) -> bool {
        same_name(name, self.new) && !same_name(name, self.old)
    }

    fn is_gear(&self, name: &str) -> bool {
        let common = &self.book.common;
        let mut gear = common.weapons.value.good().chain(common.armour.value.good());
        gear.any(|gear| same_name(&gear.name, name))
    }

    fn items(&mut self) -> Result<(), Refusal> {
        let merges = self.book.declared_items().any(|name| self.is_twin(name));
        let becomes_gear = self.is_gear(self.old) && !self.is_gear(self.new);
        let mut items = self.book.common.items.value.clone();
        items.retain_mut(|entry| match entry {
            Entry::Good(name) if same_name(name, self.old) => {
                *name = self.new.into();
                !merges
            }
            Entry::Good(name) => !(self.is_twin(name) && becomes_gear),
            Entry::Broken(_) => true,
        });
        self.store(ITEMS, &items)
    }

    fn gear<const BARE: i32>(&mut self, file: &str, list: &GearList<BARE>) -> Result<(), Refusal> {
        let Some(old) = list.good().find(|gear| same_name(&gear.name, self.old)) else {
            return Ok(());
        };
        let twin = list.good().find(|gear| self.is_twin(&gear.name));
        let mut changed = list.clone();
        changed.0.retain_mut(|entry| match entry {
            Entry::Good(gear) if same_name(&gear.name, self.old) => {
                gear.name = self.new.into();
                twin.is_none()
            }
            Entry::Good(gear) if self.is_twin(&gear.name) && gear.modifier == 0 => {
                gear.modifier = old.modifier;
                true
            }
            _ => true,
        });
        if let Some(twin) = twin.filter(|twin| twin.modifier != old.modifier) {
            let kept = if twin.modifier == 0 { old } else { twin };
            self.plan.cautions.push(format!(
                "“{}” has {:+} and “{}” has {:+}. From now on it is {:+}.",
                old.name, old.modifier, twin.name, twin.modifier, kept.modifier
            ));
        }
        self.store(file, &changed)
    }

    fn store<T: Format>(&mut self, file: &str, list: &T) -> Result<(), Refusal> {
        let text = list.write(self.files.text(file), &self.book.common.vocabulary);
        let text = text.ok_or_else(|| Refusal::Misread(file.into()))?;
        (self.plan.changes).extend(Replacement::towards(self.files, file, &text));
        Ok(())
    }
}
