//! `DT`, which must be `2024-03-09`, `2024-03` or `2024`, or a list of such dates.

/// The name in `TAGS` of a date that has no such form.
pub(super) const TAG: &str = "Date";

fn is_number(text: &str, digits: usize, range: std::ops::RangeInclusive<u16>) -> bool {
    text.len() == digits
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && text.parse().is_ok_and(|number| range.contains(&number))
}

fn is_a_date(text: &str) -> bool {
    let mut parts = text.split('-');
    let shapes = [(4, 0..=9999), (2, 1..=12), (2, 1..=31)];
    shapes
        .into_iter()
        .all(|(digits, range)| parts.next().is_none_or(|part| is_number(part, digits, range)))
        && parts.next().is_none()
}

/// A later date of a list may leave out its year, or its year and its month.
fn is_a_list(text: &str) -> bool {
    let is_a_shortcut =
        |date: &str| is_number(date, 2, 1..=31) || is_a_date(&format!("2000-{date}"));
    let mut dates = text.split(',');
    dates.next().is_some_and(is_a_date) && dates.all(|date| is_a_date(date) || is_a_shortcut(date))
}

/// Returns the same date as SGF writes it, if it starts with its year and says no more than the day.
pub(super) fn converted(date: &str) -> Option<String> {
    if is_a_list(date) {
        return Some(date.to_owned());
    }
    // PGN writes `??` for what isn't known.
    let dashed = date.trim_end_matches(".??").replace(['.', '/'], "-");
    is_a_date(&dashed).then_some(dashed)
}
