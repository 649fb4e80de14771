//! How hard a module is, as simulated players find it.

use std::sync::Arc;

use super::playtest::Control;

pub trait Balance: Send + Sync {
    /// Takes a second or two, and gives the same chart every time. Stops early when cancelled.
    fn measure(&self, control: &Control) -> Chart;

    /// The same at each of the module's difficulties, by name, if it has several.
    fn difficulties(&self) -> Vec<(String, Arc<dyn Balance>)> {
        Vec::new()
    }
}

/// Percentages by level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    /// What the axes measure.
    pub across: &'static str,
    pub up: &'static str,
    pub series: Vec<Series>,
    /// What deserves the author's attention, such as a level that nobody survives.
    pub findings: Vec<String>,
    /// How many games were played, and in what manner.
    pub method: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    pub name: String,
    /// A level and a percentage.
    pub points: Vec<(i64, f64)>,
}
