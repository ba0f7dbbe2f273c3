# frozen_string_literal: true

module Sketchrig
  # Meshes with their faces pointing outward. Sizes are not checked here.
  module Shapes
    CUBOID = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [1, 3, 7, 5], [3, 2, 6, 7], [2, 0, 4, 6]].freeze

    module_function

    # @param box [Box]
    # @return [Mesh]
    def cuboid(box)
      Mesh.plain(box.corners, CUBOID)
    end

    # @return [Mesh] one face, with its loops as they were given
    def polygon(outer, holes)
      count = 0
      rings = [outer, *holes].map { |points| Array.new(points.size) { (count += 1) - 1 } }
      Mesh.new(outer + holes.flatten(1), [Mesh::Face.new(rings[0], rings.drop(1))])
    end

    # @param outline [Array<Array<Float>>] level, and anticlockwise seen from above
    # @return [Mesh]
    def prism(outline, height)
      count = outline.size
      bottom = (0...count).to_a
      sides = bottom.zip(bottom.rotate).map { |from, to| [from, to, to + count, from + count] }
      Mesh.plain(outline + outline.map { |x, y, z| [x, y, z + height] },
                 [bottom.reverse, bottom.map { |index| index + count }, *sides])
    end

    # @param corner [Array<Float>] of the nominal box
    # @return [Mesh]
    def cylinder(corner, diameter, height, segments)
      prism(circle(on_axis(corner, diameter, 0), diameter / 2, segments), height)
    end

    # @return [Mesh]
    def cone(corner, diameter, height, segments)
      bottom = (0...segments).to_a
      Mesh.plain(circle(on_axis(corner, diameter, 0), diameter / 2, segments) << on_axis(corner, diameter, height),
                 [bottom.reverse, *bottom.zip(bottom.rotate).map { |side| side << segments }])
    end

    # @return [Mesh] of `segments` bands by as many sectors, with triangles at the poles
    def sphere(corner, diameter, segments)
      radius = diameter / 2
      levels = (1...segments).flat_map do |level|
        angle = Math::PI * level / segments
        circle(on_axis(corner, diameter, radius - (radius * Math.cos(angle))), radius * Math.sin(angle), segments)
      end
      Mesh.plain([on_axis(corner, diameter, 0), *levels, on_axis(corner, diameter, diameter)], sphere_patches(segments))
    end

    # @return [Array<Array<Integer>>]
    def sphere_patches(segments)
      top = (segments * (segments - 1)) + 1
      at = ->(level, sector) { (1 + ((level - 1) * segments) + (sector % segments)).clamp(0, top) }
      Array.new(segments * segments) do |patch|
        level, sector = patch.divmod(segments)
        [at[level, sector], at[level, sector + 1], at[level + 1, sector + 1], at[level + 1, sector]].uniq
      end
    end

    # @return [Array<Float>]
    def on_axis((x, y, z), diameter, height)
      [x + (diameter / 2), y + (diameter / 2), z + height]
    end

    # @return [Array<Array<Float>>]
    def circle((x, y, z), radius, segments)
      Array.new(segments) do |index|
        angle = 2 * Math::PI * index / segments
        [x + (radius * Math.cos(angle)), y + (radius * Math.sin(angle)), z]
      end
    end
  end
end
