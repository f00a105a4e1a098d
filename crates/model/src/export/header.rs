//! What the exports that people read say about their inputs and outputs.

use makool_data::text::exact;

use crate::{Input, InputKind, Model};

/// The words by which such an export is known again. Source code starts with them, and a workbook ends in them.
pub const MARK: &str = "A Makool model";

/// The lines of the description. Names stand in quotes, with every control character escaped. Places count from
/// `first`, and `takes_places` says that a category is given by its place and not by its name.
pub(super) fn lines(model: &Model, first: usize, takes_places: bool) -> Vec<String> {
    let coding = &model.card.coding;
    let mut lines = vec![format!("{MARK}, with the hash {}.", model.hash()), String::new()];
    lines.push("Inputs, in the units of the table:".into());
    let described = |input: &Input| {
        let kind = match &input.kind {
            InputKind::Number(range) => format!("trained on {} to {}", exact(range.min), exact(range.max)),
            InputKind::Count { levels } => format!("a count, of which {} and more are alike", levels - 1),
            InputKind::Category { names } if takes_places => names
                .iter()
                .enumerate()
                .map(|(place, name)| format!("{place} for {name:?}"))
                .collect::<Vec<_>>()
                .join(", "),
            InputKind::Category { names } => format!("one of {names:?}"),
            InputKind::Constant => "not used".into(),
        };
        let may_lack = input.stand_in().is_some() && input.kind != InputKind::Constant;
        format!("{:?}: {kind}{}", input.name, if may_lack { "; it may be missing" } else { "" })
    };
    lines.extend(
        (first..).zip(&coding.inputs).map(|(place, input)| format!("  {place}. {}", described(input))),
    );
    lines.push(format!("Outputs: {}.", model.meaning()));
    lines.extend((first..).zip(coding.target.outputs()).map(|(place, name)| format!("  {place}. {name:?}")));
    lines.push("Far outside the training rows, the outputs mean little.".into());
    lines
}

/// A name that C and MATLAB both allow, as near to this one as may be.
pub fn identifier(name: &str) -> String {
    let plain: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if plain.starts_with(|c: char| c.is_ascii_alphabetic()) { plain } else { format!("model_{plain}") }
}

/// Numbers with all their digits, some to a line.
pub(super) fn wrapped(values: impl IntoIterator<Item = f64>, between_lines: &str) -> String {
    let texts: Vec<String> = values.into_iter().map(|value| format!("{value:?}")).collect();
    texts.chunks(5).map(|line| line.join(", ")).collect::<Vec<_>>().join(between_lines)
}
