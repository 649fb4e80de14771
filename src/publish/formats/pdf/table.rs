//! Tables as strips.

use super::compose::{BOLD, Composer, PLAIN};
use super::lines::{Align, Setting};
use super::strip::{Area, BLACK, Ink, Strip, TINT, held};
use crate::publish::document::Table;

/// A table with more rows is turned on its side, if it fits so, to leave less of a page empty.
const MOST_UPRIGHT_ROWS: usize = 5;

/// A table's cells as they are to stand on the page.
struct Grid<'a> {
    rows: Vec<Vec<(&'a str, Setting)>>,
    /// At each side of a cell's text.
    padding: f32,
    least_width: f32,
}

impl Composer<'_> {
    pub(crate) fn table(&mut self, table: &Table) -> Vec<Strip> {
        let (em, room) = (self.frame.em, self.frame.width);
        let upright = Grid { rows: self.cells(table), padding: em * 0.9, least_width: em * 4.5 };
        if table.head.is_empty() {
            // A foe's name stays with the rules for fighting it.
            return held(self.rows(&upright, false));
        }
        let column = |index: usize| {
            let cells = upright.rows.iter().filter_map(|row| row.get(index).copied());
            let mut cells: Vec<_> = cells.collect();
            if let Some((_, label)) = cells.first_mut() {
                label.align = Align::Left;
            }
            cells
        };
        let turned = Grid {
            rows: (0..table.columns()).map(column).collect(),
            padding: em * 0.4,
            least_width: em * 2.1,
        };
        let fits = self.widths(&turned).iter().sum::<f32>() <= room;
        if fits && table.rows.len() > MOST_UPRIGHT_ROWS {
            self.rows(&turned, true)
        } else {
            self.rows(&upright, true)
        }
    }

    fn cells<'t>(&self, table: &'t Table) -> Vec<Vec<(&'t str, Setting)>> {
        let setting = |row, column| match (table.is_label(row, column), table.head.is_empty()) {
            (true, true) => self.setting(BOLD, 0.95, Align::Left),
            (true, false) => self.setting(BOLD, 0.88, Align::Centre),
            (false, _) => self.setting(PLAIN, 0.95, Align::Centre),
        };
        let cells = |(row, cells): (usize, &'t Vec<String>)| {
            let cells = cells.iter().enumerate();
            cells.map(|(column, cell)| (&**cell, setting(row, column))).collect()
        };
        table.all_rows().enumerate().map(cells).collect()
    }

    /// What each column needs to hold its text unbroken.
    fn widths(&mut self, grid: &Grid) -> Vec<f32> {
        let columns = grid.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![grid.least_width; columns];
        for row in &grid.rows {
            for ((text, setting), width) in row.iter().zip(&mut widths) {
                *width = width.max(self.fonts.measure(text, *setting) + 2.0 * grid.padding);
            }
        }
        widths
    }

    /// The widths, with the widest made narrower until they all fit.
    fn fitted_widths(&mut self, grid: &Grid) -> Vec<f32> {
        let (widths, mut most) = (self.widths(grid), self.frame.width);
        while widths.iter().map(|width| width.min(most)).sum::<f32>() > self.frame.width {
            most *= 0.97;
        }
        widths.into_iter().map(|width| width.min(most)).collect()
    }

    /// Either ruled, with a head and stripes, or one tinted panel.
    fn rows(&mut self, grid: &Grid, is_ruled: bool) -> Vec<Strip> {
        let (widths, em) = (self.fitted_widths(grid), self.frame.em);
        let total: f32 = widths.iter().sum();
        let (left, air) = ((self.frame.width - total) / 2.0, em * 0.2);
        let rule = |y, thickness| (Area::new(left, y, total, thickness), Ink::Fill(BLACK));
        let mut strips = Vec::new();
        for (index, row) in grid.rows.iter().enumerate() {
            let (mut strip, mut x) = (Strip::default(), left);
            let largest = row.iter().map(|(_, s)| s.size).fold(0.0, f32::max);
            for ((text, setting), width) in row.iter().zip(&widths) {
                let lines = (self.fonts).set(&(*text).into(), *setting, width - 2.0 * grid.padding);
                // Smaller type sinks to the same baseline.
                let top = air + largest - setting.size;
                let height = top + strip.lay(lines, x + grid.padding, top) + air;
                (strip.height, x) = (strip.height.max(height), x + width);
            }
            let (is_first, is_last) = (index == 0, index + 1 == grid.rows.len());
            if !is_ruled || !is_first && index % 2 == 0 {
                let band = Area::new(left, 0.0, total, strip.height);
                strip.marks.insert(0, (band, Ink::Fill(TINT)));
            }
            if is_ruled && is_first {
                (strip.marks).extend([rule(0.0, 0.7), rule(strip.height - 0.35, 0.35)]);
            }
            (strip.marks).extend((is_ruled && is_last).then(|| rule(strip.height, 0.7)));
            strip.holds_next = !is_last;
            strips.push(strip);
        }
        strips
    }
}
