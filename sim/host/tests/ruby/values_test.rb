# frozen_string_literal: true

require 'testup/testcase'

class ValuesTest < TestUp::TestCase
  def test_a_length_only_claims_to_be_a_float
    assert_kind_of Float, 25.4.mm
    refute_operator Float, :===, 25.4.mm
    assert_instance_of Float, 25.4.mm + 1
    assert_equal 2, 1.5.inch.round(half: :even)
  end

  def test_lengths_are_written_and_read_in_the_given_units
    { { 'LengthFormat' => Length::Architectural, 'LengthPrecision' => 4 } => ['-5\' 6 1/2"', -66.5],
      { 'LengthFormat' => Length::Architectural, 'ForceInchDisplay' => true } => ['5\' 0"', 60.0],
      { 'LengthFormat' => Length::Fractional, 'SuppressUnitsDisplay' => true } => ['2 1/2', 2.5],
      { 'LengthFormat' => Length::Fractional, 'LengthPrecision' => 4 } => ['3/16"', 0.1875],
      { 'LengthFormat' => Length::Decimal, 'LengthUnit' => Length::Millimeter, 'LengthPrecision' => 1 } =>
        ['254.0 mm', 10.0] }.each do |options, (text, inches)|
      units = SketchrigHost::Units.new(options)
      assert_equal text, units.length(inches)
      assert_in_delta inches, units.parse(text), 1e-12
    end
    assert_raises(ArgumentError) { '1/0'.to_l }
  end

  def test_an_inverse_undoes_any_affine_map
    random = Random.new(1)
    50.times do
      map = Geom::Transformation.translation(triple(random)) *
            Geom::Transformation.rotation(triple(random), triple(random), random.rand(6.0)) *
            Geom::Transformation.scaling(2, -3, 0.5)
      point = Geom::Point3d.new(triple(random))
      assert_equal point, map.inverse * (map * point)
      assert_identity map * map.inverse
    end
  end

  def test_an_inverse_undoes_a_matrix_with_any_last_row
    random = Random.new(3)
    50.times do
      map = Geom::Transformation.new(Array.new(16) { random.rand(-3.0..3.0) })
      assert_identity map * map.inverse
    end
  end

  def test_interpolation_turns_by_a_share_of_the_angle
    [90, 180].each do |angle|
      turned = Geom::Transformation.rotation(ORIGIN, Z_AXIS, angle.degrees)
      third = Geom::Transformation.interpolate(IDENTITY, turned, 1.0 / 3)
      assert_in_delta angle / 3, third.xaxis.angle_between(X_AXIS).radians, 1e-9
      assert_equal Z_AXIS, third.zaxis
    end
  end

  def test_two_planes_meet_in_a_line_on_both
    random = Random.new(2)
    20.times do
      planes = Array.new(2) { [Geom::Point3d.new(triple(random)), Geom::Vector3d.new(triple(random))] }
      point, direction = Geom.intersect_plane_plane(*planes)
      planes.product([point, point.offset(direction, 50)]) { |plane, spot| assert spot.on_plane?(plane) }
    end
  end

  # The best line through (0, 0), (10, 0) and (20, 6) by heights is z = 0.3 x - 1.
  def test_a_fitted_plane_has_the_least_errors_along_an_axis
    points = [[0, 0], [10, 0], [20, 6]].product([0, 20]).map { |(x, z), y| [x, y, z] }
    plane = Geom.fit_plane_to_points(points)
    plane.zip([-0.3, 0, 1, 1]) { |term, expected| assert_in_delta expected, term / plane[2], 1e-9 }
  end

  def test_triangles_cover_a_polygon_but_not_its_holes
    holes = [1, 4, 7].map { |x| [[x, 4], [x + 2, 4], [x + 2, 2], [x, 2]] }
    points = Geom.tesselate([[0, 0], [10, 0], [10, 10], [5, 6], [0, 10]], *holes)
    areas = points.each_slice(3).map { |a, b, c| ((b - a) * (c - a)).z / 2 }
    assert_in_delta 100 - 20 - (3 * 4), areas.sum, 1e-9
    assert areas.all?(&:positive?)
  end

  def test_a_hole_that_runs_forwards_is_filled_and_a_corner_may_be_repeated
    outline = [[0, 3, 0], [0, 3, 10], [0, 3, 10], [10, 3, 10], [10, 3, 5], [10, 3, 0], [0, 3, 0]]
    hole = [[0.1, 3, 1], [2.1, 3, 1], [2.1, 3, 4]]
    { hole => 100 - 3, hole.reverse => 100 }.each do |points, area|
      corners = Geom.tesselate(outline, points)
      areas = corners.each_slice(3).map { |a, b, c| ((b - a) * (c - a)).y / 2 }
      assert_in_delta area, areas.sum, 1e-9
      assert areas.all?(&:positive?)
      assert_equal (outline + hole).map { |point| point.map(&:to_f) }.uniq.sort, corners.map(&:to_a).uniq.sort
    end
  end

  def test_an_outline_with_no_area_has_no_triangles
    assert_empty Geom.tesselate([[0, 0, 0], [0.1, 0.2, 0.3], [0.7, 1.4, 2.1]])
    assert_empty Geom.tesselate([[1, 1], [1, 1], [1, 1]])
  end

  def test_a_mesh_merges_close_points_wherever_they_lie
    mesh = Geom::PolygonMesh.new
    2000.times do |step|
      index = mesh.add_point([step * 0.005, 0, 0])
      assert_equal index, mesh.add_point([(step * 0.005) - 0.0009, 0, 0])
    end
    assert_equal 2000, mesh.count_points
  end

  def test_a_mesh_merges_close_points_in_every_direction
    mesh = Geom::PolygonMesh.new
    [-0.0002, 0.0002].repeated_permutation(3).to_a.product([*1..300]).each do |offset, step|
      assert_equal(step, mesh.add_point(offset.map { |gap| (step * 0.005) - 0.75 + gap }))
    end
  end

  def test_a_place_survives_the_trip_through_utm
    assert_equal [31, 'N', 500_000.0, 0.0], Geom::LatLong.new(0, 3).to_utm.to_a
    place = Geom::LatLong.new(-33.8568, 151.2153)
    place.to_utm.to_latlong.to_a.zip(place.to_a) { |actual, expected| assert_in_delta expected, actual, 1e-7 }
  end

  private

  def assert_identity(map)
    map.to_a.zip(IDENTITY.to_a) { |term, expected| assert_in_delta expected, term, 1e-9 }
  end

  def triple(random)
    Array.new(3) { random.rand(-10.0..10.0) }
  end
end
