//! The files that go between author and playtester: a packed book, notes and playthroughs.

use std::path::{Path, PathBuf};

use egui::Context;

use crate::disk;
use crate::gui::background::job_on;
use crate::gui::editor::{Dialog, Editor, Request};
use crate::gui::theme::colours;
use crate::gui::widgets::{
    self, PathField, Verdict, Wanted, cautions, confirm_or_cancel, error, focus_first, modal,
};
use crate::kind::saved_games::GameFolder;
use crate::text::count;
use crate::workspace::pack::PackError;
use crate::workspace::{Job, Workspace, folder_for_title};

/// Ends with any news for the user, or with what went wrong.
type Running = Option<Job<Result<Option<String>, String>>>;
type Errand = Box<dyn Fn(&Context, &Editor, &Path) -> Running>;

/// Asks for one file's path, and does something with it.
struct AskForFile {
    title: &'static str,
    hint: &'static str,
    button: &'static str,
    /// A sentence on each symbolic link that bears on the file.
    links: Vec<String>,
    /// The name for a file that is to be written. `None` asks for one to read.
    name: Option<String>,
    path: PathField,
    errand: Errand,
    running: Running,
    failure: Option<String>,
}

impl Dialog for AskForFile {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, self.title, 520.0, |ui| {
            widgets::hint(ui, self.hint);
            let to_read = Wanted::File("Notes and playthroughs", &["zip", "toml"]);
            let field = self.path.ui(
                ui,
                "The file's path",
                self.name.as_ref().map_or(to_read, |_| Wanted::Folder),
            );
            focus_first(ui, &field);
            let path = self.path.path().map(|path| match &self.name {
                Some(name) if path.is_dir() => path.join(name),
                _ => path,
            });
            if let Some(path) = path.as_ref().filter(|path| self.name.is_some() && path.is_file()) {
                widgets::hint(
                    ui,
                    format!(
                        "{} is there already, and will be replaced.",
                        crate::workspace::folder_name(path)
                    ),
                );
            }
            if !self.links.is_empty() {
                cautions(
                    ui,
                    "Some of the book's files are links to other files.",
                    colours(ui).warning,
                    &self.links,
                );
            }
            self.failure.iter().for_each(|failure| error(ui, failure));
            if self.running.is_some() {
                ui.horizontal(|ui| (ui.spinner(), ui.label("Writing…")));
            } else {
                match (confirm_or_cancel(ui, self.button, path.is_some()), path) {
                    (Verdict::Confirmed, Some(path)) => {
                        self.running = (self.errand)(ctx, editor, &path)
                    }
                    (verdict, _) => return verdict,
                }
            }
            self.take_result(editor)
        })
    }
}

impl AskForFile {
    fn take_result(&mut self, editor: &Editor) -> Verdict {
        match Job::finish(&mut self.running) {
            Some(Ok(Ok(news))) => {
                news.into_iter().for_each(|news| editor.tell(news));
                return Verdict::Confirmed;
            }
            Some(Ok(Err(reason))) => self.failure = Some(reason),
            Some(Err(failed)) => self.failure = Some(format!("{failed}.")),
            None => {}
        }
        Verdict::Undecided
    }
}

/// A dialog that writes a file, by default `name` in `folder`.
fn ask_where(
    (title, hint): (&'static str, &'static str),
    (folder, name): (&Path, String),
    write: impl Fn(&Workspace, &Path) -> Result<(), PackError> + Clone + Send + 'static,
) -> Box<AskForFile> {
    let errand = move |ctx: &Context, editor: &Editor, path: &Path| {
        let (write, path) = (write.clone(), path.to_owned());
        job_on(ctx, &editor.workspace, move |module| {
            write(module, &path).map_err(|error| error.to_string())?;
            Ok(Some(format!("Wrote {}. Send it as you would any file.", path.display())))
        })
    };
    Box::new(AskForFile {
        title,
        hint,
        button: "Write the file",
        links: Vec::new(),
        path: PathField::with(&folder.join(&name)),
        name: Some(name),
        errand: Box::new(errand),
        running: None,
        failure: None,
    })
}

pub(super) fn pack(editor: &Editor, folder: &Path) -> Box<dyn Dialog> {
    let hint = "One zip file that Turnto opens straight into the reading mode. It holds the book as it is now, without your map, notes or playthroughs.";
    let name = format!("{}.zip", folder_for_title(&editor.workspace.title()));
    let mut dialog = ask_where(("Pack for playtesters", hint), (folder, name), |module, path| {
        module.pack(path).map(drop)
    });
    let module = &editor.workspace;
    dialog.links = module.symlinks().notices(|file| module.packs(file));
    if !dialog.links.is_empty() {
        dialog.button = "Write it anyway";
    }
    dialog
}

pub(super) fn send_notes(editor: &Editor, folder: &Path) {
    let hint = "Your notes go into one zip file. Send it to the author, who drops it on the book's window.";
    let name = format!("{}-notes.zip", folder_for_title(&editor.workspace.title()));
    let write = |module: &Workspace, path: &Path| module.pack_notes(path).map(drop);
    editor.ask(match editor.workspace.saved(GameFolder::Notes).next() {
        Some(_) => Request::Open(ask_where(("Send the notes back", hint), (folder, name), write)),
        None => Request::Tell(PackError::NothingToSend.to_string()),
    });
}

pub(super) fn share(name: &str, text: String, folder: &Path) -> Box<dyn Dialog> {
    let hint = "A small text file. Whoever has the book can drop it on the window, or give it to turnto replay.";
    ask_where(("Share the playthrough", hint), (folder, format!("{name}.toml")), move |_, path| {
        Ok(disk::write_atomically(path, text.as_bytes())?)
    })
}

pub(super) fn ask_for_notes() -> Box<dyn Dialog> {
    Box::new(AskForFile {
        title: "Take in playtesters' notes",
        hint: "The zip file that a tester sent, or one note or playthrough. You can also drop any number of them on the window.",
        button: "Take in",
        links: Vec::new(),
        name: None,
        path: PathField::default(),
        errand: Box::new(|_, editor, path| {
            Some(Job::ended(take_in(editor, &[path.into()]).map(|()| None)))
        }),
        running: None,
        failure: None,
    })
}

/// Adds the notes and playthroughs in these files to the book, as one undo step.
pub(crate) fn take_in(editor: &Editor, paths: &[PathBuf]) -> Result<(), String> {
    let edits = editor.workspace.take_in(paths).map_err(|error| error.to_string())?;
    let is_note = |file: &str| matches!(GameFolder::of(file), Some((GameFolder::Notes, _)));
    let notes = edits.iter().filter(|edit| is_note(edit.file())).count();
    let news = match (count(notes, "note"), edits.len() - notes) {
        _ if edits.is_empty() => "The book has all of these already.".into(),
        (notes, 0) => format!("Took in {notes}: see the problems."),
        (_, games) if games == edits.len() => {
            format!("Took in {}: see the Play menu.", count(games, "playthrough"))
        }
        (notes, games) => format!("Took in {notes} and {}.", count(games, "playthrough")),
    };
    editor.edit("Take in notes and playthroughs", edits);
    editor.tell(news);
    Ok(())
}
