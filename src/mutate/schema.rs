//! One source that can act as the reference or as any of its mutants.

use super::dialect::Dialect;
use super::find::find_sites;
use super::site::{Family, Site, SiteKind};
use crate::execute::language::parse;
use crate::wording::beginning;
use std::ops::Range;

/// Beyond this, an even share of the changes is kept.
const MOST_MUTANTS: usize = 400;
const LONGEST_PART_NAMED: usize = 48;

pub struct Schema {
    source: String,
    dialect: Dialect,
    sites: Vec<Site>,
    /// Where a runtime that comes first is put.
    start: usize,
}

#[derive(Clone, Debug)]
pub struct Mutant {
    pub site: usize,
    /// Its place among the site's changes.
    pub change: usize,
    pub line: usize,
    pub family: &'static str,
    /// Like "`a <= b` for `a < b` on line 7".
    pub name: String,
    /// The lines that it changes, before and after.
    pub before: String,
    pub after: String,
    /// It differs from the reference only where its site's count is at least this.
    pub least_count: u32,
    /// Whether it is of a kind that small inputs may all miss.
    pub needs_large_values: bool,
}

/// The schema's text, and which bytes of it each site and each change has become.
#[derive(Default)]
struct Written {
    text: String,
    sites: Vec<(usize, Range<usize>)>,
    changes: Vec<(usize, usize, Range<usize>)>,
}

impl Schema {
    /// `None` if the source cannot be parsed.
    pub fn new(source: &str, dialect: Dialect) -> Option<Self> {
        let tree = parse(source, &dialect.grammar())?;
        let root = tree.root_node();
        let mut sites = find_sites(source, root, dialect);

        let stride = sites.iter().map(|site| site.changes.len()).sum::<usize>().div_ceil(MOST_MUTANTS).max(1);
        let mut numbers = 0..;
        for site in sites.iter_mut().filter(|site| !site.kind.is_width()) {
            site.changes.retain(|_| numbers.next().is_some_and(|number: usize| number.is_multiple_of(stride)));
        }
        sites.retain(Site::has_a_use);

        let must_come_first = |kind: &str| matches!(kind, "future_import_statement" | "hash_bang_line");
        let last_of_those = root.children(&mut root.walk()).filter(|node| must_come_first(node.kind())).last();
        Some(Self { source: source.to_owned(), dialect, sites, start: last_of_those.map_or(0, |node| node.end_byte()) })
    }

    /// The kind and the line of each site.
    pub fn sites(&self) -> Vec<(SiteKind, usize)> {
        self.sites.iter().map(|site| (site.kind, site.line)).collect()
    }

    pub fn mutants(&self) -> Vec<Mutant> {
        let mut mutants: Vec<Mutant> = Vec::new();
        for (number, site) in self.sites.iter().enumerate() {
            mutants.extend((0..site.changes.len()).map(|change| self.mutant(number, change)));
        }
        mutants
    }

    fn mutant(&self, number: usize, change: usize) -> Mutant {
        let site = &self.sites[number];
        let (family, text) = (site.changes[change].family, &site.changes[change].text);
        let Range { start, end } = site.span;
        let first = self.source[..start].rfind('\n').map_or(0, |line_end| line_end + 1);
        let last = self.source[end..].find('\n').map_or(self.source.len(), |rest| end + rest);
        let own = &self.source[start..end];

        let (name, shown) = match (site.kind, family) {
            (SiteKind::WidthOfTarget, _) => {
                (in_brief(text), format!("{} {text}", own.trim_end_matches(';').to_owned() + ";"))
            }
            (SiteKind::Width, _) => (in_brief(text), text.clone()),
            (_, Family::DroppedStatement) if matches!(text.as_str(), "pass" | ";") => {
                (format!("no {}", in_brief(own)), text.clone())
            }
            _ => (format!("{} for {}", in_brief(text), in_brief(own)), text.clone()),
        };
        Mutant {
            site: number,
            change,
            line: site.line,
            family: family.id(),
            name: format!("{name} on line {}", site.line),
            before: self.source[first..last].to_owned(),
            after: [&self.source[first..start], &shown, &self.source[end..last]].concat(),
            needs_large_values: matches!(family, Family::Narrower | Family::FloatingPoint | Family::SmallerBound),
            least_count: match family {
                Family::Narrower => i32::BITS,
                Family::FloatingPoint if site.kind.is_width() => f64::MANTISSA_DIGITS + 1,
                _ => 1,
            },
        }
    }

    pub fn text(&self) -> String {
        self.write().text
    }

    /// Gives up whatever is on these lines of `text`, which a compiler has refused. False if nothing is.
    pub fn drop_lines(&mut self, lines: &[usize]) -> bool {
        let written = self.write();
        let line_of = |place: usize| 1 + written.text[..place].matches('\n').count();
        let is_refused =
            |span: &Range<usize>| lines.iter().any(|line| (line_of(span.start)..=line_of(span.end)).contains(line));

        let mut has_dropped = false;
        for &(site, change, _) in written.changes.iter().rev().filter(|(_, _, span)| is_refused(span)) {
            self.sites[site].changes.remove(change);
            has_dropped = true;
        }
        if has_dropped {
            // The others keep their numbers only for this text, so a site without changes can go too.
            self.sites.retain(Site::has_a_use);
            return true;
        }

        let mut refused: Vec<usize> =
            written.sites.iter().filter(|(_, span)| is_refused(span)).map(|(site, _)| *site).collect();
        refused.sort_unstable();
        refused.iter().rev().for_each(|&site| drop(self.sites.remove(site)));
        !refused.is_empty()
    }

    /// For a compiler that points elsewhere than at the cause, such as at a variable that may now be unassigned.
    pub fn keep_only_safest(&mut self) {
        for site in &mut self.sites {
            site.changes.retain(|change| change.family == Family::Comparison);
        }
        self.sites.retain(|site| !site.changes.is_empty() || site.kind == SiteKind::Counted);
    }

    fn write(&self) -> Written {
        let mut written = Written::default();
        let mut next_site = self.sites.partition_point(|site| site.span.start < self.start);
        if self.dialect == Dialect::Java {
            self.write_span(0..self.source.len(), &mut next_site, &mut written);
            written.text += &format!("\n{}", self.dialect.runtime());
        } else {
            written.text = format!("{}\n{}\n", &self.source[..self.start], self.dialect.runtime());
            self.write_span(self.start..self.source.len(), &mut next_site, &mut written);
        }
        written
    }

    /// With the sites that lie within it, which are the next ones.
    fn write_span(&self, span: Range<usize>, next_site: &mut usize, out: &mut Written) {
        let mut place = span.start;
        while let Some(site) = self.sites.get(*next_site)
            && site.span.end <= span.end
        {
            out.text += &self.source[place..site.span.start];
            let (number, first) = (*next_site, out.text.len());
            *next_site += 1;
            self.write_site(number, next_site, out);
            out.sites.push((number, first..out.text.len()));
            place = site.span.end;
        }
        out.text += &self.source[place..span.end];
    }

    fn write_site(&self, number: usize, next_site: &mut usize, out: &mut Written) {
        let site = &self.sites[number];
        let (before, after) = self.around(number);
        out.text += &before;
        self.write_span(site.span.clone(), next_site, out);
        out.text += &after;
        if site.kind.is_width() || site.kind == SiteKind::Counted {
            return;
        }

        // Each change has lines of its own, by which a compiler's complaint is traced to it.
        let indentation = self.source[..site.span.start].rsplit('\n').next().unwrap_or_default();
        let is_python_statement = self.dialect == Dialect::Python && site.kind == SiteKind::Statement;
        let new_line = if is_python_statement { format!("\n{indentation}") } else { "\n".to_owned() };
        for change in 0..site.changes.len() {
            out.text += &new_line;
            let first = out.text.len();
            out.text += &self.alternative(site, change);
            out.changes.push((number, change, first..out.text.len()));
        }
        out.text += match (site.kind, self.dialect) {
            (SiteKind::Statement, Dialect::Python) => "",
            (SiteKind::Statement, _) => "\n}",
            (_, _) if site.changes.is_empty() => ")",
            _ => "\n)",
        };
    }

    /// What goes before and after the site's own text. `at` is true unless the site is the one that is changed.
    fn around(&self, number: usize) -> (String, String) {
        let site = &self.sites[number];
        let at = format!("{}at({number})", self.dialect.prefix());
        let wide = format!("{}wide({number}, ", self.dialect.prefix());
        let target = &site.target;
        let is_python = self.dialect == Dialect::Python;
        let cast = if site.kind == SiteKind::Condition && matches!(self.dialect, Dialect::Cpp | Dialect::C) {
            "!!"
        } else {
            ""
        };
        match site.kind {
            SiteKind::Counted if is_python => (format!("{at}; "), String::new()),
            SiteKind::Counted => (format!("{{ {at}; "), " }".to_owned()),
            SiteKind::Statement if is_python => (format!("if {at}: "), String::new()),
            SiteKind::Statement => (format!("{{ if ({at}) {{ "), " }".to_owned()),
            SiteKind::Width => (wide, ")".to_owned()),
            SiteKind::WidthOfTarget if is_python => (String::new(), format!("; {target} = {wide}{target})")),
            SiteKind::WidthOfTarget => (String::new(), format!("; {target} = {wide}{target});")),
            _ if site.changes.is_empty() => {
                (format!("({at} {} (", if is_python { "and" } else { "&&" }), ")".to_owned())
            }
            _ if is_python => ("((".to_owned(), format!(") if {at}")),
            _ => (format!("({at} ? {cast}("), ")".to_owned()),
        }
    }

    fn alternative(&self, site: &Site, change: usize) -> String {
        let text = &site.changes[change].text;
        let is_chosen = format!("{}change() == {change}", self.dialect.prefix());
        let is_last = change + 1 == site.changes.len();
        match (site.kind, self.dialect) {
            (SiteKind::Statement, Dialect::Python) => format!("elif {is_chosen}: {text}"),
            (SiteKind::Statement, _) => format!("else if ({is_chosen}) {{ {text} }}"),
            (_, Dialect::Python) if is_last => format!("else ({text})"),
            (_, Dialect::Python) => format!("else ({text}) if {is_chosen}"),
            _ if is_last => format!(": ({text})"),
            _ => format!(": {is_chosen} ? ({text})"),
        }
    }
}

fn in_brief(code: &str) -> String {
    let words: Vec<&str> = code.trim_end_matches(';').split_whitespace().collect();
    format!("`{}`", beginning(words.join(" ").as_bytes(), LONGEST_PART_NAMED))
}
