//! Source code, and sentences that quote code, as HTML in which whatever they hold stays text.

use crate::execute::language::{Colour, Stretch, colours_of};
use crate::model::SourceFile;
use crate::wording::printable;

/// For a page that shows either. It takes dark colours where the page's `color-scheme` allows them.
pub const LISTING_STYLE: &str = include_str!("listing.css");

const MOST_BACKTICKS_IN_CODE: usize = 9;

/// An `<ol class="listing">` with an item for each line. `marked_lines` count from 1.
///
/// It tries the parse in a process of its own, which takes some milliseconds.
pub fn listing_html(source: &SourceFile, language_id: &str, marked_lines: &[usize]) -> String {
    let stretches = colours_of(&source.text, language_id);

    let mut html = String::from("<ol class=\"listing\">");
    for (line, number) in lines_html(&source.text, &stretches).iter().zip(1..) {
        if marked_lines.contains(&number) {
            html += &format!("<li class=\"marked\"><mark>{line}</mark></li>");
        } else {
            html += &format!("<li>{line}</li>");
        }
    }
    html += "</ol>";

    if source.is_cut {
        html += "<p class=\"listing-cut\">The file is longer. The report holds only its start.</p>";
    }
    html
}

/// What stands between backticks becomes `<code>`. A backtick with no partner stays as it is.
pub fn sentence_html(sentence: &str) -> String {
    let mut html = String::new();
    let mut rest = sentence;
    while let Some((before, after)) = rest.split_once('`')
        && let Some(end) = closing_backtick(after)
    {
        html += &format!("{}<code>{}</code>", escaped(before), escaped(&after[..end]));
        rest = &after[end + 1..];
    }
    html + &escaped(rest)
}

/// Quoted code may hold backticks of its own, as JavaScript does. The one that closes it also ends a word.
fn closing_backtick(text: &str) -> Option<usize> {
    let places: Vec<usize> = text.match_indices('`').map(|(at, _)| at).take(MOST_BACKTICKS_IN_CODE).collect();
    let mut candidates = places.iter().copied().step_by(2);
    candidates.find(|&at| ends_a_word(&text[at + 1..])).or(places.first().copied())
}

fn ends_a_word(following: &str) -> bool {
    following.chars().next().is_none_or(|next| next.is_whitespace() || ".,:;)'".contains(next))
}

fn lines_html(text: &str, stretches: &[Stretch]) -> Vec<String> {
    let mut html = String::new();
    let mut done = 0;
    for Stretch { bytes, colour } in stretches {
        let (Some(plain), Some(coloured)) = (text.get(done..bytes.start), text.get(bytes.clone())) else { continue };
        html += &escaped(plain);
        // No element may run on into the next line's item.
        let pieces: Vec<String> = coloured.split('\n').map(|piece| in_colour(piece, *colour)).collect();
        html += &pieces.join("\n");
        done = bytes.end;
    }
    html += &escaped(&text[done..]);
    html.lines().map(str::to_owned).collect()
}

/// The classes are short, since a page may hold a hundred thousand of them.
fn in_colour(text: &str, colour: Colour) -> String {
    let class = match colour {
        Colour::Comment => 'c',
        Colour::String => 's',
        Colour::Number => 'n',
        Colour::Keyword => 'k',
    };
    if text.is_empty() { String::new() } else { format!("<span class={class}>{}</span>", escaped(text)) }
}

fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\t', "&#9;")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(text: &str, language_id: &str, marked_lines: &[usize]) -> String {
        listing_html(
            &SourceFile { name: "a".to_owned(), text: text.to_owned(), is_cut: false },
            language_id,
            marked_lines,
        )
    }

    #[test]
    fn each_line_is_an_item_with_its_colours_and_its_mark() {
        assert_eq!(
            listing("/* a\n\nb */\nint 가 = 1 < 2;\n", "c", &[4, 99]),
            "<ol class=\"listing\"><li><span class=c>/* a</span></li><li></li><li><span class=c>b */</span></li>\
             <li class=\"marked\"><mark><span class=k>int</span> 가 = <span class=n>1</span> &lt; \
             <span class=n>2</span>;</mark></li></ol>"
        );
    }

    #[test]
    fn markup_and_control_characters_stay_text_with_or_without_a_grammar() {
        let own_tags = regex::Regex::new("</?(ol|li|span)[^>]*>").unwrap();
        for language_id in ["python", "cpp", "java", "javascript", "kotlin", "rust", "swift", "ruby"] {
            let html = listing("x = \"</script><img>\" <!-- \x1b\r\u{202e} &amp;", language_id, &[]);
            assert_eq!(
                own_tags.replace_all(&html, ""),
                "x = &quot;&lt;/script&gt;&lt;img&gt;&quot; &lt;!-- \\x1b\\x0d\\u{202e} &amp;amp;",
                "{language_id}"
            );
        }
    }

    #[test]
    fn backticks_become_code() {
        assert_eq!(
            sentence_html("in `f<T>`, `a` & ` alone"),
            "in <code>f&lt;T&gt;</code>, <code>a</code> &amp; ` alone"
        );
        assert_eq!(sentence_html("The line is `log(`${a}`)`."), "The line is <code>log(`${a}`)</code>.");
    }
}
