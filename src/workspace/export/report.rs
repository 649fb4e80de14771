//! The editor's report: one page on the state of a module of any kind.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crate::gamebook::solve::Options;
use crate::gamebook::wording::capitalised;
use crate::kind::saved_games::GameFolder;
use crate::play::playtest::{Control, ENDINGS, Playtest, RandomPlay};
use crate::problem::Problem;
use crate::publish::formats::escape;
use crate::text::{count, rough_percent};
use crate::workspace::Workspace;
use crate::workspace::analysis::Analysis;
use crate::workspace::playtests::PLAYTEST_NOTE;

const RUNS: u64 = 1000;
const SEED: u64 = 1;
/// Random players can wander long, so fewer of them play if this runs out.
const PLAYING_TIME: Duration = Duration::from_secs(5);
const MOST_ENDINGS: usize = 8;
const UNKNOWN: &str = "unknown";

struct Report<'a> {
    workspace: &'a Workspace,
    /// Only a gamebook has these two.
    analysis: Option<Analysis>,
    words: Option<Vec<usize>>,
    playtest: Playtest,
    places: Vec<String>,
}

pub(crate) fn write(workspace: &Workspace, cancel: &Arc<AtomicBool>) -> String {
    let options = Options { cancel: cancel.clone(), ..Options::default() };
    let (book, rules) = (workspace.book(), workspace.model().random_play());

    let report = Report {
        workspace,
        analysis: book.map(|book| Analysis::new(book, workspace.rules_version(), &options)),
        words: book.map(|book| book.scenes().iter().map(|s| s.word_count()).collect()),
        playtest: playtest(&*rules, cancel),
        places: rules.places().to_vec(),
    };
    let parts =
        [report.figures(), report.problems(), report.notes(), report.odds(), report.places()];
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: editor’s report</title>
<link rel="icon" href="data:,">
<style>
{styles}</style>
</head>
<body>
<header><h1>{title}</h1><p>Editor’s report</p></header>
{parts}</body>
</html>
"#,
        title = escape(&workspace.title()),
        styles = include_str!("report.css"),
        parts = parts.concat(),
    )
}

fn playtest(rules: &dyn RandomPlay, cancel: &AtomicBool) -> Playtest {
    let (control, started) = (Control::default(), Instant::now());
    thread::scope(|scope| {
        scope.spawn(|| {
            while !control.cancel.load(Relaxed) {
                thread::sleep(Duration::from_millis(10));
                let is_over = cancel.load(Relaxed) || started.elapsed() > PLAYING_TIME;
                control.cancel.fetch_or(is_over, Relaxed);
            }
        });
        let playtest = Playtest::run(rules, RUNS, SEED, &control);
        control.cancel.store(true, Relaxed);
        playtest
    })
}

fn paragraph(words: &str) -> String {
    format!("<p>{}</p>\n", escape(words))
}

/// The cells are markup already. With no rows, says `otherwise`.
fn table(head: &[&str], rows: impl Iterator<Item = Vec<String>>, otherwise: &str) -> String {
    let row = |cells: Vec<String>| format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"));
    match rows.map(row).collect::<String>() {
        rows if rows.is_empty() => paragraph(otherwise),
        rows => format!(
            "<div class=\"wide\"><table>\n<tr><th>{}</th></tr>\n{rows}</table></div>\n",
            head.join("</th><th>")
        ),
    }
}

impl Report<'_> {
    fn place(&self) -> String {
        capitalised(self.workspace.kind().place)
    }

    /// Playtesters' notes have a part of their own.
    fn all_problems(&self) -> impl Iterator<Item = &Problem> {
        let problems = self.workspace.problems().iter();
        problems.filter(|p| p.code != PLAYTEST_NOTE || self.workspace.note_of(p).is_none())
    }

    fn share(&self, runs: u64) -> String {
        chance_in_words(runs as f64 / self.playtest.runs.max(1) as f64)
    }

    fn best_chance(&self) -> Option<String> {
        let solution = &self.analysis.as_ref()?.solution;
        let (lower, upper) = (chance_in_words(solution.lower), chance_in_words(solution.upper));
        Some(if lower == upper {
            lower
        } else if let Some(estimate) = solution.estimate {
            format!("about {} (estimated)", chance_in_words(estimate.chance))
        } else if solution.lower <= 0.0 && solution.upper >= 1.0 {
            UNKNOWN.into()
        } else {
            format!("{lower} to {upper}")
        })
    }

    fn figures(&self) -> String {
        let open = || self.all_problems().filter(|p| p.dismissed.is_none());
        let errors = open().filter(|problem| problem.is_error()).count();
        let places = Some(self.workspace.model().outline().existing()).filter(|n| *n > 0);
        let words = self.words.as_ref().map(|words| words.iter().sum::<usize>());
        let figures = [
            (self.place() + "s", places.map(|n| n.to_string())),
            ("Words".into(), words.map(|n| n.to_string())),
            ("Errors".into(), Some(errors.to_string())),
            ("Warnings".into(), Some((open().count() - errors).to_string())),
            ("Best chance".into(), self.best_chance()),
        ];
        let figures = figures.into_iter().filter_map(|(name, figure)| {
            Some(format!("<div><dt>{name}</dt><dd>{}</dd></div>\n", figure?))
        });
        format!("<dl>\n{}</dl>\n", figures.collect::<String>())
    }

    fn problems(&self) -> String {
        let row = |problem: &Problem| {
            let severity = match problem.dismissed {
                Some(_) => "dismissed",
                None => problem.code.severity.name(),
            };
            let aside = problem.dismissed.as_ref().unwrap_or(&problem.hint);
            vec![
                format!(
                    "<b class=\"{severity}\">{severity}</b><small>{}</small>",
                    problem.code.name
                ),
                escape(&problem.place()),
                format!("{}<small>{}</small>", escape(&problem.message), escape(aside)),
            ]
        };
        let rows = self.all_problems().map(row);
        "<h2>Problems</h2>\n".to_owned()
            + &table(&["Kind", "Where", "Problem"], rows, "None was found.")
    }

    fn notes(&self) -> String {
        let notes = self.workspace.saved(GameFolder::Notes);
        let rows = notes.filter_map(|saved| saved.game.as_ref().ok()).map(|game| {
            let state = if game.closed { "closed" } else { "open" };
            [game.scene(), &game.by, &game.note, state].map(escape).into()
        });
        let head = [&*self.place(), "By", "Note", "State"];
        "<h2>Playtest notes</h2>\n".to_owned() + &table(&head, rows, "No playtester has left one.")
    }

    fn odds(&self) -> String {
        let outcomes = ENDINGS.iter().filter_map(|(outcome, name)| {
            let runs = Some(self.playtest.count(*outcome)).filter(|runs| *runs > 0)?;
            Some(format!("{} {name}", self.share(runs)))
        });
        let outcomes = format!(
            "Of {}, each picking evenly among the choices on offer: {}.",
            count(self.playtest.runs as usize, "random player"),
            outcomes.collect::<Vec<_>>().join(", ")
        );
        let rows = self.playtest.failures().take(MOST_ENDINGS).map(|ending| {
            let place = self.places.get(ending.place).map_or("", |name| name);
            vec![escape(place), ending.name().into(), self.share(ending.runs)]
        });
        let head = [&*self.place(), "How their games end there", "Players"];
        format!(
            "<h2>Odds</h2>\n{}<h3>Random play</h3>\n{}{}",
            self.best_play().unwrap_or_default(),
            paragraph(&outcomes),
            table(&head, rows, "None of them lost.")
        )
    }

    fn best_play(&self) -> Option<String> {
        let Analysis { program, solution, .. } = self.analysis.as_ref()?;
        let bounds =
            if solution.exact { "" } else { " The solver ran out of time, so these are bounds." };
        let chance = self.best_chance()?;
        if chance == UNKNOWN {
            return Some(paragraph("The solver ran out of time before it found any odds."));
        }
        let mut html = paragraph(&format!(
            "A player who knows the book and always chooses best wins {chance} of games.{bounds}"
        ));
        let names = |nodes: Vec<usize>| {
            let names = nodes.into_iter().map(|node| program.outline.name(node));
            names.collect::<Vec<_>>().join(", ")
        };
        let lists = [
            ("Every win needs", solution.needed_items.join(", ")),
            ("No play enters", names(solution.unreachable(program))),
            ("No play wins from", names(solution.doomed(program))),
        ];
        for (words, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            html += &paragraph(&format!("{words}: {list}."));
        }
        Some(format!("<h3>The best play</h3>\n{html}"))
    }

    /// A gamebook's places are the nodes of its outline, so one index serves for all.
    fn places(&self) -> String {
        let (place, model) = (self.place(), self.workspace.model());
        let mut head = vec![&*place, "Random players who come"];
        let mut html = format!("<h2>{place}s</h2>\n");
        let mut shown = self.places.len();
        if let Some(words) = &self.words {
            head.extend(["Chance to win from here", "Words", "Opening"]);
            shown = shown.min(words.len());
            let longest = words.iter().zip(&self.places).max_by_key(|(n, _)| **n);
            html.extend(longest.map(|(most, name)| {
                let mean = count(words.iter().sum::<usize>() / words.len(), "word");
                paragraph(&format!(
                    "A scene has {mean} on average. The longest, {name}, has {most}."
                ))
            }));
        }
        let visits = self.places.iter().zip(&self.playtest.visits);
        let rows = visits.take(shown).enumerate().map(|(node, (name, runs))| {
            let mut cells = vec![escape(name), self.share(*runs)];
            if let Some((analysis, words)) = self.analysis.as_ref().zip(self.words.as_ref()) {
                let chance = (analysis.solution.scenes.get(node)).and_then(|odds| odds.chance);
                cells.push(chance.map_or_else(|| "–".into(), chance_in_words));
                cells.push(words[node].to_string());
                cells.push(format!("<small>{}</small>", escape(&model.card(node).summary)));
            }
            cells
        });
        html + &table(&head, rows, "There are none yet.")
    }
}

fn chance_in_words(chance: f64) -> String {
    rough_percent(chance).replace('<', "under ").replace('>', "over ")
}
