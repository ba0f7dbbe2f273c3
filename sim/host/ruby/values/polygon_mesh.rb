# frozen_string_literal: true

module Geom
  # Points and the polygons between them. Indices start at 1; a negative one hides the edge that leaves it.
  class PolygonMesh
    NO_SMOOTH_OR_HIDE = 0
    HIDE_BASED_ON_INDEX = 1
    SOFTEN_BASED_ON_INDEX = 2
    AUTO_SOFTEN = 4
    SMOOTH_SOFT_EDGES = 8
    MESH_POINTS = 0
    MESH_UVQ_FRONT = 1
    MESH_UVQ_BACK = 2
    MESH_NORMALS = 4

    Coerce = SketchrigHost::Coerce
    Vec = SketchrigHost::Vec
    # Inches. Points are filed by cell, so that finding a duplicate does not read them all.
    CELL = 0.37
    NEARBY = [-Vec::TOLERANCE, Vec::TOLERANCE].repeated_permutation(3).to_a.freeze
    private_constant :Coerce, :Vec, :CELL, :NEARBY

    def initialize(points_expected = 0, polygons_expected = 0)
      [points_expected, polygons_expected].each do |count|
        raise RangeError, 'count must not be negative' if Coerce.integer(count) < 0
      end
      @points = []
      @polygons = []
      @uvs = { true => {}, false => {} }
    end

    # @return [Integer] the point's index; an equal point is not added twice
    def add_point(point)
      position = Coerce.xyz(point)
      find(position) || ((cells[cell_of(position)] ||= []) << (@points << position).size).last
    end

    # @param corners [Array] indices or points, whole or spread out
    # @return [Integer] the polygon's index
    def add_polygon(*corners)
      list = Coerce.spread(corners)
      raise ArgumentError, 'A polygon needs at least three points' unless list.is_a?(Array) && list.size >= 3

      if corners.size > 1 && corners.any?(Array)
        raise ArgumentError,
              'Points that are given one by one cannot be Arrays'
      end

      @normals = nil
      (@polygons << list.map { |corner| corner.is_a?(Integer) ? existing(corner) : add_point(corner) }).size
    end

    # @return [Integer]
    def count_points
      @points.size
    end

    # @return [Integer]
    def count_polygons
      @polygons.size
    end

    # @return [Array<Point3d>]
    def points
      @points.map { |point| Point3d.new(*point) }
    end

    # @return [Array<Array<Integer>>]
    def polygons
      @polygons.map(&:dup)
    end

    # @return [Point3d, nil]
    def point_at(index)
      at(@points, index)&.then { |point| Point3d.new(*point) }
    end

    # @return [Integer] 0 if there is no such point
    def point_index(point)
      find(Coerce.xyz(point)) || 0
    end

    # @return [Array<Integer>, nil]
    def polygon_at(index)
      at(@polygons, index)&.dup
    end

    # @return [Array<Point3d>, nil]
    def polygon_points_at(index)
      at(@polygons, index)&.map { |corner| point_at(corner) }
    end

    # @return [Vector3d, nil] the mean normal of the polygons at that point
    def normal_at(index)
      at(normals, index)&.then { |normal| Vector3d.new(*Vec.unit(normal)) }
    end

    # @return [self]
    def set_point(index, point)
      @points[existing(Coerce.integer(index)).abs - 1] = Coerce.xyz(point)
      moved
    end

    # @return [self]
    def transform!(transformation)
      matrix = Coerce.transformation(transformation)
      @points = @points.map { |point| matrix * point }
      moved
    end

    # @return [nil]
    def set_uv(index, point, front)
      @uvs[front ? true : false][Coerce.integer(index).abs] = Coerce.xyz(point)
      nil
    end

    # @return [Point3d, nil]
    def uv_at(index, front)
      Point3d.new(*@uvs[front ? true : false][index.to_i.abs]) if at(@points, index)
    end

    # @return [Array<Point3d>]
    def uvs(front)
      (1..@points.size).map { |index| uv_at(index, front) }
    end

    private

    # For `Face#mesh`, whose normals follow the smoothing of the model's edges.
    attr_writer :normals

    def at(list, index)
      position = Coerce.integer(index).abs
      list[position - 1] if position.between?(1, list.size)
    end

    def existing(index)
      raise ArgumentError, "Invalid point index #{index}" unless at(@points, index)

      index
    end

    def moved
      @cells = @normals = nil
      self
    end

    def cells
      @cells ||= (1..@points.size).group_by { |index| cell_of(@points[index - 1]) }
    end

    # Distant cells may share a number, but it rises along each axis.
    # @param shift [Float] along each axis
    # @return [Integer]
    def cell_of((x, y, z), shift = 0.0)
      (((x + shift) / CELL).round * 1_000_003_001) + (((y + shift) / CELL).round * 31_607) + ((z + shift) / CELL).round
    end

    # @param point [Array<Float>]
    # @return [Integer, nil]
    def find(point)
      lowest = cell_of(point, -Vec::TOLERANCE)
      return find_in(lowest, point) if lowest == cell_of(point, Vec::TOLERANCE)

      NEARBY.filter_map { |offset| find_in(cell_of(Vec.add(point, offset)), point) }.first
    end

    # @param cell [Integer]
    # @param point [Array<Float>]
    # @return [Integer, nil]
    def find_in(cell, point)
      cells[cell]&.find { |index| Vec.distance(@points[index - 1], point) < Vec::TOLERANCE }
    end

    # @return [Array(String, String)] the coordinates, and each polygon's indices with a 0 after them
    def packed
      [@points.each_with_object(''.b) { |point, bytes| point.pack('E3', buffer: bytes) },
       @polygons.each_with_object(''.b) { |polygon, bytes| polygon.pack('l<*x4', buffer: bytes) }]
    end

    def normals
      @normals ||= @polygons.each_with_object(Array.new(@points.size, [0.0, 0.0, 0.0])) do |polygon, sums|
        slots = polygon.map { |corner| corner.abs - 1 }
        normal = Vec.loop_normal(@points.values_at(*slots))
        slots.each { |slot| sums[slot] = Vec.add(sums[slot], normal) }
      end
    end
  end
end
