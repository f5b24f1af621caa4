//! The file through which the judge and a schema's runtime speak. It holds little-endian 32-bit numbers.
//!
//! It starts with the length of a record and the number of records taken so far. Each run takes the next record:
//! the site to change or -1, the change, the most steps, and then a count for each site, which the run fills in.

pub const RECORDS_FOLDER: &str = "judge_trials";
pub const RECORDS_FILE: &str = "judge_trials/records";
const FILE_HEAD: usize = 2;
const RECORD_HEAD: usize = 3;
const NUMBER_BYTES: usize = size_of::<i32>();

/// What one run is to be.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The site, and the change there.
    pub mutant: Option<(usize, usize)>,
    pub most_steps: u64,
}

pub fn write_records(settings: &[Setting], sites: usize) -> Vec<u8> {
    let mut numbers = vec![(RECORD_HEAD + sites) as i32, 0];
    for setting in settings {
        let (site, change) = setting.mutant.map_or((-1, 0), |(site, change)| (site as i32, change as i32));
        numbers.extend([site, change, setting.most_steps.try_into().unwrap_or(i32::MAX)]);
        numbers.resize(numbers.len() + sites, 0);
    }
    numbers.into_iter().flat_map(i32::to_le_bytes).collect()
}

/// Those of each record.
pub fn read_counts(file: &[u8], sites: usize) -> Vec<Vec<u32>> {
    let numbers: Vec<u32> =
        file.as_chunks::<NUMBER_BYTES>().0.iter().skip(FILE_HEAD).map(|&bytes| u32::from_le_bytes(bytes)).collect();
    numbers.chunks_exact(RECORD_HEAD + sites).map(|record| record[RECORD_HEAD..].to_vec()).collect()
}
