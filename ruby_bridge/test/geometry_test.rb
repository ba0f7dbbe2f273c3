# frozen_string_literal: true

require_relative 'helper'

class GeometryTest < BridgeTest
  def test_round_shapes_are_solids_of_the_volume_that_geometry_gives
    [3, 7, 24].each do |sides|
      base = sides / 2.0 * 25 * Math.sin(2 * Math::PI / sides)
      { Shapes.cylinder([1.0, 2.0, 3.0], 10.0, 4.0, sides) => base * 4,
        Shapes.cone([1.0, 2.0, 3.0], 10.0, 4.0, sides) => base * 4 / 3,
        Shapes.sphere([1.0, 2.0, 3.0], 10.0, sides) => base * 10 * (1 + Math.cos(Math::PI / sides)) / 3 }
        .each do |mesh, volume|
        SolidRules.new(mesh, '').check
        assert_in_epsilon volume, mesh.volume, 1e-12
      end
    end
  end

  def test_a_warped_face_with_a_hole_has_the_volume_that_it_was_built_with
    outer = square(0, 0, 100)
    hole = square(40, 40, 20).reverse
    vertices = [0.0, 50.0].flat_map { |z| (outer + hole).map { |x, y| [x, y, z] } }
    vertices[12][2] += 0.02
    sides = [[0, 1, 2, 3], [4, 5, 6, 7]].flat_map { |ring| ring.zip(ring.rotate) }
    faces = sides.map { |from, to| { outer: [from, to, to + 8, from + 8] } }
    faces.push({ outer: [3, 2, 1, 0], holes: [[7, 6, 5, 4]] }, { outer: [8, 9, 10, 11], holes: [[12, 13, 14, 15]] })
    built = execute(op('tube', 'create_solid', vertices: vertices, faces: faces)).dig(:spatial_delta, :volume_mm3)
    read = execute(op('read', 'query_entities', measure: true)).dig(:entities, 0, :measures, :volume_mm3)
    assert_in_delta built, read, 1e-6
  end

  def test_a_map_survives_the_trip_through_inches_and_its_inverse_undoes_it
    random = Random.new(1)
    50.times do
      map = random_pose(random) * Affine.scaling([2.0, -3.0, 0.5])
      point = triple(random)
      back = Units.affine(Units.transformation(map)).inverse.apply(map.apply(point))
      assert_in_delta 0, Vec.length(Vec.sub(point, back)), 1e-9
    end
  end

  def test_a_face_is_judged_alike_in_any_pose
    random = Random.new(2)
    comb = (0...30).flat_map { |tooth| [[tooth * 10, 50], [(tooth * 10) + 5, 90]] } + [[300, 0], [0, 0]]
    cases = { [comb, [square(10, 10, 20), square(40, 10, 20)]] => nil,
              [comb, [square(10, 10, 20), square(15, 15, 5)]] => /holes: hole 1 lies inside hole 0/,
              [comb, [square(10, 200, 20)]] => /holes: hole 0 lies outside/,
              [comb, [square(10, 0, 20)]] => /holes: a hole crosses or touches/,
              [square(0, 0, 100), [[[-10, 20], [20, -10], [30, 30]]]] => /from vertex 0 to vertex 1 meets/,
              [comb.values_at(0..40, 43, 42, 41, 44..), []] => /vertices: the loop is self-crossing/,
              [comb + [[0.02, 50]], []] => /vertices: vertex 62 is a duplicate of vertex 0/ }
    assert_verdicts(cases, Array.new(10) { random_pose(random) })
  end

  def test_one_bad_hole_is_found_among_hundreds
    random = Random.new(3)
    grid = (0...400).map { |hole| square(*hole.divmod(20).map { (_1 * 10) + 5 }, 5) }
    cases = { square(106, 106, 2) => /hole 400 lies inside hole 210/, square(108, 108, 4) => /a hole crosses/,
              square(300, 100, 2) => /hole 400 lies outside/, square(111, 111, 2) => nil }
    faces = cases.transform_keys { |extra| [square(0, 0, 210), [*grid, extra]] }
    assert_verdicts(faces, Array.new(3) { random_pose(random) })
  end

  def test_overlaps_are_those_that_trying_every_pair_finds
    random = Random.new(4)
    [[900, 4, 4], [900, 100, 1], [900, 1, 100], [30, 40, 40]].each do |count, *sizes|
      rectangles = Array.new(count) do |number|
        sizes.flat_map { |size| random.rand(200).then { [_1.to_f, _1 + 1.0 + random.rand(size)] } } << number
      end
      expected = rectangles.combination(2).filter_map do |one, other|
        [one[4], other[4]] if [0, 2].all? { one[_1] <= other[_1 + 1] && other[_1] <= one[_1 + 1] }
      end
      assert_equal expected, Overlaps.to_enum(:each_pair, rectangles).to_a.uniq.sort
    end
  end

  def test_faces_on_the_ground_keep_their_winding
    [square(0, 0, 100), square(0, 0, 100).reverse].zip([1, -1]) do |corners, up|
      id = execute(op('face', 'create_face', vertices: corners.map { |x, y| [x, y, 0] }))[:entity_ids][0]
      assert_equal [0, 0, up], model.find_entity_by_id(id.to_i).entities.grep(Sketchup::Face)[0].normal.to_a
    end
  end

  def test_only_the_seams_of_a_round_shape_are_softened
    tool('create_component', type: 'cylinder', dimensions: [100, 100, 100])
    soft, hard = model.entities[0].entities.grep(Sketchup::Edge).partition(&:soft?)
    assert_equal [24, 48], [soft.count(&:smooth?), hard.size]
  end

  def test_new_groups_ignore_the_users_active_tag
    model.active_layer = model.layers.add('Hidden').tap { |layer| layer.visible = false }
    execute(box('a'))
    group = model.entities[0]
    assert_equal ['Layer0'], [group, *group.entities].map { |entity| entity.layer.name }.uniq
  end

  def test_walking_stops_at_the_limit_on_placements
    inner = model.definitions.add('leaf').tap { |leaf| leaf.entities.add_line([0, 0, 0], [1, 0, 0]) }
    middle = model.definitions.add('row').tap { |row| 999.times { row.entities.add_instance(inner, IDENTITY) } }
    1000.times { model.entities.add_instance(middle, IDENTITY) }
    scene = Scene.new(model)
    assert_equal Scene::PLACEMENTS_MAX, scene.count_inside(scene.walkable(scene.root))
    model.entities.add_instance(inner, IDENTITY)
    assert_match(/limit is 1000000/, assert_raises(Failure) { execute(op('past', 'get_geometry')) }.message)
  end

  private

  def assert_verdicts(cases, poses)
    cases.to_a.product(poses) do |((outline, cutouts), verdict), pose|
      outer, *holes = [outline, *cutouts].map { |ring| ring.map { |x, y| pose.apply([x, y, 0.0]) } }
      message = Failure.capture { FaceRules.polygon(outer, holes) }&.message
      verdict ? assert_match(verdict, message) : assert_nil(message)
    end
  end

  def square(x, y, side)
    [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
  end

  def triple(random)
    Array.new(3) { random.rand(-1000.0..1000.0) }
  end

  def random_pose(random)
    Affine.translation(triple(random)) * Affine.rotation(triple(random), random.rand(360.0))
  end
end
