# frozen_string_literal: true

require_relative 'model_case'

# Some edits return before the model has carried them out. Nothing may show that.
class UnwaitedTest < ModelCase
  def test_groups_made_in_a_row_are_the_ones_that_are_listed_later
    groups = (1..300).map { |height| box([height * 2, 0, 0], [1, 1, height]) }
    assert(groups.zip(entities.to_a).all? { |made, listed| made.equal?(listed) })
    assert_equal([*1..300], groups.map { |group| group.volume.round(6) })
  end

  def test_a_new_group_takes_properties_and_a_builder_before_anything_is_read
    first, second = Array.new(2) { entities.add_group }
    first.set_attribute('kit', 'part', 1)
    first.hidden = true
    second.entities.build { |builder| builder.add_face(rectangle(0, 0, 2, 3)) }
    assert_equal [1, true, false], [first.get_attribute('kit', 'part'), first.hidden?, second.hidden?]
    assert_equal [0, 5], [first.entities.size, second.entities.size]
  end

  def test_a_long_build_keeps_its_faces_and_a_group_from_its_start
    count = (2 * SketchrigHost::Document::PENDING_MAX) + 1
    group = faces = nil
    entities.build do |builder|
      group = entities.add_group
      faces = Array.new(count) { |place| builder.add_face(rectangle(place, 0, 1, 1)) }
      group.name = 'Early'
    end
    assert_equal(['Early'], entities.grep(Sketchup::Group).map(&:name))
    assert(faces.zip(entities.grep(Sketchup::Face)).all? { |made, listed| made.equal?(listed) })
    assert_equal count - 1, faces.last.bounds.min.x
  end

  def test_a_new_group_and_its_face_end_with_their_model
    group = entities.add_group
    face = group.entities.add_face(rectangle(0, 0, 2, 3))
    Sketchup.file_new
    assert_equal [false, false], [group.valid?, face.valid?]
  end

  def test_a_first_face_meets_the_same_verdict_as_a_later_one
    random = Random.new(7)
    nudges = [0, 0, 0, 1e-6, 1e-4, 2e-3, 0.02]
    verdicts = Array.new(400) do
      corners = Array.new(4) { [4, 4, 1].map { |limit| random.rand(limit) + nudges.sample(random: random) } }
      beside_a_line = entities.add_group.entities.tap { |inside| inside.add_line([9, 9, 9], [9, 9, 10]) }
      expected = verdict(beside_a_line, corners)
      assert_equal expected, verdict(entities.add_group.entities, corners), corners.inspect
      expected
    end
    assert_empty [4, 'Points are not planar', 'Duplicate points in array'] - verdicts
  end

  def verdict(inside, corners)
    face = inside.add_face(corners)
  rescue ArgumentError => e
    e.message
  else
    face&.vertices&.size
  end
end
