//! Numbers and users' text, made fit for people and spreadsheets.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A name in lower case, with single spaces and in one Unicode form, so that names can be compared.
pub fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A CSV cell that a spreadsheet will not take for a formula.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let formula = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    if formula && cell.len() > 1 && cell.parse::<f64>().is_err() {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// A number to four significant digits; `n/a` for one that is not defined.
pub fn significant(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "n/a".into(),
        0.0 => "0".into(),
        size @ 1e-3..1e6 => format!("{value:.*}", (3 - size.log10().floor() as i32).max(0) as usize),
        _ => format!("{value:.3e}"),
    }
}

/// A number with all its digits, for a CSV cell; empty for one that is not defined.
pub fn exact(value: f64) -> String {
    if value.is_finite() { value.to_string() } else { String::new() }
}

/// A share from 0 to 1, as a percentage.
pub fn percent(share: f64) -> String {
    if share.is_finite() { format!("{:.1}%", 100.0 * share) } else { "n/a".into() }
}

/// A count with commas between its thousands.
pub fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A size in the largest binary unit that it reaches.
pub fn bytes(size: f64) -> String {
    const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    match (size.log2() / 10.0) as usize {
        0 => format!("{size:.0} bytes"),
        power => {
            let power = power.min(UNITS.len());
            format!("{:.1} {}", size / 1024f64.powi(power as i32), UNITS[power - 1])
        }
    }
}

/// "1 seed", "2 seeds", "3 losses".
pub fn counted(count: impl ToString, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}{}", if noun.ends_with('s') { "es" } else { "s" }),
    }
}

/// A time in the largest unit that it reaches, up to years.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, unit) = UNITS.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1.0, "s"));
    let count = seconds / length;
    format!("{count:.*} {unit}", (1.0 - count.log10().floor()).clamp(0.0, 3.0) as usize)
}

/// Names in quotes, cut short if there are many.
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 20;
    let names: Vec<String> = names.into_iter().map(|name| format!("{:?}", name.as_ref())).collect();
    match names.len().checked_sub(SHOWN) {
        Some(more @ 1..) => format!("{} and {more} more", names[..SHOWN].join(", ")),
        _ => names.join(", "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(["=1+1", "-1", "+", "@x", "a=b"].map(inert), ["'=1+1", "-1", "+", "'@x", "a=b"]);
    }

    #[test]
    fn numbers_are_short() {
        let shown = [0.0, 0.012_345_6, -12.3456, 98_765.4, 1.5e-7, f64::NAN].map(significant);
        assert_eq!(shown, ["0", "0.01235", "-12.35", "98765", "1.500e-7", "n/a"]);
        assert_eq!([grouped(12), grouped(1_234_567)], ["12", "1,234,567"]);
        assert_eq!([0.0, 1536.0, 194e6].map(bytes), ["0 bytes", "1.5 KiB", "185.0 MiB"]);
        assert_eq!([0, 1, 2].map(|count| counted(count, "loss")), ["0 losses", "1 loss", "2 losses"]);
        let times = [0.0123, 59.0, 90.0, 7200.0, 1e6, 1e9].map(duration);
        assert_eq!(times, ["0.012 s", "59 s", "1.5 min", "2.0 h", "12 days", "32 years"]);
    }
}
