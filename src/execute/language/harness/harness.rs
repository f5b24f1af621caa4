// Appended to a submission, to call its function. The import supplies a `main` if it has none.
#[allow(unused_imports)]
use judge_harness::fallback::*;

#[allow(warnings, unsafe_code)]
mod judge_harness {
    use std::collections::{LinkedList, VecDeque};
    use std::convert::TryInto;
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
        fn clock() -> std::os::raw::c_long;
        fn fork() -> i32;
        fn waitpid(child: i32, status: *mut i32, options: i32) -> i32;
    }

    /// What has not been read of what the judge sent.
    struct Input<'a>(&'a [u8]);

    impl<'a> Input<'a> {
        fn take(&mut self, size: usize) -> &'a [u8] {
            let (taken, rest) = self.0.split_at(size);
            self.0 = rest;
            taken
        }

        fn next<const SIZE: usize>(&mut self) -> [u8; SIZE] {
            self.take(SIZE).try_into().unwrap()
        }

        fn count(&mut self) -> usize {
            u32::from_le_bytes(self.next()) as usize
        }

        fn counted(&mut self) -> &'a [u8] {
            let size = self.count();
            self.take(size)
        }
    }

    fn does_not_fit(length: usize, expected: usize) -> ! {
        eprintln!("an argument of length {length} does not fit a parameter of length {expected}");
        std::process::exit(1)
    }

    /// Each way in which a function may take an array of `T`.
    trait List<T> {
        fn from_items(items: Vec<T>) -> Self;
    }

    macro_rules! lists {
        ($($kind:ty = $convert:expr;)*) => {$(impl<'a, T> List<T> for $kind {
            fn from_items(items: Vec<T>) -> Self {
                $convert(items)
            }
        })*};
    }
    lists! {
        Vec<T> = Vec::from;
        VecDeque<T> = VecDeque::from;
        LinkedList<T> = |items: Vec<T>| items.into_iter().collect();
        Box<[T]> = Vec::into_boxed_slice;
        &'a Vec<T> = leak;
        &'a mut Vec<T> = leak;
        &'a [T] = Vec::leak;
        &'a mut [T] = Vec::leak;
        &'a VecDeque<T> = |items| leak(VecDeque::from(items));
        &'a mut VecDeque<T> = |items| leak(VecDeque::from(items));
        (T, T) = |items| <[T; 2]>::from_items(items).into();
        (T, T, T) = |items| <[T; 3]>::from_items(items).into();
    }

    impl<T, const LENGTH: usize> List<T> for [T; LENGTH] {
        fn from_items(items: Vec<T>) -> Self {
            items.try_into().unwrap_or_else(|items: Vec<T>| does_not_fit(items.len(), LENGTH))
        }
    }

    fn leak<'a, T>(value: T) -> &'a mut T {
        Box::leak(Box::new(value))
    }

    /// Each way in which a function may take a string.
    trait Text {
        fn from_text(text: &str) -> Self;
    }

    macro_rules! texts {
        ($($kind:ty = $convert:expr;)*) => {$(impl<'a> Text for $kind {
            fn from_text(text: &str) -> Self {
                $convert(text.to_owned())
            }
        })*};
    }
    texts! {
        String = String::from;
        &'a String = leak;
        &'a mut String = leak;
        &'a str = |text| leak::<String>(text).as_str();
        Vec<u8> = String::into_bytes;
        &'a [u8] = |text| leak::<String>(text).as_bytes();
        Vec<char> = |text: String| text.chars().collect();
        &'a [char] = |text: String| Vec::from_text(&text).leak();
        char = |text: String| <[char; 1]>::from_items(text.chars().collect())[0];
    }

    trait Number {
        fn from_whole(value: i64) -> Self;
        fn from_real(value: f64) -> Self;
    }

    macro_rules! numbers {
        ($($kind:ty)*) => {$(impl Number for $kind {
            fn from_whole(value: i64) -> Self {
                value as $kind
            }

            fn from_real(value: f64) -> Self {
                value as $kind
            }
        })*};
    }
    numbers!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize f32 f64);

    // These read a value of the type that they are named after, as the type that the call needs.

    fn int<T: Number>(input: &mut Input<'_>, _of_its_type: T) -> T {
        T::from_whole(i32::from_le_bytes(input.next()).into())
    }

    fn long<T: Number>(input: &mut Input<'_>) -> T {
        T::from_whole(i64::from_le_bytes(input.next()))
    }

    fn double<T: Number>(input: &mut Input<'_>, _of_its_type: T) -> T {
        T::from_real(f64::from_le_bytes(input.next()))
    }

    fn boolean(input: &mut Input<'_>) -> bool {
        input.next() != [0]
    }

    fn string<T: Text>(input: &mut Input<'_>) -> T {
        T::from_text(std::str::from_utf8(input.counted()).unwrap())
    }

    fn array<L: List<T>, T>(input: &mut Input<'_>, item: impl Fn(&mut Input<'_>) -> T) -> L {
        L::from_items((0..input.count()).map(|_| item(input)).collect())
    }

    /// `Debug` writes numbers and every sequence as JSON does, so only tuples and literals need changing.
    fn json_of(debug: &str) -> Option<String> {
        let mut json = String::with_capacity(debug.len());
        let mut letters = debug.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '"' | '\'' => copy_literal(&mut letters, letter, &mut json)?,
                // A set, a struct, `Some(1)` or `()`.
                '{' => return None,
                '(' if json.ends_with(char::is_alphanumeric) || letters.as_str().starts_with(')') => return None,
                '(' => json.push('['),
                ')' => json.push(']'),
                ' ' | '\n' => {}
                _ => json.push(letter),
            }
        }
        Some(json)
    }

    fn copy_literal(letters: &mut std::str::Chars<'_>, quote: char, json: &mut String) -> Option<()> {
        json.push('"');
        loop {
            let letter = match letters.next()? {
                '\\' => escaped_letter(letters)?,
                letter if letter == quote => break,
                letter => letter,
            };
            if letter < ' ' || letter == '"' || letter == '\\' {
                json.push_str(&format!("\\u{:04x}", letter as u32));
            } else {
                json.push(letter);
            }
        }
        json.push('"');
        Some(())
    }

    /// The letter that the text after a backslash stands for.
    fn escaped_letter(letters: &mut std::str::Chars<'_>) -> Option<char> {
        Some(match letters.next()? {
            '0' => '\0',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => {
                let (digits, rest) = letters.as_str().strip_prefix('{')?.split_once('}')?;
                *letters = rest.chars();
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            letter => letter,
        })
    }

    fn described<T: std::fmt::Debug>(value: T) -> String {
        let kind = std::any::type_name::<T>().replace(' ', "");
        let debug = format!("{value:?}");
        match json_of(&debug) {
            Some(json) => format!("={kind}\t{json}\n"),
            None => format!("?{kind}\t{}\n", debug.replace('\n', " ")),
        }
    }

    /// In microseconds.
    fn cpu_time() -> i64 {
        // SAFETY: it takes nothing, and only reads a clock.
        unsafe { clock() as i64 }
    }

    /// `end_reading` comes between the last argument and the call.
    #[allow(redundant_semicolons)]
    fn result_of(case: &[u8], end_reading: impl FnOnce()) -> String {
        let input = &mut Input(case);
        // The types of the arguments are compiled in.
        let count = input.count();
        input.take(count * 8);

        JUDGE_READS;
        end_reading();
        described(JUDGE_CALL)
    }

    /// Returns the exit code.
    fn call(case: &[u8], end_reading: impl FnOnce(), mut results: &std::fs::File, on_success: i32) -> i32 {
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| result_of(case, end_reading))) {
            Ok(result) if results.write_all(result.as_bytes()).is_ok() => on_success,
            _ => PANICKED,
        }
    }

    extern "C" fn start() {
        // SAFETY: the judge opens descriptor 3 for the result, and nothing else owns it.
        let mut results = &unsafe { std::fs::File::from_raw_fd(RESULT) };
        let reading_start = cpu_time();
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).unwrap();
        let mut cases = Input(&bytes);

        if std::env::var_os("JUDGE_WARM").is_none() {
            let report_time = move || {
                let line = format!("@{}\n", cpu_time() - reading_start);
                results.write_all(line.as_bytes()).unwrap();
            };
            let code = call(cases.counted(), report_time, results, 0);
            let _ = std::io::stdout().flush();
            std::process::exit(code);
        }

        while !cases.0.is_empty() {
            let case = cases.counted();
            let mut status = 0;
            // SAFETY: the process has one thread, and `status` outlives the wait.
            unsafe {
                match fork() {
                    0 => std::process::exit(call(case, || {}, results, REPORTED)),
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
