//! Tables of figures, as Markdown or as JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

/// Figures, and what they were measured on.
#[derive(Serialize)]
pub struct Row<T> {
    pub workload: String,
    pub motion: String,
    #[serde(flatten)]
    pub figures: T,
}

/// Markdown is printed table by table, since a whole run takes minutes; JSON at the end.
pub struct Report {
    json: Option<Map<String, Value>>,
}

impl Report {
    pub fn new(json: bool) -> Self {
        Self { json: json.then(Map::new) }
    }

    pub fn table(&mut self, key: &str, title: &str, rows: &[impl Serialize]) {
        match &mut self.json {
            Some(json) => _ = json.insert(key.into(), json!(rows)),
            None => println!("## {title}\n\n{}", markdown(rows)),
        }
    }

    pub fn finish(self) {
        if let Some(json) = self.json {
            println!("{:#}", Value::Object(json));
        }
    }
}

fn markdown(rows: &[impl Serialize]) -> String {
    let rows: Vec<Map<_, _>> =
        rows.iter().filter_map(|row| json!(row).as_object().cloned()).collect();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let head = rows.first().map(|row| row.keys().map(|key| key.replace('_', " ")).collect());
    let mut lines: Vec<Vec<String>> =
        head.into_iter().chain(rows.iter().map(|row| row.values().map(text).collect())).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    lines.insert(lines.len().min(1), widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |cells: &Vec<String>| {
        let cells = cells.iter().zip(&widths).map(|(cell, width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    lines.iter().map(line).collect()
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

/// The value that this share of the values are within.
pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (sorted.len() as f64 * share).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
}
