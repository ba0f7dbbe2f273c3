use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rstest::rstest;
use sketchrig_project::Length;

#[rstest]
#[case("1800", 1800.0)]
#[case("2m", 2000.0)]
#[case(" 1.1 M ", 1100.0)]
#[case("180 cm", 1800.0)]
#[case("-45mm", -45.0)]
#[case("2,5 m", 2500.0)]
#[case("0,125 m", 125.0)]
#[case("1,200 mm", 1200.0)]
#[case("1\u{a0}200", 1200.0)]
#[case("1.200 m", 1200.0)]
#[case("0.125 mm", 0.125)]
#[case("1.25 mm", 1.25)]
#[case("1200.500", 1200.5)]
#[case("1,200.500 mm", 1200.5)]
#[case("1.250 in", 31.75)]
#[case("1m80", 1800.0)]
#[case("1 m 80 cm", 1800.0)]
#[case("6'6\"", 1981.2)]
#[case("6′ 6″", 1981.2)]
#[case("6’6", 1981.2)]
#[case("6'-6 1/2\"", 1993.9)]
#[case("-6 ft 6 in.", -1981.2)]
#[case("3/4 inch", 19.05)]
#[case("2 米", 2000.0)]
#[case("１．８米", 1800.0)]
#[case("1米8", 1800.0)]
#[case("1米05", 1050.0)]
#[case("两米五", 2500.0)]
#[case("一米半", 1500.0)]
#[case("半米", 500.0)]
#[case("一点五米", 1500.0)]
#[case("八十五厘米", 850.0)]
#[case("十二公分", 120.0)]
#[case("一百二厘米", 1200.0)]
#[case("一百零五毫米", 105.0)]
#[case("1000000 m", 1e9)]
fn reads(#[case] text: &str, #[case] millimetres: f64) {
    assert_eq!(text.parse(), Ok(Length(millimetres)));
}

#[rstest]
#[case("", "number is missing")]
#[case("m", "number is missing")]
#[case("2 furlongs", "`furlongs` is not a unit")]
#[case("3尺", "not a unit")]
#[case("1,200 m", "thousands or decimals")]
#[case("1.200 mm", "thousands or decimals")]
#[case("-12.500", "thousands or decimals")]
#[case("1.200 cm", "thousands or decimals")]
#[case("1.5m80", "has no unit")]
#[case("2 cm 1 m", "large to small")]
#[case("2 cm 5", "has no unit")]
#[case("2-3 m", "not a number")]
#[case("--2", "not a number")]
#[case("1/0 in", "not a number")]
#[case("NaN", "not a unit")]
#[case("1000000.001 m", "past the limit")]
fn refuses(#[case] text: &str, #[case] cause: &str) {
    let message = text.parse::<Length>().unwrap_err();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn the_text_has_up_to_100_characters() {
    assert_eq!(format!("{:>100}", "2 米").parse(), Ok(Length(2000.0)));
    assert!(format!("{:>101}", "2 米").parse::<Length>().unwrap_err().contains("at most 100"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_a_finite_length_or_an_error(text in "[-0-9 .,/'\"mcft米点半十百千零两五]{0,12}") {
        prop_assert!(text.parse::<Length>().ok().is_none_or(|length| length.0.is_finite()));
    }

    #[test]
    fn feet_and_inches_add_up(feet in 0..100_u32, inches in 0..12_u32) {
        let Length(read) = format!("{feet}'{inches}\"").parse().unwrap();
        prop_assert!((read - f64::from(feet * 12 + inches) * 25.4).abs() < 1e-6);
    }
}
