//! A file of weights: a line of text, and then the [`Parameters`] as little-endian 16-bit integers.

use super::{WIDTH, parameters::Parameters};

/// A parameter of 1 is stored as this.
const ONE: f32 = 1024.0;

/// Why a file is not taken for weights.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WeightsError {
    /// It is another kind of file, or is for another layout.
    #[error("these are not weights for this build, whose first line is `{}`", header().trim_end())]
    Header,
    /// It has more numbers than its header says, or fewer.
    #[error("the weights are cut short, or have more after their end")]
    Length,
}

fn count() -> usize {
    Parameters::zeros().slices().map(|slice| slice.len()).sum()
}

/// Raise its first number when the same layout comes to mean something else.
fn header() -> String {
    format!("inarow weights 2: {WIDTH} features, {} numbers\n", count())
}

pub fn read(file: &[u8]) -> Result<Parameters, WeightsError> {
    let bytes = file.strip_prefix(header().as_bytes()).ok_or(WeightsError::Header)?;
    if bytes.len() != 2 * count() {
        return Err(WeightsError::Length);
    }
    let mut parameters = Parameters::zeros();
    for (number, &pair) in parameters.slices().flatten().zip(bytes.as_chunks().0) {
        *number = f32::from(i16::from_le_bytes(pair)) / ONE;
    }
    Ok(parameters)
}

pub fn write(mut parameters: Parameters) -> Vec<u8> {
    let numbers = parameters.slices().flatten().map(|number| (*number * ONE).round() as i16);
    header().bytes().chain(numbers.flat_map(i16::to_le_bytes)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_this_layout_is_read() {
        let file = include_bytes!("weights.bin");
        assert_eq!(write(read(file).unwrap()), file);
        let wider = header().replace(&format!("{WIDTH} features"), "999 features");
        let numbers = &file[header().len()..];
        for (bytes, error) in [
            (numbers, WeightsError::Header),
            (&[wider.as_bytes(), numbers].concat(), WeightsError::Header),
            (&file[..file.len() - 2], WeightsError::Length),
            (&[file, &b"00"[..]].concat(), WeightsError::Length),
        ] {
            assert_eq!(read(bytes).err(), Some(error));
        }
    }
}
