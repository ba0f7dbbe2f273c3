# frozen_string_literal: true

module Sketchrig
  # What the bridge accepts as a solid. The rules and their order are those of `sketchrig_geometry::validate`.
  class SolidRules
    Flaw = FaceRules::Flaw

    # @param mesh [Mesh]
    # @param prefix [String] the path to it within the payload
    def initialize(mesh, prefix)
      @mesh = mesh
      @prefix = prefix
      @rules = FaceRules.new(mesh.vertices) { |vertex| "vertex #{vertex}" }
      @latest_face = Array.new(mesh.vertices.size)
    end

    # @return [void]
    # @raise [Failure]
    def check
      blaming('vertices') do
        @rules.check_coordinates
        @rules.check_distinct
      end
      @mesh.faces.each_with_index { |face, index| blaming('faces', index) { check_face(face, index) } }
      pairs = blaming('faces') { paired_faces }
      unused = @latest_face.index(nil)
      blaming('vertices') { raise Flaw, "vertex #{unused} is unused: it belongs to no face; remove it" } if unused
      blaming('faces') { Shells.new(@mesh, pairs).check }
    end

    private

    def blaming(field, index = nil)
      yield
    rescue Flaw => e
      raise Failure.invalid("#{@prefix}#{field}#{"[#{index}]" if index}", e.message)
    end

    def check_face(face, index)
      check_indices(face, index)
      @rules.check_shape(face)
      return if face.holes.empty?

      front = Vec.area(@mesh.vertices, face.outer)
      hole = face.holes.index { |ring| Vec.dot(Vec.area(@mesh.vertices, ring), front) > 0 }
      raise Flaw, "hole #{hole} is wound the same way as the outer loop; reverse it" if hole
    end

    def check_indices(face, index)
      corners = face.holes.empty? ? face.outer : face.loops.flatten
      count = @latest_face.size
      stray = corners.find { |vertex| vertex >= count }
      raise Flaw, "index #{stray} is out of range: there are #{count} vertices, numbered from 0" if stray

      @rules.check_counts(face)
      corners.each do |vertex|
        if @latest_face[vertex] == index
          raise Flaw, "vertex #{vertex} is a duplicate: the face lists it twice; list it once (loops close by " \
                      'themselves)'
        end

        @latest_face[vertex] = index
      end
    end

    # @return [Array<Array(Integer, Integer)>] the two faces of each edge
    def paired_faces
      count = @mesh.faces.size
      raise Flaw, "the solid is open: it has too few faces, #{count}; give at least 4" if count < 4

      users = users_by_edge
      check_two_each(users)
      edge, pair = users.select { |_, (one, other)| (one < 0) == (other < 0) }.min
      return users.values.map { |faces| faces.map { |face| unsigned(face) } } unless edge

      raise Flaw, "the solid is inconsistently wound: faces #{pair.map { unsigned(_1) }.join(' and ')} run the same " \
                  "way along #{describe(edge)}; list every face anticlockwise as seen from outside"
    end

    # A face that runs down an edge, from its greater vertex, is listed as its complement.
    def users_by_edge
      users = {}
      @mesh.each_side { |from, to, face| (users[@mesh.edge(from, to)] ||= []) << (from < to ? face : ~face) }
      users
    end

    def check_two_each(users)
      odd = users.reject { |_, faces| faces.size == 2 }
      edge, faces = odd.min
      return unless edge

      if faces.size == 1
        raise Flaw, "the solid is open: #{describe(edge)} belongs only to face #{unsigned(faces[0])} " \
                    "(#{odd.each_value.count(&:one?)} open edges in all); add the missing faces, so that every " \
                    'edge has two'
      end
      raise Flaw, "the solid is non-manifold: #{describe(edge)} belongs to #{faces.size} faces, face " \
                  "#{unsigned(faces[0])} among them; remove inner or repeated faces, so that every edge has two"
    end

    def unsigned(face)
      face < 0 ? ~face : face
    end

    def describe(edge)
      format('the edge from vertex %d to vertex %d', *edge.divmod(@latest_face.size))
    end
  end
end
