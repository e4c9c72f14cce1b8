//! A scene prints as SVG. Its texts are made of numbers and fixed words, so none needs escaping.

use std::fmt::{self, Display, Formatter};

use super::palette::Paint;
use super::scene::{
    LINE_OPACITY, Label, Mark, OUTLINE_BOX, Outline, Point, RIM_WIDTH, Scene, Style, short,
};

impl Display for Scene {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
        )?;
        writeln!(f, "<title>{}</title>", self.title)?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, Paint::Paper.hex())?;
        for (index, mark) in self.marks.iter().enumerate() {
            match mark {
                Mark::Stamps { style, size, centres } => stamps(f, index, *style, *size, centres)?,
                Mark::Lines { paint, width, ends } => lines(f, *paint, *width, ends)?,
                Mark::Labels { paint, labels } => texts(f, *paint, labels)?,
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

fn stamps(
    f: &mut Formatter<'_>,
    index: usize,
    Style { fill, outline, rim }: Style,
    size: f64,
    centres: &[Point],
) -> fmt::Result {
    write!(f, r#"<g class="{outline}" fill="{}""#, fill.hex())?;
    if let Some(rim) = rim.map(Paint::hex) {
        write!(f, r#" stroke="{rim}" stroke-width="{RIM_WIDTH}""#)?;
        write!(f, r#" stroke-linejoin="round" paint-order="stroke""#)?;
    }
    writeln!(f, ">")?;
    if outline == Outline::Square {
        // There may be very many cells, and viewers are far quicker with one path.
        let side = short(size);
        // Smoothed edges would leave seams between shades, but sharp ones lose a thin frame.
        let edges = if matches!(fill, Paint::Score(_)) { "crispEdges" } else { "auto" };
        write!(f, r#"<path shape-rendering="{edges}" d=""#)?;
        for [x, y] in centres.iter().map(|centre| centre.map(|at| short(at - size / 2.0))) {
            writeln!(f, "M{x} {y}h{side}v{side}h-{side}z")?;
        }
        return writeln!(f, r#""/>"#);
    }
    let (id, path, scale) = (format!("{outline}{index}"), outline.path(), size / OUTLINE_BOX);
    writeln!(f, r#"<defs><path id="{id}" transform="scale({scale:.6})" d="{path}"/></defs>"#)?;
    for [x, y] in centres.iter().map(|centre| centre.map(short)) {
        writeln!(f, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##)?;
    }
    Ok(())
}

fn lines(f: &mut Formatter<'_>, paint: Paint, width: f64, ends: &[[Point; 2]]) -> fmt::Result {
    let (hex, width) = (paint.hex(), short(width));
    write!(f, r#"<g class="{paint}" stroke="{hex}" stroke-width="{width}""#)?;
    writeln!(f, r#" stroke-opacity="{LINE_OPACITY}" stroke-linecap="round">"#)?;
    for [[x1, y1], [x2, y2]] in ends.iter().map(|ends| ends.map(|end| end.map(short))) {
        writeln!(f, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#)?;
    }
    Ok(())
}

fn texts(f: &mut Formatter<'_>, paint: Paint, labels: &[Label]) -> fmt::Result {
    writeln!(f, r#"<g fill="{}" font-family="sans-serif" text-anchor="middle">"#, paint.hex())?;
    for Label { text, centre: [x, y], size } in labels {
        // Not every viewer can centre a text vertically, so its baseline is given.
        let [x, baseline, size] = [*x, y + 0.36 * size, *size].map(short);
        writeln!(f, r#"<text x="{x}" y="{baseline}" font-size="{size}">{text}</text>"#)?;
    }
    Ok(())
}
