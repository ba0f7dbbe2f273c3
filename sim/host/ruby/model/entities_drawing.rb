# frozen_string_literal: true

module Sketchup
  # Edges and faces. They merge with and split what is there; the Rust model does that.
  class Entities
    # Geom::PolygonMesh::AUTO_SOFTEN | SMOOTH_SOFT_EDGES
    DEFAULT_SMOOTHING = 12
    private_constant :DEFAULT_SMOOTHING

    # @param outline [Array] points, edges or a closed curve
    # @return [Face, nil]
    def add_face(*outline)
      outline = Args.spread(outline)
      outline = outline[0].edges if outline[0].is_a?(Curve)
      return add_outline(outline) unless outline[0].is_a?(Edge)

      create(:add_face_within, Args.entities(outline, Edge).map { |edge| Args.id(edge) })
    end

    # @param points [Array<Geom::Point3d>]
    # @return [Edge, nil]
    def add_line(*points)
      add_edges(*points)&.first
    end

    # @param points [Array<Geom::Point3d>]
    # @return [Array<Edge>, nil]
    def add_edges(*points)
      polyline(points, nil)
    end

    # @param points [Array<Geom::Point3d>]
    # @return [Array<Edge>, nil]
    def add_curve(*points)
      polyline(points, :curve)
    end

    # @param center [Geom::Point3d]
    # @param normal [Geom::Vector3d]
    # @param radius [Length]
    # @param segments [Integer]
    # @return [Array<Edge>]
    def add_circle(center, normal, radius, segments = 24)
      ring(center, normal, radius, segments, false)
    end

    # @param center [Geom::Point3d]
    # @param normal [Geom::Vector3d]
    # @param radius [Length]
    # @param sides [Integer]
    # @return [Array<Edge>]
    def add_ngon(center, normal, radius, sides = 24)
      ring(center, normal, radius, sides, true)
    end

    # @param center [Geom::Point3d]
    # @param xaxis [Geom::Vector3d]
    # @param normal [Geom::Vector3d]
    # @param radius [Length]
    # @param start_angle [Float]
    # @param end_angle [Float]
    # @param segments [Integer]
    # @return [Array<Edge>]
    def add_arc(center, xaxis, normal, radius, start_angle, end_angle, segments = default_arc_segments) # rubocop:disable Metrics/ParameterLists
      angles = [Coerce.float(start_angle), Coerce.float(end_angle)]
      arc(center, arc_axes(Coerce.vector(xaxis), normal, radius), angles, segments, false)
    end

    # @param edges [Array<Edge>]
    # @return [Array<Curve>]
    def weld(edges)
      document.entities(edit(:weld, own_ids([Args.typed(edges, Array)], Edge)))
    end

    # @param mesh [Geom::PolygonMesh]
    # @param flags [Integer]
    # @param front [Material, nil]
    # @param back [Material, nil]
    # @return [Integer] 0, as in SketchUp, whose reference says that it counts the faces
    def add_faces_from_mesh(mesh, flags = DEFAULT_SMOOTHING, front = nil, back = nil)
      send_mesh(mesh, flags, [front, back], true)
      0
    end

    # @param mesh [Geom::PolygonMesh]
    # @param flags [Integer]
    # @param front [Material, nil]
    # @param back [Material, nil]
    # @return [Boolean] false unless the collection is empty
    def fill_from_mesh(mesh, _weld = true, flags = DEFAULT_SMOOTHING, front = nil, back = nil)
      size.zero?.tap { |empty| send_mesh(mesh, flags, [front, back], false) if empty }
    end

    # @yieldparam builder [EntitiesBuilder]
    # @return [nil]
    def build(&block)
      raise LocalJumpError, 'no block given' unless block
      raise 'Cannot start a builder while another is in use' if document.building

      document.step('Build') do
        @_owner.make_unique if @_owner.is_a?(Group)
        document.begin_building(@_owner)
        EntitiesBuilder.__send__(:new, self, document, id).__send__(:run, &block)
      end
      nil
    end

    # Draws the lines along which faces here cross the faces of `others`.
    # @param recurse [Boolean] whether nested instances here take part
    # @param transformation [Geom::Transformation] of these entities
    # @param target [Entities] where the edges go
    # @param target_transformation [Geom::Transformation]
    # @param hidden [Boolean] whether hidden faces take part
    # @param others [Entity, Array<Entity>]
    # @return [Array<Edge>]
    def intersect_with(recurse, transformation, target, target_transformation, hidden, others)
      matrices = [transformation, target_transformation].map { |matrix| Args.matrix(matrix).pack('E16') }
      ids = Args.entities([others]).map { |entity| Args.id(entity) }
      target = target.entities if target.is_a?(Group) || target.is_a?(ComponentDefinition)
      Args.typed(target, Entities)
      document.entities(target.__send__(:edit, :intersect, id, ids, *matrices, true & recurse, true & hidden))
    end

    private

    # @param points [Array<Geom::Point3d>]
    # @return [Face, nil]
    def add_outline(points)
      owner = document
      if @_owner.equal?(owner.solitary)
        corners = points.map { |point| Coerce.xyz(point) }
        return owner.post_first_face(corners) if SketchrigHost::PlainFace.sound?(corners)
      end
      holder = @_owner.is_a?(Group) ? @_owner.definition : @_owner
      return create(:add_face, Args.packed(points)) if owner.observers.watching || shared?(holder)

      owner.draw('add_face', holder.__send__(:live_id), points)
    end

    # @return [Integer]
    def default_arc_segments
      SketchrigHost.assume('arc-has-twelve-segments') && 12
    end

    # @param points [Array<Geom::Point3d>]
    # @param curve [Symbol, nil]
    # @return [Array<Edge>, nil]
    def polyline(points, curve)
      points = Args.spread(points)
      raise ArgumentError, 'At least two points are needed' if points.size < 2

      edges = document.entities(edit(:add_edges, Args.packed(points), !curve.nil?))
      edges unless edges.empty?
    end

    # @param center [Geom::Point3d]
    # @param normal [Geom::Vector3d]
    # @param radius [Length]
    # @param segments [Integer]
    # @param polygon [Boolean]
    # @return [Array<Edge>]
    def ring(center, normal, radius, segments, polygon)
      raise ArgumentError, 'At least three segments are needed' if Coerce.integer(segments) < 3
      raise ArgumentError, 'Cannot create unit vector from zero length vector' unless Coerce.vector(normal).valid?

      arc(center, arc_axes(Coerce.vector(normal).axes[0], normal, radius), [0.0, 2 * Math::PI], segments, polygon)
    end

    # @param xaxis [Geom::Vector3d]
    # @param normal [Geom::Vector3d]
    # @param radius [Length]
    # @return [Array<Array<Float>>]
    def arc_axes(xaxis, normal, radius)
      yaxis = Coerce.vector(normal).cross(xaxis)
      raise ArgumentError, 'The axes must not be parallel or of zero length' unless yaxis.valid?

      [yaxis.cross(Coerce.vector(normal)), yaxis].map do |axis|
        Coerce.vector_xyz(axis.normalize).map { |part| part * Coerce.float(radius) }
      end
    end

    # @param center [Geom::Point3d]
    # @param axes [Array<Array<Float>>]
    # @param angles [Array(Float, Float)]
    # @param segments [Integer]
    # @param polygon [Boolean]
    # @return [Array<Edge>]
    def arc(center, axes, angles, segments, polygon)
      frame = Args.packed([center, *axes])
      document.step('Arc') { document.entities(edit(:add_arc, frame, *angles, Coerce.integer(segments), polygon)) }
    end

    # @param mesh [Geom::PolygonMesh]
    # @param flags [Integer]
    # @param materials [Array]
    # @param merge [Boolean]
    # @return [void]
    def send_mesh(mesh, flags, materials, merge)
      Args.typed(mesh, Geom::PolygonMesh)
      document.step('Mesh') do
        finishes = materials.zip([true, false]).flat_map do |given, front|
          material = model.materials.__send__(:resolve, given)
          [Args.id(material), material&.texture ? mesh.uvs(front).map { |uv| Coerce.xyz(uv) } : []]
        end
        edit(:add_mesh, *mesh.__send__(:packed), Coerce.integer(flags), merge, *finishes)
      end
    end
  end
end
