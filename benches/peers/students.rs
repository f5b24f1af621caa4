//! Invented classes, in which each student's file differs, for the example problem `calm-stretch`.

use crate::bench::Bench;

pub struct Language {
    pub name: &'static str,
    /// What a student calls the file.
    pub file: &'static str,
    /// A function, then a comment that says "As a program", then the rest of a program.
    source: &'static str,
    pub needs: &'static str,
}

pub const PYTHON: Language =
    Language { name: "Python", file: "main.py", source: include_str!("students/solution.py"), needs: "python3" };
pub const JAVA: Language =
    Language { name: "Java", file: "Main.java", source: include_str!("students/solution.java"), needs: "javac" };
pub const JAVASCRIPT: Language =
    Language { name: "JavaScript", file: "main.js", source: include_str!("students/solution.js"), needs: "node" };
pub const CPP: Language =
    Language { name: "C++", file: "main.cpp", source: include_str!("students/solution.cpp"), needs: "c++" };
pub const KOTLIN: Language =
    Language { name: "Kotlin", file: "Main.kt", source: include_str!("students/solution.kt"), needs: "kotlinc" };

impl Language {
    pub fn program(&self, student: usize) -> String {
        self.source.replace("STUDENT", &student.to_string())
    }

    pub fn function(&self, student: usize) -> String {
        let program = self.program(student);
        let lines = program.lines().take_while(|line| !line.ends_with("As a program"));
        lines.map(|line| format!("{line}\n")).collect()
    }

    pub fn hand_in(&self, bench: &Bench, class: &str, student: usize, source: &str) {
        bench.write(&format!("{class}/{student}/{}", self.file), source);
    }
}

/// It fails where two neighbours differ by just the gap.
pub fn with_fault(source: &str) -> String {
    source.replace("<= gap", "< gap")
}
