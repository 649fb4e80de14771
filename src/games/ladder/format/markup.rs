//! The control codes in messages and trivia.

use std::ops::Range;

use crate::play::{Ink, Screen};

pub(crate) const LONGEST_LINE: usize = 255;
pub(crate) const SCREEN_WIDTH: usize = 78;
/// A message that the game no longer uses.
pub(crate) const PLACEHOLDER: &str = "!";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `%` and the backtick are plain text.
    Trivia,
    Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Letter(char),
    Colour(Ink),
    Break,
    Hotkey,
    /// Parts the choices of a menu.
    Bar,
    /// A `%` code, for which the game puts a name or a number.
    Value,
    /// `@%c` or a backtick code, which shows nothing.
    Hidden,
}

/// What a message's `%` codes stand for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Filling<'a> {
    pub name: &'a str,
    pub number: i64,
}

/// The manual's order is that of DOS, but for green and blue.
pub(crate) fn colour(code: char) -> Option<Ink> {
    match code.to_digit(16).filter(|_| !code.is_ascii_uppercase())? {
        0 => None,
        1 => Some(Ink::Green),
        2 => Some(Ink::Blue),
        number => Some(Ink::ALL[number as usize]),
    }
}

/// The length of the `%` code that starts the text.
fn value_length(text: &str) -> usize {
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit() || "-+#.".contains(c));
    let ending = match rest.as_bytes() {
        [b'l' | b'h', b'd' | b'i' | b'u' | b'x' | b'f', ..] => 2,
        [letter, ..] if letter.is_ascii_alphabetic() || *letter == b'%' => 1,
        _ => return 1,
    };
    text.len() - rest.len() + ending
}

fn first_token(text: &str, dialect: Dialect) -> Option<(Token, usize)> {
    let mut letters = text.chars();
    let (first, second) = (letters.next()?, letters.next());
    let is_message = dialect == Dialect::Message;
    if let ('~', Some(ink)) = (first, second.and_then(colour)) {
        return Some((Token::Colour(ink), 2));
    }
    Some(match (first, second) {
        ('\\', Some('r' | 'n')) => (Token::Break, 2),
        ('^', _) => (Token::Hotkey, 1),
        ('|', _) => (Token::Bar, 1),
        ('@', _) if is_message && text.starts_with("@%c") => (Token::Hidden, 3),
        ('%', _) if is_message => (Token::Value, value_length(text)),
        ('`', next) if is_message => {
            let is_paired = next.is_some_and(|next| next.is_ascii_alphanumeric());
            (Token::Hidden, 1 + usize::from(is_paired))
        }
        _ => (Token::Letter(first), first.len_utf8()),
    })
}

pub(crate) fn tokens(line: &str, dialect: Dialect) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (token, length) = first_token(&line[at..], dialect)?;
        at += length;
        Some((token, at - length..at))
    })
}

/// The codes that the manual forbids to touch, in order.
pub(crate) fn fixed_codes(line: &str) -> Vec<&str> {
    let fixed = tokens(line, Dialect::Message).filter(|(token, _)| token.is_fixed());
    fixed.map(|(_, range)| &line[range]).collect()
}

impl Token {
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Value | Self::Hidden)
    }
}

/// The most letters on one line of the screen. Each choice of a menu has a line to itself.
pub(crate) fn width(line: &str, dialect: Dialect) -> usize {
    let widths = tokens(line, dialect).scan(0, |width, (token, _)| {
        match token {
            Token::Letter(_) => *width += 1,
            Token::Break | Token::Bar => *width = 0,
            _ => {}
        }
        Some(*width)
    });
    widths.max().unwrap_or(0)
}

/// The letter after the first `^`, in lower case.
pub(crate) fn hotkey(choice: &str, dialect: Dialect) -> Option<char> {
    let mut rest = tokens(choice, dialect).skip_while(|(token, _)| *token != Token::Hotkey);
    rest.find_map(|(token, _)| match token {
        Token::Letter(letter) => letter.to_lowercase().next(),
        _ => None,
    })
}

/// The line as the player sees it. With no filling, `%` codes show as themselves.
pub(crate) fn render(line: &str, dialect: Dialect, filling: Option<Filling>) -> Screen {
    let (mut screen, mut ink, mut is_hot) = (Screen::default(), Ink::Grey, false);
    for (token, range) in tokens(line, dialect) {
        match (token, filling) {
            (Token::Letter(letter), _) => {
                let (ink, paper) = match std::mem::take(&mut is_hot) {
                    true => (Ink::Yellow, Ink::Blue),
                    false => (ink, Ink::Black),
                };
                screen.write(letter.encode_utf8(&mut [0; 4]), ink, paper);
            }
            (Token::Colour(own), _) => ink = own,
            (Token::Break | Token::Bar, _) => screen.write("\n", ink, Ink::Black),
            (Token::Hotkey, _) => is_hot = true,
            (Token::Value, None) => screen.write(&line[range], Ink::Black, Ink::Grey),
            (Token::Value, Some(filling)) => {
                screen.write(&filling.text(&line[range]), ink, Ink::Black);
            }
            (Token::Hidden, _) => {}
        }
    }
    screen
}

/// The words alone, on one line.
pub(crate) fn plain(line: &str, dialect: Dialect, filling: Option<Filling>) -> String {
    crate::text::squeeze(&render(line, dialect, filling).text())
}

impl Filling<'_> {
    fn text(self, code: &str) -> String {
        match code.chars().last() {
            Some('s') => self.name.into(),
            Some('%') => "%".into(),
            Some('c' | 'p') => String::new(),
            _ => self.number.to_string(),
        }
    }
}
