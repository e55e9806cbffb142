//! Users' text in a terminal or a spreadsheet.

/// Removes control characters, which a terminal would obey or which would end a cell or a row.
pub fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// Puts a `'` before whatever a spreadsheet would take for a formula, or for the start of a quotation.
pub fn for_a_spreadsheet(text: &str) -> String {
    let (text, is_number) = (plain(text), text.parse().is_ok_and(f64::is_finite));
    if text.trim_start().starts_with(['=', '+', '-', '@', '"']) && !is_number {
        format!("'{text}")
    } else {
        text
    }
}

/// PGN writes `?` or `????.??.??` for what isn't known.
pub fn known(field: Option<&str>) -> Option<&str> {
    field.filter(|text| text.contains(|c| !matches!(c, '?' | '.' | '-' | ' ')))
}
