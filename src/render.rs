//! Pictures, 3D models and pages of a placement. It need not be legal: its attacks are drawn in red.

use queens_board::{Placement, Result};
use queens_render::Figure;
#[cfg(feature = "png")]
pub use queens_render::png;
pub use queens_render::{Marks, mtl, obj, svg};
use serde_json::json;

const TEMPLATE: &str = include_str!("../web/src/viewer/page.html");
const STYLES: [&str; 2] =
    [include_str!("../web/src/viewer/base.css"), include_str!("../web/src/viewer/viewer.css")];
/// The viewer's modules, each after those that it imports. They share one scope in the page.
const MODULES: [&str; 9] = [
    include_str!("../web/src/viewer/dom.js"),
    include_str!("../web/src/viewer/rules.js"),
    include_str!("../web/src/viewer/tables.js"),
    include_str!("../web/src/viewer/look.js"),
    include_str!("../web/src/viewer/camera.js"),
    include_str!("../web/src/viewer/stage.js"),
    include_str!("../web/src/viewer/scene.js"),
    include_str!("../web/src/viewer/viewer.js"),
    include_str!("../web/src/viewer/page.js"),
];

/// One HTML file that needs no network: the picture, and for a cube a 3D viewer too.
pub fn html(placement: &Placement) -> Result<String> {
    page(&Figure::new(placement)?)
}

/// Only numbers and fixed words go into its text.
pub(crate) fn page(figure: &Figure) -> Result<String> {
    let viewer = if figure.board.dim() > 2 { viewer(figure)? } else { String::new() };
    Ok(TEMPLATE
        .replace("{{title}}", &figure.caption())
        .replace("<!-- styles -->", &format!("<style>\n{}</style>", STYLES.concat()))
        .replace("<!-- viewer -->", &viewer)
        .replace("<!-- picture -->", &figure.svg()))
}

fn viewer(figure: &Figure) -> Result<String> {
    figure.check_model_size()?;
    let faulty = figure.at_fault.iter().enumerate().filter(|(_, is)| **is).map(|(index, _)| index);
    let cube = json!({
        "side": figure.board.side(),
        "dim": figure.board.dim(),
        "torus": figure.board.is_torus(),
        "queens": figure.tokens().map(|token| token.cell).collect::<Vec<_>>(),
        "blocked": figure.board.blocked().iter().collect::<Vec<_>>(),
        "faulty": faulty.collect::<Vec<_>>(),
        "links": figure.links,
        "sight": figure.marks.sight,
    });
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    Ok(format!(
        "<script type=\"application/json\" id=\"cube\">{cube}</script>\n\
         <script type=\"module\">\n{}\n</script>",
        script.join("\n")
    ))
}
