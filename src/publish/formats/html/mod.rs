//! One web page that needs no network. Without its script it is still the whole book, linked.

use super::escape;
use super::markup::{Markup, SCREEN_STYLES};
use crate::publish::document::{Block, Field, Labels, Page, Publication, Purpose};

const MOST_DICE: usize = 4;

fn address(section: &str) -> String {
    format!("#s{section}")
}

pub(crate) fn write(book: &Publication) -> String {
    let markup = Markup::self_contained(book, Some(address));
    let sections = book.sections.iter().map(|section| {
        let (number, blocks) = (&section.heading, &section.blocks);
        let body = markup.chapter(number, blocks);
        format!("<section id=\"s{number}\" tabindex=\"-1\">\n{body}</section>\n")
    });
    format!(
        r##"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{SCREEN_STYLES}{styles}</style>
</head>
<body data-book="{id}">
<header><a href="#cover">{title}</a>{rules}</header>
<main>
{cover}{front}{sections}{back}</main>
{tools}<script>
{script}</script>
</body>
</html>
"##,
        language = book.language,
        title = escape(&book.title),
        styles = include_str!("reader.css"),
        id = book.id,
        cover = cover(&markup),
        rules = book.rules().map(|page| link(page, "")).unwrap_or_default(),
        front = pages(&markup, &book.front),
        back = pages(&markup, &book.back),
        sections = sections.collect::<String>(),
        tools = tools(book),
        script = include_str!("reader.js"),
    )
}

/// The sheet is among the tools, and the copyright and the dedication stand under the title.
fn is_section(page: &&Page) -> bool {
    page.purpose.shows_heading() && page.purpose != Purpose::Sheet
}

fn link(page: &Page, attributes: &str) -> String {
    format!("<a{attributes} href=\"#{}\">{}</a>", page.id, escape(&page.chapter.heading))
}

fn pages(markup: &Markup, pages: &[Page]) -> String {
    let section = |page: &Page| {
        format!("<section id=\"{}\" tabindex=\"-1\">\n{}</section>\n", page.id, markup.page(page))
    };
    pages.iter().filter(is_section).map(section).collect()
}

fn cover(markup: &Markup) -> String {
    let (book, labels) = (markup.book, &markup.book.labels);
    let leads_on = |page: &&Page| {
        page.chapter
            .blocks
            .iter()
            .any(|own| matches!(own, Block::Paragraph(_, text) if text.links().next().is_some()))
    };
    let opening =
        book.front.iter().filter(|page| page.purpose == Purpose::Introduction).find(leads_on);
    format!(
        r##"<section id="cover" class="cover" tabindex="-1">
{title}<nav>
<a id="resume" class="button" href="#cover" hidden>{resume} <span></span></a>
<a id="begin" class="button" href="{start}">{begin}</a>
{pages}</nav>
{notices}</section>
"##,
        title = markup.cover().unwrap_or_default() + &markup.title_page(),
        resume = escape(&labels.resume),
        start = opening.map_or_else(|| address(&book.start), |page| format!("#{}", page.id)),
        begin = escape(&labels.begin),
        pages = book
            .pages()
            .filter(is_section)
            .map(|page| link(page, " class=\"button\"") + "\n")
            .collect::<String>(),
        notices = book
            .pages()
            .filter(|page| !page.purpose.shows_heading())
            .map(|page| markup.page(page))
            .collect::<String>(),
    )
}

fn tools(Publication { labels, sheet, .. }: &Publication) -> String {
    let numbers = sheet.numbers.iter().map(|field| number(field, labels));
    let rolls = (1..=MOST_DICE).map(|dice| {
        let name = escape(&labels.dice);
        format!("<button data-dice=\"{dice}\" aria-label=\"{name}: {dice}\">{dice}</button>")
    });
    format!(
        r#"<footer>
<aside id="sheet" aria-label="{heading}" hidden>
<h2>{heading}</h2>
<div class="numbers">
{numbers}</div>
{lists}<button id="restart" data-question="{question}">{restart}</button>
</aside>
<aside id="dice" aria-label="{dice}" hidden><output aria-live="polite"></output><div>{rolls}</div></aside>
<nav>
<button id="back">{back}</button>
<form><input id="number" inputmode="numeric" enterkeyhint="go" autocomplete="off" placeholder="{go_to}" aria-label="{go_to}" data-missing="{missing}"></form>
<button id="roll" aria-controls="dice" aria-expanded="false">{dice}</button>
<button id="open-sheet" aria-controls="sheet" aria-expanded="false">{sheet}</button>
</nav>
</footer>
"#,
        heading = escape(&sheet.heading),
        numbers = numbers.collect::<String>(),
        lists = sheet.lists.iter().map(list).collect::<String>(),
        question = escape(&labels.restart_question),
        restart = escape(&labels.restart),
        dice = escape(&labels.dice),
        rolls = rolls.collect::<String>(),
        back = escape(&labels.back),
        go_to = escape(&labels.go_to),
        missing = escape(&labels.no_such_section),
        sheet = escape(&labels.sheet),
    )
}

fn number(field: &Field, labels: &Labels) -> String {
    let [label, dice, start] = [&field.label, &field.dice, &field.start].map(|text| escape(text));
    let initial = if dice.is_empty() {
        String::new()
    } else {
        let word = escape(&labels.initial);
        format!(
            r#"<label class="initial">{word} <input type="number" name="initial:{label}" aria-label="{label}: {word}" placeholder="{dice}"></label>"#
        )
    };
    format!(
        r#"<div><label>{label} <input type="number" name="number:{label}" value="{start}"></label>{initial}</div>
"#
    )
}

fn list(field: &Field) -> String {
    let (label, start) = (escape(&field.label), escape(&field.start));
    format!(
        "<label>{label} <textarea name=\"list:{label}\" rows=\"3\">{start}</textarea></label>\n"
    )
}
