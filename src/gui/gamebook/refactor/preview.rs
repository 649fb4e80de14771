//! What every refactoring's dialog ends with: the plan as it stands, and the buttons.

use std::sync::Arc;

use egui::{
    Context, Key, Label, Response, RichText, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{Row, describe, rows, summary};
use crate::files::{Excerpt, Files};
use crate::gamebook::model::Book;
use crate::gamebook::refactor::{Doubt, Plan, Refusal};
use crate::gui::background::{discard, job_on};
use crate::gui::editor::{Editor, Request};
use crate::gui::find::lines;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, error, icon};
use crate::text::{Revision, Span, fold};
use crate::workspace::{Job, Prepared};

pub(crate) const WIDTH: f32 = 720.0;

/// With neither a plan nor a refusal, the user has yet to ask for anything.
type Planned = Option<Result<Arc<Plan>, String>>;

/// The plan for the last input `K` that was typed.
pub(crate) struct Preview<K> {
    made_for: Option<(Revision, K)>,
    planning: Option<Job<Planned>>,
    carrying_out: Option<Job<Prepared>>,
    plan: Planned,
    rows: Vec<Row>,
    /// By place, so that ticks outlast a change of mind about the name.
    ticked: FxHashSet<(String, Span)>,
    /// Enter was pressed on a tick box, where it confirms as it does in a field.
    entered: bool,
}

impl<K: PartialEq + Clone + Send + 'static> Preview<K> {
    pub(crate) fn new() -> Self {
        Self {
            made_for: None,
            planning: None,
            carrying_out: None,
            plan: None,
            rows: Vec::new(),
            ticked: FxHashSet::default(),
            entered: false,
        }
    }

    /// Plans again, if the input or the module has changed. Meanwhile there is no plan.
    pub(crate) fn update(
        &mut self,
        ctx: &Context,
        editor: &Editor,
        input: K,
        plan: impl FnOnce(&Book, &Files, &K) -> Result<Plan, Refusal> + Send + 'static,
    ) {
        self.take_plan();
        let now = Some((editor.workspace.revision(), input.clone()));
        if self.planning.is_some() || self.made_for == now {
            return;
        }
        (self.made_for, self.plan, self.carrying_out) = (now, None, None);
        self.planning = job_on(ctx, &editor.workspace, move |module| {
            match module.whole_book().map(|book| plan(book, module.files(), &input)) {
                Ok(Err(Refusal::Empty | Refusal::Unchanged)) => None,
                Ok(planned) => Some(planned.map(Arc::new).map_err(|refusal| refusal.to_string())),
                Err(reason) => Some(Err(reason)),
            }
        });
        self.take_plan();
    }

    fn take_plan(&mut self) {
        if let Some(result) = Job::finish(&mut self.planning) {
            self.plan = result.unwrap_or_else(|failed| Some(Err(format!("{failed}."))));
            self.rows = self.plan().map(rows).unwrap_or_default();
        }
    }

    pub(crate) fn is_new(&self) -> bool {
        self.made_for.is_none()
    }

    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()?.as_deref().ok()
    }

    /// A tick box of the dialog's own.
    pub(crate) fn tick_box(&mut self, ui: &mut Ui, on: &mut bool, text: &str) -> Response {
        let (response, entered) = tick_box(ui, on, text);
        self.entered |= entered;
        response
    }

    /// Shows the plan, or `prompt` while there is none. Confirming carries it out.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        height: f32,
        prompt: &str,
        verb: &str,
    ) -> Verdict {
        let height = height.min(ui.ctx().content_rect().height() / 2.0);
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), height));
            ui.set_max_height(height);
            match &self.plan {
                _ if self.carrying_out.is_some() => {
                    ui.horizontal(|ui| (ui.spinner(), widgets::hint(ui, "Making the changes…")));
                }
                Some(Err(reason)) => error(ui, &format!("{} {reason}", icon::X_CIRCLE)),
                Some(Ok(_)) if !self.rows.is_empty() => self.list(ui, editor),
                None if self.planning.is_some() => {
                    drop(widgets::hint(ui, "Working out the changes…"))
                }
                _ => drop(widgets::hint(ui, prompt)),
            }
        });
        let is_ready = self.carrying_out.is_none()
            && self.plan().is_some_and(|p| !p.moves.is_empty() || !p.changes.is_empty());
        let mut verdict = confirm_or_cancel(ui, verb, is_ready);
        if let Some(plan) = self.plan().filter(|_| is_ready) {
            let ticked =
                (plan.doubts.iter().filter(|doubt| self.ticked.contains(&key(doubt)))).count();
            let (text, area) = (RichText::new(summary(plan, ticked)), ui.min_rect());
            let (ends, middle) = ((area.left(), area.center().x), area.bottom() - space::ROW / 2.0);
            widgets::paint_line(ui, text.size(12.5).weak(), ends, middle);
        }
        if std::mem::take(&mut self.entered) && is_ready {
            verdict = Verdict::Confirmed;
        }
        if verdict == Verdict::Confirmed {
            self.carry_out(ui.ctx(), editor);
        }
        match Job::finish(&mut self.carrying_out) {
            _ if verdict == Verdict::Cancelled => return verdict,
            Some(Ok(prepared)) => {
                editor.ask(Request::Adopt(prepared.into()));
                self.plan().into_iter().for_each(|plan| follow_selection(editor, plan));
                return Verdict::Confirmed;
            }
            Some(Err(failed)) => self.plan = Some(Err(format!("{failed}."))),
            None => {}
        }
        Verdict::Undecided
    }

    fn carry_out(&mut self, ctx: &Context, editor: &Editor) {
        let Some(Ok(plan)) = self.plan.clone() else { return };
        let ticked = self.ticked.clone();
        self.carrying_out = job_on(ctx, &editor.workspace, move |module| {
            let edits =
                plan.edits(module.files(), |index| ticked.contains(&key(&plan.doubts[index])));
            module.prepare(module.transaction(&plan.label, edits))
        });
    }

    fn list(&mut self, ui: &mut Ui, editor: &Editor) {
        let files = editor.workspace.files();
        let Some(Ok(plan)) = &self.plan else { return };
        for caution in &plan.cautions {
            let text = RichText::new(format!("{} {caution}", icon::WARNING)).size(13.0);
            ui.add(Label::new(text.color(colours(ui).warning)).wrap());
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let pages = f32::from(widgets::take_key(ui, Key::PageUp))
            - f32::from(widgets::take_key(ui, Key::PageDown));
        let page = ui.available_height() - space::ROW;
        let area = ScrollArea::vertical().id_salt("preview").auto_shrink(false);
        area.show_rows(ui, space::ROW, self.rows.len(), |ui, visible| {
            ui.scroll_with_delta(vec2(0.0, pages * page));
            // One row more than shows, so that Tab can always go on to the next tick box.
            for index in visible.start..(visible.end + 1).min(self.rows.len()) {
                let row = &self.rows[index];
                let (place, excerpt, remark) = describe(row, plan, editor);
                let (_, mut rect) = ui.allocate_space(vec2(ui.available_width(), space::ROW));
                let name = format!("{place} {}", excerpt.after());
                let id = egui::Id::new(("preview row", index));
                let mut is_ticked = false;
                if let Row::Doubt(doubt) = *row {
                    let key = key(&plan.doubts[doubt]);
                    is_ticked = self.ticked.contains(&key);
                    let builder = egui::UiBuilder::new()
                        .id(id)
                        .max_rect(rect.translate(vec2(space::SMALL, 0.0)));
                    let (response, entered) =
                        tick_box(&mut ui.new_child(builder), &mut is_ticked, "");
                    self.entered |= entered;
                    rect.min.x = response.rect.right() - space::SMALL;
                    if widgets::named(response, &name).gained_focus() {
                        ui.scroll_to_rect(rect.expand2(vec2(0.0, space::ROW)), None);
                    }
                    let rest = ui.interact(rect, id.with("words"), Sense::CLICK);
                    is_ticked ^= rest.clicked();
                    if is_ticked {
                        self.ticked.insert(key);
                    } else {
                        self.ticked.remove(&key);
                    }
                } else {
                    let response = ui.interact(rect, id.with("label"), Sense::hover());
                    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &name));
                }
                match row {
                    Row::Heading(text) => {
                        let text = RichText::new(text).font(theme::bold(12.5));
                        widgets::paint_line(ui, text, (rect.left(), rect.right()), rect.center().y);
                    }
                    Row::Doubt(doubt) if !is_ticked => {
                        let change = &plan.doubts[*doubt].change;
                        let found = Excerpt::around(files.text(&change.file), change.span);
                        lines::paint(ui, rect, &place, &found, remark);
                    }
                    _ => lines::paint(ui, rect, &place, &excerpt, remark),
                }
            }
        });
    }
}

fn key(doubt: &Doubt) -> (String, Span) {
    (doubt.change.file.clone(), doubt.change.span)
}

/// Says too whether Enter was pressed on it, which leaves it as it was.
fn tick_box(ui: &mut Ui, on: &mut bool, text: &str) -> (Response, bool) {
    let mut toggled = *on;
    let response = ui.checkbox(&mut toggled, text);
    let entered = response.has_focus() && widgets::take_key(ui, Key::Enter);
    if !entered {
        *on = toggled;
    }
    (response, entered)
}

/// Keeps the same scenes selected under their new names.
fn follow_selection(editor: &Editor, plan: &Plan) {
    let wanted: FxHashSet<_> =
        editor.selection.iter().map(|own| &**own).chain(editor.page.scene()).map(fold).collect();
    let names = plan.scenes.iter().map(|(old, new)| (fold(old), new));
    let names: FxHashMap<_, _> = names.filter(|(old, _)| wanted.contains(old)).collect();
    let renamed = |name: &str| names.get(&*fold(name)).map_or(name, |new| new).to_owned();
    if let Some(scene) = editor.page.scene() {
        let mut selection: Vec<_> = editor.selection.iter().map(|name| renamed(name)).collect();
        selection.dedup();
        editor.show_scene(&renamed(scene));
        editor.ask(Request::Select(selection));
    }
}

impl<K> Drop for Preview<K> {
    fn drop(&mut self) {
        discard((self.plan.take(), std::mem::take(&mut self.rows)));
    }
}
