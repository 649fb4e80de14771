//! A fight's odds, for its form.

use egui::{Label, RichText, Ui};

use crate::gamebook::engine::FightOdds;
use crate::gamebook::engine::program::Program;
use crate::gamebook::format::Purpose;
use crate::gui::background::job;
use crate::gui::editor::Editor;
use crate::gui::theme::colours;
use crate::gui::widgets::{self, icon};
use crate::text::rough_percent;
use crate::workspace::{Job, RulesVersion};

#[derive(Default)]
pub(crate) struct FightForecast {
    asked: Option<(RulesVersion, usize)>,
    working: Option<Job<Option<FightOdds>>>,
    /// The last odds stay in view while the next are worked out.
    known: Option<Option<FightOdds>>,
}

impl FightForecast {
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let node = editor.page.scene().and_then(|scene| editor.outline().find(scene));
        let Some((book, node)) = editor.workspace.book().zip(node) else {
            return;
        };
        if let Some(result) = Job::finish(&mut self.working) {
            self.known = Some(result.unwrap_or(None));
        }
        self.known.take_if(|_| self.asked.is_some_and(|(_, asked)| asked != node));
        let wanted = Some((editor.workspace.rules_version(), node));
        if self.asked != wanted && self.working.is_none() {
            let book = book.clone();
            (self.asked, self.working) =
                (wanted, job(ui.ctx(), move |_| Program::new(&book).fight_odds(node as u32)));
        }
        let life = book.player().name_of(Purpose::Life).unwrap_or_default();
        let text = match self.known {
            None => "Working out the odds…".into(),
            Some(None) => "The odds of this fight cannot be counted.".into(),
            Some(Some(odds)) => format!(
                "Won {} of the time, for {:.1} of {} {life}",
                rough_percent(odds.win),
                odds.loss,
                odds.life
            ),
        };
        let label = Label::new(
            RichText::new(format!("{}  {text}", icon::CHART_BAR))
                .color(colours(ui).accent)
                .size(12.5),
        );
        widgets::named(ui.add(label.truncate()), &text)
            .on_hover_text("For a new character with average dice and the starting gear, who always attacks and uses no Luck. The loss is the average over wins and defeats.");
    }
}
