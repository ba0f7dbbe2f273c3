//! Formulas such as `=100^3 - 20*20*100`, so that a case shows how its numbers come about.

use serde_json::{Number, Value};

use super::{ValueError, brief, invalid};

const NESTING_MAX: usize = 32;
/// Whole numbers up to this are exact in an `f64`.
const EXACT_MAX: f64 = 9e15;

type LookUp<'a> = &'a dyn Fn(&str) -> Result<Value, ValueError>;

pub fn evaluate(formula: &str, look_up: LookUp) -> Result<Value, ValueError> {
    let mut parser = Parser { formula, rest: formula, look_up, depth: 0 };
    let number = parser.sum()?;
    if !parser.rest.trim().is_empty() {
        return parser.wanted("an operator");
    }
    if number.fract() == 0.0 && number.abs() < EXACT_MAX {
        return Ok(Value::from(number as i64));
    }
    match Number::from_f64(number) {
        Some(number) => Ok(Value::Number(number)),
        None => invalid(format!("`={formula}` is not a finite number")),
    }
}

struct Parser<'a> {
    formula: &'a str,
    rest: &'a str,
    look_up: LookUp<'a>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<f64, ValueError> {
        let mut total = self.product()?;
        loop {
            if self.eat('+') {
                total += self.product()?;
            } else if self.eat('-') {
                total -= self.product()?;
            } else {
                return Ok(total);
            }
        }
    }

    fn product(&mut self) -> Result<f64, ValueError> {
        let mut total = self.power()?;
        loop {
            if self.eat('*') {
                total *= self.power()?;
            } else if self.eat('/') {
                total /= self.power()?;
            } else {
                return Ok(total);
            }
        }
    }

    fn power(&mut self) -> Result<f64, ValueError> {
        self.depth += 1;
        if self.depth > NESTING_MAX {
            return invalid(format!("a formula nests at most {NESTING_MAX} deep"));
        }
        let number = if self.eat('-') {
            -self.power()?
        } else {
            let base = self.atom()?;
            if self.eat('^') { base.powf(self.power()?) } else { base }
        };
        self.depth -= 1;
        Ok(number)
    }

    fn atom(&mut self) -> Result<f64, ValueError> {
        if self.eat('(') {
            let number = self.sum()?;
            return if self.eat(')') { Ok(number) } else { self.wanted("`)`") };
        }
        if self.eat('$') {
            let reference = self.word();
            let value = (self.look_up)(reference)?;
            let holder = format!("{}, which is not a number", brief(&value));
            return value
                .as_f64()
                .ok_or(ValueError::Missing { reference: reference.into(), holder });
        }
        let start = self.rest;
        match self.word() {
            "pi" => Ok(std::f64::consts::PI),
            "sqrt" => Ok(self.argument()?.sqrt()),
            "sin" => Ok(self.argument()?.to_radians().sin()),
            "cos" => Ok(self.argument()?.to_radians().cos()),
            "tan" => Ok(self.argument()?.to_radians().tan()),
            digits => digits.parse().or_else(|_| {
                self.rest = start;
                self.wanted("a number")
            }),
        }
    }

    fn argument(&mut self) -> Result<f64, ValueError> {
        if self.rest.starts_with('(') { self.atom() } else { self.wanted("`(`") }
    }

    fn word(&mut self) -> &'a str {
        let in_word = |c: char| c.is_alphanumeric() || "_.".contains(c);
        let end = self.rest.find(|c| !in_word(c)).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(end);
        word
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn wanted<T>(&self, what: &str) -> Result<T, ValueError> {
        invalid(format!(
            "`={}` needs {what} at `{}`; for plain text write {{$literal: TEXT}}",
            self.formula, self.rest
        ))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    fn work_out(formula: &str) -> Result<Value, ValueError> {
        evaluate(formula, &|_| Ok(json!(10)))
    }

    #[rstest]
    #[case("1 + 2 * 3", 7.0)]
    #[case("(1 + 2) * 3", 9.0)]
    #[case("8 - 3 - 2", 3.0)]
    #[case("-2^2", -4.0)]
    #[case("2^3^2", 512.0)]
    #[case("$n.count-1", 9.0)]
    #[case("sin(30)^2 + cos(60) + tan(45)", 1.75)]
    #[case("sqrt(9) / 2", 1.5)]
    #[case(&format!("{}7{}", "(".repeat(NESTING_MAX - 1), ")".repeat(NESTING_MAX - 1)), 7.0)]
    fn follows_the_usual_precedence(#[case] formula: &str, #[case] expected: f64) {
        assert!((work_out(formula).unwrap().as_f64().unwrap() - expected).abs() < 1e-12);
    }

    #[rstest]
    #[case("1 +", "needs a number")]
    #[case("(1", "needs `)`")]
    #[case("1 2", "needs an operator")]
    #[case("sqrt 2", "needs `(`")]
    #[case("1 / 0", "not a finite number")]
    #[case(&"(".repeat(NESTING_MAX), "nests at most")]
    fn explains(#[case] formula: &str, #[case] message: &str) {
        let error = work_out(formula).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
