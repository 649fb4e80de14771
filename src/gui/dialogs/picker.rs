//! A list to pick from by typing and by arrow keys.

use egui::{Align2, Area, Context, Id, Key, Modal, Order, RichText, ScrollArea, vec2};

use crate::gui::editor::{Dialog, Editor, MenuItem, Page};
use crate::gui::theme::{self, space};
use crate::gui::widgets::{self, Verdict, focus_first};

const ROW: f32 = 28.0;

type Source = Box<dyn Fn(&Editor, &str) -> Vec<MenuItem>>;

pub(crate) struct Picker {
    prompt: String,
    source: Source,
    query: String,
    items: Option<(crate::text::Revision, Vec<MenuItem>)>,
    marked: usize,
}

impl Picker {
    /// `source` gives the items for what has been typed.
    pub(crate) fn new(
        prompt: impl Into<String>,
        source: impl Fn(&Editor, &str) -> Vec<MenuItem> + 'static,
    ) -> Box<Self> {
        Box::new(Self {
            prompt: prompt.into(),
            source: Box::new(source),
            query: String::new(),
            items: None,
            marked: 0,
        })
    }

    /// A picker of those of `all` that match what has been typed.
    pub(crate) fn filtering(
        prompt: impl Into<String>,
        all: impl Fn(&Editor) -> Vec<MenuItem> + 'static,
    ) -> Box<Self> {
        Self::new(prompt, move |editor, query| {
            all(editor).into_iter().filter(|item| item.matches(query)).collect()
        })
    }
}

impl Dialog for Picker {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let id = Id::new("picker");
        let area =
            Area::new(id).order(Order::Foreground).anchor(Align2::CENTER_TOP, vec2(0.0, 64.0));
        let frame = egui::Frame::window(&ctx.global_style()).inner_margin(10);
        let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.set_width(560.0_f32.min(ctx.content_rect().width() - 3.0 * space::LARGE));
            let (down, up) =
                (widgets::take_key(ui, Key::ArrowDown), widgets::take_key(ui, Key::ArrowUp));
            let entered = widgets::take_key(ui, Key::Enter);
            let field = widgets::line_edit(
                ui,
                &mut self.query,
                "What to find",
                &self.prompt,
                ui.available_width(),
            );
            focus_first(ui, &field);
            if field.changed() {
                (self.items, self.marked) = (None, 0);
            }
            let revision = editor.workspace.revision();
            self.items.take_if(|(made, _)| *made != revision);
            let (_, items) = self
                .items
                .get_or_insert_with(|| (revision, (self.source)(editor, self.query.trim())));
            if items.is_empty() {
                widgets::hint(ui, "Nothing matches.");
                return false;
            }
            self.marked =
                (self.marked + items.len() + usize::from(down) - usize::from(up)) % items.len();
            let mut picked = entered.then_some(self.marked);
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = (items.len() as f32).min(12.5) * ROW;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (index, item) in items.iter().enumerate() {
                    let row = widgets::list_row(
                        ui,
                        ROW,
                        index == self.marked,
                        &format!("Pick: {}", item.label),
                    );
                    if index == self.marked && (down || up || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    paint(ui, row.rect, item);
                    picked = picked.or(row.clicked().then_some(index));
                }
            });
            picked.inspect(|&index| (items[index].run)(editor)).is_some()
        });
        match (shown.inner, shown.should_close()) {
            (true, _) => Verdict::Confirmed,
            (_, true) => Verdict::Cancelled,
            _ => Verdict::Undecided,
        }
    }
}

fn paint(ui: &egui::Ui, row: egui::Rect, item: &MenuItem) {
    let (row, muted) = (row.shrink2(vec2(space::MEDIUM, 0.0)), theme::colours(ui).muted);
    let aside = ui.painter().text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        &item.aside,
        egui::FontId::proportional(12.0),
        muted,
    );
    let right = aside.left() - space::SMALL;
    let end = widgets::paint_line(ui, (&item.label).into(), (row.left(), right), row.center().y);
    widgets::paint_line(
        ui,
        RichText::new(&item.detail).size(12.5).color(muted),
        (end + space::MEDIUM, right),
        row.center().y,
    );
}

/// The most cards or records that a picker lists.
pub(crate) const MOST_PICKED_FROM: usize = 60;

pub(crate) fn card_item(
    editor: &Editor,
    node: usize,
    run: impl Fn(&Editor, &str) + 'static,
) -> MenuItem {
    let name = editor.outline().name(node).to_owned();
    let detail = if editor.outline().is_missing(node) {
        "missing".into()
    } else {
        editor.workspace.model().card(node).summary
    };
    MenuItem::new(editor.title_of(&Page::Scene(name.clone())), detail, move |editor| {
        run(editor, &name)
    })
}

pub(crate) fn links_of(
    editor: &Editor,
    from: &str,
    run: impl Fn(&Editor, &str) + Clone + 'static,
) -> Vec<MenuItem> {
    let outline = editor.outline();
    let Some(from) = outline.find(from) else {
        return Vec::new();
    };
    let item = |&to: &usize| MenuItem {
        aside: editor.workspace.model().link_label(from, to),
        ..card_item(editor, to, run.clone())
    };
    outline.graph.successors(from).iter().map(item).collect()
}
