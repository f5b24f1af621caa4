class JudgeSites:
    """One run's record. `records.rs` describes the file.

    It keeps the built-ins that it needs, since the reference may rebind their names.
    """

    whole, real = int, float
    out_of_steps = SystemExit

    def __init__(self) -> None:
        import mmap

        with open("judge_trials/records", "r+b") as file:
            numbers = memoryview(mmap.mmap(file.fileno(), 0)).cast("i")
        start = 2 + numbers[0] * numbers[1]
        numbers[1] += 1
        self.site, self.chosen, self.steps_left = numbers[start : start + 3]
        self.counts = numbers[start + 3 : start + numbers[0]]

    def at(self, site: int) -> bool:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise self.out_of_steps(1)
        self.counts[site] += 1
        return site != self.site

    def change(self) -> int:
        return self.chosen

    def wide(self, site: int, value: int) -> int:
        if value.__class__ is not self.whole:
            return value
        bits = value.bit_length()
        if bits > self.counts[site]:  # noqa: PLR1730 (the reference may rebind `max`)
            self.counts[site] = bits
        # Squaring without a modulus would take ever longer for each step.
        if bits > 1 << 16:
            raise self.out_of_steps(1)
        if site != self.site:
            return value
        if self.chosen == 0:
            return (value + (1 << 31)) % (1 << 32) - (1 << 31)
        return self.whole(self.real(value))


judge_sites = JudgeSites()
judge_at, judge_change, judge_wide = judge_sites.at, judge_sites.change, judge_sites.wide
