//! TikZ from the SVG that posgame writes, so that each picture is drawn only once.

use std::str::FromStr;

use roxmltree::{Document, Node};
use svgtypes::{
    Color, Length, LengthUnit, PointsParser, SimplePathSegment, SimplifyingPathParser, Transform,
};

use crate::{Error, Result, latex};

/// How its first line starts.
pub(crate) const MARK: &str = "% A picture by posgame.";
/// The points for a pixel, and the most points across and down, which fit on a page.
const POINTS: f64 = 0.7;
const PAGE: [f64; 2] = [340.0, 520.0];

/// A `tikzpicture` for any SVG document of this crate's, to be included with `\input`. It needs only the package
/// `tikz`, and is scaled down to fit on a page.
///
/// ```
/// let svg = posgame::Game::from_spec("tictactoe")?.to_svg()?;
/// assert!(posgame::to_tikz(&svg)?.contains(r"\begin{tikzpicture}"));
/// # Ok::<(), posgame::Error>(())
/// ```
pub fn to_tikz(svg: &str) -> Result<String> {
    Ok(format!("{MARK} It needs \\usepackage{{tikz}}.\n{}\n", picture(svg, PAGE)?))
}

/// The same with no comment, in at most so many points across and down.
pub(crate) fn picture(svg: &str, room: [f64; 2]) -> Result<String> {
    let document = Document::parse(svg)
        .map_err(|cause| Error::input(format!("the picture is no SVG: {cause}")))?;
    let root = document.root_element();
    let [width, height] = ["width", "height"].map(|side| number(root, side));
    let scale = POINTS.min(room[0] / width).min(room[1] / height);
    let mut out = format!(
        "\\begin{{tikzpicture}}[x=1pt, y=1pt, line cap=round, line join=round, inner sep=0pt, font=\\sffamily\\fontsize{{10}}{{12}}\\selectfont]\n\\useasboundingbox (0,0) rectangle ({:.2},{:.2});\n",
        width * scale,
        -height * scale
    );
    let page = Transform::new(scale, 0.0, 0.0, -scale, 0.0, 0.0);
    draw(root, Pen { place: page, fill: Some(Color::black()), stroke: None, width: 1.0 }, &mut out);
    Ok(out + "\\end{tikzpicture}")
}

/// What an element inherits.
#[derive(Clone, Copy)]
struct Pen {
    place: Transform,
    fill: Option<Color>,
    stroke: Option<Color>,
    width: f64,
}

impl Pen {
    fn within(self, node: Node) -> Self {
        let paint = |name, inherited| match node.attribute(name) {
            None | Some("inherit") => inherited,
            Some(paint) => Color::from_str(paint).ok(),
        };
        let (outer, inner) =
            (self.place, parsed::<Transform>(node, "transform").unwrap_or_default());
        let column = |x: f64, y: f64| [outer.a * x + outer.c * y, outer.b * x + outer.d * y];
        let ([a, b], [c, d], [e, f]) =
            (column(inner.a, inner.b), column(inner.c, inner.d), column(inner.e, inner.f));
        Self {
            place: Transform::new(a, b, c, d, e + outer.e, f + outer.f),
            fill: paint("fill", self.fill),
            stroke: paint("stroke", self.stroke),
            width: parsed(node, "stroke-width").unwrap_or(self.width),
        }
    }

    fn point(&self, x: f64, y: f64) -> String {
        let Transform { a, b, c, d, e, f } = self.place;
        format!("({:.2},{:.2})", a * x + c * y + e, b * x + d * y + f)
    }

    fn scale(&self) -> f64 {
        self.place.a.hypot(self.place.b)
    }
}

fn parsed<T: FromStr>(node: Node, name: &str) -> Option<T> {
    node.attribute(name)?.parse().ok()
}

fn number(node: Node, name: &str) -> f64 {
    parsed(node, name).unwrap_or(0.0)
}

fn colour(Color { red, green, blue, .. }: Color) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn draw(node: Node, outer: Pen, out: &mut String) {
    let pen = outer.within(node);
    let at = |x, y| pen.point(number(node, x), number(node, y));
    let chain = || {
        let points = PointsParser::from(node.attribute("points").unwrap_or_default());
        Vec::from_iter(points.map(|(x, y)| pen.point(x, y))).join(" -- ")
    };
    let path = match node.tag_name().name() {
        "text" => return *out += &text(node, &pen),
        "rect" => {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|name| number(node, name));
            format!("{} rectangle {}", pen.point(x, y), pen.point(x + width, y + height))
        }
        "circle" => {
            format!("{} circle[radius={:.2}]", at("cx", "cy"), number(node, "r") * pen.scale())
        }
        "line" => format!("{} -- {}", at("x1", "y1"), at("x2", "y2")),
        "polyline" => chain(),
        "polygon" => chain() + " -- cycle",
        "path" => path(node.attribute("d").unwrap_or_default(), &pen),
        _ => {
            return node
                .children()
                .filter(Node::is_element)
                .for_each(|child| draw(child, pen, out));
        }
    };
    let options = [
        pen.fill
            .filter(|_| !node.has_tag_name("line"))
            .map(|fill| format!("fill={}", colour(fill))),
        pen.stroke.map(|stroke| {
            format!("draw={}, line width={:.2}pt", colour(stroke), pen.width * pen.scale())
        }),
        parsed::<f64>(node, "opacity")
            .filter(|&opacity| opacity < 1.0)
            .map(|opacity| format!("opacity={opacity}")),
    ];
    *out +=
        &format!("\\path[{}] {path};\n", Vec::from_iter(options.into_iter().flatten()).join(", "));
}

fn path(data: &str, pen: &Pen) -> String {
    let segment = |segment| match segment {
        SimplePathSegment::MoveTo { x, y } => pen.point(x, y),
        SimplePathSegment::LineTo { x, y } => format!("-- {}", pen.point(x, y)),
        SimplePathSegment::Quadratic { x1, y1, x, y } => {
            format!(".. controls {} .. {}", pen.point(x1, y1), pen.point(x, y))
        }
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            format!(
                ".. controls {} and {} .. {}",
                pen.point(x1, y1),
                pen.point(x2, y2),
                pen.point(x, y)
            )
        }
        SimplePathSegment::ClosePath => "-- cycle".into(),
    };
    Vec::from_iter(SimplifyingPathParser::from(data).flatten().map(segment)).join(" ")
}

fn text(node: Node, pen: &Pen) -> String {
    let inherited = |name| node.ancestors().find_map(|outer| outer.attribute(name));
    let size = inherited("font-size").and_then(|size| size.parse().ok()).unwrap_or(16.0);
    let lowered = parsed::<Length>(node, "dy").map_or(0.0, |Length { number, unit }| match unit {
        LengthUnit::Em => number * size,
        LengthUnit::Ex => number * size / 2.0,
        _ => number,
    });
    let anchor = match inherited("text-anchor") {
        Some("middle") => "base",
        Some("end") => "base east",
        _ => "base west",
    };
    format!(
        "\\node[anchor={anchor}, scale={:.3}, rotate={:.0}, text={}] at {} {{{}{}}};\n",
        size * pen.scale() / 10.0,
        pen.place.b.atan2(pen.place.a).to_degrees(),
        colour(pen.fill.unwrap_or(Color::black())),
        pen.point(number(node, "x"), number(node, "y") + lowered),
        if inherited("font-weight") == Some("bold") { "\\bfseries " } else { "" },
        latex::escaped(node.text().unwrap_or_default().trim())
    )
}
