//! Times, sizes and counts, as flags take them.

use std::time::Duration;

/// `None` lifts the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

const SIZE_UNITS: [&str; 5] = ["", "K", "M", "G", "T"];

pub fn time(text: &str) -> Result<TimeLimit, &'static str> {
    const EXPECTED: &str = "write seconds (2.5), a number with ms, s, m or h (10s), or none";
    if text.eq_ignore_ascii_case("none") {
        return Ok(TimeLimit(None));
    }
    let (number, unit) = number_and_unit(text).ok_or(EXPECTED)?;
    let seconds = match unit.as_str() {
        "MS" => number / 1000.0,
        "" | "S" => number,
        "M" => number * 60.0,
        "H" => number * 3600.0,
        _ => return Err(EXPECTED),
    };
    // A time too long to add to the clock is never reached.
    let reachable = seconds < f64::from(u32::MAX);
    Ok(TimeLimit(reachable.then(|| Duration::from_secs_f64(seconds))))
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "write a number with K, M, G or T, such as 512M";
    let (number, unit) = number_and_unit(text).ok_or(EXPECTED)?;
    let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit);
    let (_, power) =
        SIZE_UNITS.iter().zip(0..).find(|(name, _)| **name == prefix).ok_or(EXPECTED)?;
    let bytes = number * 1024f64.powi(power);
    if unit.is_empty() && bytes < 65536.0 {
        return Err("a number alone counts bytes, which is too few: add a unit, as in 512M");
    }
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    Ok(bytes as usize)
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    positive(text).ok().filter(|&count| count <= 1024).ok_or("write a whole number from 1 to 1024")
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number, 1 or more")
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "write a whole number, 0 or more, of up to 19 digits")
}

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    Some((text[..end].parse().ok()?, text[end..].trim().to_ascii_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read() {
        for (text, millis) in [("250ms", 250), ("2.5s", 2500), ("10m", 600_000), ("2h", 7_200_000)]
        {
            assert_eq!(time(text), Ok(TimeLimit(Some(Duration::from_millis(millis)))));
        }
        assert_eq!(time("2.5"), time("2500ms"));
        assert_eq!(time("none"), Ok(TimeLimit(None)));
        assert_eq!(time(&"9".repeat(400)), Ok(TimeLimit(None)));
        for bad in ["", "-1", "nan", "inf", "1e3", "5 days", "1.2.3"] {
            assert!(time(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn sizes_are_read() {
        assert_eq!(["100B", "64K"].map(bytes), [Ok(100), Ok(65536)]);
        for same in ["1.5G", "1536mb", "1536 MiB", "1610612736"] {
            assert_eq!(bytes(same), Ok(1536 << 20), "{same}");
        }
        for bad in ["", "512", "-1M", "lots", "1X"] {
            assert!(bytes(bad).is_err(), "{bad}");
        }
    }
}
