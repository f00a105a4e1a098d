//! From SVG to PNG and PDF.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use super::Failure;

const METRES_PER_INCH: f64 = 0.0254;
/// The most dots of a PNG file.
const MAX_DOTS: f64 = 2e8;

/// The one font, so that a figure looks the same on every machine.
static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    fonts.set_sans_serif_family("DejaVu Sans");
    Arc::new(fonts)
});

/// A drawing with its text set, measured in points.
pub(crate) struct Drawing(pub(super) usvg::Tree);

impl Drawing {
    pub fn new(svg: &str) -> Result<Drawing, Failure> {
        let options = usvg::Options { dpi: 72.0, fontdb: FONTS.clone(), ..usvg::Options::default() };
        Ok(Drawing(usvg::Tree::from_str(svg, &options)?))
    }

    /// A file that states its resolution, so that a word processor gives it its true size.
    pub fn png(&self, dots_per_point: f64) -> Result<Vec<u8>, Failure> {
        let size = self.0.size();
        let [width, height] =
            [size.width(), size.height()].map(|points| (f64::from(points) * dots_per_point).round());
        let pixels = (width * height <= MAX_DOTS).then(|| Pixmap::new(width as u32, height as u32)).flatten();
        let mut pixels = pixels.ok_or("it has too many dots for a PNG file at that resolution")?;
        pixels.fill(resvg::tiny_skia::Color::WHITE);
        resvg::render(
            &self.0,
            Transform::from_scale(dots_per_point as f32, dots_per_point as f32),
            &mut pixels.as_mut(),
        );

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
        let per_metre = (72.0 * dots_per_point / METRES_PER_INCH).round() as u32;
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        let opaque: Vec<[u8; 3]> =
            pixels.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        encoder.write_header()?.write_image_data(opaque.as_flattened())?;
        Ok(file)
    }

    /// Vectors, with the font embedded.
    #[cfg(feature = "pdf")]
    pub fn pdf(&self) -> Result<Vec<u8>, Failure> {
        svg2pdf::to_pdf(&self.0, Default::default(), Default::default())
            .map_err(|error| error.to_string().into())
    }
}
