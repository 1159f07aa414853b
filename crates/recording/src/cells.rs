//! Text cut into lines and cells.
//!
//! A CSV library cannot do this part: serial dumps are padded with spaces, label their values, and
//! have the serial monitor's clock and the sketch's chatter among the rows.

/// How a line divides into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dialect {
    Separated(char),
    Spaced,
    /// `ax:1 ay:2` or `AcX = 1 | AcY = 2`. Only the values are cells.
    Labelled,
}

/// The Arduino serial monitor puts this between its clock and the line received.
const MONITOR_ARROW: &str = " -> ";
pub(crate) const COMMENT_MARKS: [char; 3] = ['#', '/', '%'];

impl Dialect {
    /// Commas come after the separators that go with decimal commas.
    pub const TABULAR: [Self; 4] =
        [Self::Separated('\t'), Self::Separated(';'), Self::Separated(','), Self::Spaced];

    /// Replaces `cells` by those of `line`, less the empty ones at its end.
    pub fn split<'a>(self, line: &'a str, cells: &mut Vec<&'a str>) {
        cells.clear();
        let (clock, line) = monitor_clock(line);
        cells.extend(clock);
        match self {
            Self::Separated(separator) => {
                let mut quoted = false;
                let is_boundary = |c| {
                    quoted ^= c == '"';
                    c == separator && !quoted
                };
                cells.extend(line.split(is_boundary).map(|c| c.trim().trim_matches('"').trim()));
            }
            Self::Spaced => cells.extend(line.split_whitespace()),
            Self::Labelled => cells.extend(tokens(line).filter(|token| number(token).is_some())),
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }

    pub fn cells(self, line: &str) -> Vec<&str> {
        let mut cells = Vec::new();
        self.split(line, &mut cells);
        cells
    }

    /// The column names that `line` gives: its cells, or the words before each labelled value.
    pub fn names(self, line: &str) -> Vec<String> {
        let (clock, line) = monitor_clock(line);
        let mut names = Vec::from_iter(clock.map(|_| "clock".to_owned()));
        if self == Self::Labelled {
            let tokens: Vec<_> = tokens(line).collect();
            names
                .extend(tokens.split(|token| number(token).is_some()).map(|words| words.join(" ")));
            names.pop();
        } else {
            let line = line.trim_start_matches(COMMENT_MARKS);
            names.extend(self.cells(line).into_iter().map(String::from));
        }
        names
    }
}

fn monitor_clock(line: &str) -> (Option<&str>, &str) {
    // The clock is always hh:mm:ss.fff.
    let parts = line.split_at_checked(12).filter(|(clock, _)| clock.as_bytes()[2] == b':');
    match parts.and_then(|(clock, rest)| Some((clock, rest.strip_prefix(MONITOR_ARROW)?))) {
        Some((clock, rest)) => (Some(clock), rest),
        None => (None, line),
    }
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '|', ':', '=']).filter(|token| !token.is_empty())
}

/// A number with a decimal point or comma, and either minus sign. NaN and infinity are numbers.
pub(crate) fn number(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replace(',', ".").replace('−', "-").parse()).ok()
}

/// The lines of `text`, whichever way they end, with their numbers from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

pub(crate) fn is_comment(line: &str) -> bool {
    // A spreadsheet's "#N/A" or "#REF!" in the first column is a broken row, not a comment.
    let is_error =
        line.starts_with("#N/A") || line.get(..8).is_some_and(|start| start.contains('!'));
    line.trim_start().starts_with(COMMENT_MARKS) && !is_error
}
