// Appended to a submission, to call its function. The import supplies a `main` if it has none.
#[allow(unused_imports)]
use judge_harness::fallback::*;

mod judge_harness {
    use std::io::{Read, Write};
    use std::os::fd::FromRawFd;

    pub mod fallback {
        pub fn main() {}
    }

    /// Runs ahead of any `main`, and exits.
    #[used]
    #[cfg_attr(target_vendor = "apple", link_section = "__DATA,__mod_init_func")]
    #[cfg_attr(not(target_vendor = "apple"), link_section = ".init_array")]
    static START: extern "C" fn() = start;

    /// How a forked case says that it wrote its result.
    const REPORTED: i32 = 77;
    const PANICKED: i32 = 101;
    const RESULT: i32 = 3;

    extern "C" {
        fn fork() -> i32;
        fn waitpid(child: i32, status: *mut i32, options: i32) -> i32;
    }

    /// Each way in which a function may take a grid.
    trait Grid<T> {
        fn from_rows(rows: Vec<Vec<T>>) -> Self;
    }

    impl<T> Grid<T> for Vec<Vec<T>> {
        fn from_rows(rows: Vec<Vec<T>>) -> Self {
            rows
        }
    }

    macro_rules! borrowed_grids {
        ($($kind:ty),*) => {$(impl<'a, T> Grid<T> for $kind {
            fn from_rows(rows: Vec<Vec<T>>) -> Self {
                let rows: &'a mut Vec<Vec<T>> = Box::leak(Box::new(rows));
                rows
            }
        })*};
    }
    borrowed_grids!(&'a Vec<Vec<T>>, &'a mut Vec<Vec<T>>, &'a [Vec<T>], &'a mut [Vec<T>]);

    trait Number {
        fn from_given(value: i64) -> Self;
    }

    macro_rules! numbers {
        ($($kind:ty)*) => {$(impl Number for $kind {
            fn from_given(value: i64) -> Self {
                value as $kind
            }
        })*};
    }
    numbers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize);

    fn number<T: Number>(text: &str) -> T {
        T::from_given(text.parse().unwrap())
    }

    fn judge_integer<T: Number>(text: &str, _of_its_type: T) -> T {
        number(text)
    }

    fn judge_grid<G: Grid<T>, T: Number>(text: &str, _of_its_type: T) -> G {
        let rows = text.split_terminator(',');
        G::from_rows(rows.map(|row| row.split_ascii_whitespace().map(number).collect()).collect())
    }

    fn described<T: std::fmt::Debug>(value: T) -> String {
        let text = format!("{value:?}");
        match text.trim_end_matches(".0").parse::<i128>() {
            Ok(number) => format!("={number}\n"),
            Err(_) => format!("?{} {text}\n", std::any::type_name::<T>().replace(' ', "")),
        }
    }

    /// Returns the exit code.
    fn call(line: &str, results: &mut std::fs::File, on_success: i32) -> i32 {
        let arguments: Vec<&str> = line.split(';').collect();
        match std::panic::catch_unwind(|| described(JUDGE_CALL)) {
            Ok(result) if results.write_all(result.as_bytes()).is_ok() => on_success,
            _ => PANICKED,
        }
    }

    extern "C" fn start() {
        // SAFETY: the judge opens descriptor 3 for the result, and nothing else owns it.
        let mut results = unsafe { std::fs::File::from_raw_fd(RESULT) };
        let mut input = String::new();
        std::io::stdin().read_to_string(&mut input).unwrap();

        if std::env::var_os("JUDGE_WARM").is_none() {
            let code = call(&input, &mut results, 0);
            let _ = std::io::stdout().flush();
            std::process::exit(code);
        }

        for line in input.lines() {
            let mut status = 0;
            // SAFETY: the process has one thread, and `status` outlives the wait.
            unsafe {
                match fork() {
                    0 => std::process::exit(call(line, &mut results, REPORTED)),
                    child => waitpid(child, &mut status, 0),
                }
            };
            if status != REPORTED << 8 {
                results.write_all(b"!\n").unwrap();
            }
        }
        std::process::exit(0);
    }
}
