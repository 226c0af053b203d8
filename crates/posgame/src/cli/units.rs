//! Sizes, times and counts, as people type and read them.

use std::time::Duration;

/// Reads `512M`, `1.5G` or `2GiB`. Every unit is a power of 1024.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let power = ["b", "k", "m", "g", "t"].iter().position(|prefix| {
        unit.strip_prefix(prefix).is_some_and(|rest| matches!(rest, "" | "b" | "ib"))
    });
    let advice = "expected a size with a unit, such as 512M or 2G";
    let number = number.trim().parse::<f64>().map_err(|_| advice)?;
    let power = match power {
        Some(power) => power,
        // A batch script's "4000" means megabytes; this many can only be bytes.
        None if unit.is_empty() && number >= f64::from(1 << 20) => 0,
        None => return Err(advice.into()),
    };
    let bytes = number * 1024_f64.powi(power as i32);
    if bytes >= 1.0 { Ok(bytes as u64) } else { Err("the size must be above zero".into()) }
}

/// Reads `30s`, `1.5h`, `1h30m` or a bare number of seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        // Lower case, since the parser would take `5M` for five months.
        Err(_) => humantime::parse_duration(&text.to_ascii_lowercase()).ok(),
    };
    time.ok_or_else(|| "expected a time such as 500ms, 30s, 5m or 2h".into())
}

/// `812 B`, `3.4 KiB`, `1.2 GiB`.
pub fn size(bytes: u64) -> String {
    match (bytes.max(1).ilog(1024) as usize).min(4) {
        0 => format!("{bytes} B"),
        power => {
            let unit = ["KiB", "MiB", "GiB", "TiB"][power - 1];
            format!("{:.1} {unit}", bytes as f64 / 1024_f64.powi(power as i32))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_the_usual_spellings() {
        for text in ["2G", "2g", "2GB", "2 GiB", "2048M", "2147483648"] {
            assert_eq!(parse_size(text), Ok(2 << 30), "{text}");
        }
        assert_eq!(parse_size("1.5k"), Ok(1536));
        for text in ["", "G", "4000", "0G", "-1G", "2X", "2Gx", "inf", "nanG"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_are_read_in_the_usual_spellings() {
        for text in ["90", "90s", "1.5m", "1.5M", "1m30s", "90000ms"] {
            assert_eq!(parse_time(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["", "-1", "soon", "nan", "1e99"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_shown_in_the_largest_unit_that_fits() {
        assert_eq!([0, 1023, 1536, 3 << 30].map(size), ["0 B", "1023 B", "1.5 KiB", "3.0 GiB"]);
    }
}
