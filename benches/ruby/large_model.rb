# frozen_string_literal: true

# Saves a model of rough terrain, to time opening it. Each group adds 1.4 MB to a .skp file.
#
#   sketchrig ruby benches/ruby/large_model.rb -- 70 large.skp && time sketchrig model inspect large.skp

SIDE = 100
model = Sketchup.active_model
random = Random.new(1)
Integer(ARGV[0]).times do |level|
  grid = Array.new(SIDE + 1) do |x|
    Array.new(SIDE + 1) { |y| [(x * 10) + random.rand, (y * 10) + random.rand, (level * 50) + (random.rand * 5)] }
  end
  model.entities.add_group.entities.build do |builder|
    Array(0...SIDE).repeated_permutation(2) do |x, y|
      builder.add_face(grid[x][y], grid[x + 1][y], grid[x + 1][y + 1])
      builder.add_face(grid[x][y], grid[x + 1][y + 1], grid[x][y + 1])
    end
  end
end
model.save(ARGV[1]) or abort
