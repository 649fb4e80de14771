//! The scene list, with its filter and the pages that belong to no scene.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Key, Panel, Response, RichText, ScrollArea, Ui};

use super::commands::BookCommand;
use super::{pages, search};
use crate::gui::commands::Command;
use crate::gui::editor::{Editor, Marks, Page, Request, page_row, paint_marks};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::{Card, Chapters};
use crate::text::{Revision, count};
use crate::workspace::RulesVersion;

/// A book with more scenes than this and no chapters is offered some.
const LONG_BOOK: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// By its index. The scenes outside every chapter have none.
    Chapter(Option<usize>),
    Scene(usize),
}

#[derive(Default)]
pub(crate) struct SceneList {
    filter: String,
    rows: Vec<Row>,
    chapters: Arc<Chapters>,
    /// The chapters whose scenes are hidden.
    folded: BTreeSet<Option<usize>>,
    /// Without a filter, no edit of the prose or the tags changes the rows.
    listed: Option<(RulesVersion, Option<Revision>, String)>,
    /// The page that the list last scrolled to.
    followed: Option<Page>,
    wants_keyboard: bool,
}

impl SceneList {
    pub(crate) fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO });
        Panel::bottom("pages").frame(frame).resizable(false).show(ui, |ui| fixed_pages(ui, editor));
        let filter = ui.horizontal(|ui| {
            let width = ui.available_width() - space::ROW - space::TIGHT;
            let field = widgets::line_edit(
                ui,
                &mut self.filter,
                "Filter the scenes",
                "Number, words or tag",
                width,
            );
            if widgets::command_button(ui, icon::PLUS, BookCommand::NewScene).clicked() {
                editor.run(BookCommand::NewScene);
            }
            field
        });
        let revision = (!self.filter.is_empty()).then(|| editor.workspace.revision());
        let now = (editor.workspace.rules_version(), revision, self.filter.clone());
        let (chapters, node) = (
            editor.workspace.model().chapters(),
            editor.page.scene().and_then(|name| editor.outline().find(name)),
        );
        let is_revealed = self.followed.as_ref() != Some(&editor.page)
            && node.is_some_and(|node| self.folded.remove(&chapters.of(node)));
        if self.listed.as_ref() != Some(&now)
            || !Arc::ptr_eq(&chapters, &self.chapters)
            || is_revealed
        {
            self.followed.take_if(|_| chapters.all.len() != self.chapters.all.len());
            (self.listed, self.chapters) = (Some(now), chapters);
            self.list(editor);
        }
        let current = self.rows.iter().position(|row| Some(*row) == node.map(Row::Scene));
        if self.chapters.all.is_empty()
            && editor.outline().existing() > LONG_BOOK
            && widgets::quiet(ui, icon::BOOKMARKS, "Group into chapters…").clicked()
        {
            editor.run(BookCommand::ProposeChapters);
        }
        self.keys(ui, editor, &filter.inner, current);
        if self.rows.is_empty() {
            return widgets::empty(ui, icon::MAGNIFYING_GLASS, "No scene matches.", |_| {});
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            space::ROW,
            self.rows.len(),
            |ui, visible| {
                if self.followed.replace(editor.page.clone()).as_ref() != Some(&editor.page)
                    && let Some(row) = current
                {
                    widgets::reveal_row(ui, row, &visible);
                }
                for index in visible {
                    match self.rows[index] {
                        Row::Scene(node) => scene_row(ui, editor, node),
                        Row::Chapter(chapter) => self.chapter_row(ui, editor, chapter),
                    }
                }
            },
        );
    }

    /// What a filter finds is listed best first, and not by chapter.
    fn list(&mut self, editor: &Editor) {
        let (nodes, chapters) = (search::scenes(editor, &self.filter), &self.chapters);
        if chapters.all.is_empty() || !self.filter.is_empty() {
            self.rows = nodes.into_iter().map(Row::Scene).collect();
            return;
        }
        let is_last = editor.outline().start.is_some_and(|start| chapters.of(start).is_some());
        let mut groups = vec![Vec::new(); chapters.all.len() + 1];
        nodes
            .into_iter()
            .for_each(|node| groups[chapters.of(node).map_or(0, |own| own + 1)].push(node));
        groups.rotate_left(is_last.into());
        self.rows.clear();
        for members in groups.iter().filter(|own| !own.is_empty()) {
            let chapter = chapters.of(members[0]);
            self.rows.push(Row::Chapter(chapter));
            if !self.folded.contains(&chapter) {
                self.rows.extend(members.iter().map(|&node| Row::Scene(node)));
            }
        }
    }

    fn chapter_row(&mut self, ui: &mut Ui, editor: &Editor, index: Option<usize>) {
        let chapter = index.map(|index| &self.chapters.all[index]);
        let (title, is_folded) =
            (chapter.map_or("In no chapter", |own| &own.title), self.folded.contains(&index));
        let row = widgets::list_row(ui, space::ROW, false, &format!("Chapter: {title}"));
        let words = RichText::new(format!(
            "{} {title}",
            if is_folded { icon::CARET_RIGHT } else { icon::CARET_DOWN }
        ));
        widgets::paint_line(
            ui,
            words.font(theme::bold(13.0)).color(colours(ui).accent),
            (row.rect.left() + 2.0, row.rect.right()),
            row.rect.center().y,
        );
        if let Some((chapter, book)) =
            chapter.zip(editor.workspace.book()).filter(|_| row.hovered())
        {
            let words = chapter
                .members
                .iter()
                .filter_map(|&node| book.scenes().get(node))
                .map(|scene| scene.word_count())
                .sum();
            row.clone().on_hover_text(format!(
                "{} · {}",
                count(chapter.members.len(), "scene"),
                count(words, "word")
            ));
        }
        if row.clicked() {
            self.listed = None;
            _ = self.folded.remove(&index) || self.folded.insert(index);
            ui.ctx().request_repaint();
        }
    }

    /// From the filter, Up and Down walk the list and Enter goes to the text.
    fn keys(&mut self, ui: &Ui, editor: &Editor, filter: &Response, current: Option<usize>) {
        if std::mem::take(&mut self.wants_keyboard) {
            filter.request_focus();
        }
        let name = |row: &Row| {
            if let Row::Scene(node) = row { Some(editor.outline().name(*node)) } else { None }
        };
        let from = |row: usize| self.rows.iter().skip(row).find_map(name);
        if filter.has_focus() {
            let down = widgets::take_key(ui, Key::ArrowDown)
                .then(|| from(current.map_or(0, |row| row + 1)));
            let up = widgets::take_key(ui, Key::ArrowUp)
                .then(|| self.rows[..current.unwrap_or(0)].iter().rev().find_map(name).or(from(0)));
            down.or(up).flatten().into_iter().for_each(|scene| editor.show_scene(scene));
        } else if filter.lost_focus() && widgets::take_key(ui, Key::Enter) {
            from(current.unwrap_or(0)).into_iter().for_each(|scene| editor.write_in(scene));
        }
    }
}

fn scene_row(ui: &mut Ui, editor: &Editor, node: usize) {
    let (outline, colours) = (editor.outline(), colours(ui));
    let (name, card) = (outline.name(node), editor.workspace.model().card(node));
    let marks = editor.marks(&Page::Scene(name.into()));
    let (summary, colour) = match (outline.is_missing(node), marks.unwritten) {
        (true, true) => ("not written yet", colours.muted),
        (true, false) => ("missing", colours.error),
        (false, _) if !card.title.is_empty() => (&*card.title, colours.text),
        (false, _) => (&*card.summary, colours.muted),
    };
    let row = widgets::list_row(
        ui,
        space::ROW,
        editor.is_selected(name),
        &format!("Scene {name}: {summary}"),
    );
    ui.ctx().accesskit_node_builder(row.id, |own| {
        own.set_description(description(editor, node, &card, marks))
    });
    let (left, middle) = (row.rect.left() + 6.0, row.rect.center().y);
    let mut right = paint_marks(ui, &row, marks);
    for badge in card.badges.iter().rev().take(2) {
        right -= 15.0;
        widgets::paint_line(
            ui,
            RichText::new(widgets::badge(*badge).0).color(colours.muted),
            (right, f32::MAX),
            middle,
        );
    }
    let end =
        widgets::paint_line(ui, RichText::new(name).font(theme::bold(13.0)), (left, right), middle);
    let summary = RichText::new(summary).size(12.5).color(colour);
    widgets::paint_line(ui, summary, ((end + 6.0).max(left + 30.0), right - 2.0), middle);
    if row.double_clicked() {
        editor.write_in(name);
    } else if row.clicked() && ui.input(|input| input.modifiers.command) {
        let others = editor.selection.iter().filter(|other| *other != name).cloned();
        editor.ask(Request::Select(
            others.chain((!editor.is_selected(name)).then(|| name.into())).collect(),
        ));
    } else if row.clicked() || (row.secondary_clicked() && !editor.is_selected(name)) {
        editor.show_scene(name);
    }
    row.context_menu(|ui| {
        use BookCommand::{Delete, Duplicate, FindUses, Rename, Tag, TakeMeHere, Unwritten};
        let own = [TakeMeHere, Rename, FindUses, Tag, Unwritten, Duplicate, Delete];
        for command in [Command::PlayFromHere.spec()].into_iter().chain(own.map(BookCommand::spec))
        {
            if widgets::menu_item(ui, command) {
                editor.run(command);
            }
        }
    });
}

/// What the map shows of a scene, in words for a screen reader.
fn description(editor: &Editor, node: usize, card: &Card, marks: Marks) -> String {
    const MOST_NAMED: usize = 12;
    let (outline, placements) = (editor.outline(), editor.workspace.placements());
    let mut parts: Vec<String> =
        marks.worst.map(|worst| widgets::having(worst).into()).into_iter().collect();
    parts.extend(card.badges.iter().map(|badge| widgets::badge(*badge).1.into()));
    let tags = placements.get(outline.name(node)).into_iter().flat_map(|own| &own.tags);
    parts.extend(tags.map(|tag| format!("tagged {tag}")));
    parts.extend(editor.shades.get(&node).map(|shade| shade.figure.clone()));
    for (way, nodes) in [
        ("leads to", outline.graph.successors(node)),
        ("comes from", outline.graph.predecessors(node)),
    ] {
        let mut names: Vec<_> =
            nodes.iter().take(MOST_NAMED).map(|&own| outline.name(own)).collect();
        names.extend((nodes.len() > MOST_NAMED).then_some("and more"));
        parts.extend((!names.is_empty()).then(|| format!("{way} {}", names.join(", "))));
    }
    parts.join("; ")
}

fn fixed_pages(ui: &mut Ui, editor: &Editor) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let has_rules = editor
        .workspace
        .book()
        .is_some_and(|book| !book.settings().classic || !book.common.rules.value.is_empty());
    let pages = [
        (pages::CHARACTER, icon::USER),
        (pages::THINGS, icon::BACKPACK),
        (pages::RULES, icon::SCALES),
        (pages::MATTER, icon::BOOK_OPEN_TEXT),
        (pages::SETTINGS, icon::BOOK),
    ];
    for (page, icon) in pages.into_iter().filter(|(page, _)| has_rules || *page != pages::RULES) {
        if page_row(ui, editor, &page, icon).clicked() {
            editor.ask(Request::Show(page));
        }
    }
}
