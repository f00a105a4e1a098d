//! One column of text, and the decision whether it holds numbers. Every cell has a say in that.

use std::collections::HashSet;

use makool_data::{Column, Decimal, Finding, Values};
use makool_work::{Note, Remedy};

use super::number::{self, is_number, is_quantity, mark_of, split_unit};
use crate::missing::Missing;

/// The cells that vote on a column's decimal mark, at most.
const VOTERS: usize = 200;
/// More different quantities than this are no categories, whatever their units.
const FEW_QUANTITIES: usize = 10;

/// The cells of one column, end to end.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: String,
    ends: Vec<usize>,
}

impl Cells {
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }

    /// Takes the last cell away.
    pub fn pop(&mut self) {
        self.ends.pop();
        self.text.truncate(self.ends.last().copied().unwrap_or(0));
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn get(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[row]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().scan(0, |start, &end| Some(&self.text[std::mem::replace(start, end)..end]))
    }

    /// The cells that have a point or a comma.
    fn marked(&self) -> impl Iterator<Item = &str> {
        let has_any = self.text.contains('.') || self.text.contains(',');
        self.iter().take_while(move |_| has_any).filter(|cell| cell.contains(['.', ',']))
    }

    /// The decimal mark that most of its numbers need, if any needs one.
    pub fn mark(&self) -> Option<Decimal> {
        let vote = |cell: &str| mark_of(cell).or_else(|| mark_of(&split_unit(cell)?.0));
        let votes: Vec<Decimal> = self.marked().filter_map(vote).take(VOTERS).collect();
        let commas = votes.iter().filter(|&&vote| vote == Decimal::Comma).count();
        (!votes.is_empty()).then_some(if 2 * commas > votes.len() { Decimal::Comma } else { Decimal::Point })
    }

    /// The numbers alone and their unit, if every cell that is not missing has that one unit.
    fn without_unit(&self, missing: &Missing) -> Option<(Cells, &str)> {
        let mut numbers = Cells::default();
        let mut unit = None;
        for cell in self.iter() {
            if missing.among_numbers(cell) {
                numbers.push("");
            } else {
                let (number, own) =
                    split_unit(cell).filter(|(_, own)| unit.is_none_or(|unit| unit == *own))?;
                numbers.push(&number);
                unit = Some(own);
            }
        }
        Some((numbers, unit?))
    }
}

/// How the cells of one file become typed columns.
pub struct Typing<'a> {
    /// Each row's line in the file.
    pub lines: &'a [usize],
    pub missing: &'a Missing,
    /// Whether the file is one in which `1.200` is 1.2, unless its column speaks against that.
    pub favours_point: bool,
    /// To a model of the first release `1.200` is 1.2 in any file.
    pub is_first_release: bool,
}

impl Typing<'_> {
    /// Without a `decimal` mark, the column is in doubt if the mark matters.
    pub fn column(&self, name: &str, cells: &Cells, decimal: Option<Decimal>) -> Column {
        let place = |row: usize| format!("line {}, column {name:?}: {:?}", self.lines[row], cells.get(row));
        let numeric = |numbers: &Cells| {
            let values = self.numbers(numbers, decimal.unwrap_or(Decimal::Point))?;
            let unclear = decimal.is_none().then(|| self.first_unclear(numbers)).flatten();
            let doubt =
                |row| Note::new(format!("{} may have decimals or thousands", place(row)), Remedy::Decimal);
            Some(Column { name: name.into(), values, finding: unclear.map(doubt).map(Finding::Doubt) })
        };
        if let Some(column) = numeric(cells) {
            return column;
        }
        let label = |cell: &str| if self.missing.among_text(cell) { String::new() } else { cell.into() };
        let text = Values::Text(cells.iter().map(label).collect());
        if let Some((numbers, unit)) = cells.without_unit(self.missing)
            && let Some(mut column) = numeric(&numbers)
        {
            column.finding.get_or_insert(Finding::Unit { symbol: unit.into(), text });
            return column;
        }
        let stray = self.first_stray(cells, decimal.unwrap_or(Decimal::Point));
        let doubt = stray.map(|(row, fault)| Note::new(format!("{} {fault}", place(row)), Remedy::StrayWord));
        Column { name: name.into(), values: text, finding: doubt.map(Finding::Doubt) }
    }

    /// The column's numbers, unless it holds a word.
    fn numbers(&self, cells: &Cells, decimal: Decimal) -> Option<Values> {
        if let Some(integers) = cells.iter().map(|cell| cell.parse().ok()).collect() {
            return Some(Values::Integer(integers));
        }
        let read = |cell| {
            number::parse(cell, decimal).or_else(|| self.missing.among_numbers(cell).then_some(f64::NAN))
        };
        let mut numbers = Vec::with_capacity(cells.ends.len());
        for cell in cells.iter() {
            numbers.push(read(cell)?);
        }
        // A column of nothing but `Na` is sodium.
        let is_named =
            || cells.iter().any(|cell| !self.missing.among_text(cell) && cell.eq_ignore_ascii_case("na"));
        (numbers.iter().any(|number| !number.is_nan()) || !is_named()).then_some(Values::Real(numbers))
    }

    /// In a column whose numbers could all have either mark, the first row for which that matters.
    fn first_unclear(&self, cells: &Cells) -> Option<usize> {
        let first = cells.iter().position(|cell| cell.contains(['.', ',']) && is_number(cell))?;
        let whole = || cells.iter().filter_map(|cell| cell.parse::<i64>().ok()).map(i64::unsigned_abs);
        // Whoever writes 900 without decimals would write 1.2, not 1.200.
        let is_padded = cells.marked().any(|cell| cell.ends_with('0'));
        let looks_grouped = whole().any(|number| number >= 100 || is_padded && number > 0);
        let doubts_point = !self.is_first_release && (!self.favours_point || looks_grouped);
        (cells.text.contains(',') || doubts_point).then_some(first)
    }

    /// In a column that is not all numbers but should be, the first row at fault, and its fault.
    fn first_stray(&self, cells: &Cells, decimal: Decimal) -> Option<(usize, &'static str)> {
        let known = || cells.iter().enumerate().filter(|(_, cell)| !self.missing.among_numbers(cell));
        let different =
            |cells: &[(usize, &str)]| cells.iter().map(|cell| cell.1).collect::<HashSet<_>>().len();
        let outweighs = |these: &[(usize, &str)], those: &[(usize, &str)]| {
            these.len() > those.len() || !these.is_empty() && different(these) > 2 * different(those)
        };
        let (numbers, words): (Vec<_>, Vec<_>) =
            known().partition(|(_, cell)| number::parse(cell, decimal).is_some());
        if outweighs(&numbers, &words) {
            return Some((words.first()?.0, "is not a number, though other cells of the column are"));
        }
        let (quantities, words): (Vec<_>, Vec<_>) = known().partition(|(_, cell)| is_quantity(cell));
        if different(&quantities) <= FEW_QUANTITIES || !outweighs(&quantities, &words) {
            return None;
        }
        let unit = |cell| split_unit(cell).map(|(_, unit)| unit);
        let odd = known().find(|(_, cell)| unit(cell) != unit(quantities[0].1));
        Some((odd.unwrap_or(quantities[0]).0, "is not a number in the unit that the column starts with"))
    }
}
