# frozen_string_literal: true

module SketchrigHost
  # How a texture lies on one side of a face: a projective map from the face's plane to UV.
  class TextureMapping
    # @param face [Sketchup::Face]
    # @param front [Boolean]
    def initialize(face, front)
      @face = face
      @front = true & front
    end

    # @return [Boolean]
    def positioned?
      !read('position').nil?
    end

    # @return [Geom::Vector3d, nil]
    def projection
      read('projection')
    end

    # @param keys [Array<String>]
    # @return [nil]
    def clear(*keys)
      @face.__send__(:document).step('Texture') { keys.each { |key| write(key, nil) if read(key) } }
      nil
    end

    # @param material [Sketchup::Material, nil]
    # @param points [Array<Geom::Point3d>]
    # @param direction [Geom::Vector3d, nil]
    # @return [Boolean]
    def position(material, points, direction)
      raise ArgumentError, 'One to four pairs of points are needed' unless [2, 4, 6, 8].include?(points.size)
      return false unless material&.texture

      pins = points.each_slice(2).map { |point, uv| [Coerce.point(point), Coerce.xyz(uv).first(2)] }
      pins = completed(pins, material.texture)
      raise ArgumentError, 'Could not compute a valid matrix from the points' unless fit(flat(pins, @face.normal))

      write('position', pins)
      write('projection', direction && Coerce.vector(direction).normalize)
      true
    end

    # @param point [Geom::Point3d]
    # @return [Geom::Point3d] U, V and Q
    def uvq(point)
      Geom::Point3d.new(apply(fit(flat(pins, sight)), flatten(point, sight)))
    end

    # @param mesh [Geom::PolygonMesh]
    # @return [void]
    def fill(mesh)
      mesh.points.each.with_index(1) { |point, index| mesh.set_uv(index, uvq(point), @front) }
    end

    # @param point [Geom::Point3d]
    # @return [Array<Geom::Point3d>, nil] the corners of the tile there, each followed by its UV
    def tile_at(point)
      return unless texture

      u, v, q = Coerce.xyz(uvq(point))
      [[0, 0], [1, 0], [1, 1], [0, 1]].flat_map do |right, up|
        uv = [(u / q).floor + right, (v / q).floor + up]
        [point_at(uv), Geom::Point3d.new(*uv, 0)]
      end
    end

    private

    # @param key [String]
    # @return [Object]
    def read(key)
      @face.__send__(:property, "#{key}_#{@front ? 'front' : 'back'}")
    end

    # @param key [String]
    # @param value [Object]
    # @return [void]
    def write(key, value)
      @face.__send__(:store_property, "#{key}_#{@front ? 'front' : 'back'}", value)
    end

    # @return [Sketchup::Texture, nil]
    def texture
      (@front ? @face.material : @face.back_material)&.texture
    end

    # @return [Geom::Vector3d] the direction along which points share a UV
    def sight
      projection && !projection.perpendicular?(@face.normal) ? projection : @face.normal
    end

    # @return [Array<Array(Geom::Point3d, Array<Float>)>]
    def pins
      read('position') || completed([[ORIGIN.project_to_plane(@face.plane), [0.0, 0.0]]], texture)
    end

    # Adds the pins that fewer than four leave implied.
    # @param pins [Array<Array(Geom::Point3d, Array<Float>)>]
    # @param texture [Sketchup::Texture, nil]
    # @return [Array<Array(Geom::Point3d, Array<Float>)>]
    def completed(pins, texture)
      width, height = texture ? [texture.width, texture.height] : [1.0, 1.0]
      point, (u, v) = pins[0]
      pins += [[point.offset(@face.normal.axes[0], width), [u + 1, v]]] if pins.size == 1
      pins += [quarter_turn(*pins, height / width)] if pins.size == 2
      pins.size == 3 ? pins + [parallelogram(*pins)] : pins
    end

    # @param ratio [Float] the tile's height to its width
    # @return [Array(Geom::Point3d, Array<Float>)]
    def quarter_turn((from, (u, v)), (to, (far_u, far_v)), ratio)
      [from + @face.normal.cross(to - from), [u - ((far_v - v) * ratio), v + ((far_u - u) / ratio)]]
    end

    # @return [Array(Geom::Point3d, Array<Float>)]
    def parallelogram((corner, corner_uv), (one, one_uv), (other, other_uv))
      [one + (other - corner), [0, 1].map { |axis| one_uv[axis] + other_uv[axis] - corner_uv[axis] }]
    end

    # @param point [Geom::Point3d]
    # @param direction [Geom::Vector3d]
    # @return [Array(Float, Float)]
    def flatten(point, direction)
      direction.axes.first(2).map { |axis| ORIGIN.vector_to(point).dot(axis) }
    end

    # @param pins [Array<Array(Geom::Point3d, Array<Float>)>]
    # @param direction [Geom::Vector3d]
    # @return [Array<Array<Array<Float>>>]
    def flat(pins, direction)
      pins.map { |point, uv| [flatten(point, direction), uv] }
    end

    # @param target [Array(Float, Float)] a UV
    # @return [Geom::Point3d]
    def point_at(target)
      x, y, weight = apply(fit(flat(pins, sight).map(&:reverse)), target)
      across, along = sight.axes
      Geom.intersect_line_plane([ORIGIN.offset(across, x / weight).offset(along, y / weight), sight], @face.plane)
    end

    # @param rows [Array<Array<Float>>]
    # @return [Array<Float>]
    def apply(rows, (x, y))
      rows.map { |a, b, c| (a * x) + (b * y) + c }
    end

    # @param pairs [Array<Array<Array<Float>>>] four points, and where each goes
    # @return [Array<Array<Float>>, nil] the rows of the map, or nil if the points lie in a line
    def fit(pairs)
      rows = pairs.flat_map do |(x, y), (u, v)|
        [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
      end
      (rows.map(&:last) << 1.0).each_slice(3).to_a if (0..7).all? { |column| eliminate(rows, column) }
    end

    # One step of Gauss-Jordan elimination.
    # @param rows [Array<Array<Float>>]
    # @param column [Integer]
    # @return [Boolean]
    def eliminate(rows, column)
      best = (column..7).max_by { |index| rows[index][column].abs }
      pivot = rows.delete_at(best)
      return false if pivot[column].abs < 1e-10

      pivot = pivot.map { |value| value.fdiv(pivot[column]) }
      rows.map! { |row| row.zip(pivot).map { |value, part| value - (part * row[column]) } }.insert(column, pivot)
      true
    end
  end
end

module Sketchup
  # Gives the texture coordinates of points on a face.
  class UVHelper
    private_class_method :new

    # @param front [SketchrigHost::TextureMapping]
    # @param back [SketchrigHost::TextureMapping]
    def initialize(front, back)
      @front = front
      @back = back
    end

    # @param point [Geom::Point3d]
    # @return [Geom::Point3d]
    def get_front_UVQ(point)
      @front.uvq(SketchrigHost::Coerce.point(point))
    end

    # @param point [Geom::Point3d]
    # @return [Geom::Point3d]
    def get_back_UVQ(point)
      @back.uvq(SketchrigHost::Coerce.point(point))
    end
  end

  # Exists to be passed to Face#get_UVHelper. Writing textures is not simulated.
  class TextureWriter
    private_class_method :new
  end
end
