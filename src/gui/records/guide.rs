//! What the shared panes need to know of a module that is made of tables.

use super::search::matching_records;
use crate::gui::dialogs::MOST_PICKED_FROM;
use crate::gui::editor::{Editor, Guide, Manner, MenuItem, Page, Presentation};
use crate::kind::records::Table;
use crate::text::{Span, same_name};
use crate::workspace::Workspace;

pub(crate) struct TableGuide;

impl Guide for TableGuide {
    fn manner(&self) -> Manner {
        Manner {
            card_prefix: "",
            page_noun: "table",
            presentation: Presentation::Console,
            shows_dice: false,
            is_prose: None,
        }
    }

    fn first_page(&self, workspace: &Workspace) -> Page {
        Page::Record(workspace.model().tables().first().map_or("", |table| table.name), 0)
    }

    fn page_at(&self, editor: &Editor, file: &str, span: Option<Span>) -> Page {
        let mut tables = tables_in(editor, file).filter(|table| !table.is_damaged);
        let page = match span {
            Some(span) => tables
                .filter_map(|table| Some((table, table.record_at(span.start)?)))
                .min_by_key(|(table, index)| table.records[*index].span.range().len())
                .map(|(table, index)| Page::Record(table.name, index)),
            None => tables.next().map(|table| Page::Table(table.name)),
        };
        page.unwrap_or_else(|| Page::File(file.into()))
    }

    fn pages_of(&self, editor: &Editor, file: &str) -> Vec<Page> {
        let tables = tables_in(editor, file).map(|table| Page::Table(table.name));
        tables.chain([Page::File(file.into())]).collect()
    }

    /// A record's problem marks its table and its card too.
    fn pages_marked_by(&self, editor: &Editor, file: &str, span: Option<Span>) -> Vec<Page> {
        match self.page_at(editor, file, span) {
            page @ Page::Record(table, _) => {
                let node = editor.node_of(&page).map(Page::Scene);
                [page, Page::Table(table)].into_iter().chain(node).collect()
            }
            Page::File(_) if tables_in(editor, file).count() == 1 => self.pages_of(editor, file),
            page => vec![page],
        }
    }

    fn first_file(&self, editor: &Editor, page: &Page) -> Option<String> {
        match page {
            Page::File(file) => Some(file.clone()),
            _ => Some(editor.table(page.table()?)?.file.clone()),
        }
    }

    fn find(&self, editor: &Editor, query: &str) -> Vec<MenuItem> {
        let found = editor.tables().iter().flat_map(|table| {
            matching_records(table, query)
                .map(|index| (Page::Record(table.name, index), table.name))
        });
        let item = |(page, table)| {
            MenuItem::new(editor.title_of(&page), table, move |editor: &Editor| {
                editor.write_on(Page::clone(&page))
            })
        };
        let mut items: Vec<_> = found.take(MOST_PICKED_FROM).map(item).collect();
        items.sort_by_key(|item| !item.matches(query));
        items
    }
}

fn tables_in<'a>(editor: &'a Editor, file: &'a str) -> impl Iterator<Item = &'a Table> {
    editor.tables().iter().filter(move |table| same_name(&table.file, file))
}
