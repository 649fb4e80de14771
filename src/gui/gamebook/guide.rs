//! What the shared panes need to know of a gamebook.

use super::{pages, pickers, remedies};
use crate::gamebook::check::REVIEW_NOTE;
use crate::gamebook::model::{Matter, Part, check_scene_name};
use crate::gui::editor::{Editor, Guide, Manner, MenuItem, Page, Presentation};
use crate::problem::Problem;
use crate::text::Span;
use crate::workspace::Workspace;

pub(crate) struct BookGuide;

impl Guide for BookGuide {
    fn manner(&self) -> Manner {
        Manner {
            card_prefix: "Scene ",
            page_noun: "scene",
            presentation: Presentation::Pages,
            shows_dice: true,
            is_prose: Some(|file| {
                matches!(Part::of(file), Some((_, Part::Text))) || Matter::of(file).is_some()
            }),
        }
    }

    fn first_page(&self, workspace: &Workspace) -> Page {
        let outline = workspace.model().outline();
        outline.start.map_or(pages::SETTINGS, |node| Page::Scene(outline.name(node).into()))
    }

    fn page_at(&self, _: &Editor, file: &str, _: Option<Span>) -> Page {
        pages::of(file)
    }

    fn first_file(&self, _: &Editor, page: &Page) -> Option<String> {
        match page {
            Page::Scene(name) => Some(Part::Text.file(name)),
            Page::Fixed { file, .. } => Some((*file).into()),
            Page::File(file) => Some(file.clone()),
            Page::Table(_) | Page::Record(..) => None,
        }
    }

    fn find(&self, editor: &Editor, query: &str) -> Vec<MenuItem> {
        pickers::scene_items(editor, query, Editor::write_in)
    }

    fn can_dismiss(&self, problem: &Problem) -> bool {
        problem.code != REVIEW_NOTE
    }

    fn add_remedies(&self, problem: &Problem, all: &mut Vec<MenuItem>) {
        remedies::add(problem, all);
    }

    fn can_create(&self, scene: &str) -> bool {
        check_scene_name(scene).is_ok()
    }

    fn write(&self, editor: &Editor, scene: &str) {
        super::map::scenes::write(editor, scene);
    }
}
