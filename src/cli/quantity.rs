//! Times, sizes and counts, as flags take them and as messages give them back.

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

/// A time as `--time-limit` takes it.
pub fn time_text(time: Duration) -> String {
    match time.as_secs() {
        0 => format!("{}ms", time.as_millis()),
        _ if time.subsec_nanos() > 0 => format!("{}s", time.as_secs_f32()),
        seconds if seconds % 3600 == 0 => format!("{}h", seconds / 3600),
        seconds if seconds % 60 == 0 && seconds > 60 => format!("{}m", seconds / 60),
        seconds => format!("{seconds}s"),
    }
}

/// A size as `--memory-limit` takes it, rounded down by a hundredth at most.
pub fn bytes_text(bytes: usize) -> String {
    let (mut number, mut unit) = (bytes, 0);
    while unit + 1 < SIZE_UNITS.len() && number > 0 && (number % 1024 == 0 || number > 102_400) {
        (number, unit) = (number / 1024, unit + 1);
    }
    format!("{number}{}", if unit == 0 { "B" } else { SIZE_UNITS[unit] })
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
    fn times_read_back() {
        for text in ["250ms", "2.5s", "60s", "10m", "2h"] {
            assert_eq!(time_text(time(text).unwrap().0.unwrap()), text);
        }
        assert_eq!(time("2.5"), time("2500ms"));
        assert_eq!(time("none"), Ok(TimeLimit(None)));
        assert_eq!(time(&"9".repeat(400)), Ok(TimeLimit(None)));
        for bad in ["", "-1", "nan", "inf", "1e3", "5 days", "1.2.3"] {
            assert!(time(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn sizes_read_back() {
        for text in ["100B", "64K", "512M", "1536M", "4G"] {
            assert_eq!(bytes_text(bytes(text).unwrap()), text);
        }
        for same in ["1.5G", "1536mb", "1536 MiB", "1610612736"] {
            assert_eq!(bytes(same), Ok(1536 << 20), "{same}");
        }
        for bad in ["", "512", "-1M", "lots", "1X"] {
            assert!(bytes(bad).is_err(), "{bad}");
        }
    }
}
