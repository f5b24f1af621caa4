
// The library's inline functions use strings of five kinds, and GCC would instantiate those again at the end of every
// source. To evaluate them here has it done once. This declares no name, and changes no object code.
#if defined(_GLIBCXX_STRING) && __cpp_lib_constexpr_string >= 201907L && defined(__cpp_char8_t)
static_assert([]<class... Letter>(Letter...) {
    return ([] {
        const Letter text[2] = {'a'};
        std::basic_string<Letter> counted(text, 1), ended(text), copied(counted), moved(std::move(ended));
        std::basic_string<Letter> filled(1, Letter()), ranged(text, text + 1);
        std::basic_string_view<Letter> view(text, 1);
        counted += copied;
        counted.append(text, 1);
        counted += Letter();
        counted = copied;
        counted = std::move(moved);
        counted.resize(3);
        return counted.compare(copied) != 0 && counted.length() > 0 && counted.data();
    }() && ...);
}(char(), wchar_t(), char8_t(), char16_t(), char32_t()));
#endif
