//! Enemies and their figures: `WOLF SKILL 7 STAMINA 6`, a table of such, or `WOLF VIGOUR 9`.

use std::ops::Range;

use super::{Key, Passage, Stretch, TokenKind};

/// In tokens.
const LONGEST_NAME: usize = 8;
/// In tokens: how soon after a lone life figure its table of results must start.
const BEFORE_TABLE: usize = 40;
/// In tokens, as in "retirez 2 points de votre".
const BEFORE_STATISTIC: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct PrintedFoe {
    /// `None` when the text does not set one apart.
    pub name: Option<String>,
    pub skill: Option<i32>,
    pub life: i32,
    pub damage: Option<i32>,
    pub figures: Stretch,
    /// Whether its line has figures too that the player's sheet has no name for.
    pub has_others: bool,
    /// Where in the text its skill and its life stand.
    pub skill_bytes: Range<usize>,
    pub life_bytes: Range<usize>,
}

impl PrintedFoe {
    fn set(&mut self, column: Key, value: i32, bytes: Range<usize>) {
        match column {
            Key::Life => (self.life, self.life_bytes) = (value, bytes),
            Key::Attack => (self.skill, self.skill_bytes) = (Some(value), bytes),
            Key::Damage => self.damage = Some(value),
            _ => {}
        }
    }
}

pub(crate) fn foes(passage: &Passage) -> Vec<PrintedFoe> {
    let (mut foes, mut at) = (Vec::<PrintedFoe>::new(), 0);
    while at < passage.tokens.len() {
        if column(passage, at).is_some() {
            let free = foes.last().map_or(0, |foe| foe.figures.end);
            match in_line(passage, at, free) {
                Some(foe) => foes.push(foe),
                None => foes.extend(in_table(passage, at)),
            }
        }
        at = foes.last().map_or(0, |foe| foe.figures.end).max(at + 1);
    }
    foes
}

/// What the statistic named here is for, and where its name ends.
fn column(passage: &Passage, at: usize) -> Option<(Key, usize)> {
    let statistic = passage.quantity(at).filter(|(quantity, _)| quantity.is_statistic);
    let statistic =
        statistic.map(|(quantity, end)| (quantity.role.unwrap_or(Key::Statistics), end));
    statistic
        .or_else(|| Some((Key::Damage, passage.words_at(Key::Damage, at, passage.tokens.len())?)))
}

fn past_signs(passage: &Passage, at: usize) -> usize {
    (at..at + 3).find(|at| !passage.is(Key::Figures, *at)).unwrap_or(at + 3)
}

/// Tokens before `free` belong to another foe.
fn in_line(passage: &Passage, start: usize, free: usize) -> Option<PrintedFoe> {
    let (mut foe, mut at, mut seen) = (PrintedFoe::default(), start, Vec::new());
    while let Some((column, end)) = column(passage, at).filter(|(column, _)| !seen.contains(column))
        && let figure = past_signs(passage, end)
        && let Some(value) = passage.digits(figure)
    {
        foe.set(column, value, passage.bytes(figure..figure + 1));
        foe.figures = start..figure + 1;
        seen.push(column);
        at = past_signs(passage, figure + 1);
    }
    let is_other = |at: usize| {
        passage.kind(at) == Some(TokenKind::Word)
            && passage.is_capitalised(at)
            && passage.digits(at + 1).is_some()
            && !passage.tokens[at + 1].opens_line
    };
    // A name such as "Guard 2" opens its line.
    let is_before = |at: &usize| {
        *at > free
            && is_other(*at)
            && !passage.tokens[*at].opens_line
            && column(passage, *at).is_none()
    };
    let before = std::iter::successors(start.checked_sub(2), |at| at.checked_sub(2))
        .take_while(is_before)
        .last();
    let before =
        before.filter(|at| foe.skill.is_none() && (start - at > 2 || passage.is_sign(at - 1, ":")));
    foe.has_others = before.is_some();
    let name = name(passage, before.unwrap_or(start), free).filter(|_| foe.life > 0);
    let after = foe.figures.end..passage.tokens.len().min(foe.figures.end + BEFORE_TABLE);
    let has_table = || {
        // In "lose 3 VIGOUR; 6 to 12", the number opens the next row.
        let near = start.saturating_sub(BEFORE_STATISTIC)..start;
        let is_wound =
            [Key::PlayerWounds, Key::FoeWounds].iter().any(|key| passage.has(*key, near.clone()));
        let row = passage.find(Key::Rows, after.clone()).filter(|_| !is_wound);
        row.is_some_and(|row| passage.has(Key::FoeWounds, row.end..passage.tokens.len()))
    };
    let is_set_apart = name.clone().is_some_and(|name| passage.is_upper_case(name.end - 1));
    let name = name.or_else(|| wounded(passage, after.clone()).filter(|_| foe.skill.is_none()));
    foe.name = name.map(|name| spelt(passage, name));
    (foe.life > 0 && (foe.skill.is_some() || is_set_apart || has_table())).then_some(foe)
}

fn in_table(passage: &Passage, start: usize) -> Vec<PrintedFoe> {
    let headings = std::iter::successors(column(passage, start), |(_, end)| column(passage, *end));
    let (columns, ends): (Vec<Key>, Vec<usize>) = headings.take(LONGEST_NAME).unzip();
    if !columns.contains(&Key::Life) || !columns.contains(&Key::Attack) {
        return Vec::new();
    }
    let row = |start: usize| {
        let is_figures =
            |at: &usize| (*at..at + columns.len()).all(|at| passage.digits(at).is_some());
        let is_name = |at: &usize| !passage.is_sign(at - 1, ".,!?");
        let first = (start + 1..=start + LONGEST_NAME).take_while(is_name).find(is_figures)?;
        // A name may end in a number, as in "Guard 2".
        let first = first + usize::from(is_figures(&(first + 1)));
        let mut foe = PrintedFoe {
            name: Some(spelt(passage, start..first)),
            figures: first..first + columns.len(),
            ..PrintedFoe::default()
        };
        for (column, at) in columns.iter().zip(first..) {
            foe.set(*column, passage.digits(at)?, passage.bytes(at..at + 1));
        }
        (foe.life > 0).then_some(foe)
    };
    let first = ends.last().and_then(|end| row(*end));
    std::iter::successors(first, |foe| row(foe.figures.end)).collect()
}

/// The name before the figures: on their line, or alone on the line above.
fn name(passage: &Passage, figures: usize, free: usize) -> Option<Stretch> {
    let leads_on = |at: usize| {
        passage.is_sign(at, ":-(,")
            || (passage.is(Key::Figures, at)
                && passage.quote(at..at + 1).starts_with(char::is_lowercase))
    };
    let end = (free..figures).rfind(|at| !leads_on(*at))? + 1;
    let is_part = |at: usize| {
        !passage.is_sign(at, ".,:;!?…") && !matches!(passage.kind(at), Some(TokenKind::Link(_)))
    };
    let opens = |at: &usize| *at == free || passage.tokens[*at].opens_line || !is_part(at - 1);
    let start = (free..end).rfind(opens).filter(|_| is_part(end - 1))?;
    let is_ordinal = passage.kind(start) == Some(TokenKind::Word)
        && passage.quote(start..end).starts_with(char::is_numeric);
    if end - start <= LONGEST_NAME && (passage.is_capitalised(start) || is_ordinal) {
        return Some(start..end);
    }
    let first = (start..end).rev().take_while(|at| passage.is_upper_case(*at)).last()?;
    Some(first..end)
}

/// The name in a row such as "6 to 12: the Grey Wolf loses 3 points".
fn wounded(passage: &Passage, table: Stretch) -> Option<Stretch> {
    let end = passage.find(Key::FoeWounds, table.clone())?.start;
    let is_name = |at: &usize| passage.is_capitalised(*at) && !passage.is(Key::Common, *at);
    Some((table.start..end).rev().take_while(is_name).last()?..end)
}

/// "First Guard" for "First GUARD".
fn spelt(passage: &Passage, name: Stretch) -> String {
    // A lone letter, as in "Guard A", is no article.
    let is_shouted = |at| passage.is_upper_case(at) && passage.word(at).len() > 1;
    let ends_in_letter = passage.word(name.end - 1).len() == 1;
    let words = name.start..name.end - usize::from(ends_in_letter);
    if words.clone().any(is_shouted) {
        let letter = passage.quote(words.end..name.end);
        format!("{} {letter}", passage.title(words)).trim_end().into()
    } else {
        passage.one_line(name)
    }
}
