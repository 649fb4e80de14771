//! A story's flags and numbers as codewords and counters, and its plain code as events and conditions.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::gamebook::format::{Action, Change, Clause, Comparison};
use crate::gamebook::wording::capitalised;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is sound")
}

static VALUE_GIVEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\$([A-Za-z]\w*)\s*(?:to\b|=)\s*(true|false|[0-9]+)\b"));
/// Whatever could change a variable.
static CHANGED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\$(\w+)\s*(?:to\b|=[^=]|[-+*/%]=|\+\+|--)|(?:into\s+|bind\s+|unset\s+|["']|\+\+|--)\$(\w+)|variables(?:\(\))?\.(\w+)"#,
    )
});
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\$(\w+)\s*(?:(?:to\b|=)\s*(?:(?<own>it|\$\w+)\s*(?<by>[-+]))?|(?<step>[-+])=|(?<one>[-+])[-+])\s*(?<value>\w*)$",
    )
});
static TEST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(not\s|!)?\s*\$(\w+)(?:\s*(is not|[a-z]+|[<>=!]+)\s*(\w+))?$"));
static AND: LazyLock<Regex> = LazyLock::new(|| pattern(r"\sand\s|&&"));
static OR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\sor\s|\|\|"));

/// Names that a rule would read as something else.
const RESERVED: [&str; 12] =
    ["all", "die", "win", "find", "lose", "mark", "not", "item", "once", "else", "and", "or"];
const LARGEST: i32 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Flag,
    Number,
}

/// Those that only plain code changes, so that a condition on them can be trusted.
#[derive(Default)]
pub(super) struct Variables(BTreeMap<String, Sort>);

impl Variables {
    /// Those that are given a value of one sort, and whose name is not `taken`.
    pub(super) fn of<'a>(
        texts: impl Iterator<Item = &'a str>,
        taken: impl Fn(&str) -> bool,
    ) -> Self {
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for (_, [name, value]) in
            texts.flat_map(|text| VALUE_GIVEN.captures_iter(text)).map(|own| own.extract())
        {
            let sort = if value.starts_with(char::is_numeric) { Sort::Number } else { Sort::Flag };
            uses.entry(name.to_lowercase()).or_default().push((name, sort));
        }
        uses.retain(|name, all| {
            !RESERVED.contains(&&**name) && !taken(name) && all.iter().all(|own| *own == all[0])
        });
        Self(uses.into_values().map(|all| (all[0].0.into(), all[0].1)).collect())
    }

    /// Gives up those that this code could change, and says whether there were any.
    pub(super) fn give_up(&mut self, code: &str) -> bool {
        CHANGED
            .captures_iter(code)
            .filter(|own| self.0.remove(own.extract::<1>().1[0]).is_some())
            .count()
            > 0
    }

    pub(super) fn counters(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|(_, sort)| **sort == Sort::Number).map(|(name, _)| capitalised(name))
    }

    pub(super) fn actions(&self, code: &str) -> Option<Vec<Action>> {
        let action = |code: &str| {
            let found = ASSIGNMENT.captures(code)?;
            let (name, group) =
                (capitalised(&found[1]), |name| found.name(name).map(|own| own.as_str()));
            let sign = group("by").or(group("step")).or(group("one"));
            match (self.0.get(&found[1])?, sign, &found["value"]) {
                _ if group("own").is_some_and(|own| own != "it" && own[1..] != found[1]) => None,
                (Sort::Flag, None, "true") => Some(Action::Mark(name)),
                (Sort::Flag, None, "false") => Some(Action::Unmark(name)),
                (Sort::Flag, ..) => None,
                (Sort::Number, _, value) => {
                    let change = sign.map_or(Change::Set, |own| {
                        if own == "+" { Change::Add } else { Change::Subtract }
                    });
                    Some(Action::change(
                        &name,
                        change,
                        group("one").map_or_else(|| number(value), |_| Some(1))?,
                    ))
                }
            }
        };
        code.split([',', ';']).map(str::trim).filter(|own| !own.is_empty()).map(action).collect()
    }

    pub(super) fn clauses(&self, code: &str) -> Option<Vec<Clause>> {
        let tests = |joint: &Regex| {
            joint.split(code).map(|own| self.test(own.trim())).collect::<Option<Vec<_>>>()
        };
        if OR.is_match(code) { Some(vec![any(&tests(&OR)?)]) } else { tests(&AND) }
    }

    fn test(&self, code: &str) -> Option<Clause> {
        let found = TEST.captures(code)?;
        let (name, group) =
            (capitalised(&found[2]), |index| found.get(index).map(|own| own.as_str()));
        let (comparison, is_denied) = match group(3).unwrap_or("is") {
            "is" | "eq" | "==" | "===" => (Comparison::Exactly, false),
            "is not" | "isnot" | "neq" | "!=" | "!==" => (Comparison::Exactly, true),
            ">" | "gt" => (Comparison::Above, false),
            ">=" | "gte" => (Comparison::AtLeast, false),
            "<" | "lt" => (Comparison::Below, false),
            "<=" | "lte" => (Comparison::AtMost, false),
            _ => return None,
        };
        let clause = match (self.0.get(&found[2])?, group(4)) {
            (_, Some(_)) if group(1).is_some() => return None,
            (Sort::Flag, value @ (None | Some("true" | "false")))
                if comparison == Comparison::Exactly =>
            {
                Clause::Mark { word: name, set: value != Some("false") }
            }
            (Sort::Flag, _) => return None,
            (Sort::Number, None) => Clause::compare(&name, Comparison::Above, 0),
            (Sort::Number, Some(value)) => Clause::compare(&name, comparison, number(value)?),
        };
        if is_denied || group(1).is_some() { clause.denied().pop() } else { Some(clause) }
    }
}

fn number(text: &str) -> Option<i32> {
    text.parse().ok().filter(|own| *own <= LARGEST)
}

fn any(clauses: &[Clause]) -> Clause {
    Clause::any(clauses.iter().flat_map(Clause::alternatives).cloned().collect())
}

/// The clauses that hold just when those of one test do not all hold.
pub(super) fn denied(clauses: &[Clause]) -> Vec<Clause> {
    match clauses {
        [only] => only.denied(),
        _ => vec![any(&clauses.iter().flat_map(Clause::denied).collect::<Vec<_>>())],
    }
}

/// The variables that the code names.
pub(super) fn named(code: &str) -> impl Iterator<Item = &str> {
    code.split('$')
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}
