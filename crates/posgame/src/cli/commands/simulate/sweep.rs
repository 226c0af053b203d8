//! Lists and ranges of values, as they are typed.

use crate::text::parse_bias;

const MOST_VALUES: usize = 1_000;

/// The values of one option.
#[derive(Clone)]
pub struct Sweep<T>(pub Vec<T>);

fn listed<T>(
    text: &str,
    item: impl Fn(&str) -> Result<Vec<T>, String>,
) -> Result<Sweep<T>, String> {
    let mut values = Vec::new();
    for part in text.split(',') {
        values.extend(item(part.trim())?);
        if values.len() > MOST_VALUES {
            return Err(format!("a sweep has at most {MOST_VALUES} values"));
        }
    }
    Ok(Sweep(values))
}

/// `1:2,2:3`, or with a range on either side, as in `1:1..20` or `1:5..30/5`.
pub fn biases(text: &str) -> Result<Sweep<(u32, u32)>, String> {
    listed(text, |item| {
        let advice = || String::from("expected biases such as 1:2,2:3 or 1:1..20 or 1:5..30/5");
        let (lead, other) = item.split_once(':').ok_or_else(advice)?;
        let [lead, other] = [lead, other].map(|side| {
            let (from, to) = side.split_once("..").unwrap_or((side, side));
            let (to, step) = to.split_once('/').unwrap_or((to, "1"));
            let step = step.trim().parse().ok().filter(|&step| step > 0)?;
            parse_bias(&format!("{from}:{to}"))
                .ok()
                .filter(|(from, to)| from <= to)
                .map(|(from, to)| (from..=to).step_by(step))
        });
        let (lead, other) = lead.zip(other).ok_or_else(advice)?;
        Ok(lead
            .flat_map(|lead| other.clone().map(move |other| (lead, other)))
            .take(MOST_VALUES + 1)
            .collect())
    })
}

/// `0.5,0.6`, or `0.3..0.7/0.05`. Without its step a range has ten steps.
pub fn chances(text: &str) -> Result<Sweep<f64>, String> {
    listed(text, |item| {
        let advice =
            || String::from("expected chances from 0 to 1, such as 0.5,0.6 or 0.3..0.7/0.05");
        let chance = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|chance| (0.0..=1.0).contains(chance))
                .ok_or_else(advice)
        };
        let Some((from, rest)) = item.split_once("..") else { return Ok(vec![chance(item)?]) };
        let (to, step) = rest.split_once('/').unzip();
        let (from, to): (f64, f64) = (chance(from)?, chance(to.unwrap_or(rest))?);
        let step = step.map_or(Ok((to - from) / 10.0), chance)?;
        (from < to && step > 0.0).then_some(()).ok_or_else(advice)?;
        let values =
            (0..=MOST_VALUES).map(|steps| ((from + steps as f64 * step) * 1e9).round() / 1e9);
        Ok(values.take_while(|&value| value <= to).collect())
    })
}
