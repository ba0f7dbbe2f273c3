# frozen_string_literal: true

module Sketchrig
  # The volume within faces that need not be a sound solid, as `sketchrig_geometry::volume_within` gives it.
  module Enclosure
    class << self
      # @param mesh [Mesh]
      # @return [Float, nil] nil if the faces do not tell inside from outside
      def volume(mesh)
        return if mesh.faces.empty?
        return mesh.volume.abs if balanced?(mesh)

        agreeing(mesh)&.volume&.abs if mesh.edge_face_counts.each_value.all?(2)
      end

      private

      # Whether as many faces run up each edge as down it.
      def balanced?(mesh)
        surplus = Hash.new(0)
        mesh.each_side { |from, to| surplus[mesh.edge(from, to)] += to <=> from }
        surplus.each_value.all?(0)
      end

      # The mesh with each face turned to agree with the first, or nil if it is in several pieces.
      def agreeing(mesh)
        beside = neighbours(mesh)
        turned = { 0 => false }
        waiting = [0]
        while (face = waiting.pop)
          beside[face].each do |other, disagrees|
            waiting << other unless turned.key?(other)
            turned[other] = turned.fetch(other, turned[face] ^ disagrees)
          end
        end
        return if turned.size < mesh.faces.size

        Mesh.new(mesh.vertices, mesh.faces.map.with_index { |each, index| turned[index] ? each.flipped : each })
      end

      # For each face, those beside it, and whether they run the same way along the edge between.
      def neighbours(mesh)
        users = Hash.new { |known, edge| known[edge] = [] }
        mesh.each_side { |from, to, face| users[mesh.edge(from, to)] << [face, from] }
        users.each_value.with_object(mesh.faces.map { [] }) do |((one, start), (other, other_start)), beside|
          beside[one] << [other, start == other_start]
          beside[other] << [one, start == other_start]
        end
      end
    end
  end
end
