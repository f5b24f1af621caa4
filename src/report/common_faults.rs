//! The faults that rows of a class's results share.

use super::note::named_faults;
use super::standing::Row;
use crate::model::FAILS_WHEN;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub struct CommonFault<'a> {
    pub id: &'a str,
    /// The places of the rows that have it.
    pub rows: Vec<usize>,
    pub description: &'a str,
}

/// The commonest come first.
pub fn common_faults<'a>(rows: &[Row<'a>]) -> Vec<CommonFault<'a>> {
    let mut by_id = BTreeMap::new();
    let results = rows.iter().enumerate().filter_map(|(place, row)| Some((place, row.result?)));
    for (place, finding) in results.flat_map(|(place, result)| named_faults(result).map(move |each| (place, each))) {
        // What follows the first sentence is the evidence about one submission.
        let description = finding.message.split_inclusive(". ").next().unwrap_or_default().trim_end();
        // These share an id, and each says something else.
        let claim = (finding.fault == FAILS_WHEN).then(|| description.split(" (").next().unwrap_or_default());
        let description = claim.unwrap_or(description);
        let unseen = CommonFault { id: &finding.fault, rows: Vec::new(), description };
        let fault = by_id.entry((&finding.fault, claim)).or_insert(unseen);
        if fault.rows.last() != Some(&place) {
            fault.rows.push(place);
        }
    }

    let mut faults: Vec<CommonFault<'a>> = by_id.into_values().collect();
    faults.sort_by_key(|fault| Reverse(fault.rows.len()));
    faults
}
