//! Measures how the time of a slow submission grows with the size of the input, and the reference's too.

use crate::execute::language::Build;
use crate::grade::grader::Grader;
use crate::grade::runner::Runner;
use crate::grade::sweep::with_time_at_most;
use crate::model::{Case, Input, Result, format_time};
use crate::problem::{Series, Study};
use crate::suite::input_of_case;
use crate::wording::with_commas;
use std::time::{Duration, Instant};

const MOST_TIME: Duration = Duration::from_secs(15);
const TIME_FOR_A_RUN: Duration = Duration::from_millis(1500);
const FIRST_SHARE: f64 = 1.0 / 16_384.0;
/// In seconds. A time counts once it is this much above that of the smallest input, and half as much again.
const LEAST_MEASURABLE: f64 = 0.02;
const LEAST_MEASURABLE_OF_REFERENCE: f64 = 0.004;
const LONG_ENOUGH: f64 = 0.5;
const LEAST_POINTS: usize = 3;
/// The last time must be so many times the first.
const LEAST_SPAN: f64 = 3.0;
const USUAL_SPAN: f64 = 6.0;
/// Unless the last size is so many times the first, one step out of a cache can pass for a whole power of n.
const TELLING_SPAN_OF_SIZES: f64 = 2.0;
const MOST_STEPS_BACK: usize = 6;
/// Carried on to the failing size, the growth must reach this part of the limit, or it is not what makes it slow.
const LEAST_SHARE_OF_LIMIT: f64 = 0.4;
const MOST_LINEAR_EXPONENT: f64 = 1.35;

#[derive(Clone, Copy)]
struct Point {
    size: f64,
    /// Beyond the time of the smallest input.
    seconds: f64,
}

struct Measurer<'a> {
    grader: &'a Grader<'a>,
    runner: Runner<'a>,
    deadline: Instant,
}

pub fn growth(grader: &Grader<'_>, study: &dyn Study, build: &Build, too_slow: &Case) -> Result<Option<String>> {
    let hurried = with_time_at_most(build, TIME_FOR_A_RUN);
    let mut measurer = Measurer { grader, runner: Runner::new(grader, &hurried), deadline: Instant::now() + MOST_TIME };

    let mut linear = None;
    let all = study.series_up_to(&input_of_case(too_slow)?)?;
    for (number, series) in all.iter().enumerate() {
        let points = last_stretch(measurer.points(series.as_ref())?);
        let (Some(exponent), Some(last)) = (exponent_of(&points), points.last()) else { continue };
        let at_full_size = last.seconds * (series.full_size() as f64 / last.size).powf(exponent);
        if at_full_size < LEAST_SHARE_OF_LIMIT * build.limits.time.as_secs_f64() || rate(exponent).is_none() {
            continue;
        }
        if exponent > MOST_LINEAR_EXPONENT {
            return in_words(grader, study, series.as_ref(), &points, exponent);
        }
        // Time in proportion to the length may be the right kind, with the numbers at fault. The next series tells.
        if linear.replace((series, points, exponent)).is_some() || number > 0 {
            break;
        }
    }
    linear.map_or(Ok(None), |(series, points, exponent)| in_words(grader, study, series.as_ref(), &points, exponent))
}

impl Measurer<'_> {
    /// Sizes double until a time can be measured, and then grow by less. After a time-out they go back halfway.
    fn points(&mut self, series: &dyn Series) -> Result<Vec<Point>> {
        let mut points: Vec<Point> = Vec::new();
        let (mut share, mut last_share, mut last_size) = (FIRST_SHARE, FIRST_SHARE, 0);
        let mut least_time: Option<f64> = None;
        let (mut too_large, mut steps_back) = (None, 0);

        while Instant::now() < self.deadline && last_share < 1.0 && steps_back <= MOST_STEPS_BACK {
            let mut step = if points.is_empty() { 2.0 } else { 1.5 };
            if let Some((input, size)) = series.at(share, self.grader.cancelled)?.filter(|(_, size)| *size > last_size)
            {
                let Some(seconds) = self.seconds_on(&input)? else {
                    if least_time.is_none() {
                        break;
                    }
                    (too_large, steps_back) = (Some(share), steps_back + 1);
                    share = last_share.midpoint(share);
                    continue;
                };
                let least = *least_time.insert(least_time.map_or(seconds, |least| least.min(seconds)));
                if seconds - least >= LEAST_MEASURABLE.max(least / 2.0) {
                    points.push(Point { size: size as f64, seconds: seconds - least });
                    step = 1.5;
                } else {
                    points.clear();
                }
                last_size = size;
                if seconds - least >= LONG_ENOUGH && points.len() >= LEAST_POINTS {
                    break;
                }
            }
            last_share = share;
            steps_back += usize::from(too_large.is_some());
            share = too_large.map_or(share * step, |too_large| share.midpoint(too_large)).min(1.0);
        }
        self.fill_in(series, &mut points, (last_share, least_time.unwrap_or(0.0)))?;
        Ok(points)
    }

    /// Where time grows very fast, the steps above leave too few points, so more are taken just below the last.
    fn fill_in(
        &mut self,
        series: &dyn Series,
        points: &mut Vec<Point>,
        (mut share, least_time): (f64, f64),
    ) -> Result<()> {
        for _ in 0..2 * LEAST_POINTS {
            if points.is_empty() || exponent_of(points).is_some() || Instant::now() > self.deadline {
                break;
            }
            share *= 0.92;
            let Some((input, size)) = series.at(share, self.grader.cancelled)? else { continue };
            if points.iter().all(|point| point.size != size as f64)
                && let Some(seconds) = self.seconds_on(&input)?
                && seconds - least_time >= LEAST_MEASURABLE.max(least_time / 2.0)
            {
                points.push(Point { size: size as f64, seconds: seconds - least_time });
                points.sort_by(|a, b| a.size.total_cmp(&b.size));
            }
        }
        Ok(())
    }

    /// `None` if it does not get to the end. Its answer does not matter here.
    fn seconds_on(&mut self, input: &Input) -> Result<Option<f64>> {
        let mut measure = || -> Result<Option<f64>> {
            Ok(self.runner.time_on(input, self.grader.cancelled)?.map(|time| time.as_secs_f64()))
        };
        // A busy machine only adds time, so the lesser of two is the truer.
        match measure()? {
            Some(first) if (LEAST_MEASURABLE..2.0 * LONG_ENOUGH).contains(&first) => {
                Ok(measure()?.map(|second| second.min(first)))
            }
            first => Ok(first),
        }
    }
}

/// At small sizes, lesser terms such as reading the input still weigh.
fn last_stretch(mut points: Vec<Point>) -> Vec<Point> {
    while let [_, rest @ ..] = &points[..]
        && exponent_of(rest).is_some()
        && rest[rest.len() - 1].seconds >= USUAL_SPAN * rest[0].seconds
        && spans_telling_sizes(rest)
    {
        points.remove(0);
    }
    points
}

fn spans_telling_sizes(points: &[Point]) -> bool {
    matches!(points, [first, .., last] if last.size >= TELLING_SPAN_OF_SIZES * first.size)
}

/// The slope of the line that fits the points best on logarithmic scales.
fn exponent_of(points: &[Point]) -> Option<f64> {
    if points.len() < LEAST_POINTS || points.last()?.seconds < LEAST_SPAN * points.first()?.seconds {
        return None;
    }
    let mean = |of: &dyn Fn(&Point) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let (size, time) = (mean(&|point| point.size.ln()), mean(&|point| point.seconds.ln()));
    let together = mean(&|point| (point.size.ln() - size) * (point.seconds.ln() - time));
    Some(together / mean(&|point| (point.size.ln() - size).powi(2)))
}

/// Completes "its time grows …". Times cannot tell n from n log n, and caches bend an exponent by a few tenths.
fn rate(exponent: f64) -> Option<&'static str> {
    Some(match exponent {
        0.7..MOST_LINEAR_EXPONENT => "as about n or n log n",
        MOST_LINEAR_EXPONENT..1.7 => "at a rate from n to n²",
        1.7..2.35 => "as about n²",
        2.35..2.65 => "at a rate from n² to n³",
        2.65..3.35 => "as about n³",
        3.35..5.0 => "at least as steeply as n³",
        5.0.. => "more steeply than n⁴",
        _ => return None,
    })
}

/// Sizes that lie close together cannot tell n² from n³, though they can from n⁴.
fn rate_over(points: &[Point], exponent: f64) -> Option<&'static str> {
    let is_unsure = (2.35..3.7).contains(&exponent) && !spans_telling_sizes(points);
    if is_unsure { Some("at least as steeply as n²") } else { rate(exponent) }
}

fn in_words(
    grader: &Grader<'_>,
    study: &dyn Study,
    series: &dyn Series,
    points: &[Point],
    exponent: f64,
) -> Result<Option<String>> {
    let (Some(rate), [first, .., last]) = (rate_over(points, exponent), points) else { return Ok(None) };
    let [first, last] = [first, last]
        .map(|point| format!("{} at n = {}", time_in_words(point.seconds), with_commas(point.size as u64)));
    // A reference that fails here does not undo what was measured.
    let reference = of_reference(grader, study, series).ok().flatten();
    let reference = reference.map(|words| format!(" The reference{words}.")).unwrap_or_default();
    Ok(Some(format!("Its time grows {rate} ({first}, {last}), where n is {}.{reference}", series.meaning())))
}

fn time_in_words(seconds: f64) -> String {
    format_time(Duration::from_millis((seconds * 1000.0).ceil() as u64))
}

/// Completes "The reference…".
fn of_reference(grader: &Grader<'_>, study: &dyn Study, series: &dyn Series) -> Result<Option<String>> {
    let mut timed = Vec::new();
    for share in [FIRST_SHARE, 0.25, 0.5, 1.0] {
        if let Some((input, size)) = series.at(share, grader.cancelled)? {
            let measure = || study.reference_time(&input, grader.cancelled).map(|time| time.as_secs_f64());
            let first = measure()?;
            let is_slow = first > LONG_ENOUGH;
            timed.push(Point { size: size as f64, seconds: if is_slow { first } else { first.min(measure()?) } });
            if is_slow {
                break;
            }
        }
    }
    let Some(([smallest], larger @ [.., largest])) = timed.split_first_chunk() else { return Ok(None) };
    let points: Vec<Point> =
        larger.iter().map(|point| Point { seconds: point.seconds - smallest.seconds, ..*point }).collect();
    let is_measurable = points[0].seconds >= LEAST_MEASURABLE_OF_REFERENCE.max(smallest.seconds / 4.0);

    let time = format!("{} at n = {}", time_in_words(largest.seconds), with_commas(largest.size as u64));
    Ok(Some(match exponent_of(&points).filter(|_| is_measurable).and_then(rate) {
        Some(rate) => format!("'s grows {rate}, to {time}"),
        None => format!(" takes {time}"),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate_of(times: &[(f64, f64)]) -> Option<&'static str> {
        let points = last_stretch(times.iter().map(|&(size, seconds)| Point { size, seconds }).collect());
        rate_over(&points, exponent_of(&points)?)
    }

    #[test]
    fn a_jump_in_time_between_close_sizes_is_no_further_power_of_n() {
        for last in [0.55, 0.65] {
            assert_eq!(rate_of(&[(100.0, 0.1), (130.0, 0.17), (170.0, last)]), Some("at least as steeply as n²"));
        }
    }

    #[test]
    fn steep_growth_is_still_named() {
        let cubic = [100.0, 150.0, 225.0, 337.0].map(|size: f64| (size, size.powi(3) / 5e7));
        assert_eq!(rate_of(&cubic), Some("as about n³"));
        let quartic = [46.0, 60.0, 74.0].map(|size: f64| (size, size.powi(4) / 4e7));
        assert_eq!(rate_of(&quartic), Some("at least as steeply as n³"));
        let doubling = [20.0, 22.0, 24.0].map(|size: f64| (size, size.exp2() / 3e7));
        assert_eq!(rate_of(&doubling), Some("more steeply than n⁴"));
    }
}
