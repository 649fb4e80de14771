//! The fields for what is kept about a scene: its title, picture, chapter and private notes.

use egui::Ui;

use super::form::BookForm;
use crate::gamebook::model::{Captioning, Jotting, Jottings, Placing, Publishing, Scene};
use crate::gui::form::{Look, remaining};
use crate::gui::widgets::{self, icon};

const LABEL_WIDTH: f32 = 76.0;
const PLACINGS: [(Placing, &str); 4] = [
    (Placing::Above, "Above the text"),
    (Placing::Below, "Below the text"),
    (Placing::FullPage, "On a full page"),
    (Placing::EdgeToEdge, "On a full page, to the paper's edge"),
];

fn jotting(
    form: &mut BookForm,
    ui: &mut Ui,
    scene: &str,
    fields: impl FnOnce(&mut BookForm, &mut Ui, &mut Jotting),
) {
    let (all, label) = (&*form.module.jottings, format!("Edit the title or notes of {scene}"));
    let set = |all: &mut Jottings, new| all.change(scene, |own| *own = new);
    form.within("Scene's", |form| {
        form.sidecar(
            ui,
            (all, &label),
            (all.value.get(scene).cloned().unwrap_or_default(), set),
            fields,
        )
    });
}

pub(super) fn title(form: &mut BookForm, ui: &mut Ui, scene: &str) {
    jotting(form, ui, scene, |form, ui, own| {
        form.line(
            ui,
            Look::new("title", remaining(ui, 0)).empty_means("A title, if you like"),
            &mut own.title,
        );
    });
}

pub(super) fn notes(form: &mut BookForm, ui: &mut Ui, scene: &str) {
    widgets::section(ui, "Chapter and notes");
    jotting(form, ui, scene, |form, ui, own| {
        ui.horizontal(|ui| {
            let mut opens = own.chapter.is_some();
            if ui.checkbox(&mut opens, "A chapter opens here").changed() {
                own.chapter = opens.then(|| "New chapter".into());
                form.await_field("chapter");
            }
            if let Some(title) = &mut own.chapter {
                form.line(
                    ui,
                    Look::new("chapter", remaining(ui, 0)).empty_means("Its title"),
                    title,
                );
            }
        });
        let look = Look {
            is_tall: true,
            ..Look::new("notes", ui.available_width())
                .empty_means("Private notes. No reader or playtester sees them.")
        };
        form.field(ui, look, &mut own.notes, String::clone, |text| Some(text.into()));
    });
    form.other_problems(ui);
}

pub(super) fn pictures(form: &mut BookForm, ui: &mut Ui, scene: &Scene) {
    scene.picture().into_iter().for_each(|file| picture(form, ui, file, true));
    if let Some(own) =
        form.module.jottings.value.get(&scene.name).filter(|own| !own.picture.is_empty())
    {
        picture(form, ui, &own.picture, true);
        jotting(form, ui, &scene.name, |_, ui, own| {
            if widgets::quiet(ui, icon::TRASH, "Take the picture out").clicked() {
                own.picture.clear();
            }
        });
    }
}

/// A cover has only a description.
pub(super) fn picture(form: &mut BookForm, ui: &mut Ui, file: &str, is_in_text: bool) {
    widgets::picture(ui, form.editor.workspace.files(), file, 160.0);
    let all = &*form.module.publishing;
    let set = |all: &mut Publishing, new| all.set_captioning(file, new);
    let fields = |form: &mut BookForm, ui: &mut Ui, own: &mut Captioning| {
        let lines = [
            ("Caption", "Printed under it", &mut own.caption),
            ("Description", "What it shows, for a screen reader", &mut own.description),
        ];
        for (name, hint, value) in lines.into_iter().skip(usize::from(!is_in_text)) {
            ui.horizontal(|ui| {
                widgets::column(ui, LABEL_WIDTH, name);
                form.line(
                    ui,
                    Look::new(&name.to_lowercase(), remaining(ui, 0)).empty_means(hint),
                    value,
                );
            });
        }
        if is_in_text {
            ui.horizontal(|ui| {
                widgets::column(ui, LABEL_WIDTH, "In print");
                let current = (&own.placement, PLACINGS[own.placement as usize].1);
                own.placement = form
                    .pick(ui, "placement", current, |_| {
                        PLACINGS.map(|(own, words)| (own, words.into())).into()
                    })
                    .unwrap_or(own.placement);
            });
        }
    };
    form.within(&format!("{file}:"), |form| {
        form.sidecar(
            ui,
            (all, "Edit a picture's caption"),
            (all.value.captioning(file), set),
            fields,
        )
    });
}
