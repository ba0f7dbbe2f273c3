# frozen_string_literal: true

# Times the Ruby host: sketchrig ruby benches/ruby/host.rb [-- SCALE]
# At scale 1 the terrain is 19,602 triangles and the other jobs are 1,000 of their kind.

SCALE = Float(ARGV.fetch(0, 1))
SIDE = (99 * Math.sqrt(SCALE)).round
COUNT = (1000 * SCALE).round

# @param label [String]
# @param fresh [Boolean] whether to start from an empty model
# @return [void]
def timed(label, fresh: true)
  Sketchup.file_new if fresh
  model = Sketchup.active_model
  GC.start
  started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  model.start_operation(label)
  yield model.entities
  model.commit_operation
  printf("%-28s %8.3f s\n", label, Process.clock_gettime(Process::CLOCK_MONOTONIC) - started)
end

# @return [Array<Array<Numeric>>]
def square(x, y, side)
  [[x, y, 0], [x + side, y, 0], [x + side, y + side, 0], [x, y + side, 0]]
end

grid = (0..SIDE).map { |x| (0..SIDE).map { |y| Geom::Point3d.new(x, y, Math.sin(x / 7.0) * Math.cos(y / 5.0)) } }
triangles = (0...SIDE).to_a.repeated_permutation(2).flat_map do |x, y|
  [[grid[x][y], grid[x + 1][y], grid[x + 1][y + 1]], [grid[x][y], grid[x + 1][y + 1], grid[x][y + 1]]]
end
spots = Array.new(COUNT) { |index| index.divmod(Math.sqrt(COUNT).ceil).map { |place| place * 3 } }

timed("add_face, #{triangles.size}") { |entities| triangles.each { |points| entities.add_face(points) } }
timed("builder, #{triangles.size}") { |entities| entities.build { |it| triangles.each { |one| it.add_face(one) } } }
timed('read every vertex', fresh: false) do |entities|
  entities.grep(Sketchup::Face).each { |face| face.vertices.each(&:position) }
end
timed('paint every face', fresh: false) { |entities| entities.grep(Sketchup::Face) { |face| face.material = 'red' } }
timed('group and explode', fresh: false) { |entities| entities.add_group(entities.to_a).explode }
timed('erase everything', fresh: false) { |entities| entities.erase_entities(entities.to_a) }
timed("boxes in groups, #{COUNT}") do |entities|
  spots.each { |x, y| entities.add_group.entities.add_face(square(x, y, 2)).pushpull(-2) }
end
timed('attributes and bounds', fresh: false) do |entities|
  entities.each { |group| group.set_attribute('bench', 'top', group.bounds.max.z) }
end
timed("loose boxes, #{COUNT}") { |entities| spots.each { |x, y| entities.add_face(square(x, y, 2)).pushpull(-2) } }
timed("holes in a face, #{COUNT / 5}") do |entities|
  entities.add_face(square(-1, -1, 3 * COUNT))
  spots.first(COUNT / 5).each { |x, y| entities.add_face(square(x, y, 2)).erase! }
end
