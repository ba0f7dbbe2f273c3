//! Where the sun stands.

use sketchrig_model::ShadowInfo;
use sketchrig_types::Point;

/// Noon on 1 January 2000, in seconds since 1970.
const J2000: f64 = 946_728_000.0;

/// A unit vector toward the sun, in the model's axes, by the Astronomical Almanac's formulas of low
/// precision: good to a hundredth of a degree from 1950 to 2050, without refraction.
///
/// Assumed of SketchUp: north is `north_angle` degrees clockwise from +Y, and daylight saving puts
/// the clock an hour ahead.
pub fn sun_direction(info: &ShadowInfo) -> Point {
    let hours_ahead = info.tz_offset + f64::from(u8::from(info.daylight_savings));
    let days = (info.shadow_time - hours_ahead * 3600.0 - J2000) / 86_400.0;
    let anomaly = (357.528 + 0.985_600_3 * days).to_radians();
    let mean_longitude = 280.460 + 0.985_647_4 * days;
    let longitude =
        (mean_longitude + 1.915 * anomaly.sin() + 0.020 * (2.0 * anomaly).sin()).to_radians();
    let obliquity = (23.439 - 4e-7 * days).to_radians();
    let right_ascension = (obliquity.cos() * longitude.sin()).atan2(longitude.cos());
    let declination = (obliquity.sin() * longitude.sin()).asin();
    let sidereal_time = (280.460_618_37 + 360.985_647_366_29 * days + info.longitude).to_radians();

    let (hour_angle, latitude) = (sidereal_time - right_ascension, info.latitude.to_radians());
    let toward_meridian = declination.cos() * hour_angle.cos();
    let east = -declination.cos() * hour_angle.sin();
    let north = latitude.cos() * declination.sin() - latitude.sin() * toward_meridian;
    let up = latitude.sin() * declination.sin() + latitude.cos() * toward_meridian;
    let (sine, cosine) = info.north_angle.to_radians().sin_cos();
    [east * cosine + north * sine, north * cosine - east * sine, up]
}
