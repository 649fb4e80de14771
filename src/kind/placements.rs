//! `turnto.layout`: where the user has put cards on the map, and their tags. One line a
//! scene, in natural order, so that git can merge it.

use std::collections::BTreeMap;

use super::{Chapters, Outline};
use crate::files::Files;
use crate::graph::{Cards, Layout, Point};
use crate::text::{Edit, Piece, fold, lines, natural_order, rewrite, squeeze};

pub(crate) const FILE: &str = crate::files::LAYOUT;
const HEADER: &str = "format 1";
const FARTHEST: i32 = 10_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub scene: String,
    /// The card's centre, if the user placed it.
    pub at: Option<(i32, i32)>,
    /// No tag holds a comma.
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placements {
    /// By folded name.
    scenes: BTreeMap<String, Placement>,
    /// The name of each tag's colour.
    pub colours: BTreeMap<String, String>,
    /// Lines that this version does not know are kept.
    unknown: Vec<String>,
}

impl Placement {
    fn parse(line: &str) -> Option<Self> {
        let (head, tags) = line.split_once(" tagged ").unwrap_or((line, ""));
        let coordinate =
            |text: &str| text.parse().ok().filter(|n: &i32| (-FARTHEST..=FARTHEST).contains(n));
        let (scene, at) = match *head.split(' ').collect::<Vec<_>>() {
            ["scene", scene] => (scene, None),
            ["scene", scene, "at", x, y] => (scene, Some((coordinate(x)?, coordinate(y)?))),
            _ => return None,
        };
        let tags = tags.split(',').map(squeeze).filter(|tag| !tag.is_empty()).collect();
        Some(Self { scene: scene.into(), at, tags })
    }

    fn line(&self) -> Option<String> {
        let at = self.at.map(|(x, y)| format!(" at {x} {y}")).unwrap_or_default();
        let tags = if self.tags.is_empty() {
            String::new()
        } else {
            format!(" tagged {}", self.tags.join(", "))
        };
        (!at.is_empty() || !tags.is_empty()).then(|| format!("scene {}{at}{tags}", self.scene))
    }
}

impl Placements {
    pub(crate) fn read(files: &Files) -> Self {
        let mut placements = Self::default();
        for line in lines(files.text(FILE)).map(|line| squeeze(line.text)) {
            if let Some(placement) = Placement::parse(&line) {
                placements.scenes.insert(fold(&placement.scene).into_owned(), placement);
            } else if let Some((tag, colour)) =
                line.strip_prefix("tag ").and_then(|rest| rest.rsplit_once(" is "))
            {
                placements.colours.insert(tag.into(), colour.into());
            } else if line != HEADER {
                placements.unknown.push(line);
            }
        }
        placements
    }

    pub fn get(&self, scene: &str) -> Option<&Placement> {
        self.scenes.get(&*fold(scene))
    }

    pub(crate) fn entry(&mut self, scene: &str) -> &mut Placement {
        let blank = || Placement { scene: scene.into(), ..Placement::default() };
        self.scenes.entry(fold(scene).into_owned()).or_insert_with(blank)
    }

    pub(crate) fn remove(&mut self, scene: &str) -> Option<Placement> {
        self.scenes.remove(&*fold(scene))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Placement> {
        self.scenes.values()
    }

    /// Where the user has put each node.
    pub(crate) fn points(&self, outline: &Outline) -> Vec<Option<Point>> {
        let mut placed = vec![None; outline.graph.len()];
        for placement in self.iter() {
            if let Some((node, (x, y))) = outline.find(&placement.scene).zip(placement.at) {
                let (x, y) = (x as f32, y as f32);
                placed[node] = Some(Point { x, y });
            }
        }
        placed
    }

    /// The map as it is when the module has just been opened.
    pub(crate) fn lay_out(&self, outline: &Outline, chapters: &Chapters) -> Layout {
        let mut layout = chapters.lay_out(outline);
        layout.centres = Cards::default().settle(&layout.centres, &self.points(outline));
        layout
    }

    /// The edit that makes the file say this. With nothing to say, there is no file.
    pub(crate) fn store(&self, files: &Files) -> Edit {
        let mut scenes: Vec<_> = self.iter().collect();
        scenes.sort_by(|a, b| natural_order(&a.scene, &b.scene));
        let colours = self.colours.iter().map(|(tag, colour)| format!("tag {tag} is {colour}"));
        let body = self
            .unknown
            .iter()
            .cloned()
            .chain(colours)
            .chain(scenes.into_iter().filter_map(Placement::line));
        let mut new: Vec<Piece> = body.map(Piece::line).collect();
        if new.is_empty() {
            return Edit::Delete { file: FILE.into() };
        }
        if !self.unknown.iter().any(|line| line.starts_with("format ")) {
            new.insert(0, Piece::line(HEADER));
        }
        let text = files.text(FILE);
        let (spans, old): (Vec<_>, Vec<_>) =
            lines(text).map(|line| (line.span, Piece::line(squeeze(line.text)))).unzip();
        Edit::write(FILE, rewrite(text, &spans, &old, &new))
    }
}
