//! Which standard headers a C++ source starts with, and which sets of them a class should have precompiled.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

pub type HeaderSet = BTreeSet<&'static str>;

const EVERYTHING: &str = "bits/stdc++.h";
/// The same without three headers, which cost every source a fifth of its time even when they are precompiled.
const NEARLY_EVERYTHING: &str = "most of bits/stdc++.h";
const GUARDS_OF_LEFT_OUT: [&str; 3] = ["_GLIBCXX_FILESYSTEM", "_GLIBCXX_FUTURE", "_GLIBCXX_REGEX"];
/// Every name that those three add to `std` holds one of these.
#[rustfmt::skip]
const WORDS_OF_LEFT_OUT: &[&str] = &[
    "filesystem", "future", "promise", "async", "launch", "packaged_task", "regex", "cmatch", "smatch", "sub_match",
    "match_results", "_GLIBCXX_",
];
/// Those that are slow to parse. Any other standard header may stand among them, and is parsed as usual.
#[rustfmt::skip]
const SLOW_HEADERS: &[&str] = &[
    EVERYTHING, "algorithm", "array", "bitset", "chrono", "cmath", "complex", "deque", "fstream", "functional", "iomanip",
    "iostream", "iterator", "list", "map", "math.h", "memory", "numeric", "optional", "queue", "random", "ranges",
    "regex", "set", "sstream", "stack", "string", "string_view", "tuple", "unordered_map", "unordered_set", "utility",
    "vector",
];
#[rustfmt::skip]
const QUICK_HEADERS: &[&str] = &[
    "assert.h", "cassert", "cctype", "cfloat", "climits", "cstddef", "cstdint", "cstdio", "cstdlib", "cstring", "ctime",
    "ctype.h", "limits", "limits.h", "memory.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h",
];
/// Visual Studio asks for it, and no other library reads it.
const HARMLESS_LINE: &str = "#define _CRT_SECURE_NO_WARNINGS";
/// Precompiling takes about as long as so many sources save by it.
pub const USERS_TO_BREAK_EVEN: usize = 3;
/// Each takes up to 130 MiB of the cache, and finding them takes time that grows with the square of the other number.
const MOST_SETS: usize = 4;
const MOST_SETS_COMPARED: usize = 40;

/// What may be precompiled for the first of a submission's files.
pub fn headers_for(files: &[Cow<'_, str>]) -> HeaderSet {
    let headers = leading_headers(&files[0]);
    let needs_all = files.iter().any(|text| WORDS_OF_LEFT_OUT.iter().any(|word| text.contains(word)));
    if headers.contains(EVERYTHING) && !needs_all { HeaderSet::from([NEARLY_EVERYTHING]) } else { headers }
}

/// The header that is precompiled for them.
pub fn text_of(headers: &HeaderSet) -> String {
    let mut text = String::new();
    for &(mut name) in headers {
        if name == NEARLY_EVERYTHING {
            text.extend(GUARDS_OF_LEFT_OUT.map(|guard| format!("#define {guard} 1\n")));
            name = EVERYTHING;
        }
        text += &format!("#include <{name}>\n");
    }
    text + include_str!("header_ending.h")
}

/// The slow headers that it includes before anything that could change what they mean.
fn leading_headers(source: &str) -> HeaderSet {
    let mut headers = HeaderSet::new();
    let mut rest = source;
    while let Some((line, after)) = without_leading_comments(rest).and_then(|text| text.split_once('\n')) {
        // After a backslash, the next line is more of this one.
        if line.trim_end().ends_with('\\') {
            break;
        }
        let code = line.split("//").next().unwrap_or_default().trim();
        let header = included_by(code);
        if let Some(slow) = SLOW_HEADERS.iter().find(|&&slow| Some(slow) == header) {
            headers.insert(slow);
        } else if !code.is_empty() && code != HARMLESS_LINE && !header.is_some_and(|name| QUICK_HEADERS.contains(&name))
        {
            break;
        }
        rest = after;
    }
    if headers.contains(EVERYTHING) { HeaderSet::from([EVERYTHING]) } else { headers }
}

/// `None` if one has no end.
fn without_leading_comments(mut text: &str) -> Option<&str> {
    while let Some(comment) = text.trim_start().strip_prefix("/*") {
        text = comment.split_once("*/")?.1;
    }
    Some(text)
}

fn included_by(code: &str) -> Option<&str> {
    code.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start().strip_prefix('<')?.strip_suffix('>')
}

/// The sets that save most, best first. A source can use one only if it includes all of it.
pub fn worth_precompiling(sources: &[HeaderSet]) -> Vec<HeaderSet> {
    let mut unserved: BTreeMap<&HeaderSet, usize> = BTreeMap::new();
    for headers in sources {
        *unserved.entry(headers).or_default() += 1;
    }

    let mut chosen = Vec::new();
    while chosen.len() < MOST_SETS
        && let Some(best) = candidates(&unserved).into_iter().max_by_key(|set| saving(set, &unserved))
        && saving(&best, &unserved) > 0
    {
        unserved.retain(|headers, _| !best.is_subset(headers));
        chosen.push(best);
    }
    chosen
}

/// What any two of the commonest sets share.
fn candidates(counts: &BTreeMap<&HeaderSet, usize>) -> BTreeSet<HeaderSet> {
    let mut commonest: Vec<&HeaderSet> = counts.keys().copied().collect();
    commonest.sort_by_key(|headers| std::cmp::Reverse(counts[headers]));
    commonest.truncate(MOST_SETS_COMPARED);
    commonest.iter().flat_map(|&first| commonest.iter().map(move |&second| first & second)).collect()
}

/// The headers share most of their text, so the first costs much more than each further one.
fn saving(set: &HeaderSet, counts: &BTreeMap<&HeaderSet, usize>) -> usize {
    const FIRST_HEADER: usize = 3;
    let users: usize = counts.iter().filter(|(headers, _)| set.is_subset(headers)).map(|(_, count)| count).sum();
    let cost = if set.is_empty() { 0 } else { FIRST_HEADER + set.len() };
    users.saturating_sub(USERS_TO_BREAK_EVEN) * cost
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn only_headers_that_nothing_can_have_changed_are_leading() {
        for (source, expected) in [
            ("/* a\n b */ // c\n#include<vector> // d\n\n# include <stdio.h>\n#include <map>\nint a;\n", "map vector"),
            ("#include <iostream>\n#include <bits/stdc++.h>\n", "bits/stdc++.h"),
            ("#define _CRT_SECURE_NO_WARNINGS\n#include <set>\n", "set"),
            ("#include <set>\n#define int long long\n#include <map>\n", "set"),
            ("#pragma GCC optimize(\"O3\")\n#include <set>\n", ""),
            ("#if 0\n#include <set>\n#endif\n", ""),
            ("// hidden \\\n#include <set>\n", ""),
            ("/*\n#include <set>\n", ""),
            ("#include <set> /*\n#include <map>\n*/\n", ""),
            ("#include \"own.h\"\n#include <set>\n", ""),
        ] {
            assert_eq!(Vec::from_iter(leading_headers(source)).join(" "), expected, "{source}");
        }
    }

    #[test]
    fn a_class_gets_what_enough_of_it_shares() {
        let mut sources = vec![HeaderSet::from([EVERYTHING]); 9];
        sources.extend(["map", "set", "queue", "stack"].map(|own| HeaderSet::from(["iostream", "vector", own])));
        sources.extend(vec![HeaderSet::from(["regex"]); USERS_TO_BREAK_EVEN]);
        assert_eq!(
            worth_precompiling(&sources),
            [HeaderSet::from([EVERYTHING]), HeaderSet::from(["iostream", "vector"])]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_chosen_set_pays_for_itself(
            sources in prop::collection::vec(prop::collection::btree_set(prop::sample::select(&SLOW_HEADERS[1..6]), 0..4), 0..30),
        ) {
            let chosen = worth_precompiling(&sources);
            for set in &chosen {
                let users = sources.iter().filter(|own| chosen.iter().find(|set| set.is_subset(own)) == Some(set));
                prop_assert!(!set.is_empty() && users.count() > USERS_TO_BREAK_EVEN);
            }
        }
    }
}
