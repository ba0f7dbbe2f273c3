//! Closed outlines in a plane, which need not be convex. Each is given as its sides, so that one with
//! holes, or one that is flattened on the way, needs no copy.

/// Each item paired with the next, and the last with the first.
#[inline]
pub fn loop_edges<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> + '_ {
    let next = |index: usize| if index + 1 == items.len() { 0 } else { index + 1 };
    (0..items.len()).map(move |index| [items[index], items[next(index)]])
}

/// Positive for an anticlockwise outline.
pub fn signed_area<P: Into<[f64; 2]>>(sides: impl Iterator<Item = [P; 2]>) -> f64 {
    // Products about the origin would lose the area of something small and far away.
    let mut first = None;
    let twice = sides.map(|side| {
        let [from, to] = side.map(P::into);
        let [x, y] = *first.get_or_insert(from);
        (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x)
    });
    twice.sum::<f64>() / 2.0
}

/// Whether an odd number of the loops surround `point`. There is no tolerance, so a point on a side
/// may count either way.
pub fn surrounds<P: Into<[f64; 2]>>(sides: impl Iterator<Item = [P; 2]>, point: P) -> bool {
    let point = point.into();
    sides.fold(false, |is_inside, side| is_inside != passes_right_of(side.map(P::into), point))
}

/// Whether a ray from the point along X crosses the side. Only a side's lower end is part of it, so a
/// ray through a corner is not counted twice.
#[inline]
pub fn passes_right_of([[x0, y0], [x1, y1]]: [[f64; 2]; 2], [x, y]: [f64; 2]) -> bool {
    (y0 > y) != (y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four by four, less a notch of area four that reaches down to the middle.
    const NOTCHED: [[f64; 2]; 5] = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 2.0], [0.0, 4.0]];

    #[test]
    fn an_area_has_the_sign_of_its_winding_and_is_exact_far_from_the_origin() {
        let mut far = NOTCHED.map(|corner| corner.map(|part| part + 999_999_990.5));
        assert_eq!(signed_area(loop_edges(&far)), 12.0);
        far.reverse();
        assert_eq!(signed_area(loop_edges(&far)), -12.0);
    }

    #[test]
    fn a_notch_and_a_hole_are_outside() {
        let hole = [[1.5, 0.5], [2.5, 0.5], [2.0, 1.5]];
        let is_inside = |point| surrounds(loop_edges(&NOTCHED).chain(loop_edges(&hole)), point);
        assert_eq!([[1.0, 2.0], [1.0, 1.5], [3.5, 3.0]].map(is_inside), [true; 3]);
        assert_eq!([[2.0, 3.0], [2.0, 1.0], [-1.0, 2.0], [-1.0, 4.0]].map(is_inside), [false; 4]);
    }
}
