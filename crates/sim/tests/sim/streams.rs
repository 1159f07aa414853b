//! The motion stream of a toy that is left alone.

use tiltoy_runtime::console::StreamedSample;
use tiltoy_sim::{Simulator, nanos};

use crate::parse;

#[test]
fn a_stream_stays_whole_and_keeps_the_screen_lit_only_for_a_known_reader() {
    for (board, backlight) in [("waveshare-c6-169", 100), ("waveshare-s3-128", 0)] {
        let mut simulator =
            Simulator::new(parse(&format!("board = '{board}'\nusb_host = true")).setup, None);
        simulator.set_unwatched(true);
        simulator.type_bytes(b"stream on\n");
        let mut samples_until = |seconds| {
            simulator.run_until(nanos(seconds));
            let lines = simulator.take_console();
            lines.iter().filter_map(|line| StreamedSample::parse(line)).collect::<Vec<_>>()
        };
        let [_, early, _, late] = [5.0, 15.0, 390.0, 400.0].map(&mut samples_until);
        assert!(early.len() > 1000 && late.len() + 20 > early.len(), "{board}");
        assert!(late.iter().all(|sample| sample.gyro_rad_s().is_some()), "{board}");
        assert_eq!(simulator.peek().companion.unwrap().backlight, backlight, "{board}");
    }
}
