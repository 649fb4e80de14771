//! Menus and drop-down lists under a button.

use egui::{FocusDirection, Key, Modifiers, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use crate::gui::theme::space;
use crate::text::{holds_words, natural_order};

/// A list of more options than this is sorted, and has a filter.
const LONGEST_PLAIN: usize = 12;
const FILTER_WIDTH: f32 = 220.0;
const FILTERED_ROWS: f32 = 14.0;

fn popup(button: &Response, contents: impl FnOnce(&mut Ui) -> bool) {
    if button.gained_focus() {
        button.scroll_to_me(None);
    }
    Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = space::ROW - 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if contents(ui) {
            button.request_focus();
            ui.close();
        }
    });
}

/// `items` returns whether one was picked, and the button then takes the keyboard back.
pub(crate) fn menu(button: &Response, items: impl FnOnce(&mut Ui) -> bool) {
    popup(button, |ui| scrolling(ui, button, items));
}

fn scrolling<R>(ui: &mut Ui, button: &Response, items: impl FnOnce(&mut Ui) -> R) -> R {
    let height = ui.ctx().content_rect().height() - 2.0 * space::LARGE;
    let list =
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            // Opened by keyboard, the menu starts on its first item. Down enters it otherwise.
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && super::take_key(ui, Key::ArrowDown);
            if is_entered {
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            }
            if is_entered || (button.has_focus() && !button.clicked() && !ui.is_sizing_pass()) {
                let first = ui.next_auto_id();
                ui.memory_mut(|memory| memory.request_focus(first));
            }
            items(ui)
        });
    list.inner
}

/// Gives the option that was picked. An empty label is a dividing line, and a list that has such
/// groups keeps its order.
pub(crate) fn drop_down<T: PartialEq>(
    button: &Response,
    current: Option<&T>,
    options: impl FnOnce() -> Vec<(T, String)>,
) -> Option<T> {
    let mut picked = None;
    popup(button, |ui| {
        let mut options = options();
        let index = match options.len() > LONGEST_PLAIN {
            true => filtered(ui, current, &mut options),
            false => {
                scrolling(ui, button, |ui| rows(ui, &options, |_, own| Some(own) == current, false))
            }
        };
        picked = index.map(|index| options.swap_remove(index).0);
        picked.is_some()
    });
    picked
}

fn rows<T>(
    ui: &mut Ui,
    options: &[(T, String)],
    is_marked: impl Fn(usize, &T) -> bool,
    must_reveal: bool,
) -> Option<usize> {
    let mut clicked = None;
    for (index, (option, label)) in options.iter().enumerate() {
        if label.is_empty() {
            ui.separator();
            continue;
        }
        let row = ui.selectable_label(is_marked(index, option), label);
        if must_reveal && is_marked(index, option) {
            row.scroll_to_me(None);
        }
        clicked = clicked.or(row.clicked().then_some(index));
    }
    clicked
}

#[derive(Clone, Default)]
struct Filter {
    words: String,
    /// The row that Enter picks.
    marked: Option<usize>,
    /// When it was last shown. A list that opens again starts afresh.
    pass: u64,
}

fn filtered<T: PartialEq>(
    ui: &mut Ui,
    current: Option<&T>,
    options: &mut Vec<(T, String)>,
) -> Option<usize> {
    let (id, pass) = (ui.id().with("filter"), ui.ctx().cumulative_pass_nr());
    let known = ui.data(|data| data.get_temp::<Filter>(id)).filter(|own| own.pass + 1 >= pass);
    let mut filter = Filter { pass, ..known.unwrap_or_default() };
    let [down, up, entered] = [Key::ArrowDown, Key::ArrowUp, Key::Enter].map(|key| {
        filter.marked.is_some() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
    });
    let field =
        super::line_edit(ui, &mut filter.words, "Filter the list", "Type to filter", FILTER_WIDTH);
    if !field.has_focus() && !ui.is_sizing_pass() {
        field.request_focus();
    }
    ui.add_space(space::TIGHT);
    let height = (options.len() as f32).min(FILTERED_ROWS) * (space::ROW - 2.0);
    if options.iter().all(|(_, label)| !label.is_empty()) {
        options.sort_by(|a, b| natural_order(&a.1, &b.1));
    }
    options.retain(|(_, label)| holds_words(label, &filter.words));
    let before = filter.marked.filter(|_| !field.changed());
    let usual = options.iter().position(|own| Some(&own.0) == current && filter.words.is_empty());
    let mut marked = before.or(usual).unwrap_or(0);
    let is_option = |index: &usize| !options[*index].1.is_empty();
    if down {
        marked = (marked + 1..options.len()).find(is_option).unwrap_or(marked);
    } else if up {
        marked = (0..marked.min(options.len())).rfind(is_option).unwrap_or(marked);
    }
    filter.marked = Some(marked).filter(|_| !ui.is_sizing_pass());
    ui.data_mut(|data| data.insert_temp(id, filter));
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let list = area.auto_shrink([true, false]).show(ui, |ui| {
        if options.is_empty() {
            ui.weak("Nothing matches.");
        }
        rows(ui, options, |index, _| index == marked, before != Some(marked))
    });
    list.inner.or((entered && marked < options.len()).then_some(marked))
}
