// Appended to a submission, to call its function. It includes nothing, and its names start with
// "judge_", as the contestant's names and macros are in force.
#line 1 "the judge's call"
long judge_row_count(long), judge_start_row(long), judge_next_number(long);
void judge_return_number(long double), judge_return_other(const char*);

template <class judge_type> void judge_return(const judge_type& judge_value) {
    if constexpr (std::is_arithmetic<judge_type>::value && !std::is_same<judge_type, bool>::value) {
        judge_return_number(judge_value);
    } else {
        judge_return_other(__PRETTY_FUNCTION__);
    }
}

// Each argument is a reference, so that the function may take it in any way.
static int& judge_integer(long judge_argument) { return *new int(judge_next_number(judge_argument)); }

static std::vector<std::vector<int>>& judge_grid(long judge_argument) {
    auto& judge_rows = *new std::vector<std::vector<int>>(judge_row_count(judge_argument));
    for (auto& judge_row : judge_rows) {
        judge_row = std::vector<int>(judge_start_row(judge_argument));
        for (auto& judge_cell : judge_row) judge_cell = judge_next_number(judge_argument);
    }
    return judge_rows;
}

void judge_call() { judge_return(JUDGE_CALL); }
