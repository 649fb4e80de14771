//! `.ANS` screens: text with the escape sequences of DOS's ANSI driver.

use crate::play::{Glyph, Ink, Screen, ScreenLayout};

const COLUMNS: usize = 80;
const MOST_ROWS: usize = 500;
const ESCAPE: char = '\x1b';
/// What follows it is a record of the artist's, and no part of the picture.
const END_OF_FILE: char = '\x1a';
/// What a PC shows for the first 32 codes.
const LOW_SYMBOLS: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

#[derive(Clone, Copy)]
struct Pen {
    ink: Ink,
    paper: Ink,
    is_bright: bool,
    is_reversed: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self { ink: Ink::Grey, paper: Ink::Black, is_bright: false, is_reversed: false }
    }
}

#[derive(Default)]
struct Terminal {
    rows: Vec<Vec<Glyph>>,
    /// Column and row. The column is past the edge once a row has been filled.
    cursor: (usize, usize),
    saved: (usize, usize),
    pen: Pen,
}

/// The text as a form shows it, with `\e` for the escape, which has no key and no shape.
pub(crate) fn to_typed(text: &str) -> String {
    text.replace("\x1b[", "\\e[")
}

pub(crate) fn from_typed(text: &str) -> String {
    text.replace("\\e[", "\x1b[")
}

pub(crate) fn render(text: &str) -> Screen {
    let mut terminal = Terminal::default();
    let mut letters = text.chars().take_while(|&c| c != END_OF_FILE).peekable();
    while let Some(letter) = letters.next() {
        if letter == ESCAPE && letters.next_if_eq(&'[').is_some() {
            let is_parameter = |c: &char| ('0'..='?').contains(c);
            let parameters: String = std::iter::from_fn(|| letters.next_if(is_parameter)).collect();
            let numbers: Vec<_> = parameters.split(';').map(|n| n.parse().unwrap_or(0)).collect();
            terminal.obey(letters.next().unwrap_or_default(), &numbers);
        } else {
            terminal.print(letter);
        }
    }
    Screen { rows: terminal.rows, layout: ScreenLayout::Picture }
}

impl Pen {
    fn set(&mut self, code: usize) {
        let ink = |number: usize| Ink::ALL[usize::from(Ink::ALL[number].ansi())];
        match code {
            0 => *self = Self::default(),
            1 | 22 => self.is_bright = code == 1,
            7 | 27 => self.is_reversed = code == 7,
            30..=37 => self.ink = ink(code - 30),
            39 => self.ink = Ink::Grey,
            40..=47 => self.paper = ink(code - 40),
            49 => self.paper = Ink::Black,
            90..=97 => self.ink = ink(code - 90 + 8),
            _ => {}
        }
    }

    fn glyph(self, symbol: char) -> Glyph {
        let ink = Ink::ALL[self.ink as usize | usize::from(self.is_bright) << 3];
        match self.is_reversed {
            true => Glyph::new(symbol, self.paper).on(ink),
            false => Glyph::new(symbol, ink).on(self.paper),
        }
    }
}

impl Terminal {
    fn print(&mut self, letter: char) {
        let (column, row) = self.cursor;
        match letter {
            '\n' => self.cursor = (0, row + 1),
            '\t' => self.cursor.0 = (column / 8 * 8 + 8).min(COLUMNS - 1),
            '\x07' | ESCAPE => {}
            _ => self.put(LOW_SYMBOLS.chars().nth(letter as usize).unwrap_or(letter)),
        }
    }

    fn put(&mut self, symbol: char) {
        if self.cursor.0 >= COLUMNS {
            self.cursor = (0, self.cursor.1 + 1);
        }
        let (column, row) = self.cursor;
        self.cursor.0 += 1;
        if row < MOST_ROWS {
            self.rows.resize(self.rows.len().max(row + 1), Vec::new());
            let cells = &mut self.rows[row];
            cells.resize(cells.len().max(column + 1), Glyph::BLANK);
            cells[column] = self.pen.glyph(symbol);
        }
    }

    fn obey(&mut self, command: char, numbers: &[usize]) {
        let count = |index| numbers.get(index).map_or(1, |n: &usize| (*n).clamp(1, MOST_ROWS));
        let (column, row) = self.cursor;
        match command {
            'm' => numbers.iter().for_each(|&code| self.pen.set(code)),
            'A' => self.cursor.1 = row.saturating_sub(count(0)),
            'B' => self.cursor.1 = row + count(0),
            'C' => self.cursor.0 = (column + count(0)).min(COLUMNS - 1),
            'D' => self.cursor.0 = column.saturating_sub(count(0)),
            'H' | 'f' => self.cursor = (count(1).min(COLUMNS) - 1, count(0) - 1),
            'J' if numbers == [2] => (self.rows, self.cursor) = Default::default(),
            'K' => self.rows.get_mut(row).into_iter().for_each(|cells| cells.truncate(column)),
            's' => self.saved = self.cursor,
            'u' => self.cursor = self.saved,
            _ => {}
        }
    }
}
