//! What lateness costs.

use crate::model::rounded;
use std::fmt;
use std::str::FromStr;

const PERIODS: [Period; 4] = [
    Period { name: "minute", seconds: 60 },
    Period { name: "hour", seconds: 3600 },
    Period { name: "day", seconds: 86_400 },
    Period { name: "week", seconds: 604_800 },
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Period {
    name: &'static str,
    seconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cost {
    /// Of the score that was earned.
    Percent(f64),
    Points(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalty {
    cost: Cost,
    /// With none, it is taken once.
    period: Option<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateness {
    Seconds(u64),
    /// The course site says that it is late, and not by how much.
    Marked,
}

impl Penalty {
    pub fn needs_time(self) -> bool {
        self.period.is_some()
    }

    /// Each period that has begun counts. `None` if that cannot be told.
    pub fn score_after(self, score: f64, lateness: Lateness) -> Option<f64> {
        let times = match (self.period, lateness) {
            (None, _) => 1.0,
            (Some(period), Lateness::Seconds(seconds)) => seconds.div_ceil(period.seconds) as f64,
            (Some(_), Lateness::Marked) => return None,
        };
        let cost = match self.cost {
            Cost::Percent(percent) => score * percent / 100.0,
            Cost::Points(points) => points,
        };
        Some(rounded((score - times * cost).max(0.0)))
    }
}

impl FromStr for Penalty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refusal = || {
            format!(
                "expected a share of the score or a number of points, once or for each minute, hour, day or week, \
                 like 10%/day, 5/hour or 20%, found `{text}`"
            )
        };
        let plain = text.to_lowercase().replace(" per ", "/").replace(' ', "");
        let (amount, period) = match plain.split_once('/') {
            Some((amount, name)) => {
                let period = PERIODS.into_iter().find(|period| period.name == name).ok_or_else(refusal)?;
                (amount, Some(period))
            }
            None => (plain.as_str(), None),
        };

        let number: f64 = amount.strip_suffix('%').unwrap_or(amount).parse().map_err(|_| refusal())?;
        let (cost, most) =
            if amount.ends_with('%') { (Cost::Percent(number), 100.0) } else { (Cost::Points(number), f64::MAX) };
        if (0.0..=most).contains(&number) { Ok(Self { cost, period }) } else { Err(refusal()) }
    }
}

impl fmt::Display for Penalty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cost {
            Cost::Percent(percent) => write!(formatter, "{percent}%")?,
            Cost::Points(points) => write!(formatter, "{points}")?,
        }
        self.period.map_or(Ok(()), |period| write!(formatter, "/{}", period.name))
    }
}

impl fmt::Display for Lateness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Seconds(seconds) = *self else { return formatter.write_str("marked late") };
        let minutes = seconds.div_ceil(60);
        for (count, unit) in [(minutes / 1440, "d"), (minutes / 60 % 24, "h"), (minutes % 60, "min")] {
            if count > 0 {
                write!(formatter, "{count} {unit} ")?;
            }
        }
        formatter.write_str("late")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(penalty: &str, lateness: Lateness) -> Option<f64> {
        penalty.parse::<Penalty>().unwrap().score_after(80.0, lateness)
    }

    #[test]
    fn each_period_that_has_begun_costs_the_same_down_to_nothing() {
        let scores = [1, 86_400, 86_401, 9_000_000].map(|seconds| after("10% per Day", Lateness::Seconds(seconds)));
        assert_eq!(scores, [72.0, 72.0, 64.0, 0.0].map(Some));
        assert_eq!(after("2.5/hour", Lateness::Seconds(3601)), Some(75.0));
        assert_eq!((after("25%", Lateness::Marked), after("25%/day", Lateness::Marked)), (Some(60.0), None));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "-5", "101%", "nan", "inf", "10%/fortnight", "10%%"] {
            assert!(text.parse::<Penalty>().is_err(), "{text}");
        }
    }
}
