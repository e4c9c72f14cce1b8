//! Finds how many stars a text asks for in each region. To pass over that would answer another puzzle.

use queens_board::{Error, Result, Setting};

use crate::text::{Line, regex};

const NUMBER: &str = r"\b(\d\d?|two|three|double)\b";

/// If a line gives the side, as `10 10 2` or `10x10/2` does: any stars that it gives after that.
pub(super) fn header(text: &str, side: usize) -> Option<Option<usize>> {
    let found = regex!(r"^[#\s]*(\d+)(?:\W*?[x× ,;\t]\W*(\d+))?(?:[/ ,;\t]+(\d+))?[*\s,;]*$")
        .captures(text)?;
    let numbers =
        Vec::from_iter(found.iter().skip(1).flatten().map(|number| number.as_str().parse().ok()));
    (numbers[0] == Some(side)).then(|| numbers.into_iter().flatten().find(|&number| number != side))
}

/// The stars that the user has `asked` for, or else that the lines round the grid state, or else 1.
pub(super) fn of_lines(lines: &[Line], side: usize, asked: Option<usize>) -> Result<usize> {
    let before = regex!(
        NUMBER,
        r"[-x× ]*(?:stars?\b|sterne|étoiles|estrellas|[★☆⭐]|(?:queens |pieces )?(?:per|in each)\b)"
    );
    let after = regex!(
        r"(?:stars?|star_?count|sterne|étoiles|estrellas|\bk|[★☆⭐])(?: per \w+| is| x)?[^\w#]{0,4}",
        NUMBER
    );
    // Star Battle 2 may also be the second puzzle, and ★★ a rating.
    let hint =
        regex!(r"battle[^#]*\b[23]\b|\b[23]\W+battle|two not touch|[★☆⭐] ?[★☆⭐]|^[23][\s,;]*$");
    let (mut stars, mut doubtful_line) = (asked, None);
    for line in lines {
        let text = line.text.to_lowercase().replace("star battle", "battle");
        let found = before.captures_iter(&text).chain(after.captures_iter(&text));
        let found =
            found.map(|found| found[1].parse().unwrap_or(2 + usize::from(&found[1] == "three")));
        let in_header = header(&text, side);
        for stated in
            found.chain(in_header.flatten()).filter(|&stated| stated > 1 && stated != side)
        {
            if let Some(other) = stars.replace(stated).filter(|&other| other != stated) {
                return Err(disagreement(stated, other).at_line(line.number));
            }
        }
        doubtful_line =
            doubtful_line.or((in_header.is_none() && hint.is_match(&text)).then_some(line.number));
    }
    match (stars, doubtful_line) {
        (None, Some(line)) => {
            let error = Error::input("this may ask for several stars; say how many with ");
            Err(error.and(Setting::new("stars", "K")).at_line(line))
        }
        _ => Ok(stars.unwrap_or(1)),
    }
}

pub(super) fn disagreement(stated: usize, other: usize) -> Error {
    Error::input(format!("it states {stated} stars, but {other} are also asked for"))
}
