//! The problems list, with its filter and its groups.

use std::collections::HashSet;

use egui::{Align, Key, Layout, RichText, ScrollArea, Ui, UiBuilder};

use super::remedies::remedies;
use super::{counts, is_set_aside, land_on};
use crate::gui::editor::{Editor, Request};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::problem::{Problem, Severity};
use crate::text::natural_order;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Grouping {
    #[default]
    None,
    Kind,
    Place,
}

enum Row {
    Group(String, Vec<usize>),
    Problem(usize),
}

#[derive(Default)]
pub struct ProblemList {
    filter: String,
    hide_errors: bool,
    hide_warnings: bool,
    show_set_aside: bool,
    grouping: Grouping,
    folded: HashSet<String>,
    /// The place in the workspace's list of the problem last gone to.
    current: Option<usize>,
    scroll: bool,
    wants_keyboard: bool,
}

impl ProblemList {
    pub(crate) fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    fn listed(&self, editor: &Editor) -> Vec<usize> {
        let is_listed = |problem: &Problem| {
            let shown = match problem.code.severity {
                _ if is_set_aside(problem) => self.show_set_aside,
                Severity::Error => !self.hide_errors,
                Severity::Warning => !self.hide_warnings,
            };
            let words = || {
                format!(
                    "{} {} {} {}",
                    problem.place(),
                    problem.message,
                    problem.code.name,
                    problem.code.title
                )
            };
            shown && (self.filter.is_empty() || crate::text::holds_words(&words(), &self.filter))
        };
        editor
            .workspace
            .problems()
            .iter()
            .enumerate()
            .filter(|(_, p)| is_listed(p))
            .map(|(index, _)| index)
            .collect()
    }

    /// The problem last gone to, if it is still on the page; or else the page's first.
    pub(crate) fn current(&self, editor: &Editor) -> Option<usize> {
        let problems = editor.workspace.problems();
        let is_here = |index: &usize| {
            problems.get(*index).is_some_and(|p| editor.page_at(&p.file, p.span) == editor.page)
        };
        self.current.filter(is_here).or_else(|| self.listed(editor).into_iter().find(is_here))
    }

    /// Moves to the next or previous listed problem, going round at the ends.
    pub(crate) fn step(&mut self, editor: &Editor, forward: bool) -> Option<usize> {
        let listed = self.listed(editor);
        // Once a problem is mended, the next one has taken its place in the list.
        let is_visited = self.current.is_some() && self.current == self.current(editor);
        let next = match (self.current, forward) {
            (Some(at), true) => listed
                .iter()
                .find(|&&index| index >= at + usize::from(is_visited))
                .or(listed.first()),
            (Some(at), false) => listed.iter().rfind(|&&index| index < at).or(listed.last()),
            (None, _) => {
                if forward {
                    listed.first()
                } else {
                    listed.last()
                }
            }
        };
        (self.current, self.scroll) = (next.copied(), true);
        self.current
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        self.toolbar(ui, editor);
        let rows = self.rows(editor);
        if rows.is_empty() {
            let all_clear = editor.workspace.problems().iter().all(is_set_aside);
            let (icon, text) = if all_clear {
                (icon::CHECK_CIRCLE, "No problems. Press F5 to play.")
            } else {
                (icon::FUNNEL, "The filter hides every problem.")
            };
            return widgets::empty(ui, icon, text, |_| {});
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            space::ROW,
            rows.len(),
            |ui, visible| {
                let current = rows.iter().position(
                    |row| matches!(row, Row::Problem(index) if Some(*index) == self.current),
                );
                if std::mem::take(&mut self.scroll)
                    && let Some(row) = current
                {
                    widgets::reveal_row(ui, row, &visible);
                }
                for row in &rows[visible] {
                    match row {
                        Row::Group(title, members) => self.group_row(ui, editor, title, members),
                        Row::Problem(index) => self.problem_row(ui, editor, *index),
                    }
                }
            },
        );
    }

    fn rows(&self, editor: &Editor) -> Vec<Row> {
        let (listed, problems) = (self.listed(editor), editor.workspace.problems());
        let title = |index: usize| match self.grouping {
            Grouping::Place => editor.title_of(&editor.page_at(&problems[index].file, None)),
            _ => problems[index].code.title.to_owned(),
        };
        if self.grouping == Grouping::None {
            return listed.into_iter().map(Row::Problem).collect();
        }
        let mut titled: Vec<_> = listed.into_iter().map(|index| (title(index), index)).collect();
        titled.sort_by(|a, b| natural_order(&a.0, &b.0));
        let mut rows = Vec::new();
        for group in titled.chunk_by(|a, b| a.0 == b.0) {
            let (title, members) = (&group[0].0, group.iter().map(|(_, index)| *index));
            rows.push(Row::Group(title.clone(), members.clone().collect()));
            rows.extend(members.filter(|_| !self.folded.contains(title)).map(Row::Problem));
        }
        rows
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: &Editor) {
        let (errors, warnings, aside) = counts(editor);
        ui.horizontal(|ui| {
            let filter = widgets::line_edit(
                ui,
                &mut self.filter,
                "Filter the problems",
                "Filter",
                (ui.available_width() - 390.0).clamp(70.0, 220.0),
            );
            self.keys(ui, editor, &filter);
            let mut toggle = |on: bool, icon: &str, number: usize, name: &str| {
                let button = ui.selectable_label(on, format!("{icon} {number}"));
                widgets::named(button, name).on_hover_text(name).clicked()
            };
            self.hide_errors ^= toggle(!self.hide_errors, icon::X_CIRCLE, errors, "Show errors");
            self.hide_warnings ^=
                toggle(!self.hide_warnings, icon::WARNING, warnings, "Show warnings");
            self.show_set_aside ^= toggle(
                self.show_set_aside,
                icon::EYE_SLASH,
                aside,
                "Show dismissed warnings and unwritten scenes",
            );
            ui.add_space(space::TIGHT);
            ui.weak("Group by");
            let place = editor.guide.manner().page_noun;
            for (grouping, word) in [(Grouping::Kind, "kind"), (Grouping::Place, place)] {
                if widgets::named(
                    ui.selectable_label(self.grouping == grouping, word),
                    &format!("Group by {word}"),
                )
                .clicked()
                {
                    self.grouping =
                        if self.grouping == grouping { Grouping::None } else { grouping };
                }
            }
        });
    }

    /// From the filter, Up and Down walk the list and Enter lands on the field.
    fn keys(&mut self, ui: &Ui, editor: &Editor, filter: &egui::Response) {
        if std::mem::take(&mut self.wants_keyboard) {
            filter.request_focus();
        }
        let problems = editor.workspace.problems();
        for (key, forward) in [(Key::ArrowDown, true), (Key::ArrowUp, false)] {
            if filter.has_focus()
                && widgets::take_key(ui, key)
                && let Some(index) = self.step(editor, forward)
            {
                editor.ask(Request::Show(
                    editor.page_at(&problems[index].file, problems[index].span),
                ));
            }
        }
        if filter.lost_focus()
            && widgets::take_key(ui, Key::Enter)
            && let Some(index) = self.current(editor).or_else(|| self.step(editor, true))
        {
            land_on(editor, &problems[index]);
        }
    }

    fn group_row(&mut self, ui: &mut Ui, editor: &Editor, title: &str, members: &[usize]) {
        let row = widgets::list_row(ui, space::ROW, false, &format!("{title} ({})", members.len()));
        let caret = if self.folded.contains(title) { icon::CARET_RIGHT } else { icon::CARET_DOWN };
        let text = RichText::new(format!("{caret}  {title}  ·  {}", members.len()))
            .font(theme::bold(12.5));
        let problems = editor.workspace.problems();
        let warnings: Vec<usize> = members
            .iter()
            .copied()
            .filter(|&i| !problems[i].is_error() && problems[i].dismissed.is_none())
            .collect();
        let right = buttons(ui, &row, |ui| {
            if warnings.len() > 1 && ui.button("Dismiss all…").clicked() {
                editor.ask(Request::Dismiss(warnings));
            }
        });
        widgets::paint_line(ui, text, (row.rect.left() + space::TIGHT, right), row.rect.center().y);
        if row.clicked() && !self.folded.remove(title) {
            self.folded.insert(title.into());
        }
    }

    fn problem_row(&mut self, ui: &mut Ui, editor: &Editor, index: usize) {
        let (problem, colours) = (&editor.workspace.problems()[index], colours(ui));
        let is_current = self.current == Some(index) && self.current(editor) == Some(index);
        let row = widgets::list_row(
            ui,
            space::ROW,
            is_current,
            &format!("{}: {}", problem.place(), problem.message),
        );
        let remedies = remedies(editor, index, problem);
        let menu = |ui: &mut Ui| {
            remedies
                .iter()
                .filter(|remedy| ui.button(&remedy.label).clicked())
                .for_each(|r| (r.run)(editor))
        };
        let right = buttons(ui, &row, |ui| {
            let more = ui.add_enabled_ui(remedies.len() > 1, |ui| {
                widgets::icon_button(ui, icon::CARET_DOWN, "Other ways to mend it")
            });
            egui::Popup::menu(&more.inner).show(menu);
            if let Some(remedy) = remedies.first()
                && ui.button(RichText::new(&remedy.label).size(12.0)).clicked()
            {
                (remedy.run)(editor);
            }
        });
        let (left, middle) = (row.rect.left() + space::TIGHT, row.rect.center().y);
        let (icon, colour) = if is_set_aside(problem) {
            (icon::EYE_SLASH, colours.muted)
        } else {
            (widgets::severity_icon(problem.code.severity), colours.of(problem.code.severity))
        };
        widgets::paint_line(
            ui,
            RichText::new(icon).size(15.0).color(colour),
            (left, right),
            middle,
        );
        let end = widgets::paint_line(
            ui,
            RichText::new(problem.place()).size(12.0).weak(),
            (left + 22.0, right),
            middle,
        );
        let reason =
            problem.dismissed.as_ref().map(|reason| format!("  ({reason})")).unwrap_or_default();
        widgets::paint_line(
            ui,
            RichText::new(format!("{}{reason}", problem.message)).size(13.0),
            ((end + space::SMALL).max(left + 90.0), right),
            middle,
        );
        row.context_menu(menu);
        if row.on_hover_text(format!("{}{reason}\n{}", problem.message, problem.hint)).clicked() {
            self.current = Some(index);
            land_on(editor, problem);
        }
    }
}

/// Puts small buttons at the right end of a row, and returns where they begin.
fn buttons(ui: &mut Ui, row: &egui::Response, add: impl FnOnce(&mut Ui)) -> f32 {
    let area = row.rect.shrink2(egui::vec2(space::SMALL, 2.0));
    let mut ui = ui.new_child(
        UiBuilder::new()
            .id_salt(row.id)
            .max_rect(area)
            .layout(Layout::right_to_left(Align::Center)),
    );
    ui.spacing_mut().interact_size.y = area.height();
    (ui.spacing_mut().button_padding.y, ui.spacing_mut().item_spacing.x) = (0.0, 2.0);
    add(&mut ui);
    ui.min_rect().left() - space::SMALL
}
