//! The lead's share of the wins, with its interval, as SVG.

use std::error::Error;

use crate::cli::rate::Rate;
use crate::{Game, Tally, printable};
use plotters::prelude::*;

pub(super) struct Row {
    pub(super) players: [String; 2],
    pub(super) bias: [u32; 2],
    pub(super) keep: f64,
    pub(super) tally: Tally,
    pub(super) rate: Rate,
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
];

type Axis = fn(&Row) -> f64;

pub fn svg(name: &str, game: &Game, rows: &[Row]) -> Result<String, Box<dyn Error>> {
    let varies = |value: Axis| rows.iter().any(|row| value(row) != value(&rows[0]));
    let [lead, other] = game.players();
    let axes: [(String, Axis); 3] = [
        ("chance that a vertex is kept".into(), |row| row.keep),
        (format!("{other}'s stones a turn"), |row| row.bias[1].into()),
        (format!("{lead}'s stones a turn"), |row| row.bias[0].into()),
    ];
    let axis = axes.iter().position(|(_, value)| varies(*value)).unwrap_or(1);
    let (label, across) = &axes[axis];
    let curve_name = |row: &Row| {
        let bias = [
            format!("{}:{}", row.bias[0], row.bias[1]),
            format!("{}:b", row.bias[0]),
            format!("a:{}", row.bias[1]),
        ];
        format!("{} against {}, {}", row.players[0], row.players[1], bias[axis])
    };
    let mut curves = indexmap::IndexMap::<_, Vec<_>>::new();
    for row in rows.iter().filter(|row| row.rate.games > 0) {
        curves.entry(curve_name(row)).or_default().push((across(row), &row.rate));
    }
    let (least, most) = rows
        .iter()
        .map(across)
        .fold((f64::MAX, 0.0_f64), |(least, most), x| (least.min(x), most.max(x)));
    let margin = if most > least { (most - least) / 25.0 } else { 1.0 };

    let mut text = String::new();
    {
        let page = SVGBackend::with_string(&mut text, (720, 460)).into_drawing_area();
        page.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&page)
            .caption(printable(name), ("sans-serif", 20))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(56)
            .build_cartesian_2d(least - margin..most + margin, -0.03..1.03)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 15))
            .x_desc(label)
            .y_desc(format!("{lead}'s wins, with 95% intervals"))
            .draw()?;
        let mut ends_high = false;
        for ((name, mut points), colour) in curves.into_iter().zip(COLOURS.into_iter().cycle()) {
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            ends_high |= points.last().is_some_and(|(_, rate)| rate.share > 0.5);
            let bars = points.iter().map(|&(x, rate)| {
                ErrorBar::new_vertical(
                    x,
                    rate.interval[0],
                    rate.share,
                    rate.interval[1],
                    colour.filled(),
                    6,
                )
            });
            chart.draw_series(bars)?;
            chart
                .draw_series(LineSeries::new(
                    points.iter().map(|&(x, rate)| (x, rate.share)),
                    colour.stroke_width(2),
                ))?
                .label(name)
                .legend(move |(x, y)| {
                    PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2))
                });
        }
        let corner = if ends_high {
            SeriesLabelPosition::LowerRight
        } else {
            SeriesLabelPosition::UpperRight
        };
        chart
            .configure_series_labels()
            .position(corner)
            .label_font(("sans-serif", 15))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        page.present()?;
    }
    Ok(text)
}
