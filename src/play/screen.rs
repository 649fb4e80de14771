//! Text in the sixteen colours of DOS, for grids, previews and coloured narration.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ink {
    Black,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    #[default]
    Grey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
}

impl Ink {
    /// In the order of their numbers in DOS.
    pub(crate) const ALL: [Self; 16] = [
        Self::Black,
        Self::Blue,
        Self::Green,
        Self::Cyan,
        Self::Red,
        Self::Magenta,
        Self::Brown,
        Self::Grey,
        Self::DarkGrey,
        Self::LightBlue,
        Self::LightGreen,
        Self::LightCyan,
        Self::LightRed,
        Self::LightMagenta,
        Self::Yellow,
        Self::White,
    ];

    pub(crate) const NAMES: [&str; 16] = [
        "black",
        "blue",
        "green",
        "cyan",
        "red",
        "magenta",
        "brown",
        "grey",
        "dark grey",
        "light blue",
        "light green",
        "light cyan",
        "light red",
        "light magenta",
        "yellow",
        "white",
    ];

    pub(crate) fn rgb(self) -> [u8; 3] {
        let level = |bit: u8| (self as u8 >> bit & 1) * 0xAA + (self as u8 >> 3) * 0x55;
        match self {
            Self::Brown => [0xAA, 0x55, 0],
            _ => [level(2), level(1), level(0)],
        }
    }

    /// Its number in a terminal's palette, which swaps red and blue. Swapping again undoes it.
    pub(crate) fn ansi(self) -> u8 {
        let number = self as u8;
        number & 0b1010 | (number & 1) << 2 | number >> 2 & 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub ink: Ink,
    pub paper: Ink,
}

impl Glyph {
    pub(crate) const BLANK: Self = Self::new(' ', Ink::Grey);

    /// On black.
    pub(crate) const fn new(symbol: char, ink: Ink) -> Self {
        let paper = Ink::Black;
        Self { symbol, ink, paper }
    }

    #[must_use]
    pub(crate) const fn on(self, paper: Ink) -> Self {
        Self { paper, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screen {
    pub rows: Vec<Vec<Glyph>>,
    pub layout: ScreenLayout,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScreenLayout {
    /// Lines that may wrap.
    #[default]
    Prose,
    /// Rows and columns that must stay as they are.
    Picture,
    /// A map, whose cells are square.
    Map,
}

impl Screen {
    /// Adds to the last row. A line break starts a new one.
    pub(crate) fn write(&mut self, text: &str, ink: Ink, paper: Ink) {
        for (index, line) in text.split('\n').enumerate() {
            let mut row = match index {
                0 => self.rows.pop().unwrap_or_default(),
                _ => Vec::new(),
            };
            row.extend(line.chars().map(|symbol| Glyph { symbol, ink, paper }));
            self.rows.push(row);
        }
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Without its colours.
    pub fn text(&self) -> String {
        let line = |row: &Vec<Glyph>| row.iter().map(|glyph| glyph.symbol).collect::<String>();
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
