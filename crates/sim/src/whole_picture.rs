//! A scene drawn in full, off the toy, where there is memory for every pixel.

use tiltoy_core::Surface;
use tiltoy_paint::{Colour, Scene, render};

/// What `draw` puts on a background, as RGB565, row by row.
pub fn whole_picture(
    surface: &Surface,
    background: Colour,
    draw: impl FnOnce(&mut Scene),
) -> Vec<u16> {
    let mut scene = Box::new(Scene::new());
    scene.begin(surface, background);
    draw(&mut scene);
    let mut pixels = vec![background; surface.size.element_product() as usize];
    render(&scene, &mut pixels);
    pixels.into_iter().map(|colour| colour.0).collect()
}
