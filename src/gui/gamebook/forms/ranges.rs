//! A table of rolls, entered as ranges the way that books print it.

use std::ops::Range;

use egui::Ui;

use super::form::BookForm;
use crate::gui::widgets::{self, icon};
use crate::play::Throw;
use crate::text::percent;

/// Shows `results`, one for each total from `lowest` up, with a row for each run of equal ones.
/// A row also starts at each result where the file has `written` the start of a range.
pub(super) fn ranges<T: Clone + PartialEq>(
    form: &mut BookForm,
    ui: &mut Ui,
    (dice, lowest, written): (Throw, i32, &[usize]),
    results: &mut [T],
    mut fields: impl FnMut(&mut BookForm, &mut Ui, Range<usize>, &mut T),
) {
    let (id, count) = (form.id(&format!("{} totals of {dice}", results.len())), results.len());
    let total = |index: usize| index as i32 + lowest;
    let chances = dice.distribution();
    let mut cuts = form
        .kept
        .cuts
        .remove(&id)
        .unwrap_or_else(|| written.iter().copied().filter(|&cut| cut < count).collect());
    cuts.extend((0..count).filter(|&i| i == 0 || results[i - 1] != results[i]).chain([count]));
    let edges: Vec<usize> = cuts.iter().copied().collect();
    for (row, pair) in edges.windows(2).enumerate() {
        let (start, end) = (pair[0], pair[1]);
        let (mut result, mut new_end) = (results[start].clone(), None);
        ui.horizontal_wrapped(|ui| {
            form.within(&format!("range {}", row + 1), |form| {
                widgets::column(ui, 34.0, format!("{} to", total(start)));
                let options =
                    |_: &BookForm| (start..count).map(|i| (i + 1, total(i).to_string())).collect();
                new_end = form.pick(
                    ui,
                    "end",
                    (&end, &format!("{:\u{2007}>2}", total(end - 1))),
                    options,
                );
                let own = chances.iter().filter(|(rolled, _)| {
                    (start..end).contains(&((rolled - lowest).max(0) as usize).min(count - 1))
                });
                let odds = own.fold(0.0, |sum, (_, chance)| sum + chance);
                widgets::column(ui, 30.0, egui::RichText::new(percent(odds, 0)).weak().size(12.0));
                fields(form, ui, start..end, &mut result);
            });
        });
        if result != results[start] {
            results[start..end].fill(result.clone());
        }
        if let Some(new_end) = new_end {
            // The next range takes what this one gives up; the last one leaves a new range.
            if let Some(next) = results.get(end).cloned().filter(|_| new_end < end) {
                results[new_end..end].fill(next);
            }
            results[start..new_end].fill(result);
            cuts.retain(|&cut| cut <= start || cut > end.max(new_end) || cut == count);
            cuts.insert(new_end);
            break;
        }
    }
    let widest =
        edges.windows(2).max_by_key(|pair| pair[1] - pair[0]).filter(|pair| pair[1] - pair[0] > 1);
    if let Some(pair) = widest
        && widgets::named(widgets::quiet(ui, icon::PLUS, "Add a range"), &form.name("Add a range"))
            .clicked()
    {
        cuts.insert(pair[0].midpoint(pair[1]));
    }
    form.kept.cuts.insert(id, cuts);
}
