//! What Java and Kotlin share.

use crate::execute::language::definition::{
    Fitness, Harness, KeptCompiler, LoaderKind, OwnFile, Role, Shortcut, Variation, Worker,
};
use regex::Regex;
use std::sync::LazyLock;

pub const HARNESS: Harness = Harness {
    text: concat!(include_str!("../harness/JudgeHarness.java"), include_str!("../harness/worker.java")),
    role: Role::Loader {
        name: "JudgeHarness.java",
        kind: LoaderKind::Compiled,
        warms_programs: true,
        worker: Worker {
            file: None,
            forks: false,
            fitness: |source| if may_order_by_identity(source) { Fitness::Unfit } else { Fitness::Fit },
        },
    },
};

pub const OUT_OF_MEMORY: &[&str] = &["java.lang.OutOfMemoryError"];

/// A third of the usual heap is for young objects, which is quicker, and leaves no array more than the rest.
pub const FULL_HEAP: Variation =
    Variation { after: OUT_OF_MEMORY, word: "-Xmx{heap_mib}m", becomes: "-Xmx{full_heap_mib}m -Xmn8m" };

#[rustfmt::skip]
pub const POSSIBLE_READS: &[&str] = &[
    ". in", "( in", "= in ;", "in .", "`in`", "read*", "console", "Scanner", "File*", "RandomAccessFile", "inheritedChannel", "Process*",
    "exec", "getField*", "getDeclared*", "getMethod*", "MethodHandle*", "Linker",
];

macro_rules! javac {
    ($files:literal) => {
        concat!(
            "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g ",
            "-encoding UTF-8 -proc:none -XDstringConcat=inline -d {out} ",
            $files
        )
    };
}

/// `java` runs the server from its source, which also warms Java's compiler. Warm code has smaller frames, so `start`
/// gives it a smaller stack, lest it take a source that is too deep for the usual command.
pub const fn keeping(start: &'static str) -> Shortcut {
    let file = OwnFile { name: "JudgeCompiler.java", text: include_str!("../harness/JudgeCompiler.java") };
    Shortcut::Keeping(KeptCompiler { start, file, harness_step: Some(javac!("{harness}")) })
}

/// The default collector starts sooner, but takes up to four times the CPU time on a large heap.
macro_rules! java {
    ($class_path:literal) => {
        concat!(
            "java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData -Xmx{heap_mib}m -Xss{stack_kib}k ",
            // From JDK 18 on, the harness's one reflective call would otherwise cost half of the JVM's start.
            "-Djdk.reflect.useNativeAccessorOnly=true -cp ",
            $class_path,
            " JudgeHarness"
        )
    };
}

pub(super) use {java, javac};

/// An object with no `hashCode` gets the same number in every fresh JVM, and another in each warm case. So does its
/// place in a set, and with that perhaps the answer.
fn may_order_by_identity(source: &str) -> bool {
    const HASHED_BY_VALUE: &str = "Integer Int Long Short Byte Double Float Character Char Boolean String BigInteger \
                                   BigDecimal BitSet List ArrayList LinkedList Set HashSet TreeSet Map HashMap Point Pair";
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:(?:Concurrent|Hash)*(?:Set|Map)|Hashtable|hash(?:Set|Map)Of)\s*<\s*(\w+)(\s*\[)?")
            .expect("the pattern is valid")
    });

    let is_hashed_by_value = |name: &str| {
        if source.contains(&format!("record {name}")) || source.contains(&format!("data class {name}")) {
            true
        } else if source.contains(&format!("class {name}")) {
            source.contains("hashCode")
        } else {
            HASHED_BY_VALUE.split(' ').any(|known| known == name)
        }
    };
    KEY.captures_iter(source).any(|key| key.get(2).is_some() || !is_hashed_by_value(&key[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_keys_that_lack_a_hash_code_can_be_ordered_by_identity() {
        for (source, expected) in [
            ("Map<Integer, Node> a; Set<List<Long>> b = new HashSet<>();", false),
            ("TreeSet<Node> a; LinkedHashMap<Node, Long> b; class Node {}", false),
            ("Set<Node> a; class Node { public int hashCode() { return 1; } }", false),
            ("Set<Node> a; record Node(int x) {}", false),
            ("Set<Point> a; class Point {}", true),
            ("val a = HashMap<Way, Int>(); enum class Way { UP }", true),
            ("Set< String [] > a;", true),
        ] {
            assert_eq!(may_order_by_identity(source), expected, "{source}");
        }
    }
}
