//! Which names a scene can have.

use super::scene::Part;
use crate::files::{NameError, check_name};
use crate::gamebook::format::{Entry, Format, Link, Links, Target, Vocabulary};
use crate::text::is_blank;

/// In bytes, for a name that is made from a title.
const LONGEST: usize = 100;
const NAMELESS: &str = "passage";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneNameError {
    #[error("a scene's name cannot hold spaces, since spaces separate a link's targets")]
    Space,
    #[error(transparent)]
    File(#[from] NameError),
}

/// Whether a new scene can have this name on every system.
pub(crate) fn check_scene_name(name: &str) -> Result<(), SceneNameError> {
    if name.contains(is_blank) {
        return Err(SceneNameError::Space);
    }
    check_name(name)?;
    Ok(check_name(&Part::Text.file(name))?)
}

/// A target such as "always" would be read as the next link.
fn can_be_linked_to(scene: &str) -> bool {
    let link = Link { description: Some("On".into()), ..Link::always(Target::Scene(scene.into())) };
    let links: Links = vec![Entry::Good(link)];
    links.write("", &Vocabulary::default()).is_some()
}

/// The nearest name to these words that a scene can have.
pub(crate) fn scene_name_for(title: &str) -> String {
    let is_forbidden = |c: char| is_blank(c) || c.is_control() || "<>:\"/\\|?*;=".contains(c);
    let words = title.split(is_forbidden).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    let stem = stem[..stem.floor_char_boundary(LONGEST)].trim_matches('.');
    match stem {
        "" => NAMELESS.into(),
        _ if check_scene_name(stem).is_err() || !can_be_linked_to(stem) => {
            format!("{NAMELESS}-{stem}")
        }
        _ => stem.into(),
    }
}
