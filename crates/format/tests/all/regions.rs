//! What a region puzzle's text says beside its grid.

use queens_format::regions;

const GRID: &str = "AABBB\nAABBC\nADDCC\nADEEC\nDDEEE\n";
const LIST: &str = "[[0,0,1,1,1],[0,0,1,1,2],[0,3,3,2,2],[0,3,4,4,2],[3,3,4,4,4]]";

fn refusal(text: &str) -> String {
    regions::read(text.as_bytes(), None).expect_err(text).to_string()
}

fn json(inside: &str, outside: &str) -> String {
    format!(r#"{{"board": {{"shape": "square", "side": 5, "regions": {LIST}{inside}}}{outside}}}"#)
}

fn stars(text: &str, asked: Option<usize>) -> usize {
    regions::read(text.as_bytes(), asked).expect(text).board.stars()
}

#[test]
fn stated_stars_are_read() {
    let titles = "5 5 2|5 2|5,5,2,,|5x5/2|5×5 2*|# 5 5 2|Stars: 2|stars=2|Stars,2,,,|\
                  # Star Battle, 2★|A two-star puzzle|// k = 2|2 queens in each row|\
                  Stars per row: 2|Number of stars: 2|Star Battle 3, with 2 stars";
    let titled =
        titles.split('|').flat_map(|title| [GRID, LIST].map(|grid| format!("{title}\n{grid}")));
    for text in titled.chain([
        format!("{GRID}# 2 stars"),
        format!("{}  # easy, 2 stars", GRID.trim().replace('\n', "/")),
        format!(r#"{{"stars": 2, "regions": {LIST}}}"#),
        format!("{{\n'regions': {LIST},\n'numStars': 2\n}}"),
        json(r#", "stars": 2"#, ""),
        json(r#", "stars": "2""#, r#", "stars": 2"#),
    ]) {
        assert_eq!([stars(&text, None), stars(&text, Some(2))], [2, 2], "{text}");
        let error = regions::read(text.as_bytes(), Some(3)).unwrap_err().to_string();
        assert!(error.contains("states 2 stars, but 3"), "{text}: {error}");
    }
    assert_eq!([stars(GRID, Some(3)), stars(&json("", ""), Some(2))], [3, 2]);
}

#[test]
fn stars_that_are_in_doubt_are_never_guessed() {
    for title in ["2", "Star Battle 5x5/2", "★★", "Two Not Touch", "Puzzle 2 Star Battle"] {
        let text = format!("{title}\n{GRID}");
        assert!(refusal(&text).starts_with("line 1: this may ask for several stars"), "{title}");
        assert_eq!([stars(&text, Some(1)), stars(&text, Some(2))], [1, 2]);
    }
    for text in [
        json("", r#", "stars": "2""#),
        json(r#", "stars_per_row": 2"#, ""),
        json("", r#", "k": 2"#),
        json(r#", "k": 2"#, ""),
    ] {
        assert!(refusal(&text).contains("`stars`"), "{text}");
    }
    assert!(refusal(&format!("Stars: 10\n{GRID}")).contains("1 to 3 stars"));
    assert!(refusal(&format!("5 5 3\nStars: 2\n{GRID}")).starts_with("line 2: it states 2"));
}

#[test]
fn a_dot_is_blocked_unless_it_is_needed_as_a_label() {
    let read = |text: &str| regions::read(text.as_bytes(), None).unwrap().board;
    let board = read(&GRID.replacen('B', ".", 2));
    assert_eq!(board.blocked().as_flat(), [1, 3, 1, 4]);
    assert_eq!(board.region(&[5, 5]), Some(5));
    assert!(read(&GRID.replace('B', ".")).blocked().is_empty());
    assert!(refusal("...\n...\n...").contains("need 3"));
}

#[test]
fn one_star_and_other_numbers_are_the_usual_puzzle() {
    let clean = regions::read(GRID.as_bytes(), None).unwrap();
    let titles = "5 5 1|5x5|2026|2026-02-03|# 3|Puzzle 2|Stars: 1|Star Battle #2, 1★|Star Battle 2026|\
                  # one in each row, each column and each region; no two touch";
    let others = [
        format!(r#"{{"id": 3, "stars": 1, "regions": {LIST}}}"#),
        json(r#", "stars": 1"#, r#", "start": 2"#),
        GRID.replace('E', "⭐"),
        LIST.replace('0', "k"),
    ];
    for text in titles.split('|').map(|title| format!("{title}\n{GRID}")).chain(others) {
        assert_eq!(regions::read(text.as_bytes(), None).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_missing_value_is_no_region() {
    for missing in ["null", "None", "NaN", "<NA>", "#N/A"] {
        let message = refusal(&format!("a,a\na,{missing}\n"));
        assert_eq!(message, "line 2: row 2, column 2 has no label");
    }
    assert!(refusal(&json("", "").replace('4', "null")).contains("row 4 of the regions"));
}

#[test]
fn a_whole_row_above_short_ones_is_no_title() {
    for text in ["AAAB\nCCB\nCCD\nCDD", "AAAA\nCCB\nCCD\nCDD", "1,1,1,2\n3,3,2\n3,3,4\n3,4,4"] {
        assert_eq!(refusal(text), "line 1: row 1 has 4 cells, but others have 3");
        assert!(refusal(&format!("Level\n{text}")).starts_with("line 2: row 1 has 4"));
    }
    assert_eq!(stars(&format!("PUZZLE\n{GRID}"), None), 1);
}

#[test]
fn a_short_row_above_a_whole_square_is_no_title() {
    for text in [format!("AAB\n{GRID}"), "1,1,2\n1,1,2,2\n1,3,3,2\n1,3,4,2\n4,4,4,4".into()] {
        assert!(refusal(&text).starts_with("line 1: row 1 has 3 cells"), "{text}");
    }
}
