//! The date arithmetic that WTHOR headers and `GameFilter` need.

/// Returns the year, month and day of a Unix time, in UTC.
pub(super) fn date_of(seconds: u32) -> (u16, u8, u8) {
    let mut year = 1970;
    let mut month = 1;
    let mut days = seconds / 86_400;
    loop {
        let length = match month {
            // 2100 is the only year within 32 bits of seconds that breaks the four-year rule.
            2 => 28 + u32::from(year % 4 == 0 && year != 2100),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return (year, month, days as u8 + 1);
        }
        days -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}

/// Returns the year of a date that has it in four digits, or that is Unix seconds.
pub(super) fn year_of(date: &str) -> Option<u16> {
    date.split(|c: char| !c.is_ascii_digit()).find_map(|digits| match digits.len() {
        4 | 8 => digits[..4].parse().ok(),
        9 | 10 => digits.parse().ok().map(|seconds| date_of(seconds).0),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn unix_times_fall_on_their_dates() {
        assert_eq!(super::date_of(0), (1970, 1, 1));
        assert_eq!(super::date_of(951_782_400), (2000, 2, 29));
        assert_eq!(super::date_of(1_000_000_000), (2001, 9, 9));
        assert_eq!(super::date_of(u32::MAX), (2106, 2, 7));
    }
}
