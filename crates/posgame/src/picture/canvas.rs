//! What all SVG pictures share: colours, stones, text and the page around them.

use posgame_model::{Player as Side, Rules};
use svg::Document;
use svg::node::element::{Circle, Group, Path, Polygon, Rectangle, Text, Title};
use unicode_width::UnicodeWidthStr;

use super::captions::{size, state, title};
use crate::{Game, printable};

pub(super) const INK: &str = "#222222";
pub(super) const MUTED: &str = "#666666";
pub(super) const RULED: &str = "#bbbbbb";
pub(super) const PAPER: &str = "#ffffff";
pub(super) const SHADE: &str = "#f3f1ec";
pub(super) const HIGHLIGHT: &str = "#fbe9a1";
// The players differ in shape as well, for print and for colour-blind readers.
pub(super) const BLUE: &str = "#0b62a4";
pub(super) const ORANGE: &str = "#c8500a";
const RED: &str = "#c62828";

pub(super) const FONT_SIZE: usize = 13;
const TITLE_SIZE: usize = 16;
const MARGIN: usize = 20;
const HEADER: usize = 76;
const FOOTER: usize = 50;

/// A drawing whose top left corner is the origin.
pub(super) struct Figure {
    pub group: Group,
    pub width: usize,
    pub height: usize,
}

/// The figure between a title and a legend. A caption takes the place of whose move it is.
pub(super) fn page(game: &Game, figure: Figure, caption: &str) -> String {
    let (title, size) = (title(game), size(game));
    let legend = legend(game, caption);
    let widths = [figure.width, legend.width, text_width(&size), bold_width(&title)];
    let width = widths.into_iter().max().unwrap_or(0) + 2 * MARGIN;
    let height = HEADER + figure.height + FOOTER;
    let heading = text(MARGIN, 28, &title).set("font-size", TITLE_SIZE).set("font-weight", "bold");
    let group = Group::new()
        .add(heading)
        .add(text(MARGIN, 49, &size).set("fill", MUTED))
        .add(moved(figure.group, MARGIN, HEADER))
        .add(moved(legend.group, MARGIN, height - FOOTER / 2));
    document(Figure { group, width, height }, &title)
}

/// The figure alone, with a title that is not shown.
pub(super) fn document(Figure { group, width, height }: Figure, title: &str) -> String {
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", FONT_SIZE)
        .set("fill", INK)
        .set("role", "img")
        .add(Title::new(printable(title)))
        .add(rectangle(0, 0, width, height, PAPER))
        .add(group);
    format!("{document}\n")
}

fn legend(game: &Game, caption: &str) -> Figure {
    let (mut group, mut x) = (Group::new(), 0);
    let has_key = caption.is_empty() || game.stones().next().is_some();
    for side in Side::BOTH.into_iter().filter(|_| has_key) {
        let name = game.stone_name(side);
        group = group.add(stone(game, side, x + 6, 0, 6)).add(text(x + 18, 0, &name));
        x += text_width(&name) + 32;
    }
    let state = if caption.is_empty() { state(game) } else { caption.to_owned() };
    Figure { group: group.add(text(x, 0, &state)), width: x + text_width(&state), height: 0 }
}

/// A stone, or with a number a disc for the lead and a ring for the other, as in a diagram of Go.
pub(super) fn numbered_stone(
    game: &Game,
    side: Side,
    number: &str,
    (x, y): (usize, usize),
    radius: usize,
) -> Group {
    if number.is_empty() {
        return stone(game, side, x, y, radius);
    }
    let [fill, stroke, ink] = [[BLUE, BLUE, PAPER], [PAPER, ORANGE, INK]][side as usize];
    let disc = circle(x, y, (radius + 3).max(10))
        .set("fill", fill)
        .set("stroke", stroke)
        .set("stroke-width", 2);
    Group::new()
        .add(disc)
        .add(centred_text(x, y, number).set("fill", ink).set("font-weight", "bold"))
}

/// A cross for the lead and a ring for the other, as in the terminal.
pub(super) fn stone(game: &Game, side: Side, x: usize, y: usize, radius: usize) -> Group {
    let [lead, other] = if game.is_painted() { [RED, BLUE] } else { [BLUE, ORANGE] };
    let group = Group::new().set("fill", "none").set("stroke-width", radius.div_ceil(3));
    match side {
        Side::Lead if game.is_chase() => {
            group.set("fill", lead).add(circle(x, y, radius + radius / 4))
        }
        Side::Other if game.position.rules() == Rules::ChatNoir => {
            // A head with two ears, drawn in a box of 24 units.
            let head = "M-9-2L-10-12L-3-7H3L10-12L9-2A10 9 0 1 1-9-2Z";
            let place = format!("translate({x} {y}) scale({:.2})", radius as f64 / 11.0);
            group.set("fill", INK).add(Path::new().set("d", head).set("transform", place))
        }
        Side::Lead => {
            let arm = radius - radius / 6;
            let span = 2 * arm;
            let strokes = format!("M{x} {y}m-{arm}-{arm}l{span} {span}m0-{span}l-{span} {span}");
            group
                .set("stroke", lead)
                .set("stroke-linecap", "round")
                .add(Path::new().set("d", strokes))
        }
        Side::Other => group.set("stroke", other).add(circle(x, y, radius)),
    }
}

pub(super) fn circle(x: usize, y: usize, radius: usize) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", radius)
}

/// A hexagon with upright sides around a centre. Rows of them are `pitch` apart.
pub(super) fn hexagon(x: usize, y: usize, width: usize, pitch: usize, fill: &str) -> Polygon {
    let ([left, right], side) = ([x - width / 2, x + width / 2], pitch / 3);
    let corners = [
        (x, y - 2 * side),
        (right, y - side),
        (right, y + side),
        (x, y + 2 * side),
        (left, y + side),
        (left, y - side),
    ];
    let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x},{y}")).collect();
    Polygon::new().set("points", points.join(" ")).set("fill", fill)
}

/// A triangle around the middle of its height, with half of its base and that height.
pub(super) fn triangle(
    (x, y): (usize, usize),
    [half, height]: [usize; 2],
    points_up: bool,
    fill: &str,
) -> Polygon {
    let [tip, base] =
        if points_up { [y - height / 2, y + height / 2] } else { [y + height / 2, y - height / 2] };
    Polygon::new()
        .set("points", format!("{x},{tip} {},{base} {},{base}", x + half, x - half))
        .set("fill", fill)
}

pub(super) fn rectangle(x: usize, y: usize, width: usize, height: usize, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

/// Text that starts at `x` and is centred on the height `y`.
pub(super) fn text(x: usize, y: usize, content: &str) -> Text {
    // Not `dominant-baseline`, which several converters ignore.
    Text::new(printable(content)).set("x", x).set("y", y + FONT_SIZE / 3)
}

pub(super) fn centred_text(x: usize, y: usize, content: &str) -> Text {
    text(x, y, content).set("text-anchor", "middle")
}

/// A group that shows a vertex's name when pointed at.
pub(super) fn named(name: &str) -> Group {
    Group::new().add(Title::new(printable(name)))
}

pub(super) fn moved(group: Group, x: usize, y: usize) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

/// A generous guess, since the viewer chooses the font.
pub(super) fn text_width(content: &str) -> usize {
    (printable(content).width() * FONT_SIZE * 2).div_ceil(3)
}

fn bold_width(content: &str) -> usize {
    text_width(content) * TITLE_SIZE / FONT_SIZE
}
