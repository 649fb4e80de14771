//! Undo and redo. A step holds each file before and after, so no edit needs an inverse.

use std::collections::BTreeMap;

use crate::text::Document;

#[derive(Clone, Debug)]
pub(super) struct Versions {
    pub before: Option<Document>,
    pub after: Option<Document>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub label: String,
    pub files: BTreeMap<String, Versions>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    open_burst: Option<u64>,
}

impl History {
    pub(crate) fn record(&mut self, step: Step, burst: Option<u64>) {
        self.undone.clear();
        match self.done.last_mut().filter(|_| burst.is_some() && burst == self.open_burst) {
            Some(last) => {
                for (name, versions) in step.files {
                    let after = versions.after.clone();
                    last.files.entry(name).or_insert(versions).after = after;
                }
            }
            None => self.done.push(step),
        }
        self.open_burst = burst;
    }

    pub(crate) fn append(&mut self, later: &mut Self) {
        later.done.drain(..).for_each(|step| self.record(step, None));
    }

    pub(crate) fn end_burst(&mut self) {
        self.open_burst = None;
    }

    pub(crate) fn undo(&mut self) -> Option<Step> {
        self.end_burst();
        let step = self.done.pop()?;
        self.undone.push(step.clone());
        Some(step)
    }

    pub(crate) fn redo(&mut self) -> Option<Step> {
        self.end_burst();
        let step = self.undone.pop()?;
        self.done.push(step.clone());
        Some(step)
    }

    pub(crate) fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|step| step.label.as_str())
    }

    pub(crate) fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }
}
