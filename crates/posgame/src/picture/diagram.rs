//! Dots and lines in the unit square, as SVG.

use svg::node::element::{Circle, Group, Line, Polygon};

use super::canvas::{self, BLUE, FONT_SIZE, Figure, HIGHLIGHT, INK, ORANGE, PAPER, RULED};

/// `x` to the right and `y` down, from 0 to 1.
pub(crate) type Point = [f64; 2];

const SIZE: usize = 480;
const MARGIN: usize = 24;
/// More dots than this get no labels.
const MOST_LABELS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Ink {
    Faint,
    Strong,
    /// One of three.
    Colour(usize),
}

#[derive(Default)]
pub(crate) struct Diagram {
    pub patches: Vec<Vec<Point>>,
    /// Each with a name, which shows when it is pointed at.
    pub lines: Vec<([Point; 2], Ink, String)>,
    pub dots: Vec<(Point, Ink, String)>,
    /// Discs with a short text, and their fill.
    pub notes: Vec<(Point, String, &'static str)>,
}

impl Ink {
    pub fn colour(self) -> &'static str {
        match self {
            Self::Faint => RULED,
            Self::Strong => INK,
            Self::Colour(colour) => [BLUE, ORANGE, "#2e7d32"][colour],
        }
    }
}

impl Diagram {
    pub(super) fn figure(&self) -> Figure {
        let scaled = |point: Point| {
            point.map(|at| (10.0 * (MARGIN as f64 + at * SIZE as f64)).round() / 10.0)
        };
        let mut group = Group::new();
        for patch in &self.patches {
            let corners: Vec<_> = patch
                .iter()
                .map(|&corner| scaled(corner))
                .map(|[x, y]| format!("{x},{y}"))
                .collect();
            group =
                group.add(Polygon::new().set("points", corners.join(" ")).set("fill", HIGHLIGHT));
        }
        for (ends, ink, name) in &self.lines {
            let [[x1, y1], [x2, y2]] = ends.map(scaled);
            let line = Line::new()
                .set("x1", x1)
                .set("y1", y1)
                .set("x2", x2)
                .set("y2", y2)
                .set("stroke", ink.colour());
            let line = line.set("stroke-width", if matches!(ink, Ink::Faint) { 1 } else { 3 });
            group = group
                .add(if name.is_empty() { Group::new() } else { canvas::named(name) }.add(line));
        }
        let radius = (100.0 / (self.dots.len() as f64).sqrt()).clamp(1.0, 7.0).round();
        for (point, ink, name) in &self.dots {
            let [x, y] = scaled(*point);
            let dot = canvas::named(name).add(
                Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", ink.colour()),
            );
            let label = (self.dots.len() <= MOST_LABELS)
                .then(|| canvas::centred_text(x as usize, y as usize - FONT_SIZE - 5, name));
            group = group.add(label.into_iter().fold(dot, Group::add));
        }
        for (point, text, fill) in &self.notes {
            let [x, y] = scaled(*point).map(|at| at as usize);
            let ink = if [BLUE, ORANGE].contains(fill) { PAPER } else { INK };
            let disc = canvas::circle(x, y, 10).set("fill", *fill).set("stroke", INK);
            group = group.add(disc).add(canvas::centred_text(x, y, text).set("fill", ink));
        }
        Figure { group, width: SIZE + 2 * MARGIN, height: SIZE + 2 * MARGIN }
    }

    /// A document of its own, with a caption below.
    pub fn to_svg(&self, caption: &str) -> String {
        let Figure { group, width, height } = self.figure();
        let (width, bottom) =
            (width.max(canvas::text_width(caption) + 2 * MARGIN), height + MARGIN);
        let group = Group::new().add(group).add(canvas::text(MARGIN, height, caption));
        canvas::document(Figure { group, width, height: bottom }, caption)
    }
}
