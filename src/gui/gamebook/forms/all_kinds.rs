//! Menus of the kinds of a rule, which cannot leave one out.

/// Gives an enum its labels and the list of all its values, from one table. The `match` makes a
/// missing value a compile error.
macro_rules! menu_of {
    ($name:ident { $($variant:ident $(($($value:tt)*))? => $label:literal,)* }) => {
        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant $(($($value)*))?),*];

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$variant $(($($value)*))? => $label,)* }
            }
        }
    };
}
