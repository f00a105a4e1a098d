//! Numbers as spreadsheets in different countries write them.

/// The decimal mark. The other of the two may then group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

impl Decimal {
    pub(super) const BOTH: [Decimal; 2] = [Decimal::Point, Decimal::Comma];

    /// The number in a cell, which may be NaN or infinite.
    pub(super) fn parse(self, cell: &str) -> Option<f64> {
        let (mark, other) = if self == Decimal::Point { ('.', ',') } else { (',', '.') };
        if let Some(number) = cell.parse().ok().filter(|_| !cell.contains(other)) {
            return Some(number);
        }
        let (sign, digits) =
            cell.strip_prefix(['-', '−']).map_or(("", cell.trim_start_matches('+')), |digits| ("-", digits));
        let (whole, decimals) = digits.split_once(mark).unwrap_or((digits, "0"));
        let groups: Vec<&str> = whole.split([other, ' ', '\u{202f}', '\'']).collect();
        let leading = groups.len() == 1 || (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
        let well_formed = leading
            && groups[1..].iter().all(|group| group.len() == 3)
            && !digits.is_empty()
            && !decimals.is_empty();
        well_formed.then(|| format!("{sign}{}.{decimals}", groups.concat()).parse().ok())?
    }
}

/// Whether the cell is a number with either mark.
pub fn is_number(cell: &str) -> bool {
    Decimal::BOTH.iter().any(|decimal| decimal.parse(cell).is_some())
}

/// Whether the cell says that nothing is known. Among numbers, more words mean that.
pub fn is_missing(cell: &str, among_numbers: bool, more: &[String]) -> bool {
    let any_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    any_of(&["", "?", "NA", "N/A", "#N/A", "NaN", "<NA>"])
        || among_numbers && any_of(&["-", "--", ".", "null", "none", "#DIV/0!", "#NUM!", "#VALUE!"])
        || more.iter().any(|word| word == cell)
}
