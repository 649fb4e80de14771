//! The form for a scene: its text, events, links and fight.

use egui::{RichText, Ui};

use super::form::BookForm;
use super::{event, fight, jottings, link, prose};
use crate::gamebook::check::DEAD_LINK;
use crate::gamebook::edit;
use crate::gamebook::format::{Entry, Fight, Format, Link, Links, Parsed, Target, Trial};
use crate::gamebook::model::{Part, Scene, check_scene_name};
use crate::gui::commands::Command;
use crate::gui::editor::{Editor, Page, Request};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::problems::inline_problem;
use crate::gui::theme::{self, space};
use crate::gui::widgets::menu;
use crate::gui::widgets::{self, icon};
use crate::problem::Problem;
use crate::text::{Edit, same_name};

const MOST_SOURCES: usize = 60;

/// The buttons beside a scene's title, from right to left.
pub(crate) fn tools(ui: &mut Ui, editor: &Editor) {
    let more = widgets::icon_button(ui, icon::DOTS_THREE_OUTLINE, "More for this scene");
    menu(&more, |ui| {
        use BookCommand::{
            AddPicture, Delete, Duplicate, FindUses, Join, Rename, Split, Tag, Unwritten,
        };
        let commands = [
            BookCommand::TakeMeHere,
            Rename,
            Split,
            Join,
            FindUses,
            Tag,
            AddPicture,
            Unwritten,
            Duplicate,
            Delete,
        ];
        let clicked: Vec<_> =
            commands.into_iter().filter(|command| widgets::menu_item(ui, command.spec())).collect();
        clicked.iter().for_each(|command| editor.run(*command));
        !clicked.is_empty()
    });
    if widgets::command_button(ui, icon::PLAY, Command::PlayFromHere).clicked() {
        editor.run(Command::PlayFromHere);
    }
}

pub(crate) fn missing(form: &mut BookForm, ui: &mut Ui, name: &str) {
    let editor = form.editor;
    widgets::empty(ui, icon::FILE_DASHED, &format!("There is no scene {name} yet."), |ui| {
        if let Err(reason) = check_scene_name(name) {
            widgets::hint(ui, format!("It cannot be made: {reason}."));
            return;
        }
        form.open(&Part::Text.file(name), &[]);
        let create = widgets::primary(ui, &format!("Create scene {name}"));
        form.register(&widgets::named(create.clone(), "Create this scene"), "");
        if create.clicked() {
            editor.edit(format!("Create scene {name}"), vec![edit::create_scene(name)]);
            editor.write_in(name);
        }
        let unwritten = editor.marks(&editor.page).unwritten;
        if widgets::quiet(
            ui,
            icon::PENCIL_SIMPLE_LINE,
            if unwritten {
                "Count its links as errors again"
            } else {
                "Mark it as not written yet"
            },
        )
        .clicked()
        {
            editor.run(BookCommand::Unwritten);
        }
    });
    sources(form, ui, name);
    let is_link_here =
        |problem: &Problem| problem.code == DEAD_LINK && same_name(&problem.subject, name);
    for (index, problem) in
        editor.workspace.problems().iter().enumerate().filter(|(_, p)| is_link_here(p)).take(5)
    {
        widgets::hint(ui, problem.place());
        inline_problem(ui, editor, index, problem);
    }
}

fn or_blank<T: Format, R>(
    form: &mut BookForm,
    parsed: Option<&Parsed<T>>,
    show: impl FnOnce(&mut BookForm, &Parsed<T>) -> R,
) -> R {
    match parsed {
        Some(parsed) => show(form, parsed),
        None => show(form, &T::read("", &form.module.common.vocabulary)),
    }
}

pub(crate) fn show(form: &mut BookForm, ui: &mut Ui, name: &str) {
    let Some(scene) = form.module.scene(name) else {
        return;
    };
    let label = |part: &str| format!("Edit the {part} of {}", scene.name);
    jottings::title(form, ui, &scene.name);
    jottings::pictures(form, ui, scene);
    prose::show(form, ui, &scene.name);

    widgets::section(ui, "On arriving");
    or_blank(form, scene.events.as_ref(), |form, parsed| {
        form.file(ui, (&scene.file(Part::Events), &label("events")), parsed, event::events);
    });

    if !scene.is_fight() || scene.link_entries().count() > 1 {
        widgets::section(ui, "Choices");
    }
    or_blank(form, scene.links.as_ref(), |form, parsed| {
        form.file(ui, (&scene.file(Part::Links), &label("links")), parsed, |form, ui, links| {
            link::links(form, ui, links);
            if !scene.is_fight() {
                ui.horizontal(|ui| {
                    link::add_button(form, ui, links);
                    if links.is_empty()
                        && widgets::quiet(ui, icon::SWORD, "Make this a fight").clicked()
                    {
                        set_fight(form, scene, true);
                    }
                });
            }
        });
    });

    if scene.is_fight() || scene.fight.is_some() {
        ui.add_space(space::SMALL);
        ui.horizontal(|ui| {
            widgets::heading(ui, "Fight");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if widgets::icon_button(ui, icon::TRASH, "Remove the fight").clicked() {
                    set_fight(form, scene, false);
                }
            });
        });
    }
    if let Some(parsed) = &scene.fight {
        form.file(ui, (&scene.file(Part::Fight), &label("fight")), parsed, fight::fight);
    }
    sources(form, ui, name);
    jottings::notes(form, ui, &scene.name);
}

fn set_fight(form: &mut BookForm, scene: &Scene, fights: bool) {
    let (editor, file) = (form.editor, scene.file(Part::Fight));
    let mut links: Links = scene.link_entries().map(|(entry, _)| entry.clone()).collect();
    links.retain(|entry| entry.good().is_none_or(|link| link.trial != Trial::Fight));
    links.extend(fights.then(|| Entry::Good(Link::fight())));
    let mut edits = Vec::from_iter(edit::store(
        form.module,
        editor.workspace.files(),
        &scene.file(Part::Links),
        &links,
    ));
    if !fights {
        edits.push(Edit::Delete { file });
    } else if scene.fight.is_none() {
        let next = editor.outline().free_numbers().next().unwrap_or_default();
        edits.push(Edit::write(
            &file,
            Fight::for_player(form.module.player(), Target::Scene(next)).to_text(),
        ));
        form.memory.awaited = Some((file, String::new()));
    }
    editor.edit(if fights { "Add a fight" } else { "Remove the fight" }, edits);
}

fn sources(form: &BookForm, ui: &mut Ui, name: &str) {
    let outline = form.editor.outline();
    let Some(node) = outline.find(name) else {
        return;
    };
    widgets::section(ui, "Comes from");
    let sources = outline.graph.predecessors(node);
    if sources.is_empty() {
        widgets::hint(
            ui,
            if outline.start == Some(node) {
                "The book starts here."
            } else {
                "Nothing leads here yet."
            },
        );
    }
    ui.horizontal_wrapped(|ui| {
        for &source in sources.iter().take(MOST_SOURCES) {
            let name = outline.name(source);
            let chip = widgets::named(
                ui.button(RichText::new(name).font(theme::bold(13.0))),
                &format!("Comes from {name}"),
            );
            if chip.on_hover_text(form.editor.workspace.model().card(source).summary).clicked() {
                form.editor.ask(Request::Show(Page::Scene(name.into())));
            }
        }
        if sources.len() > MOST_SOURCES {
            widgets::hint(ui, format!("and {} more", sources.len() - MOST_SOURCES));
        }
    });
}
