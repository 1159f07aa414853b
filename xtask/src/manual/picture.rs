//! A board's wiring as an SVG: the processor on the left, and one straight wire to each pin.

use tiltoy_board::Board;

use super::wires::{self, Wire};

const WIDTH: usize = 640;
const MARGIN: usize = 20;
const ROW: usize = 24;
/// The room for a box's title.
const TITLE: usize = 48;
const GAP: usize = 14;
const PROCESSOR_EDGE: usize = 230;
const PART_EDGE: usize = 410;
const SIGNAL_COLOURS: [&str; 6] =
    ["#e69f00", "#009e73", "#0072b2", "#cc79a7", "#56b4e9", "#8c6d31"];

pub fn draw(board: &Board) -> String {
    let mut shapes = String::new();
    let mut pins_seen: Vec<String> = Vec::new();
    let mut top = MARGIN;
    for part in wires::parts(board) {
        let height = TITLE + ROW * part.wires.len() + 4;
        shapes += &block(
            PART_EDGE,
            top,
            WIDTH - MARGIN - PART_EDGE,
            height,
            "#1d4e89",
            part.role,
            &part.name,
        );
        for (row, wire) in part.wires.iter().enumerate() {
            if !pins_seen.contains(&wire.pin) {
                pins_seen.push(wire.pin.clone());
            }
            let nth = pins_seen.iter().take_while(|pin| **pin != wire.pin).count();
            shapes += &line(top + TITLE + ROW * row + ROW / 2, wire, nth);
        }
        top += height + GAP;
    }
    let (name, height) = (&board.wiring.name, top - GAP + MARGIN);
    let processor = block(
        MARGIN,
        MARGIN,
        PROCESSOR_EDGE - MARGIN,
        height - 2 * MARGIN,
        "#23272e",
        name,
        &board.module,
    );
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='13' fill='#fff'>\n\
         <title>Wiring of {name}</title>\n\
         <rect width='{WIDTH}' height='{height}' rx='12' fill='#f6f4ef'/>\n{processor}{shapes}</svg>\n"
    )
}

fn block(
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    colour: &str,
    title: &str,
    detail: &str,
) -> String {
    let (left, first, second) = (x + 14, y + 22, y + 39);
    let detail = detail.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        "<rect x='{x}' y='{y}' width='{width}' height='{height}' rx='8' fill='{colour}'/>\n\
         <text x='{left}' y='{first}' font-size='15' font-weight='bold'>{title}</text>\n\
         <text x='{left}' y='{second}' fill='#c9d3df'>{detail}</text>\n"
    )
}

/// Wires from one pin of the processor have one colour.
fn line(y: usize, Wire { label, pin }: &Wire, nth_pin: usize) -> String {
    let colour = match pin.as_str() {
        "GND" => "#444444",
        "3V3" | "5V" => "#d62828",
        _ => SIGNAL_COLOURS[nth_pin % SIGNAL_COLOURS.len()],
    };
    let (baseline, left, right) = (y + 5, PROCESSOR_EDGE - 14, PART_EDGE + 14);
    let pad = |x| {
        format!(
            "<circle cx='{x}' cy='{y}' r='5' fill='#f2c14e' stroke='{colour}' stroke-width='2'/>"
        )
    };
    format!(
        "<path d='M{PROCESSOR_EDGE} {y}H{PART_EDGE}' stroke='{colour}' stroke-width='4'/>{}{}\n\
         <text x='{left}' y='{baseline}' text-anchor='end'>{pin}</text><text x='{right}' y='{baseline}'>{label}</text>\n",
        pad(PROCESSOR_EDGE),
        pad(PART_EDGE),
    )
}
