//! The words of a text, and the whole numbers among them.

use queens_board::{Decimal, Error, Result, quoted};

pub(crate) const UPRIGHTS: [char; 4] = ['|', '│', '┃', '║'];

/// What stands between white space, quotes, brackets and the separators of lists and tables.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_end =
        |c: char| c.is_whitespace() || ",;&\"'`[](){}".contains(c) || UPRIGHTS.contains(&c);
    text.split(is_end).filter(|word| !word.is_empty())
}

/// Whether a word is in a list that spaces divide.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// A whole number, also as NumPy's `2.`, R's `2L` or a truth value.
pub(crate) fn whole_number(word: &str) -> Option<i64> {
    if word.starts_with(char::is_alphabetic) {
        let word = word.trim_start_matches("np.").trim_end_matches('_');
        return (0..)
            .zip(["false", "true"])
            .find(|it| word.eq_ignore_ascii_case(it.1))
            .map(|it| it.0);
    }
    let decimal = || word.trim_end_matches('L').parse::<Decimal>().ok()?.try_into().ok();
    word.parse().ok().or_else(|| word.contains(|c: char| c.is_ascii_digit()).then(decimal)?)
}

pub(crate) fn integer(word: &str) -> Result<i64> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    whole_number(word).ok_or_else(|| {
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Error::limit(format!("{} is too large", quoted(word)))
        } else {
            Error::input(format!("{} is not a whole number", quoted(word)))
        }
    })
}

/// The numbers of a text that has some, and nothing else.
pub(crate) fn numbers_of(text: &str) -> Option<Vec<i64>> {
    let any_numbers = || words(text).map(whole_number).collect();
    plain_numbers(text).or_else(any_numbers).filter(|numbers| !numbers.is_empty())
}

/// The same for digits, spaces and commas, which are all that large files hold.
fn plain_numbers(text: &str) -> Option<Vec<i64>> {
    let (mut numbers, mut number) = (Vec::with_capacity(text.len().div_ceil(2).min(64)), None);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if number < Some(i64::MAX / 10) => {
                number = Some(10 * number.unwrap_or(0) + i64::from(byte - b'0'));
            }
            b' ' | b',' | b'\t' => numbers.extend(number.take()),
            _ => return None,
        }
    }
    numbers.extend(number);
    Some(numbers)
}

/// The numbers of a text that must hold nothing else.
pub(crate) fn integers(line: usize, text: &str) -> Result<Vec<i64>> {
    let parse = |(entry, word)| {
        integer(word).map_err(|error| error.within(line, format_args!(", entry {entry}")))
    };
    (1..).zip(words(text)).map(parse).collect()
}

/// A size from a file.
pub(crate) fn side_from(number: i64, limit: usize) -> Result<usize> {
    let side = usize::try_from(number)
        .map_err(|_| Error::input(format!("the side must be at least 1, not {number}")))?;
    queens_board::check_side(side, limit).map(|()| side)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn plain_numbers_are_those_of_the_words() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let pieces = ["0", "7", "12", " ", ",", "\t", "922337203685477580", "-"];
        let plain = (0..5000).filter(|_| {
            let text: String = (0..6).map(|_| pieces[random.random_range(0..8)]).collect();
            let numbers = super::plain_numbers(&text);
            let expected = super::words(&text).map(super::whole_number).collect();
            assert!(numbers.is_none() || numbers == expected, "{text}");
            numbers.is_some()
        });
        assert!(plain.count() > 1000);
    }
}
